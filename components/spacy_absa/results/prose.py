"""Tells columns of reviews from others, by their names and their first cells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from spacy_absa.results.reviews import Side
from spacy_absa.tables import Table, as_text, name_key
from spacy_absa.text import unspaced

# Names as `name_key` spells them. A name of the first kind wins over any of the second.
_SURE_NAMES = ("reviewtext", "reviewstext", "reviewbody", "reviewcontent")
_LIKELY_NAMES = ("text", "review", "reviews", "body", "content", "comment", "comments", "feedback")
TEXT_NAMES = _SURE_NAMES + _LIKELY_NAMES
# The names that tell a header from the rows around it.
HEADER_NAMES = (*TEXT_NAMES, "pros", "cons", "positivereview", "negativereview")
_SIDE_NAMES = {
    "pros": ("pros", "positive", "positives", "liked", "likes", "advantages"),
    "cons": ("cons", "negative", "negatives", "disliked", "dislikes", "disadvantages"),
}
_OF_REVIEW = re.compile(r"^(?:reviews?)|(?:reviews?|text|comments?|feedback)$")
_QUESTIONS: dict[Side, re.Pattern[str]] = {
    "cons": re.compile(
        r"what(?:do|did)you(?:dislike|notlike|likeleast|likethe?least)|whatd(?:o|id)ntyoulike"
        r"|what(?:can|[cw]ould|should)(?:we|be)(?:improve|do(?:ne)?better)"
    ),
    "pros": re.compile(r"what(?:do|did)youlike(?!to|.*(?:dislike|least|less|not(?:like|$)))"),
}
_TITLE = re.compile(r"(?:reviews?)?(?:title|headline|summary|subject)")
# Columns that often hold several words which are not the review.
_OTHER_PROSE = re.compile("reply|title|headline|name|address|date|url")
_NO_REVIEW = re.compile(r"(?i:(?:^|[\W_])ids?$|rating|stars|score|mail)|[a-z]I[dD]s?$")
_WORD = re.compile(r"(?<!\S)[^\w\s]*[^\W\d_]{2}")
_CODE = re.compile(r"(?=.*\d)[\w.,:/#-]+", re.ASCII)
_MAX_CHOICES = 12


@dataclass(frozen=True)
class Profile:
    """A column's first cells in figures. `filled` counts those that hold something.

    are_choices: a few answers repeat, as those to a multiple-choice question do.
    are_codes: each is a number, a date or an id.
    """

    name: str
    side: Side | None
    filled: int
    words: int
    are_choices: bool
    are_codes: bool

    @classmethod
    def of(cls, name: str, cells: Iterable[Any], side: Side | None) -> "Profile":
        filled = [cell for cell in cells if cell not in (None, "")]
        starts = [as_text(cell)[:1000].strip() for cell in filled]
        texts = [start for start, cell in zip(starts, filled, strict=True) if isinstance(cell, str)]
        are_codes = bool(starts) and all(map(_CODE.fullmatch, starts))
        words = 0 if are_codes else sum(map(_count_words, texts))
        are_choices = 0 < len(set(starts)) <= min(_MAX_CHOICES, len(starts) / 2)
        return cls(name, side, len(filled), words, are_choices, are_codes)

    @property
    def has_phrases(self) -> bool:
        return self.words > self.filled

    @property
    def is_prose(self) -> bool:
        return self.words >= 3 * self.filled > 0 and not self._is_other

    @property
    def is_free_text(self) -> bool:
        return self.has_phrases and not self.are_choices and not self._is_other

    @property
    def may_be_review(self) -> bool:
        return self.is_prose or bool(self.words and (self.side or _is_review_name(self.name)))

    @property
    def is_worth_reading(self) -> bool:
        is_named = self.side or _is_review_name(self.name) or _TITLE.fullmatch(name_key(self.name))
        return not self.are_choices and (self.has_phrases if is_named else self.is_prose)

    @property
    def _is_other(self) -> bool:
        # A question may use any word, as in "What should the next update bring?"
        return len(self.name.split(maxsplit=4)) <= 4 and bool(
            _OTHER_PROSE.search(self.name.casefold())
        )


def _count_words(text: str) -> int:
    return max(len(_WORD.findall(text)), unspaced.about_words(text))


def profiles(table: Table) -> list[Profile]:
    cells: dict[str, list[Any]] = {name: [] for name in table.columns}
    for row in table.sample:
        for name, cell in row.cells.items():
            cells.get(name, []).append(cell)
    return [Profile.of(name, own, side_of(table, name)) for name, own in cells.items()]


def _is_review_name(name: str) -> bool:
    return name_key(name) in TEXT_NAMES


def side_of(table: Table, name: str) -> Side | None:
    """Whether the column's name or its question says plainly that it holds pros, or cons."""
    key = name_key(table.questions.get(name, name)[:1000])
    for side, question in _QUESTIONS.items():
        if _OF_REVIEW.sub("", key) in _SIDE_NAMES[side] or question.match(key):
            return side
    return None


def guess_texts(columns: Sequence[Profile], *, with_sides: bool) -> list[str]:
    """The one column of reviews and any of pros and cons, or nothing if that is not clear."""
    # "Likes" may be a count, and "Positive" a yes or a no.
    sides = [own for own in columns if own.side and with_sides and (own.words or not own.filled)]
    is_pair = len({own.side for own in sides}) == 2
    if not any(own.has_phrases or (is_pair and own.words and _is_plain(own)) for own in sides):
        found = _candidates(columns)
        return [found[0].name] if len(found) == 1 else []
    named = [own for own in columns if _is_review_name(own.name) and own.is_free_text]
    found = _candidates(named)
    return [own.name for own in sides + found] if len(found) <= 1 else []


def _is_plain(column: Profile) -> bool:
    return name_key(column.name) not in ("positive", "negative", "liked", "disliked")


def _candidates(columns: Sequence[Profile]) -> list[Profile]:
    sure, likely = (
        [own for own in columns if name_key(own.name) in keys]
        for keys in (_SURE_NAMES, _LIKELY_NAMES)
    )
    if sure:
        return [own for own in sure if own.words] or sure
    if len(columns) == 1:
        is_other = columns[0].are_codes or _NO_REVIEW.search(columns[0].name)
        return list(columns) if likely or not is_other else []
    if phrases := [own for own in likely if own.has_phrases]:
        # A few fixed answers under "Feedback" are in doubt beside free text.
        free = [own for own in columns if own.is_free_text and (own.is_prose or "?" in own.name)]
        return [own for own in phrases if not own.are_choices] or phrases + free
    # A column "review" may hold the stars, and a column "comments" their number. So a likely
    # name with no words under it comes after a column of prose. One whose first rows are empty, or
    # hold single words such as "Positive", is in doubt beside it.
    terse = [own for own in likely if own.words] or [own for own in likely if not own.filled]
    prose = [own for own in columns if own.is_prose]
    prose = [own for own in prose if not own.are_choices] or prose
    return terse + prose or [own for own in likely if not own.are_codes]
