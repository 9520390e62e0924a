"""Lists of pros and cons: their items, and the side that each stands on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from spacy.tokens import Span

from spacy_absa.pairs import Bounds
from spacy_absa.text import list_wording, unspaced
from spacy_absa.text.headings import find_marks
from spacy_absa.text.words import Words

SIDES = {"pros": "positive", "cons": "negative"}
"""The span groups that put parts of a Doc on one side, as a table's columns do."""

_BULLET = re.compile(r"[-+–*•·>]|\d{1,2}[.)](?!\d)")
# A line that ends in a colon is the heading of something else.
_LABEL = re.compile(
    r"(?im)overall\b|all in all\b|(?:verdict|summary|conclusion|bottom line|update|edit) ?:"
    r"|[^\n:]{1,30}:[ \t*_]{0,4}\r?$"
)
_JOINT = re.compile(
    r"(?i)[,;\n，、；،]| (?:and|&) | (?=but )|(?<=none) [-–—] |(?<=nothing) [-–—] "
    r"|\b(?:nothing|none|not much),? (?:except(?: for)?|(?:apart|aside) from|other than) "
)
_FILLER = re.compile(r"(?i)well|honestly|frankly|really|so far|sadly|unfortunately|hm+|um+|etc\.?")
_CONTRAST = re.compile(r"(?i)(?:but|however|(?:al)?though)\b")
_ARTICLE = re.compile(r"(?i)the|an?|my|its|their")
_CLAUSE = re.compile(r"(?i)\b(?:is|was|are|were|it|i|we|everything|all)\b")
_NOTHING = (
    r"no(?:ne|thing|pe)?|nil|nada|zero|n[/.]?a|no comments?"
    r"|not (?:much|many|a lot|a thing|applicable|sure|really)"
    r"|(?:i )?(?:can'?t|cannot|couldn'?t|have(?:n'?t| not)|d(?:id|o)(?:n'?t| not))"
    r" (?:think of|find|found|fault|noticed?|had|have|see) (?:any(?:thing)?|one|a thing)"
)
# "No issues" is no answer among the cons, but it is one among the pros.
_DENIALS = {
    "positive": "no (?:positives?|pros)|nothing (?:good|great|positive)",
    "negative": "no (?:real |major )?(?:negatives?|cons|complaints?|downsides?|issues?|problems?)"
    "|nothing (?:bad|negative)|all (?:good|fine|ok)",
}
_NON_ANSWERS = {
    side: re.compile(
        r"(?i)(?:(?:absolutely|literally|really|honestly|so far|there (?:is|was|are|were)"
        r"|(?:i|we) (?:have|had|found|see)) ){0,2}"
        rf"(?:{_NOTHING}|{denials})"
        r"(?: \(?(?:so far|yet|really|at all|whatsoever|much|major|found|in particular|here"
        r"|comes to mind|at (?:this (?:time|point)|the moment|present)|for now|as (?:of )?yet"
        r"|special|notable|remarkable|(?:that )?st(?:ands|ood) out|worth \w+ing"
        r"|for me|to \w+(?: about| of)?|(?:that )?i know of"
        r"|(?:that )?i(?: can| could| ?'ve| have) \w+(?: of)?)\)?)*"
    )
    for side, denials in _DENIALS.items()
}
# "Nothing but praise" makes no exception, so "but" needs an article.
_EXCEPTION = re.compile(
    rf"(?i)(?:{_NOTHING})(?: really| much)?,? "
    r"(?:except(?: for)?|apart from|other than|besides|but(?= the )|only|just) (?=\w)"
)
_MOST_BARE_WORDS = 4


@dataclass(frozen=True)
class Item:
    """A point in a list.

    sentiment: its side's, or None for a heading or a non-answer, which hold no opinion.
    is_bare: it is a few words and no clause, so that only its side says how it is meant.
    is_lead: it is in the first sentence after a heading or on a line. Later ones may digress.
    """

    span: Span
    sentiment: str | None
    is_bare: bool = False
    is_lead: bool = False


def find_items(words: Words, *, headings: bool) -> list[Item]:
    """The items in the span groups of `SIDES`, and under headings and signs if asked, in order."""
    sections = [
        (_words_in(words, span), side)
        for key, side in SIDES.items()
        for span in words.doc.spans.get(key, ())
    ]
    items = []
    if headings and not sections:
        titles, sections = _find_sections(words)
        items = [Item(words.span(title), None) for title in titles if title[0] < title[1]]
    starts = np.array(words.sentence_starts() if sections else [])
    for (first, last), side in sections:
        inner = starts[slice(*np.searchsorted(starts, [first + 1, last]))].tolist()
        items += _items_of(words, [first, *inner, last] if first < last else [], side)
    return sorted(items, key=lambda item: item.span.start)


def _find_sections(words: Words) -> tuple[list[Bounds], list[tuple[Bounds, str]]]:
    """The words of each heading, and those that stand under it."""
    marks = find_marks(words.text, multilingual=_is_multilingual(words))
    if not marks:
        return [], []
    titles = [_words_between(words, *characters) for characters, _ in marks]
    if titles == [(0, len(words.tokens))]:
        return [], []
    limits = [*(start for start, _ in titles[1:]), len(words.tokens)]
    starts = set(words.sentence_starts())
    return titles, [
        ((first, _section_end(words, (first, limit), starts)), side)
        for (_, first), limit, (_, side) in zip(titles, limits, marks, strict=True)
    ]


def _section_end(words: Words, bounds: Bounds, sentence_starts: set[int]) -> int:
    """A list ends with its bullets. One without ends with its heading's line or an empty line."""
    first, limit = bounds
    label = list_wording.LABEL if _is_multilingual(words) else _LABEL
    spoken = (word for word in range(first, limit) if words.text[words.places[word, 0]].isalnum())
    opening = next(spoken, limit - 1)
    below = [word for word in range(first, opening + 1) if "\n" in _gap(words, word)]
    most_breaks = int(bool(below) and not _BULLET.match(words.text, words.places[below[-1], 0]))
    for word in filter(sentence_starts.__contains__, range(opening + 1, limit)):
        place = words.places[word, 0]
        has_ended = _gap(words, word).count("\n") > most_breaks
        if label.match(words.text, place) or (has_ended and not _BULLET.match(words.text, place)):
            return word
    return limit


def _items_of(words: Words, edges: list[int], side: str) -> Iterator[Item]:
    is_lead = True
    for first, last in pairwise(edges):
        is_lead = is_lead or bool(_gap(words, first).strip(" \t"))
        exception = _EXCEPTION.match(words.text, words.places[first, 0], words.places[last - 1, 1])
        if exception:
            opening = _words_between(words, *exception.span())
            yield Item(words.span(opening), None)
            first = opening[1]
        for part in _parts(words, first, last, side):
            text = words.text_of(part)
            if _is_non_answer(words, text, side):
                # What follows, as in "None, I love it", is not on this side either.
                yield Item(words.span(part), None)
                return
            if _CONTRAST.match(text):
                # "Pricey, but worth it" turns to the other side, so the model decides.
                break
            is_bare = _is_short(text) and not _CLAUSE.search(text)
            skip = is_bare and part[1] - part[0] > 1 and bool(_ARTICLE.fullmatch(text.split()[0]))
            yield Item(words.span((part[0] + skip, part[1])), side, is_bare, is_lead)
        is_lead = is_lead and not any(map(str.isalpha, words.text_of((first, last))))


def _parts(words: Words, first: int, last: int, side: str) -> list[Bounds]:
    """A sentence's items: what its commas part, if these are all short, or else the whole."""
    start, end = words.places[first, 0], words.places[last - 1, 1]
    joints = [edge for match in _JOINT.finditer(words.text, start, end) for edge in match.span()]
    edges = [start, *joints, end]
    runs = (_words_between(words, a, b) for a, b in zip(edges[::2], edges[1::2], strict=True))
    parts = [part for run in runs if (part := _trimmed(words, run))]
    parts = [part for part in parts if not _FILLER.fullmatch(words.text_of(part))]
    texts = [words.text_of(part) for part in parts]
    are_apart = all(map(_is_short, texts)) or _is_non_answer(words, texts[0], side)
    return parts if are_apart else [(parts[0][0], parts[-1][1])]


def _is_short(text: str) -> bool:
    return max(len(text.split()), unspaced.about_words(text)) <= _MOST_BARE_WORDS


def _is_non_answer(words: Words, text: str, side: str) -> bool:
    is_foreign = _is_multilingual(words) and list_wording.NON_ANSWER.fullmatch(text)
    return bool(is_foreign or _NON_ANSWERS[side].fullmatch(text))


def _is_multilingual(words: Words) -> bool:
    return words.doc.lang_ == "xx"


def _trimmed(words: Words, run: Bounds) -> Bounds | None:
    """Without the bullets, numbers, stops and emoji at its ends."""
    text, places = words.text, words.places
    bullet = _BULLET.match(text, places[run[0], 0]) if run[0] < run[1] else None
    start = bullet.end() if bullet else 0
    kept = [w for w in range(*run) if places[w, 1] > start and text[places[w, 0]].isalnum()]
    if not any(text[places[word, 0]].isalpha() for word in kept):
        return None
    first, last = kept[0], kept[-1] + 1
    closes = last < run[1] and text[places[last, 0]] == ")" and "(" in words.text_of((first, last))
    return first, last + closes


def _gap(words: Words, word: int) -> str:
    return words.text[words.places[word - 1, 1] : words.places[word, 0]] if word else ""


def _words_between(words: Words, start: int, end: int) -> Bounds:
    """The words that end after one character of the text, and by another."""
    first, last = np.searchsorted(words.places[:, 1], [start, end], "right").tolist()
    return first, last


def _words_in(words: Words, span: Span) -> Bounds:
    first, last = np.searchsorted(words.tokens, [span.start, span.end]).tolist()
    return first, last
