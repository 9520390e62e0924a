"""What an earlier release stored must keep opening. Never rewrite a fixture: add the next."""

from pathlib import Path

import pytest
import spacy
from spacy.vocab import Vocab

from spacy_absa import AbsaError
from spacy_absa.datasets.docbins import read_docs, read_gold
from spacy_absa.gold import Gold, pairs_of
from spacy_absa.tagging.pairs import Pair

FIXTURES = Path(__file__).parents[1] / "fixtures"
TEXT = "The noodles were delicious but the waiter was rude."
PAIRS = (
    Pair((4, 11), (17, 26), "positive", "food"),
    Pair((35, 41), (46, 50), "negative", "service"),
)


def test_a_docbin_of_format_1_opens():
    assert read_gold(FIXTURES / "gold_v1.spacy") == [
        Gold(TEXT, PAIRS, frozenset({"implicit"}), "acos", "007", 1),
        Gold("Never again.", (Pair(None, None, "negative"),)),
        Gold("We went on Tuesday."),
    ]


@pytest.mark.parametrize("name", ["trained_v1", "optimised_v1"])
def test_a_pipeline_of_format_1_opens(name):
    found = pairs_of(spacy.load(FIXTURES / name)(TEXT)._.quads)
    assert [pair[:4] for pair in found] == [pair[:4] for pair in PAIRS]


def test_a_newer_format_asks_for_an_upgrade():
    doc = next(read_docs(FIXTURES / "gold_v1.spacy", Vocab()))
    doc.user_data = {
        key: (2, *entry[1:]) for key, entry in doc.user_data.items() if key[0] == "._."
    }
    with pytest.raises(AbsaError, match="Upgrade spacy-absa"):
        pairs_of(doc._.quads)
    nlp = spacy.load(FIXTURES / "optimised_v1")
    nlp.get_pipe("absa_quads").cfg["version"] = 2
    with pytest.raises(AbsaError, match="Upgrade spacy-absa"):
        nlp(TEXT)
