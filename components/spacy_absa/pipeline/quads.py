"""`absa_quads`: One-ASQP, which finds aspect, opinion, sentiment and category in one step."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_absa.annotations import AspectSentiment, Quad, triplets_of
from spacy_absa.architectures.batches import Scores, WindowModel
from spacy_absa.gold import ASPECTS_KEY, Gold
from spacy_absa.pairs import SENTIMENTS, Pair
from spacy_absa.pipeline.context import (
    LISTED_SCORE,
    part_chances,
    part_quads,
    side_chances,
    take_sides,
)
from spacy_absa.pipeline.extractor import Extractor, Prediction, WindowGold, logit
from spacy_absa.pipeline.losses import softmax
from spacy_absa.pipeline.quad_loss import QuadLoss
from spacy_absa.pipeline.tone import SURE, shift_odds, tip_by_tone
from spacy_absa.tagging import categories, horns
from spacy_absa.text.comparisons import Comparison, find_comparisons
from spacy_absa.text.lists import Item, find_items

# Rivals add up, so corners far under the threshold are decoded too. Below this they are noise.
_WEAKEST_CORNER = 0.03


class QuadExtractor(Extractor):
    """Fills `doc._.quads`, `doc._.triplets` and `doc._.aspect_sentiments`.

    merge_rivals: keep only the best of the pairs that overlap in both terms.
    one_category: give each pair one category, by a softmax, instead of independent ones.
    spans_key: the span group that names aspects. If a Doc has it, and the model was built with
        `named_aspects`, these aspects are judged instead of the extracted ones.
    lists: give the items under English headings such as "Cons:", and after + and -, that
        sentiment. The span groups "pros" and "cons" are always read in this way.
    comparisons: keep the two sides of an English "A is better than B" apart.
    tone: the most logits by which a Doc's other sentences move a score. See `tip_by_tone`.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: WindowModel,
        name: str = "absa_quads",
        *,
        loss: QuadLoss,
        threshold: float | None,
        max_words: int,
        merge_rivals: bool,
        one_category: bool,
        spans_key: str,
        scorer: Callable[..., dict[str, Any]] | None,
        lists: bool = False,
        comparisons: bool = False,
        tone: float = 0.0,
    ) -> None:
        super().__init__(
            vocab, model, name, threshold=threshold, max_words=max_words, scorer=scorer
        )
        self.loss = loss
        self.merge_rivals = merge_rivals
        self.one_category = one_category
        self.spans_key = spans_key
        self.lists = lists
        self.comparisons = comparisons
        self.tone = tone
        self.cfg["labels"] = []

    @property
    def labels(self) -> tuple[str, ...]:
        """The categories."""
        return tuple(self.cfg["labels"])

    def learn_sizes(self, golds: Sequence[Gold]) -> dict[str, Any]:
        found = {pair.category for gold in golds for pair in gold.pairs if pair.category}
        self.cfg["labels"] = sorted(found)
        return {"n_categories": len(found), "n_conventions": 1 + len(self.cfg["conventions"])}

    def batch_loss(
        self, scores: Sequence[Scores], golds: Sequence[WindowGold]
    ) -> tuple[float, list[Scores]]:
        return self.loss.of_batch(scores, golds, self.labels, by_pair=self.one_category)

    def decode(self, scores: Scores, floor: float) -> list[Pair]:
        lowest = _WEAKEST_CORNER if self.merge_rivals else max(floor, _WEAKEST_CORNER)
        pairs = horns.decode(scores["horns"], floor=logit(lowest))
        if self.merge_rivals:
            pairs = [pair for pair in horns.merge_rivals(pairs) if pair.score >= floor]
        if "requests" in scores:
            pairs = [_with_request(pair, scores["requests"]) for pair in pairs]
        labels = self.cfg["labels"]
        if not labels:
            return pairs
        logits = scores["categories"]
        if self.one_category:
            pooled = [categories.pair_weights(pair, len(logits)) @ logits for pair in pairs]
            return [
                pair._replace(category=labels[own.argmax()])
                for pair, own in zip(pairs, pooled, strict=True)
            ]
        return [quad for pair in pairs for quad in categories.decode(pair, logits, labels)]

    def decode_all(self, prediction: Prediction, floor: float) -> list[list[Pair]]:
        if not self.tone or len(prediction) < 2:
            return super().decode_all(prediction, floor)
        lowest = min(SURE, shift_odds(floor, -self.tone))
        return tip_by_tone(super().decode_all(prediction, lowest), self.tone)

    def set_annotations(self, docs: Iterable[Doc], predictions: list[Prediction]) -> None:
        for doc, prediction in zip(docs, predictions, strict=True):
            windows = [window for window, _ in prediction] if self.comparisons else []
            comparisons = [found for window in windows for found in find_comparisons(window)]
            quads = self.find_quads(prediction)
            items = find_items(prediction[0][0].words, headings=self.lists) if prediction else []
            if items:
                quads = take_sides(quads, items, partial(self._listed, WordScores(prediction)))
            quads = part_quads(quads, comparisons)
            doc._.quads = quads
            doc._.triplets = triplets_of(quads)
            if self.spans_key in doc.spans and prediction and "sentiments" in prediction[0][1]:
                aspects = doc.spans[self.spans_key]
                doc._.aspect_sentiments = _judge(
                    aspects, WordScores(prediction), items, comparisons
                )
            else:
                doc._.aspect_sentiments = strongest_sentiments(quads)

    def _listed(self, scores: "WordScores", item: Item) -> Quad | None:
        """An item as its own opinion. A bare one names the aspect."""
        if not item.sentiment or self.threshold_for(item.sentiment) > LISTED_SCORE:
            return None
        logits = scores.mean("categories", item.span)
        category = None if logits is None else self.labels[logits.argmax()]
        aspect, opinion = (item.span, None) if item.is_bare else (None, item.span)
        return Quad(aspect, opinion, item.sentiment, LISTED_SCORE, category)


class WordScores:
    """A Doc's scores by word, each from the window that answers for the word."""

    def __init__(self, prediction: Prediction) -> None:
        self._rows = {
            int(window.tokens[word]): (scores, 1 + word)
            for window, scores in prediction
            for word in range(*window.core)
        }

    def mean(self, name: str, span: Span) -> np.ndarray | None:
        """None if the span is only white space, or the model has no such output."""
        found = (self._rows[token] for token in range(span.start, span.end) if token in self._rows)
        rows = [scores[name][row] for scores, row in found if name in scores]
        return sum(rows[1:], rows[0]) / len(rows) if rows else None


def _judge(
    aspects: Iterable[Span],
    scores: WordScores,
    items: Sequence[Item],
    comparisons: Iterable[Comparison],
) -> list[AspectSentiment]:
    """The softmax of the mean logits of each aspect's words."""
    logits = ((aspect, scores.mean("sentiments", aspect)) for aspect in aspects)
    chances = {aspect: softmax(own) for aspect, own in logits if own is not None}
    side_chances(chances, items)
    part_chances(chances, comparisons)
    return [
        AspectSentiment(aspect, SENTIMENTS[own.argmax()], round(float(own.max()), 4))
        for aspect, own in chances.items()
    ]


def _with_request(pair: Pair, logits: np.ndarray) -> Pair:
    asks = (categories.pair_weights(pair, len(logits)) @ logits).argmax()
    return pair._replace(request=pair.sentiment == "negative" and bool(asks))


def strongest_sentiments(quads: Iterable[Quad]) -> list[AspectSentiment]:
    """Each explicit aspect, with the sentiment of its best quad."""
    strongest = {quad.aspect: quad for quad in sorted(quads, key=lambda quad: quad.score)}
    return [AspectSentiment(a, quad.sentiment, quad.score) for a, quad in strongest.items() if a]


@Language.factory(
    "absa_quads",
    assigns=["doc._.quads", "doc._.triplets", "doc._.aspect_sentiments"],
    default_config={
        "model": {
            "@architectures": "spacy_absa.OneASQP.v1",
            "encoder": {
                "@architectures": "spacy_absa.TransformerEncoder.v1",
                "name": "sentence-transformers/all-MiniLM-L6-v2",
            },
        },
        "loss": {"@losses": "spacy_absa.QuadLoss.v1"},
        "threshold": None,
        "max_words": 80,
        "merge_rivals": False,
        "one_category": False,
        "spans_key": ASPECTS_KEY,
        "lists": False,
        "comparisons": False,
        "tone": 0.0,
        "scorer": {"@scorers": "spacy_absa.quad_scorer.v1"},
    },
    default_score_weights={
        "quads_f": 1.0,
        "quads_p": 0.0,
        "quads_r": 0.0,
        "triplets_f": 0.0,
        "overlap_f": 0.0,
        "quads_per_type": None,
    },
)
def make_quads(
    nlp: Language,
    name: str,
    model: Model,
    loss: Any,
    threshold: float | None,
    max_words: int,
    merge_rivals: bool,
    one_category: bool,
    spans_key: str,
    scorer: Callable | None,
    lists: bool = False,
    comparisons: bool = False,
    tone: float = 0.0,
) -> QuadExtractor:
    return QuadExtractor(
        nlp.vocab,
        model,
        name,
        loss=loss,
        threshold=threshold,
        max_words=max_words,
        merge_rivals=merge_rivals,
        one_category=one_category,
        spans_key=spans_key,
        lists=lists,
        comparisons=comparisons,
        tone=tone,
        scorer=scorer,
    )
