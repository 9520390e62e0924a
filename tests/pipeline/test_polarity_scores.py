import pytest
import spacy
from spacy.training import Example

from spacy_absa import AspectSentiment
from spacy_absa.gold import Gold
from spacy_absa.pairs import Pair
from spacy_absa.pipeline.polarity_scores import make_polarity_scorer, score_polarity

NAMES = {"+": "positive", "-": "negative", "0": "neutral"}


def result(truths, guesses, **notes):
    """One sign for each aspect. Any other character is a missing guess."""
    pairs = tuple(Pair((i, i + 1), None, NAMES[sign]) for i, sign in enumerate(truths))
    predicted = {(i, i + 1): NAMES[sign] for i, sign in enumerate(guesses) if sign in NAMES}
    return predicted, Gold(truths, pairs, **notes)


def test_accuracy_overall_and_by_the_number_of_aspects():
    scores = score_polarity([result("+", "+"), result("+-", "++"), result("++++--", "++++-?")])
    assert scores["polarity_acc"] == pytest.approx(7 / 9)
    assert scores["polarity_acc_by_aspects"] == pytest.approx({"1": 1, "2": 1 / 2, "6+": 5 / 6})
    assert scores["polarity_macro_f"] == pytest.approx((12 / 13 + 1 / 2) / 2)
    assert scores["polarity_arts"] is None


def test_lost_gold_counts_as_wrong():
    assert score_polarity([result("+", "+", lost=1)])["polarity_acc"] == 0.5


def test_contrast_asks_only_that_the_guesses_differ():
    results = [result("+-", "-+"), result("+0", "++"), result("--", "-+"), result("+-", "--")]
    assert score_polarity(results)["polarity_contrast"] == pytest.approx(1 / 3)


def test_an_arts_item_needs_all_of_its_variants():
    ids = {"1_0": "+", "1_0_adv1": "+", "1_1": "+", "1_1_adv2": "-", "2_0": "+"}
    scores = score_polarity(result("+", guess, id=id_) for id_, guess in ids.items())
    assert scores["polarity_arts"] == pytest.approx(2 / 3)


def test_an_aspect_inside_a_token_has_the_sentiment_of_that_token():
    nlp = spacy.blank("en")
    doc = nlp("Fine laptop;priced well, poor keys")
    doc._.aspect_sentiments = [AspectSentiment(doc[1:2], "positive", 1.0)]
    gold = Gold(doc.text, (Pair((5, 11), None, "positive"), Pair((30, 34), None, "negative")))
    assert doc[1].text == "laptop;priced"
    assert make_polarity_scorer()([Example(doc, gold.to_doc(nlp))])["polarity_acc"] == 0.5
