"""What a run has found so far, and the lines that say so at its end."""

from collections import Counter
from collections.abc import Iterable, Iterator

from spacy_absa.analysis.tasks import mentions
from spacy_absa.cli.terminal import printable
from spacy_absa.results.lines import Result
from spacy_absa.results.reviews import Review

_MOST_LANGUAGES = 12


class Totals:
    def __init__(self) -> None:
        self.reviews = self.opinions = self.unread = self.absent_aspects = 0
        self._languages: Counter[str | None] = Counter()
        self._first_absent = ""

    def add(self, result: Result) -> None:
        self.reviews += 1
        self.opinions += len(result["opinions"])
        self.unread += result.get("unread", False)
        if "language" in result:
            self._languages[result["language"]] += 1

    def checking_aspects(self, reviews: Iterable[Review]) -> Iterator[Review]:
        for review in reviews:
            for name in review.get("aspects", ()):
                if not mentions(name, review["text"]):
                    self.absent_aspects += 1
                    where = f'"{printable(name[:60])}" in review {review["row"]:,}'
                    self._first_absent = self._first_absent or where
            yield review

    def lines(self, *, skipped: int, has_own_model: bool) -> Iterator[str]:
        yield f"Found {counted(self.opinions, 'opinion')} in {counted(self.reviews, 'review')}."
        if skipped:
            yield f"Skipped {counted(skipped, 'bad row')}, listed above."
        if self.absent_aspects:
            yield (
                f"Could not judge {counted(self.absent_aspects, 'aspect')} that the review does "
                f"not mention, such as {self._first_absent}."
            )
        if self._languages.keys() - {None, "en"}:
            yield f"Reviews by language: {', '.join(self._by_language())}."
        if self.unread:
            why = (
                "Without --language, the model gets them all."
                if has_own_model
                else "No bundled model reads the language; --language en takes all for English."
            )
            yield f"Left {counted(self.unread, 'review')} unread, and out of all shares. {why}"

    def _by_language(self) -> Iterator[str]:
        told = [(code, count) for code, count in self._languages.most_common() if code]
        yield from (f"{code} {count:,}" for code, count in told[:_MOST_LANGUAGES])
        if rest := told[_MOST_LANGUAGES:]:
            yield f"other languages {sum(count for _, count in rest):,}"
        if self._languages[None]:
            yield f"too short to tell {self._languages[None]:,}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
