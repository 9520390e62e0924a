"""The loss of `absa_quads`, and what it leaves out where the gold says nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from spacy_absa.architectures.batches import Scores
from spacy_absa.errors import AbsaError
from spacy_absa.pairs import SENTIMENTS, Pair
from spacy_absa.pipeline.extractor import WindowGold
from spacy_absa.pipeline.losses import (
    BatchLoss,
    Cells,
    Pool,
    binary_cross_entropy,
    global_pointer,
    pooled_cross_entropy,
)
from spacy_absa.tagging import categories, horns


class _Goal(NamedTuple):
    """What one output should be in one window, and the loss that measures it."""

    output: str
    loss: Callable[[Any, Any], BatchLoss]
    wanted: Cells | list[Pool]
    weight: float = 1.0


@dataclass(frozen=True)
class QuadLoss:
    """`spacy_absa.QuadLoss.v1`. The defaults are the published loss.

    horns: "cross_entropy", or "global_pointer", which needs no sampling.
    negative_rate: the share of the negative entries that a cross-entropy is taken on.
    horns_weight, category_weight: the paper's alpha and beta. At 0 a head is not trained.
    complaint_weight: a factor on the loss of the windows that hold a negative pair.
    soft_targets: learn the scores of the gold, as when a teacher gave them, instead of taking 1.
    """

    horns: Literal["cross_entropy", "global_pointer"] = "cross_entropy"
    negative_rate: float = 0.4
    horns_weight: float = 1.0
    category_weight: float = 1.0
    complaint_weight: float = 1.0
    soft_targets: bool = False

    def __post_init__(self) -> None:
        if self.horns not in ("cross_entropy", "global_pointer"):
            raise AbsaError(f"{self.horns!r} is not a loss. Use cross_entropy or global_pointer.")

    def __call__(
        self, scores: Scores, gold: WindowGold, labels: Sequence[str], *, by_pair: bool
    ) -> tuple[float, Scores]:
        """`of_batch` for one window."""
        loss, [gradient] = self.of_batch([scores], [gold], labels, by_pair=by_pair)
        return loss, gradient

    def of_batch(
        self,
        scores: Sequence[Scores],
        golds: Sequence[WindowGold],
        labels: Sequence[str],
        *,
        by_pair: bool,
    ) -> tuple[float, list[Scores]]:
        """The loss summed over windows, and each window's gradient for the outputs that have one.

        by_pair: a pair has one category, by a softmax. Otherwise each word has independent ones.
        """
        groups = defaultdict(list)
        for window, (own, gold) in enumerate(zip(scores, golds, strict=True)):
            if not self.soft_targets:
                gold = replace(gold, pairs=[pair._replace(score=1.0) for pair in gold.pairs])
            complaint = max((p.score for p in gold.pairs if p.sentiment == "negative"), default=0.0)
            factor = 1 + complaint * (self.complaint_weight - 1)
            for goal in self._goals(own, gold, labels, by_pair):
                groups[goal.output, goal.loss].append((window, goal.wanted, factor * goal.weight))
        total = 0.0
        gradients: list[Scores] = [{} for _ in scores]
        for (output, loss), members in groups.items():
            windows, wanted, weights = zip(*members, strict=True)
            losses, parts = loss([scores[window][output] for window in windows], wanted)
            total += float(losses @ weights)
            for window, weight, part in zip(windows, weights, parts, strict=True):
                gradients[window][output] = weight * part
        return total, gradients

    def _goals(
        self, scores: Scores, gold: WindowGold, labels: Sequence[str], by_pair: bool
    ) -> Iterator[_Goal]:
        size = len(next(iter(scores.values())))
        if "pairs" not in gold.unknown:
            yield self._horns(scores["horns"], gold)._replace(weight=self.horns_weight)
        if labels:
            of_categories = _pair_categories if by_pair else self._word_categories
            yield of_categories(gold.pairs, size, labels)._replace(weight=self.category_weight)
        if "sentiments" in scores and "sentiment" not in gold.unknown:
            yield _aspect_sentiments(gold.pairs, size)
        if "requests" in scores and gold.marks_requests:
            complaints = [(p, int(p.request)) for p in gold.pairs if p.sentiment == "negative"]
            yield _pooled("requests", complaints, size)

    def _horns(self, logits: np.ndarray, gold: WindowGold) -> _Goal:
        known = np.ones(logits.shape, dtype=bool)
        if "implicit" in gold.unknown:
            known[0] = known[:, 0] = False
        pairs = gold.pairs
        if gold.unknown & {"aspect", "opinion", "sentiment"}:
            pairs = [_complete(pair, logits, gold.unknown, known) for pair in pairs]
        targets = horns.encode(pairs, len(logits) - 1)
        known |= targets
        if any(pair.score < 1 for pair in pairs):
            chances = horns.encode_scores(pairs, len(logits) - 1)
            return _Goal("horns", binary_cross_entropy, Cells(chances, known))
        if self.horns == "global_pointer":
            return _Goal("horns", global_pointer, Cells(targets, known))
        return _Goal("horns", binary_cross_entropy, Cells(targets, known & self._sample(targets)))

    def _word_categories(self, pairs: Sequence[Pair], size: int, labels: Sequence[str]) -> _Goal:
        targets = categories.encode(pairs, size - 1, labels)
        known = self._sample(targets)
        for pair in pairs:
            if pair.category is None:
                known[categories.carriers(pair)] = False
        return _Goal("categories", binary_cross_entropy, Cells(targets, known))

    def _sample(self, targets: np.ndarray) -> np.ndarray:
        return targets | (np.random.random(targets.shape) < self.negative_rate)


def _pair_categories(pairs: Sequence[Pair], size: int, labels: Sequence[str]) -> _Goal:
    known = [(pair, labels.index(pair.category)) for pair in pairs if pair.category in labels]
    return _pooled("categories", known, size)


def _aspect_sentiments(pairs: Sequence[Pair], size: int) -> _Goal:
    by_score = sorted(pairs, key=lambda pair: pair.score)
    best = {(pair.aspect, pair.sentiment): pair for pair in by_score if pair.aspect}
    known = [(p._replace(opinion=p.aspect), SENTIMENTS.index(p.sentiment)) for p in best.values()]
    return _pooled("sentiments", known, size)


def _pooled(output: str, answers: Iterable[tuple[Pair, int]], size: int) -> _Goal:
    """size: the window's number of positions."""
    pools = []
    for pair, answer in answers:
        shares = categories.pair_weights(pair, size)
        rows = np.flatnonzero(shares)
        pools.append(Pool(rows, shares[rows], answer, pair.score))
    return _Goal(output, pooled_cross_entropy, pools)


def _complete(pair: Pair, logits: np.ndarray, unknown: frozenset[str], known: np.ndarray) -> Pair:
    """Fills in what is unknown with the model's best guess, and masks its other guesses.

    Masking alone would leave only empty cells to learn from, and the model would fall silent.
    Cells that the model takes for empty are not masked, or they would rise with the guess.
    """
    rows, columns = horns.positions(pair.aspect), horns.positions(pair.opinion)
    tag = horns.FIRST_SENTIMENT + SENTIMENTS.index(pair.sentiment)
    anywhere = slice(None)
    free = (
        anywhere if "aspect" in unknown else rows.start,
        anywhere if "opinion" in unknown else columns.stop - 1,
        slice(horns.FIRST_SENTIMENT, None) if "sentiment" in unknown else tag,
    )
    known[free] &= logits[free] < 0
    if unknown & {"aspect", "opinion"}:
        edges = (
            anywhere if "aspect" in unknown else rows,
            anywhere if "opinion" in unknown else columns,
            slice(horns.FIRST_SENTIMENT),
        )
        known[edges] &= logits[edges] < 0
    # Where the label contradicts the model's sentiment, the other sentiments show the place.
    any_sentiment = logits[:, :, horns.FIRST_SENTIMENT :].max(axis=-1, keepdims=True)
    guesses = np.full_like(logits, -np.inf)
    guesses[free] = (logits + any_sentiment)[free]
    row, column, best = map(int, np.unravel_index(guesses.argmax(), guesses.shape))
    guess = horns.pair_at(logits, row, column, best - horns.FIRST_SENTIMENT)
    return pair._replace(**{name: getattr(guess, name) for name in unknown & set(Pair._fields)})
