"""Runs a pipeline over a stream of reviews, in order and in bounded memory."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

from spacy_absa.reviews.results import SURROGATE, Opinion, Result, opinions_of

if TYPE_CHECKING:
    from spacy.language import Language

_CHUNK_REVIEWS = 256
_CHUNK_CHARACTERS = 250_000
_LAST_CHUNK_REVIEWS = 16
_KEPT_WORDS = 20_000


class Predictor:
    """Texts to opinions, without letting the pipeline's vocabulary grow for ever."""

    def __init__(self, nlp: "Language") -> None:
        self.nlp = nlp
        self._max_strings = len(nlp.vocab.strings) + _KEPT_WORDS

    def __call__(self, texts: Sequence[str]) -> list[list[Opinion]]:
        # spaCy cannot hash a lone surrogate. Its replacement has the same length.
        readable = [SURROGATE.sub("\ufffd", text) for text in texts]
        # The tokenizer caches nothing inside a memory zone, so the first words stay outside it.
        is_full = len(self.nlp.vocab.strings) > self._max_strings
        with self.nlp.memory_zone() if is_full else nullcontext():
            found = [opinions_of(doc) for doc in self.nlp.pipe(readable, batch_size=_CHUNK_REVIEWS)]
        for text, opinions in zip(texts, found, strict=True):
            for opinion in opinions:
                for term in filter(None, (opinion["aspect"], opinion["opinion"])):
                    term["text"] = text[term["start"] : term["end"]]
        return found


def chunks_of(
    reviews: Iterable[Result], *, total: int | None = None, workers: int = 1
) -> Iterator[list[Result]]:
    """Chunks start small, for a quick first result, and end small, so that no worker idles."""
    chunk: list[Result] = []
    size, characters, taken = 1, 0, 0
    for review in reviews:
        chunk.append(review)
        characters += len(review["text"])
        if len(chunk) >= size or characters >= _CHUNK_CHARACTERS:
            yield chunk
            taken += len(chunk)
            chunk, characters, size = [], 0, min(2 * size, _CHUNK_REVIEWS)
            if total is not None and workers > 1:
                size = min(size, max((total - taken) // (2 * workers), _LAST_CHUNK_REVIEWS))
    if chunk:
        yield chunk


def texts_of(chunk: Sequence[Result]) -> list[str]:
    return [review["text"] for review in chunk]


def completed(chunk: Sequence[Result], found: Sequence[list[Opinion]]) -> Iterator[Result]:
    for review, opinions in zip(chunk, found, strict=True):
        review["opinions"] = opinions
        yield review


def predict(nlp: "Language", reviews: Iterable[Result]) -> Iterator[Result]:
    """Fill in each review's opinions, in this process."""
    predictor = Predictor(nlp)
    for chunk in chunks_of(reviews):
        yield from completed(chunk, predictor(texts_of(chunk)))
