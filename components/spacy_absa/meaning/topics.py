"""The user's topics, and which of them an opinion fits."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from spacy_absa.errors import AbsaError
from spacy_absa.meaning.clauses import passage_of
from spacy_absa.meaning.encoders import embed_in, embed_names
from spacy_absa.meaning.topic_list import (
    MAX_DESCRIPTION_CHARACTERS,
    MAX_TOPICS,
    TOO_LONG,
    read_topics,
)

__all__ = ["Topics", "read_topics"]

Descriptions = Mapping[str, str | None] | Sequence[str]
Languages = Sequence[str | None] | None

THRESHOLD = 0.35


class Topics:
    """Topics by name and description, or by name alone. It loads no model until it is used.

    threshold: the lowest similarity at which an opinion gets a topic.
    """

    def __init__(self, descriptions: Descriptions, *, threshold: float = THRESHOLD) -> None:
        self.descriptions = _checked(descriptions)
        self.threshold = threshold
        self._parts: tuple[np.ndarray, np.ndarray] | None = None

    @classmethod
    def of(cls, source: "Topics | Descriptions | os.PathLike[str]") -> "Topics":
        """Also takes the path of a list."""
        if isinstance(source, Topics):
            return source
        is_path = isinstance(source, str | os.PathLike)
        return cls(read_topics(os.fspath(source)) if is_path else source)  # type: ignore[arg-type]

    def similarities(
        self, passages: Sequence[str], *, languages: Languages = None, threads: int | None = None
    ) -> np.ndarray:
        """(passages, topics): the mean of the cosines to a whole topic and to its nearest part.

        languages: each passage's, if they are not all English.
        """
        if self._parts is None:
            parts = [_parts_of(*topic) for topic in self.descriptions.items()]
            firsts = np.cumsum([0, *map(len, parts[:-1])])
            texts = [part for own in parts for part in own]
            self._parts = embed_names(texts, threads=threads), firsts
        vectors, firsts = self._parts
        found = embed_in(passages, languages or [None] * len(passages), threads=threads)
        # Unlike a matrix product, einsum rounds alike for any number of passages.
        cosines = np.einsum("pw,rtw->rpt", found, vectors).max(axis=0)
        return (cosines[:, firsts] + np.maximum.reduceat(cosines, firsts, axis=1)) / 2

    def assign(
        self, passages: Sequence[str], *, languages: Languages = None, threads: int | None = None
    ) -> list[str | None]:
        """The name of each passage's topic, or None where none fits."""
        names = list(self.descriptions)
        scores = self.similarities(passages, languages=languages, threads=threads)
        return [names[row.argmax()] if row.max() >= self.threshold else None for row in scores]

    def label(
        self,
        reviews: Iterable[tuple[str, Sequence[Any]]],
        *,
        languages: Languages = None,
        threads: int | None = None,
    ) -> None:
        """Sets "topic" on each opinion of each (text, opinions as in a line of results)."""
        rows = [
            (passage_of(text, opinion), language, opinion)
            for (text, opinions), language in zip(reviews, languages or repeat(None), strict=False)
            for opinion in opinions
        ]
        passages, spoken = [row[0] for row in rows], [row[1] for row in rows]
        names = self.assign(passages, languages=spoken, threads=threads)
        for (*_, opinion), name in zip(rows, names, strict=True):
            opinion["topic"] = name


def _parts_of(name: str, description: str) -> list[str]:
    """The whole topic, then its name and each item of its description."""
    items = [item.strip() for item in re.split(r"[,;，、；،]|\.\s", description)]
    whole = f"{name}: {description}" if description else name
    return list(dict.fromkeys([whole, name, *filter(None, items)]))


def _checked(descriptions: Descriptions) -> dict[str, str]:
    example = 'Give names and descriptions, such as {"delivery": "late or lost parcels"}.'
    if isinstance(descriptions, list | tuple):
        pairs: list[tuple[Any, Any]] = [(name, None) for name in descriptions]
    elif isinstance(descriptions, Mapping):
        pairs = list(descriptions.items())
    else:
        raise AbsaError(f"The topics are {descriptions!r:.60}. {example}")
    if not 0 < len(pairs) <= MAX_TOPICS:
        raise AbsaError(f"There are {len(pairs)} topics, and 1 to {MAX_TOPICS} work. {example}")
    for name, text in pairs:
        if not (isinstance(name, str) and name.strip() and isinstance(text, str | None)):
            raise AbsaError(f"{name!r:.60}: {text!r:.60} is not a topic in words. {example}")
        if len(text or "") > MAX_DESCRIPTION_CHARACTERS:
            raise AbsaError(f'The topic "{name}": {TOO_LONG}')
    return {name: text or "" for name, text in pairs}
