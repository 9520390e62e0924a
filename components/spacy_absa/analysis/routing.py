"""Tells each review's language, and sends it to the model that reads it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import compress
from typing import NamedTuple

from spacy_absa import bundled
from spacy_absa.analysis.chunks import read_ahead
from spacy_absa.analysis.tasks import OWN_MODEL, Task, task_of
from spacy_absa.results.lines import Opinion, Result
from spacy_absa.results.reviews import Review, size_of
from spacy_absa.text.languages import as_told, is_in_latin_letters, language_of

AUTO = "auto"

_USUAL = "en"
_BLOCK_REVIEWS = 500


class Job(NamedTuple):
    """A review with its language. It has no task if no model reads that."""

    review: Review
    language: str | None
    task: Task | None

    def size(self) -> int:
        return size_of(self.review)

    def result(self, opinions: list[Opinion]) -> Result:
        review = self.review
        result: Result = {
            "row": review["row"],
            "id": review["id"],
            "text": review["text"],
            "opinions": opinions,
            "language": self.language,
        }
        if self.task is None:
            result["unread"] = True
        if "columns" in review:
            result["columns"] = review["columns"]
        return result


class Router:
    """language: AUTO, or that of every review; with an own model, the only one that it is given."""

    def __init__(self, language: str, *, has_own_model: bool) -> None:
        self.language = (
            None if str(language).lower() == AUTO else as_told(bundled.code_of(language))
        )
        self._has_own_model = has_own_model
        self.usual_model = (
            OWN_MODEL if has_own_model else bundled.require_model(self.language or _USUAL)
        )

    def __call__(self, reviews: Iterable[Review], main: str | None = None) -> Iterator[Job]:
        if self.language and not self._has_own_model:
            return (Job(one, self.language, task_of(one, self.usual_model)) for one in reviews)
        if self._has_own_model and not self.language:
            return (Job(one, language_of(one["text"]), task_of(one, OWN_MODEL)) for one in reviews)
        return self._by_language(iter(reviews), main)

    def _by_language(self, reviews: Iterator[Review], main: str | None) -> Iterator[Job]:
        """A text too short to tell goes with the commonest language up to the end of its block.

        That depends on the input alone, and not on the workers or on where a run was resumed.
        """
        counts: Counter[str | None] = Counter()
        while block := read_ahead(reviews, _BLOCK_REVIEWS, size_of):
            languages = [language_of(review["text"]) for review in block]
            counts.update(compress(languages, map(self._speaks_for_others, block, languages)))
            usual = main or _commonest(counts, self.language or _USUAL)
            for review, language in zip(block, languages, strict=True):
                model = self._model_for(language or usual)
                # Emoji, stars and empty cells are in no language, so any model reads them.
                if model is None and not any(map(str.isalpha, review["text"])):
                    model = self.usual_model
                yield Job(review, language, None if model is None else task_of(review, model))

    def _speaks_for_others(self, review: Review, language: str | None) -> bool:
        """Untold texts are in Latin letters, so they are not left unread for another script."""
        is_read = language is None or self._model_for(language) is not None
        return is_read or is_in_latin_letters(review["text"])

    def _model_for(self, language: str) -> str | None:
        if self._has_own_model:
            return OWN_MODEL if language == self.language else None
        return bundled.model_for(language)


def main_language(texts: Iterable[str]) -> str:
    """The commonest language of those texts that are long enough to tell."""
    return _commonest(Counter(map(language_of, texts)), _USUAL)


def _commonest(counts: Counter[str | None], usual: str) -> str:
    """A tie goes to the usual language, or else to the one that came first."""
    return max([usual, *filter(None, counts)], key=counts.__getitem__)
