from dataclasses import replace

import numpy as np
import pytest
from spacy.training import Example

from spacy_absa.gold import Gold
from spacy_absa.pairs import Pair
from spacy_absa.pipeline.extractor import WindowGold
from spacy_absa.pipeline.quad_loss import QuadLoss
from spacy_absa.pipeline.scorers import score_quads

PAIR = Pair((0, 1), (1, 3), "negative", "food")
LABELS = ["food", "price"]


def random_scores(size=4):
    random = np.random.default_rng(0)
    shapes = {"horns": (size, size, 5), "categories": (size, 2), "sentiments": (size, 3)}
    return {name: random.normal(size=shape) for name, shape in shapes.items()}


@pytest.mark.parametrize("horns", ["cross_entropy", "global_pointer"])
@pytest.mark.parametrize("by_pair", [False, True])
@pytest.mark.parametrize("score", [1.0, 0.4])
def test_gradients_match_finite_differences(horns, by_pair, score):
    loss = QuadLoss(horns, negative_rate=1.0, complaint_weight=2.0, soft_targets=True)
    scores, gold = random_scores(), WindowGold([PAIR._replace(score=score)], frozenset())
    value, gradients = loss(scores, gold, LABELS, by_pair=by_pair)
    for name, logits in scores.items():
        step = np.random.default_rng(1).normal(size=logits.shape) * 1e-6
        moved, _ = loss(scores | {name: logits + step}, gold, LABELS, by_pair=by_pair)
        assert moved - value == pytest.approx((gradients[name] * step).sum(), rel=1e-3)


@pytest.mark.parametrize("horns", ["cross_entropy", "global_pointer"])
@pytest.mark.parametrize("by_pair", [False, True])
def test_a_window_takes_the_same_loss_in_a_batch_as_alone(horns, by_pair):
    loss = QuadLoss(horns, negative_rate=1.0, complaint_weight=2.0, soft_targets=True)
    praise = Pair(None, (4, 5), "positive", "price")
    golds = [
        WindowGold([PAIR], frozenset()),
        WindowGold([], frozenset()),
        WindowGold([PAIR._replace(score=0.4), praise], frozenset({"implicit"})),
        WindowGold([PAIR._replace(opinion=None)], frozenset({"pairs"})),
        WindowGold([praise], frozenset()),
    ]
    scores = [random_scores(size) for size in (4, 2, 7, 5, 6)]
    total, gradients = loss.of_batch(scores, golds, LABELS, by_pair=by_pair)
    alone = [loss(*window, LABELS, by_pair=by_pair) for window in zip(scores, golds, strict=True)]
    assert total == pytest.approx(sum(value for value, _ in alone))
    for own, (_, expected) in zip(gradients, alone, strict=True):
        assert own == {name: pytest.approx(array) for name, array in expected.items()}


def test_what_a_corpus_does_not_label_takes_no_loss():
    gold = WindowGold([PAIR._replace(category=None)], frozenset({"implicit"}))
    _, gradients = QuadLoss("global_pointer")(random_scores(), gold, LABELS, by_pair=True)
    assert (
        np.count_nonzero(gradients["horns"]) == np.count_nonzero(gradients["horns"][1:, 1:]) == 45
    )
    assert not gradients["categories"].any()


def test_gold_that_was_never_proposed_or_was_lost_counts_as_missed():
    other = Pair(None, (5, 9), "positive", "price")
    scores = score_quads([([PAIR], Gold("", (PAIR, other), lost=2))])
    assert (scores["quads_p"], scores["quads_r"]) == pytest.approx((1, 0.25))


def test_a_category_that_training_never_saw_counts_as_missed(trained, golds):
    gold = golds[0]
    first, *others = gold.pairs
    unseen = replace(gold, pairs=(first._replace(category="never seen"), *others))
    scores = trained.evaluate([Example(trained.make_doc(gold.text), unseen.to_doc(trained))])
    assert scores["triplets_r"] == 1
    assert scores["quads_r"] == pytest.approx(len(others) / len(gold.pairs))


def test_overlap_forgives_edges_but_not_sentiments():
    guesses = [PAIR._replace(opinion=(2, 3)), PAIR._replace(sentiment="positive")]
    scores = score_quads([(guesses, Gold("", (PAIR,)))])
    found = (scores["triplets_f"], scores["overlap_p"], scores["overlap_r"])
    assert found == pytest.approx((0, 0.5, 1))


@pytest.mark.parametrize(("rival", "column"), [(-9.0, 2), (4.0, 3)])
def test_an_unknown_opinion_is_guessed_where_the_model_sees_one(rival, column):
    """The model calls word 1 negative. A positive label goes there, unless word 2 suits it."""
    logits = np.full((4, 4, 5), -6.0)
    logits[1, 2] = [5, 5, -8, -8, 5]
    logits[1, 3] = [5, 5, rival, -9, -9]
    gold = WindowGold([Pair((0, 1), None, "positive")], frozenset({"opinion"}))
    _, gradients = QuadLoss("global_pointer")({"horns": logits}, gold, [], by_pair=True)
    assert np.argwhere(gradients["horns"][:, :, 2:] < 0).tolist() == [[1, column, 0]]


def test_beside_an_unknown_opinion_only_what_the_model_believes_is_masked():
    logits = np.full((4, 4, 5), -2.0)
    logits[1, 2, :3], logits[1, 3, :3] = 5, 3
    gold = WindowGold([Pair((0, 1), None, "positive")], frozenset({"opinion"}))
    _, gradients = QuadLoss("global_pointer")({"horns": logits}, gold, [], by_pair=True)
    assert np.sign(gradients["horns"][1, :, 2]).tolist() == [1, 1, -1, 0]
