"""`absa_polarity`: the sentiment of aspects that a user or another component has named."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from spacy_absa.annotations import AspectSentiment
from spacy_absa.architectures.aspect_features import RESERVED_EDGE_TYPES
from spacy_absa.architectures.batches import Scores
from spacy_absa.architectures.parts import find_layer, set_sizes
from spacy_absa.errors import AbsaError, missing_gold
from spacy_absa.gold import ASPECTS_KEY, Gold
from spacy_absa.pairs import SENTIMENTS
from spacy_absa.pipeline.losses import cross_entropy, join_rows, softmax, split_rows
from spacy_absa.pipeline.polarity_scores import whole_tokens
from spacy_absa.text.aspect_windows import AspectWindow, cut_aspect_windows

FORMAT_VERSION = 1
_ORIGINS = ("spans", "ents", "extracted")
_DOCS_PER_SCORING_BATCH = 256


class Judgement(NamedTuple):
    """What the model made of one aspect.

    chances: of each of `SENTIMENTS`.
    attention: the weight of each of the window's words.
    """

    aspect: Span
    window: AspectWindow
    chances: np.ndarray
    attention: np.ndarray


class PolarityClassifier(TrainablePipe):
    """Fills `doc._.aspect_sentiments`, with T-GCN, MDGCN or DTL-HAN as its model.

    aspects_from: "spans" for `doc.spans[spans_key]`, "ents", or "extracted" for the aspects of
        `doc._.triplets` and `doc._.quads`. Training and scoring use the gold aspects instead.
    whole_text: read past the aspect's sentence, as suits tweets.
    max_words: the most words that are read around an aspect.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "absa_polarity",
        *,
        aspects_from: str,
        spans_key: str,
        whole_text: bool,
        max_words: int,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if aspects_from not in _ORIGINS:
            raise AbsaError(f'aspects_from is "{aspects_from}". Use one of {", ".join(_ORIGINS)}.')
        if max_words < 1:
            raise AbsaError(f"max_words must be at least 1, but it is {max_words}.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.aspects_from = aspects_from
        self.spans_key = spans_key
        self.whole_text = whole_text
        self.max_words = max_words
        self.scorer = scorer
        self.cfg: dict[str, Any] = {"version": FORMAT_VERSION, "relations": []}

    @property
    def labels(self) -> tuple[str, ...]:
        return SENTIMENTS

    @property
    def label_data(self) -> None:
        """The labels are fixed, so `spacy init labels` has nothing to save."""
        return None

    def predict(self, docs: Iterable[Doc]) -> list[list[Judgement]]:
        return self._judge([(doc, self._aspects_of(doc)) for doc in docs])

    def set_annotations(self, docs: Iterable[Doc], predictions: list[list[Judgement]]) -> None:
        for doc, judgements in zip(docs, predictions, strict=True):
            doc._.aspect_sentiments = [
                AspectSentiment(
                    aspect, SENTIMENTS[chances.argmax()], round(float(chances.max()), 4)
                )
                for aspect, _, chances, _ in judgements
            ]

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """`drop` is not used: dropout is a setting of the torch modules."""
        validate_examples(examples, "PolarityClassifier.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        windows, classes = self._align(examples)
        if not windows:
            return losses
        scores, backprop = self.model.begin_update(windows)
        loss, gradients = _batch_loss(windows, classes, scores)
        losses[self.name] += loss
        backprop(gradients)
        if sgd is not None:
            self.finish_update(sgd)
        return losses

    def windows_of(self, examples: Iterable[Example]) -> list[AspectWindow]:
        """The model's input in training: the windows around the gold aspects."""
        return self._align(examples)[0]

    def get_loss(  # type: ignore[override]
        self, examples: Iterable[Example], scores: list[Scores]
    ) -> tuple[float, list[Scores]]:
        """The mean loss of an aspect, and its gradient.

        scores: the model's output for `windows_of(examples)`.
        """
        validate_examples(examples, "PolarityClassifier.get_loss")
        return _batch_loss(*self._align(examples), scores)

    def _align(self, examples: Iterable[Example]) -> tuple[list[AspectWindow], np.ndarray]:
        """The windows, and the class of each of their aspects in turn."""
        windows, classes = [], []
        for example in examples:
            gold = _gold_aspects(example.predicted, example.reference)
            for window in self._cut(example.predicted, list(gold)):
                windows.append(window)
                classes += [SENTIMENTS.index(gold[span]) for span in window.spans]
        return windows, np.array(classes)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Judges the gold aspects, which spaCy's readers do not put on the predicted Docs."""
        if self.scorer is None:
            return {}
        judged = []
        for batch in minibatch(examples, _DOCS_PER_SCORING_BATCH):
            own = [Example(example.predicted.copy(), example.reference) for example in batch]
            given = [(e.predicted, list(_gold_aspects(e.predicted, e.reference))) for e in own]
            self.set_annotations([example.predicted for example in own], self._judge(given))
            judged += own
        return self.scorer(judged, **kwargs)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        validate_get_examples(get_examples, "PolarityClassifier.initialize")
        if nlp is not None:
            _check_vectors(nlp)
        examples = list(get_examples())
        if not any(Gold.from_doc(example.reference).aspects() for example in examples):
            whose = f"{len(examples)} training examples for {self.name}"
            raise missing_gold(whose, "an aspect with a sentiment", "aspect_sentiments")
        if self.model.attrs.get("typed_edges"):
            self.cfg["relations"] = _find_relations(examples, nlp)
            sizes = {"n_edge_types": RESERVED_EDGE_TYPES + len(self.cfg["relations"])}
            set_sizes(self.model, sizes)
        self.model.initialize()

    def _aspects_of(self, doc: Doc) -> list[Span]:
        if self.aspects_from == "spans":
            if doc.spans and self.spans_key not in doc.spans:
                warnings.warn(
                    f'{self.name} judges doc.spans["{self.spans_key}"], but the Doc has only '
                    f"{', '.join(sorted(doc.spans))}. Give it and its ruler the same spans_key.",
                    stacklevel=1,
                )
            return list(doc.spans.get(self.spans_key, ()))
        if self.aspects_from == "ents":
            return list(doc.ents)
        return [record.aspect for record in doc._.triplets + doc._.quads if record.aspect]

    def _cut(self, doc: Doc, aspects: Sequence[Span]) -> list[AspectWindow]:
        if not doc.has_annotation("DEP"):
            raise AbsaError(
                f"{self.name} needs a dependency parse, and this Doc has none. Put a parser before "
                "it in the pipeline and do not disable it. In training, also list the parser under "
                "training.annotating_components."
            )
        return cut_aspect_windows(
            doc,
            aspects,
            max_words=self.max_words,
            whole_text=self.whole_text,
            pair_input=self.model.attrs.get("pair_input", False),
            relations=tuple(self.cfg["relations"]),
        )

    def _judge(self, given: Sequence[tuple[Doc, Sequence[Span]]]) -> list[list[Judgement]]:
        if self.cfg["version"] > FORMAT_VERSION:
            raise AbsaError(f"{self.name} was trained by a newer spacy-absa. Upgrade spacy-absa.")
        windows = [self._cut(doc, aspects) for doc, aspects in given]
        scores = iter(self.model.predict([window for own in windows for window in own]))
        return [[j for window in own for j in _judgements(window, next(scores))] for own in windows]


def _batch_loss(
    windows: Sequence[AspectWindow], classes: np.ndarray, scores: Sequence[Scores]
) -> tuple[float, list[Scores]]:
    if not windows:
        return 0.0, []
    # A window's rows are padded to the most aspects in its batch.
    rows = [own["sentiments"] for own in scores]
    real = np.concatenate(
        [np.arange(len(own)) < len(w.spans) for own, w in zip(rows, windows, strict=True)]
    )
    logits = join_rows(rows)
    gradient = np.zeros_like(logits)
    losses, gradient[real] = cross_entropy(logits[real], classes)
    parts = split_rows(gradient / len(classes), rows)
    return float(losses.mean()), [{"sentiments": part} for part in parts]


def _judgements(window: AspectWindow, scores: Scores) -> list[Judgement]:
    chances, attention = softmax(scores["sentiments"]), scores["attention"][:, : len(window)]
    return [
        Judgement(span, window, chances[i], attention[i]) for i, span in enumerate(window.spans)
    ]


def _gold_aspects(doc: Doc, reference: Doc) -> dict[Span, str]:
    """The reference's aspects as whole tokens of the Doc, with their sentiments."""
    gold = Gold.from_doc(reference).aspects()
    return {span: gold[bounds] for bounds, span in whole_tokens(doc, gold).items()}


def _check_vectors(nlp: Language) -> None:
    """spaCy sources a parser without its static vectors, and it would fail with an IndexError."""
    for name, pipe in nlp.pipeline:
        model = getattr(pipe, "model", None)
        reads_vectors = isinstance(model, Model) and find_layer(model, "static_vectors")
        if reads_vectors and not nlp.vocab.vectors.size:
            raise AbsaError(
                f'"{name}" reads static vectors, and the pipeline has none. Name the pipeline '
                "that it came from with --paths.vectors too."
            )


def _find_relations(examples: Sequence[Example], nlp: Language | None) -> list[str]:
    """The labels of the pipeline's parser, and those of examples that are already parsed."""
    found = {token.dep_ for example in examples for token in example.predicted}
    if nlp is not None:
        for name, pipe in nlp.pipeline:
            if "token.dep" in nlp.get_pipe_meta(name).assigns:
                found.update(getattr(pipe, "labels", ()))
    return sorted(found - {""})


@Language.factory(
    "absa_polarity",
    requires=["token.dep", "token.head"],
    assigns=["doc._.aspect_sentiments"],
    default_config={
        "model": {
            "@architectures": "spacy_absa.TGCN.v1",
            "encoder": {
                "@architectures": "spacy_absa.TransformerEncoder.v1",
                "name": "sentence-transformers/all-MiniLM-L6-v2",
            },
        },
        "aspects_from": "spans",
        "spans_key": ASPECTS_KEY,
        "whole_text": False,
        "max_words": 100,
        "scorer": {"@scorers": "spacy_absa.polarity_scorer.v1"},
    },
    default_score_weights={"polarity_acc": 0.5, "polarity_macro_f": 0.5},
)
def make_polarity(
    nlp: Language,
    name: str,
    model: Model,
    aspects_from: str,
    spans_key: str,
    whole_text: bool,
    max_words: int,
    scorer: Callable | None,
) -> PolarityClassifier:
    return PolarityClassifier(
        nlp.vocab,
        model,
        name,
        aspects_from=aspects_from,
        spans_key=spans_key,
        whole_text=whole_text,
        max_words=max_words,
        scorer=scorer,
    )
