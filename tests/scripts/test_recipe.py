from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.corpora import key
from scripts.default_model import sources, typed
from spacy_absa.gold import Gold
from spacy_absa.labels import read_labels
from spacy_absa.pairs import Pair

OWN = read_labels(sources.OWN / "texts.csv")
JUDGED = [gold for gold in OWN if gold.pairs]


def terms(gold):
    return [[key(gold.text[slice(*term)]) for term in pair.terms] for pair in gold.pairs]


def test_a_sentence_that_is_scored_on_is_not_trained_on():
    held_out = sources.keys_of([Gold("We sat down . i could n't eat it !")])
    golds = [Gold("I couldn't eat it. The tea was good."), Gold("we sat down, I couldn't eat it")]
    assert [gold.text for gold in sources.without_leaks(golds, held_out)] == ["The tea was good."]


def test_a_text_that_cannot_be_split_goes_with_a_sentence_that_is_scored_on():
    gold = Gold("We sat down. Never again.", (Pair(None, None, "negative"),))
    assert sources.without_leaks([gold], {key("We sat down")}) == []
    assert sources.without_leaks([gold], {key("We stood up")}) == [gold]


def test_the_unseen_corpora_are_not_pooled():
    pooled = {source.name for source in sources.to_pool(open_only=False, named_aspects=True)}
    assert len(pooled) == 12
    assert not pooled & {"dmaste-book", "dmaste-grocery", "memd-clothing"}


def test_the_open_pool_is_dmaste_and_mams():
    pooled = sources.to_pool(open_only=True, named_aspects=True)
    assert pooled == [*sources.DMASTE, sources.Source("mams", open_licence=True)]


def test_two_labels_of_one_category_become_one_quad():
    pairs = [Pair(None, None, "negative", f"LAPTOP#{n}") for n in ("GENERAL", "MISCELLANEOUS")]
    mapped = sources.map_categories(Gold("Never again.", tuple(pairs)))
    assert mapped.pairs == (Pair(None, None, "negative", "overall"),)


def test_our_own_texts_hold_none_of_the_plain_facts():
    facts = (sources.OWN / "facts.txt").read_text().splitlines()
    assert len(facts) == 100
    assert not sources.keys_of(OWN) & set(map(key, facts))


@pytest.mark.parametrize(
    ("tokenised", "text"),
    [
        ("I don 't like it ( much ) , really .", "I don't like it (much), really."),
        ("it could n't be worse !", "it couldn't be worse!"),
        ("it ' s light -weight for $ 5", "it's light-weight for $5"),
    ],
)
def test_tokenising_is_undone(tokenised, text):
    assert typed.detokenize(Gold(tokenised)).text == text


@given(st.sampled_from(JUDGED), st.sampled_from(JUDGED), st.integers())
def test_labels_follow_their_words(first, second, seed):
    random = Random(seed)
    changed = typed.vary(typed.detokenize(typed.run_on(first, second, random)), random)
    assert terms(changed) == terms(first) + terms(second)


def test_an_aspect_is_swapped_for_one_of_its_category():
    other = Gold("Good wine list", (Pair((5, 14), (0, 4), "positive", "food"),))
    gold = Gold("The tea was bad", (Pair((4, 7), (12, 15), "negative", "food"),))
    assert typed.AspectSwapper([other])(gold, Random(0)) == Gold(
        "The wine list was bad", (Pair((4, 13), (18, 21), "negative", "food"),)
    )
