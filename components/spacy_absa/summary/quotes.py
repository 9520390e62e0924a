"""The sentences that show a theme, with their aspects and opinions marked."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from spacy_absa.summary.ledger import Ledger
from spacy_absa.summary.records import Piece
from spacy_absa.text.cleaning import clean

QUOTES = 3
# A piece of a quote is its text and the sum of the marks that it carries.
PLAIN, ASPECT, OPINION = 0, 1, 2

# The most characters that a quote shows on either side of a term, and of a term itself.
CONTEXT = 110

_BREAK = r"<br\s*/?>"
_SENTENCE_END = re.compile(
    rf"[.!?…]+[\"'”’)]*\s+|[。！？؟۔।॥]+\s*|\n\s*|(?:{_BREAK}\s*)+", re.IGNORECASE
)
_SPACE = re.compile(rf"(?:\s|{_BREAK})+", re.IGNORECASE)


def pick_quotes(ledger: Ledger, typical: np.ndarray, members: np.ndarray) -> list[int]:
    """Opinions of different reviews whose sentences differ and read at a glance.

    Those in the main language come first, as the reader is likeliest to know it.

    typical: opinions with distinct passages, the most typical first. members: all the theme's.
    """
    core = typical[: int(np.clip(len(typical) // 3, QUOTES, 30))].tolist()
    candidates = dict.fromkeys([*core, *typical[:30].tolist(), *members[:30].tolist()])
    sentences, doubted, foreign = {}, set(), set()
    for opinion in candidates:
        said = ledger.said(opinion)
        if said.certainty < 0.5:
            doubted.add(opinion)
        if said.language != ledger.main_language:
            foreign.add(opinion)
        sentences[opinion] = "".join(words for words, _ in quote(said.text, said.terms()))
    ranked = sorted(
        sentences,
        key=lambda one: (
            one in foreign,
            one not in core,
            one in doubted,
            "…" in sentences[one] or not 30 <= len(sentences[one]) <= 150,
        ),
    )
    by_review: dict[int, int] = {}
    for opinion in ranked:
        by_review.setdefault(int(ledger.opinions["review"][opinion]), opinion)
    by_sentence: dict[str, int] = {}
    for opinion in by_review.values():
        by_sentence.setdefault(re.sub(r"\W", "", sentences[opinion].lower()), opinion)
    return list(by_sentence.values())[:QUOTES]


def quote(text: str, opinion: Mapping[str, Any]) -> tuple[Piece, ...]:
    """The sentence around the opinion, in pieces. An ellipsis stands for what is left out."""
    terms = [
        (term["start"], term["end"], mark)
        for term, mark in ((opinion["aspect"], ASPECT), (opinion["opinion"], OPINION))
        if term
    ]
    if not terms:
        return ((_plain(_shorten(text)).strip(), PLAIN),)
    cuts = sorted({cut for start, end, _ in terms for cut in (start, end)})
    pieces = [(_lead_in(text, cuts[0]), PLAIN)]
    for left, right in pairwise(cuts):
        marks = sum(mark for start, end, mark in terms if start <= left and right <= end)
        pieces.append((_shorten(text[left:right]), marks))
    pieces.append((_lead_out(text, cuts[-1]), PLAIN))
    return tuple((_plain(words), marks) for words, marks in pieces if words)


def _plain(words: str) -> str:
    return _SPACE.sub(" ", clean(words).text)


def _lead_in(text: str, start: int) -> str:
    words = text[max(start - CONTEXT, 0) : start]
    sentences = _SENTENCE_END.split(words)
    if len(sentences) > 1 or start <= CONTEXT:
        return sentences[-1].lstrip()
    return "… " + words.split(" ", 1)[-1]


def _lead_out(text: str, end: int) -> str:
    words = text[end : end + CONTEXT]
    if stop := _SENTENCE_END.search(words):
        return _SPACE.sub(" ", words[: stop.end()]).rstrip()
    if end + CONTEXT >= len(text):
        return words.rstrip()
    return words.rsplit(" ", 1)[0] + " …"


def _shorten(words: str) -> str:
    if len(words) <= CONTEXT:
        return words
    half = CONTEXT // 2
    return f"{words[:half].rsplit(' ', 1)[0]} … {words[-half:].split(' ', 1)[-1]}"
