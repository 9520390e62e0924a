"""The bundled model's training data, made from corpora of a few sentences."""

from collections import Counter
from random import Random

import pytest

from scripts.default_model import mix, pool, sources
from spacy_absa.datasets.docbins import read_gold
from spacy_absa.gold import Gold
from spacy_absa.pairs import Pair


def judged(text, sentiment="positive"):
    return Gold(text, (Pair(None, (0, text.index(" ")), sentiment),))


@pytest.fixture
def corpora(monkeypatch):
    """The splits that the scripts read, by corpus and split. The others are empty."""
    splits = {}
    monkeypatch.setattr(sources, "read_split", lambda *key: splits.get(key, []))
    return splits


def test_the_pool_has_no_leak_and_names_each_corpuss_convention(corpora, tmp_path):
    corpora["dmaste-home", "train"] = [
        judged("Sturdy shelf. It came on Monday."),
        judged("Nice lamp."),
    ]
    corpora["dmaste-home", "dev"] = [judged("Soft rug.")]
    corpora["memd-hotel", "train"] = [judged("Dirty room.", "negative"), judged("Soft rug .")]
    corpora["14lap", "test"] = [judged("nice lamp !")]
    corpora["dmaste-book", "train"] = [judged("Gripping plot.")]
    options = {"dmaste_only": False, "named_aspects": True, "as_typed": False, "reviews": False}
    pool.pool(tmp_path, per_corpus=10, **options)
    pooled = read_gold(tmp_path / "train" / "gold.spacy")
    assert [(gold.text, len(gold.pairs), gold.convention) for gold in pooled] == [
        ("Sturdy shelf.", 1, None),
        ("It came on Monday.", 0, None),
        ("Dirty room.", 1, "memd"),
    ]
    assert [gold.text for gold in read_gold(tmp_path / "dev.spacy")] == ["Soft rug."]


def test_a_corpus_that_is_cut_keeps_mostly_complaints_and_no_unlabelled_text():
    """Praise is ranked at 0.5 to 1.5 and complaints at 0 to 1, so the first half is 3/4 these."""
    golds = [judged("So so", sentiment) for sentiment in ("positive", "negative")] * 1000
    kept = pool.choose([*golds, *[Gold("Hm", unknown=frozenset({"pairs"}))] * 500], 1000, Random(0))
    assert sum(gold.pairs[0].sentiment == "negative" for gold in kept) == pytest.approx(750, abs=40)


@pytest.mark.parametrize(("times", "counts"), [(0, []), (0.5, [1] * 2), (2.25, [2, 2, 2, 3])])
def test_a_fraction_of_a_repeat_takes_no_sentence_twice(times, counts):
    golds = [Gold(text) for text in "abcd"]
    assert sorted(Counter(mix.repeat(golds, times, Random(0))).values()) == counts
    assert mix.repeat([], times, Random(0)) == []
