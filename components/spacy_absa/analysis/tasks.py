"""What a model is asked about one review: all that its opinions depend on, and no more."""

import re
from typing import NamedTuple

from spacy_absa.pairs import Bounds
from spacy_absa.results.reviews import Part, Review
from spacy_absa.text import unspaced


class Task(NamedTuple):
    """model: the name of a bundled model, or OWN_MODEL.

    aspects: the characters to judge, or None to find the opinions.
    """

    text: str
    model: str
    parts: tuple[Part, ...] = ()
    aspects: tuple[Bounds, ...] | None = None


OWN_MODEL = ""


def task_of(review: Review, model: str) -> Task:
    text, aspects = review["text"], None
    if "aspects" in review:
        aspects = tuple(sorted({at for name in review["aspects"] for at in mentions(name, text)}))
    return Task(text, model, tuple(review.get("parts", ())), aspects)


def mentions(name: str, text: str) -> list[Bounds]:
    """Where a name stands as whole words, in any case and spacing, or else in the plural."""
    words = re.findall(r"[^\s-]+", name)
    if not words:
        return []
    pattern = r"[\s-]+".join(map(re.escape, words))
    for form in (pattern, f"{pattern}e?s", re.sub("(?i)y$", "ies", pattern)):
        places = (match.span() for match in re.finditer(form, text, re.IGNORECASE))
        if found := [at for at in places if not any(_is_inside_word(text, edge) for edge in at)]:
            break
    return found


def _is_inside_word(text: str, edge: int) -> bool:
    """Any character may end a word where there are no spaces, and in Korean, before a particle."""
    around = text[max(edge - 1, 0) : edge + 1]
    is_spaced = max(around) < "\u2e80" and not unspaced.RUN.search(around)
    return len(around) == 2 and around.isalnum() and is_spaced
