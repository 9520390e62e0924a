"""Training batches of similar length, in random order: on a CPU, padding decides the speed."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example
from spacy.util import minibatch


def create_batcher(
    size: int, buffer: int = 50
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """`spacy_absa.batch_by_length.v1`: batches of `size`, sorted `buffer` batches at a time."""
    return partial(_batch, size, buffer)


def _batch(size: int, buffer: int, examples: Iterable[Example]) -> Iterator[list[Example]]:
    for pool in minibatch(examples, size * buffer):
        batches = list(minibatch(sorted(pool, key=len), size))
        random.shuffle(batches)
        yield from batches
