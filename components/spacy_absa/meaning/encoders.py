"""Gives each passage to the encoder that reads its language. They share one space."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np

from spacy_absa import bundled
from spacy_absa.meaning import embedder, multilingual
from spacy_absa.text.languages import language_of

_PLAINLY_ENGLISH = 0.7


def embed_in(
    passages: Sequence[str], languages: Sequence[str | None], *, threads: int | None = None
) -> np.ndarray:
    """As `embedder.embed`. A passage of no known language is read as English."""
    is_foreign = np.array([_is_foreign(language) for language in languages], dtype=bool)
    if not is_foreign.any():
        return embedder.embed(passages, threads=threads)
    found = multilingual.embed(list(compress(passages, is_foreign)), threads=threads)
    vectors = np.empty((len(passages), found.shape[1]), dtype=np.float32)
    vectors[is_foreign] = found
    if english := list(compress(passages, ~is_foreign)):
        vectors[~is_foreign] = embedder.embed(english, threads=threads)
    return vectors


def embed_names(names: Sequence[str], *, threads: int | None = None) -> np.ndarray:
    """(readings, names, width), for the user's names of topics or categories.

    A few nouns seldom show their language. Where they leave it open, both encoders read them.
    """
    text = ". ".join(names)
    language = language_of(text)
    if _is_foreign(language):
        languages = [language]
    elif embedder.share_of_whole_words(text, threads=threads) >= _PLAINLY_ENGLISH:
        languages = ["en"]
    else:
        languages = ["en", "xx"]
    return np.stack([embed_in(names, [own] * len(names), threads=threads) for own in languages])


def filled(languages: Sequence[str | None]) -> list[str | None]:
    """A text that was too short to tell goes with the commonest language."""
    counts = Counter(filter(None, languages))
    usual = max(counts, key=counts.__getitem__, default=None)
    return [language or usual for language in languages]


def _is_foreign(language: str | None) -> bool:
    """ "xx" is spaCy's code for a pipeline of many languages."""
    return language == "xx" or bundled.model_for(language or "en") == bundled.MULTILINGUAL
