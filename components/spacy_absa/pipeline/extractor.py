"""What the extracting components share: windows, training, calibration and thresholds."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Optimizer

from spacy_absa.annotations import Quad
from spacy_absa.architectures.batches import Scores, WindowModel
from spacy_absa.architectures.parts import set_sizes
from spacy_absa.errors import AbsaError, missing_gold
from spacy_absa.gold import Gold
from spacy_absa.pairs import SENTIMENTS, Pair
from spacy_absa.text.windows import Window, cut_windows

FORMAT_VERSION = 1
DEFAULT_THRESHOLD = 0.5

Prediction = list[tuple[Window, Scores]]
"""The model's scores for each window of one Doc."""


@dataclass(frozen=True)
class WindowGold:
    """The gold inside one window, with bounds that count its words. See `Gold` for the fields."""

    pairs: list[Pair]
    unknown: frozenset[str]
    marks_requests: bool = False


class Extractor(TrainablePipe):
    """A component that finds pairs in each window.

    A subclass supplies `decode`, `set_annotations`, and either `batch_loss` or `window_loss`.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: WindowModel,
        name: str,
        *,
        threshold: float | None,
        max_words: int,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if max_words < 1:
            raise AbsaError(f"max_words must be at least 1, but it is {max_words}.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self.threshold = threshold
        self.max_words = max_words
        self.cfg: dict[str, Any] = {
            "version": FORMAT_VERSION,
            "conventions": [],
            "calibration": {},
            "thresholds": {},
        }

    @property
    def threshold(self) -> float | None:
        """The lowest score that is kept. None means the thresholds that were tuned, or 0.5."""
        return self._threshold

    @threshold.setter
    def threshold(self, value: float | None) -> None:
        if value is not None and not 0 <= value <= 1:
            raise AbsaError(f"The threshold must lie between 0 and 1, but it is {value}.")
        self._threshold = value

    def decode(self, scores: Scores, floor: float) -> list[Pair]:
        """A window's pairs, with raw scores. It may leave out those that score under `floor`."""
        raise NotImplementedError

    def decode_all(self, prediction: Prediction, floor: float) -> list[list[Pair]]:
        """The same for each window of a Doc."""
        return [self.decode(scores, floor) for _, scores in prediction]

    def batch_loss(
        self, scores: Sequence[Scores], golds: Sequence[WindowGold]
    ) -> tuple[float, list[Scores]]:
        """The loss summed over windows, and each window's gradients by output."""
        losses = [self.window_loss(own, gold) for own, gold in zip(scores, golds, strict=True)]
        return sum(loss for loss, _ in losses), [gradient for _, gradient in losses]

    def window_loss(self, scores: Scores, gold: WindowGold) -> tuple[float, Scores]:
        loss, [gradient] = self.batch_loss([scores], [gold])
        return loss, gradient

    def learn_sizes(self, golds: Sequence[Gold]) -> dict[str, Any]:
        """Takes labels from the training data, and returns the head's sizes that follow."""
        return {}

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        if self.cfg["version"] > FORMAT_VERSION:
            raise AbsaError(f"{self.name} was trained by a newer spacy-absa. Upgrade spacy-absa.")
        windows = [cut_windows(doc, max_words=self.max_words) for doc in docs]
        scores = iter(self.model.predict([window for own in windows for window in own]))
        return [[(window, next(scores)) for window in own] for own in windows]

    def find_quads(self, prediction: Prediction) -> list[Quad]:
        """The pairs of one Doc that pass the threshold, with calibrated scores."""
        limits = {sentiment: self.threshold_for(sentiment) for sentiment in SENTIMENTS}
        floor = min(self._rescale(limits[s], s, inverse=True) for s in SENTIMENTS)
        quads: dict[Any, Quad] = {}
        for (window, _), pairs in zip(prediction, self.decode_all(prediction, floor), strict=True):
            for pair in pairs:
                score = round(self._rescale(pair.score, pair.sentiment), 4)
                if score >= limits[pair.sentiment] and window.answers_for(pair.terms):
                    quad = _quad_in(window, pair.moved(window.whole_words)._replace(score=score))
                    # Two pairs may have been widened to the same words.
                    key = (quad.aspect, quad.opinion, quad.context, quad.sentiment, quad.category)
                    quads[key] = max(quads.get(key, quad), quad, key=lambda one: one.score)
        return list(quads.values())

    def threshold_for(self, sentiment: str) -> float:
        if self.threshold is not None:
            return self.threshold
        return self.cfg["thresholds"].get(sentiment, DEFAULT_THRESHOLD)

    def _rescale(self, score: float, sentiment: str, *, inverse: bool = False) -> float:
        """Platt scaling: `sigmoid(slope * logit(score) + shift)`."""
        if sentiment not in self.cfg["calibration"]:
            return score
        slope, shift = self.cfg["calibration"][sentiment]
        scaled = (logit(score) - shift) / slope if inverse else slope * logit(score) + shift
        return 0.5 + 0.5 * math.tanh(scaled / 2)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """`drop` is not used: dropout is a setting of the torch modules."""
        validate_examples(examples, f"{type(self).__name__}.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        labelled = [item for example in examples for item in self.align(example)]
        if not labelled:
            return losses
        scores, backprop = self.model.begin_update([window for window, _ in labelled])
        loss, gradients = self._mean_loss(scores, [gold for _, gold in labelled])
        losses[self.name] += loss
        backprop(gradients)
        if sgd is not None:
            self.finish_update(sgd)
        return losses

    def windows_of(self, examples: Iterable[Example]) -> list[Window]:
        """The model's input in training."""
        return [window for example in examples for window, _ in self.align(example)]

    def get_loss(  # type: ignore[override]
        self, examples: Iterable[Example], scores: list[Scores]
    ) -> tuple[float, list[Scores]]:
        """The mean loss of a window, and its gradient.

        scores: the model's output for `windows_of(examples)`.
        """
        validate_examples(examples, f"{type(self).__name__}.get_loss")
        golds = [gold for example in examples for _, gold in self.align(example)]
        return self._mean_loss(scores, golds) if golds else (0.0, [])

    def _mean_loss(
        self, scores: Sequence[Scores], golds: Sequence[WindowGold]
    ) -> tuple[float, list[Scores]]:
        loss, gradients = self.batch_loss(scores, golds)
        count = len(golds)
        return loss / count, [{name: d / count for name, d in own.items()} for own in gradients]

    def align(self, example: Example) -> list[tuple[Window, WindowGold]]:
        """Each window of an example, with the gold that lies inside it."""
        gold = Gold.from_doc(example.reference)
        if "pairs" in gold.unknown and not gold.pairs:
            return []
        known = self.cfg["conventions"]
        convention = known.index(gold.convention) + 1 if gold.convention in known else 0
        return [
            (replace(window, convention=convention), gold_in_window(gold, window))
            for window in cut_windows(example.predicted, max_words=self.max_words)
        ]

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        golds = [Gold.from_doc(example.reference) for example in get_examples()]
        if not any(gold.pairs for gold in golds):
            whose = f"{len(golds)} training examples for {self.name}"
            raise missing_gold(whose, "a triplet or a quad", "quads")
        self.cfg["conventions"] = sorted({gold.convention for gold in golds if gold.convention})
        set_sizes(self.model, self.learn_sizes(golds))
        self.model.initialize()


def _quad_in(window: Window, pair: Pair) -> Quad:
    return Quad(
        window.span(pair.aspect) if pair.aspect else None,
        window.span(pair.opinion) if pair.opinion else None,
        pair.sentiment,
        pair.score,
        pair.category,
        context=None if pair.terms else window.span((0, len(window))),
        request=pair.request,
    )


def gold_in_window(gold: Gold, window: Window) -> WindowGold:
    """A pair with two implicit terms has no place, so it goes to every window of its text."""
    inside = [pair for pair in gold.pairs if all(map(window.holds, pair.terms))]
    pairs = [pair.moved(window.locate) for pair in inside]
    return WindowGold(pairs, gold.unknown, gold.marks_requests)


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))
