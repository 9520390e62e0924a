"""The sentences that the multilingual model is trained on."""

import unicodedata
from dataclasses import replace
from pathlib import Path
from random import Random

from scripts.corpora import key
from scripts.default_model import sources, typed
from scripts.multilingual_model import corpora, labelled
from scripts.multilingual_model.labelled import Sentence
from spacy_absa.datasets.docbins import read_gold
from spacy_absa.gold import Gold

# A sentence costs its length, and long ones teach no more.
_LONGEST_ENGLISH = 160
# This makes people's labels about half of the English, where ours would drown them.
_DMASTE_REPEATS = 5


def other_languages() -> list[Sentence]:
    natives = [gold for language in corpora.NATIVE for gold in corpora.native(language, "train")]
    own = [Sentence(gold) for gold in (*labelled.written(), *natives)]
    return without_leaks([*labelled.labelled("train"), *own])


def english(corpus: Path) -> list[Sentence]:
    """corpus: the DocBin of the English model's last stage."""
    golds = (gold for gold in read_gold(corpus) if len(gold.text) <= _LONGEST_ENGLISH)
    sentences = without_leaks([Sentence(gold, gold.text) for gold in golds])
    dmaste = sources.keys_of(gold for source in sources.DMASTE for gold in source.read("train"))
    return sentences + _DMASTE_REPEATS * [s for s in sentences if key(s.gold.text) in dmaste]


def without_leaks(sentences: list[Sentence]) -> list[Sentence]:
    """A leak in English is a leak in every language that it was translated into."""
    held_out = {key(gold.text) for gold in held_out_texts()} - {""}
    return [s for s in sentences if not {key(s.gold.text), key(s.english or "")} & held_out]


def dev_texts() -> list[Gold]:
    """Our labelled sentences that are kept out of training, on which scores are calibrated.

    They are shuffled, since the first ones give the ranges of the int8 layers.
    """
    golds = [sentence.gold for sentence in labelled.labelled("dev")]
    return Random(0).sample(golds, len(golds))


def held_out_texts() -> list[Gold]:
    domains = (*corpora.DOMAINS, corpora.UNSEEN_DOMAIN)
    golds = dev_texts()
    for split in ("dev", "test"):
        golds += [gold for domain in domains for gold in corpora.m_absa("en", domain, split)]
        golds += [gold for code in corpora.NATIVE for gold in corpora.native(code, split)]
    return golds


def as_people_type(gold: Gold, random: Random) -> Gold:
    """Drops the final stop, commas and accents, each by chance. Translations have them all."""
    if random.random() < 0.8:
        gold = typed.substitute(gold, r" (?=[.,](?!\d))", "")
    if random.random() < 0.3:
        gold = typed.substitute(gold, r"(?<=\w) ?[.。।]$", "")
    if random.random() < 0.1:
        gold = typed.substitute(gold, r"[,،](?= )", "")
    if random.random() < 0.08:
        gold = replace(gold, text="".join(map(_unaccented, gold.text)))
    return gold


def _unaccented(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() else letter
