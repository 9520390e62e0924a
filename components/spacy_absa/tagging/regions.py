"""The check on a candidate triplet, which judges its whole region of the grid (after BDTF).

`logits` is (words, words, 12), with aspects in rows and opinions in columns. A region's logits
for the three sentiments and for "no triplet" are the sum of three groups of four: one read at its
first cell, one at its last, and one averaged over it. That equals a linear classifier on the
three, and needs no second pass through the network once the candidates are known.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from spacy_absa.pairs import SENTIMENTS, Bounds

REJECTED = len(SENTIMENTS)
_FIRST, _LAST, _MEAN = _GROUPS = range(3)

Region = tuple[Bounds, Bounds]


def in_rows(logits: np.ndarray) -> np.ndarray:
    """(words * words * 3, 4): a row for each group of each cell."""
    return logits.reshape(-1, REJECTED + 1)


def rows_of(region: Region, n_words: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows that add up to a region's four logits, and the share of each."""
    aspect, opinion = (np.arange(*term) for term in region)
    cells = len(_GROUPS) * (aspect[:, None] * n_words + opinion).ravel()
    rows = np.array([cells[0] + _FIRST, cells[-1] + _LAST, *(cells + _MEAN)])
    return rows, np.array([1, 1, *[1 / len(cells)] * len(cells)], dtype=np.float32)


def near_misses(region: Region, n_words: int) -> Iterator[Region]:
    """The regions that differ from this one by one word at one edge."""
    for edge, step in product(range(4), (-1, 1)):
        edges = [*region[0], *region[1]]
        edges[edge] += step
        if 0 <= edges[0] < edges[1] <= n_words and 0 <= edges[2] < edges[3] <= n_words:
            yield (edges[0], edges[1]), (edges[2], edges[3])
