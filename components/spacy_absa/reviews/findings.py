"""The rankings and tables that the report draws from a summary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from spacy_absa.reviews.groups import MONTH, settle_dates
from spacy_absa.reviews.quotes import OPINION
from spacy_absa.reviews.summary import ANY, Quote, Summary
from spacy_absa.reviews.topics import GENERAL

TOP = 6
MAX_TOPICS = 1_000
MAX_CATEGORIES = 200
MAX_GROUPS = 36
# The group of all the values past MAX_GROUPS. No value's group is the empty string.
OTHER_GROUPS = ""


@dataclass
class Row:
    """A topic, category or group: its reviews by sentiment, and by sentiment and topic."""

    key: str
    reviews: Counter[str] = field(default_factory=Counter)
    topics: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def leading(self, sentiment: str, limit: int = 3) -> list[tuple[str, int]]:
        """The topics most often given that sentiment, general verdicts aside."""
        counts = [item for item in self.topics[sentiment].items() if item[0] != GENERAL]
        return sorted(counts, key=lambda item: (-item[1], item[0]))[:limit]


@dataclass
class Finding:
    """A topic that is criticised or praised, in the reviews' own words."""

    topic: str
    reviews: int
    phrases: list[str]
    quote: Quote | None


def ranked_rows(counts: Counter[tuple[str, str]], limit: int) -> dict[str, Row]:
    """The keys in most reviews, from counts by key and sentiment."""
    keys = sorted(
        (key for key, sentiment in counts if sentiment == ANY),
        key=lambda key: (-counts[key, ANY], key),
    )
    rows = {key: Row(key) for key in keys[:limit]}
    for (key, sentiment), count in counts.items():
        if key in rows:
            rows[key].reviews[sentiment] = count
    return rows


def category_rows(summary: Summary) -> list[Row]:
    """The categories, or nothing if the model gave none."""
    rows = ranked_rows(summary.categories, MAX_CATEGORIES)
    for (category, topic, sentiment), count in summary.category_topics.items():
        if category in rows:
            rows[category].topics[sentiment][topic] = count
    return list(rows.values()) if any(rows) else []


def group_rows(summary: Summary) -> tuple[list[Row], dict[str, str]]:
    """The latest months or the largest groups, and the row that each group falls in."""
    values = {group for group, _ in summary.groups}
    months = settle_dates(values, column=summary.group_by or "")
    sizes: Counter[str] = Counter()
    for value in values:
        sizes[months.get(value, value)] += summary.groups[value, ANY]
    shown = _groups_to_show(sizes)
    rows = {key: Row(key) for key in shown}
    if len(shown) < len(sizes):
        rows[OTHER_GROUPS] = Row(OTHER_GROUPS)
    row_of = {
        value: key if (key := months.get(value, value)) in rows else OTHER_GROUPS
        for value in values
    }
    for (value, sentiment), count in summary.groups.items():
        rows[row_of[value]].reviews[sentiment] += count
    for (value, topic, sentiment), count in summary.group_topics.items():
        rows[row_of[value]].topics[sentiment][topic] += count
    return list(rows.values()), row_of


def _groups_to_show(sizes: Counter[str]) -> list[str]:
    months = sorted(filter(MONTH.fullmatch, sizes))
    others = sorted(sizes.keys() - months, key=lambda group: (-sizes[group], group))
    if len(months) > len(others):
        return (months + others[:3])[-MAX_GROUPS:]
    largest = sorted(sizes, key=lambda group: (-sizes[group], group))[:MAX_GROUPS]
    if len(sizes) > MAX_GROUPS:
        return largest
    # Numbers, as in "4" and "4 stars", keep their own order.
    return sorted(largest, key=_leading_number)


def _leading_number(group: str) -> float:
    number = re.match(r"-?\d+(?:\.\d+)?", group)
    return float(number[0]) if number else float("inf")


def top_findings(summary: Summary, sentiment: str, quotes: Iterable[Quote]) -> list[Finding]:
    """The topics most often given that sentiment, and last the general verdicts, if any."""
    everything = Row("")
    for (topic, said), count in summary.topics.items():
        if said == sentiment:
            everything.topics[sentiment][topic] = count
    leading = everything.leading(sentiment, TOP)
    if general := summary.topics[GENERAL, sentiment]:
        leading.append((GENERAL, general))
    evidence = defaultdict(list)
    for quote in quotes:
        if quote.sentiment == sentiment:
            evidence[quote.topic].append(quote)
    findings = []
    for topic, count in leading:
        phrases = _typical_phrases(evidence[topic], limit=6 if topic == GENERAL else 3)
        findings.append(Finding(topic, count, phrases, _best_quote(evidence[topic], phrases)))
    return findings


def _phrase(quote: Quote) -> str:
    return "".join(words for words, marks in quote.pieces if marks & OPINION).lower()


def _typical_phrases(quotes: list[Quote], *, limit: int) -> list[str]:
    """The commonest opinion words, without near repeats such as "expensive", "too expensive"."""
    counts = Counter(filter(None, map(_phrase, quotes)))
    # Words of under four letters are mostly "too", "not" and "it".
    words = {phrase: set(re.findall(r"\w{4,}", phrase)) or {phrase} for phrase in counts}
    word_counts = Counter(word for phrase in counts.elements() for word in words[phrase])

    def rank(phrase: str) -> tuple[float, ...]:
        # Long phrases seldom recur, so their words decide between those that tie.
        usual = sum(word_counts[word] for word in words[phrase]) / len(words[phrase])
        return -counts[phrase], -usual, len(phrase)

    chosen: list[str] = []
    for phrase in sorted(sorted(counts), key=rank):
        if len(chosen) < limit and not any(words[phrase] & words[other] for other in chosen):
            chosen.append(phrase)
    return chosen


def _best_quote(quotes: list[Quote], phrases: list[str]) -> Quote | None:
    """A whole sentence that reads at a glance, says what others say, and has a high score."""

    def merit(quote: Quote) -> tuple[bool, bool, float]:
        sentence = "".join(words for words, _ in quote.pieces)
        readable = 30 <= len(sentence) <= 130 and "…" not in sentence
        return readable, _phrase(quote) in phrases, quote.score

    return max(quotes, key=merit, default=None)
