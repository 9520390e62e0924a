import pytest
import spacy

from spacy_absa.finetuning import rehearsal
from spacy_absa.finetuning.base import blend
from spacy_absa.gold import Gold
from spacy_absa.pairs import Pair

TEXTS = [
    "The jeans are too tight at the waist.",
    "The waiter was rude.",
    "The battery is excellent.",
    "We went on Tuesday.",
]


@pytest.mark.parametrize(("keep", "category"), [(True, "service"), (False, None)])
def test_the_base_labels_the_texts_that_are_off_the_users_subject(
    tmp_path, monkeypatch, keep, category
):
    (tmp_path / "texts.txt").write_text("\n".join(TEXTS))
    monkeypatch.setattr(rehearsal, "_TEXTS", tmp_path / "texts.txt")
    own = [Gold("These trousers fit tightly around the hips.")]
    golds = rehearsal.rehearsal_golds(
        spacy.load("spacy_absa"), own, most=100, seed=0, keep_categories=keep
    )
    said = {gold.text: [pair[2:5] for pair in gold.pairs] for gold in golds}
    assert said.keys() == set(TEXTS[1:])
    assert said["The waiter was rude."] == [("negative", category, 1.0)]
    assert said["We went on Tuesday."] == []


def test_a_rehearsed_opinion_takes_the_models_words_and_keeps_all_else():
    nlp, text = spacy.load("spacy_absa"), "The waiter was rude. We went on Tuesday."
    wide, unseen = Pair((0, 10), (11, 19), "negative", "staff"), Pair(None, (32, 39), "positive")
    golds = rehearsal.in_learnt_terms(nlp, [Gold(text, (wide, unseen)), Gold(text)])
    moved = Pair((4, 10), (15, 19), "negative", "staff")
    assert golds == [Gold(text, (moved, unseen)), Gold(text)]
    assert nlp.get_pipe("absa_quads").threshold is None


def test_a_new_category_starts_from_the_old_one_that_it_means():
    shares = blend(["Price", "shipping#speed", "staff_attitude"], ["delivery", "price", "service"])
    assert shares[0].tolist() == [0, 1, 0]
    assert shares.argmax(axis=1).tolist() == [1, 0, 2]
    assert shares.sum(axis=1) == pytest.approx(1)
