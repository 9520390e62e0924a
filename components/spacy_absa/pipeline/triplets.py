"""`absa_triplets`: WPRL, which tags each pair of words to find aspect, opinion and sentiment."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_absa.annotations import triplets_of
from spacy_absa.architectures.batches import Scores, WindowModel
from spacy_absa.errors import AbsaError
from spacy_absa.gold import Gold
from spacy_absa.pairs import SENTIMENTS, Pair
from spacy_absa.pipeline.extractor import Extractor, Prediction, WindowGold
from spacy_absa.pipeline.losses import softmax
from spacy_absa.pipeline.quads import strongest_sentiments
from spacy_absa.pipeline.triplet_loss import TripletLoss
from spacy_absa.tagging import gts, regions, word_pairs
from spacy_absa.text.windows import Window

_SCHEMES = {"wprts": word_pairs, "gts": gts}

# An untrained model sees terms everywhere, and the check would have to learn from every pairing.
_MOST_PROPOSALS = 6


class TripletExtractor(Extractor):
    """Fills `doc._.triplets` and `doc._.aspect_sentiments`. It finds no implicit terms.

    scheme: "wprts", WPRL's eight tags, or "gts".
    threshold: the published decoder has none, so all is kept until one is set or tuned.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: WindowModel,
        name: str = "absa_triplets",
        *,
        scheme: str,
        loss: TripletLoss,
        threshold: float | None,
        max_words: int,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if scheme not in _SCHEMES:
            raise AbsaError(f'"{scheme}" is not a tagging scheme. Use wprts or gts.')
        super().__init__(
            vocab, model, name, threshold=threshold, max_words=max_words, scorer=scorer
        )
        self.scheme = scheme
        self.loss = loss
        self.cfg["thresholds"] = dict.fromkeys(SENTIMENTS, 0.0)

    def learn_sizes(self, golds: Sequence[Gold]) -> dict[str, Any]:
        if not any(word_pairs.explicit(gold.pairs) for gold in golds if _is_whole(gold.unknown)):
            raise AbsaError(
                f"None of the {len(golds)} training examples for {self.name} has a triplet with "
                "an aspect, an opinion and a sentiment. For other labels, train absa_quads."
            )
        return {"n_tags": len(_SCHEMES[self.scheme].TAGS)}

    def align(self, example: Example) -> list[tuple[Window, WindowGold]]:
        """Leaves out partly labelled examples, whose empty cells may not be empty."""
        return [item for item in super().align(example) if _is_whole(item[1].unknown)]

    def batch_loss(
        self, scores: Sequence[Scores], golds: Sequence[WindowGold]
    ) -> tuple[float, list[Scores]]:
        # Position 0 is no word, so it takes no loss.
        logits = [own["tags"][1:, 1:] for own in scores]
        encode = _SCHEMES[self.scheme].encode
        grids = [encode(gold.pairs, len(own)) for gold, own in zip(golds, logits, strict=True)]
        total, d_tags = self.loss.of_tags(logits, grids)
        gradients = [{"tags": _with_position_0(gradient)} for gradient in d_tags]
        if "checks" in scores[0]:
            pairs = [gold.pairs for gold in golds]
            candidates = list(map(self._training_candidates, scores, pairs))
            checks = [own["checks"][1:, 1:] for own in scores]
            loss, d_checks = self.loss.of_checks(checks, pairs, candidates)
            total += loss
            for own, gradient in zip(gradients, d_checks, strict=True):
                own["checks"] = _with_position_0(gradient)
        return total, gradients

    def decode(self, scores: Scores, floor: float) -> list[Pair]:
        chances = self._chances(scores)
        if "checks" not in scores:
            return _SCHEMES[self.scheme].decode(chances)
        aspects, opinions = _SCHEMES[self.scheme].find_terms(chances)
        checks = regions.in_rows(scores["checks"][1:, 1:])
        pairs = []
        for aspect, opinion in product(aspects, opinions):
            rows, shares = regions.rows_of((aspect, opinion), len(chances))
            verdict = softmax(shares @ checks[rows])
            if verdict[regions.REJECTED] < 0.5:
                best = int(verdict[: regions.REJECTED].argmax())
                score = aspects[aspect] * opinions[opinion] * float(verdict[best])
                pairs.append(Pair(aspect, opinion, SENTIMENTS[best], score=score))
        return pairs

    def set_annotations(self, docs: Iterable[Doc], predictions: list[Prediction]) -> None:
        for doc, prediction in zip(docs, predictions, strict=True):
            quads = self.find_quads(prediction)
            doc._.triplets = triplets_of(quads)
            doc._.aspect_sentiments = strongest_sentiments(quads)

    def _chances(self, scores: Scores) -> np.ndarray:
        """(words, words, tags). If both triangles were trained, the two are averaged."""
        if scores["tags"].shape[2] != len(_SCHEMES[self.scheme].TAGS):
            raise AbsaError(f'{self.name} was not trained with the scheme "{self.scheme}".')
        chances = softmax(scores["tags"][1:, 1:])
        if self.loss.triangle:
            upper = np.triu(np.ones(chances.shape[:2], dtype=bool))[:, :, None]
            return np.where(upper, chances, chances.transpose(1, 0, 2))
        return (chances + chances.transpose(1, 0, 2)) / 2

    def _training_candidates(self, scores: Scores, pairs: Sequence[Pair]) -> list[regions.Region]:
        """Every gold or proposed aspect with every gold or proposed opinion."""
        aspects, opinions = (
            set(sorted(terms, key=terms.__getitem__)[-_MOST_PROPOSALS:])
            for terms in _SCHEMES[self.scheme].find_terms(self._chances(scores))
        )
        for aspect, opinion, _ in word_pairs.explicit(pairs):
            aspects.add(aspect)
            opinions.add(opinion)
        return list(product(aspects, opinions))


def _with_position_0(gradient: np.ndarray) -> np.ndarray:
    return np.pad(gradient.astype(np.float32), ((1, 0), (1, 0), (0, 0)))


def _is_whole(unknown: frozenset[str]) -> bool:
    return unknown <= {"implicit"}


@Language.factory(
    "absa_triplets",
    assigns=["doc._.triplets", "doc._.aspect_sentiments"],
    default_config={
        "model": {
            "@architectures": "spacy_absa.WPRL.v1",
            "encoder": {
                "@architectures": "spacy_absa.TransformerEncoder.v1",
                "name": "sentence-transformers/all-MiniLM-L6-v2",
            },
            "gru_width": 0,
            "attention": "none",
            "rotary": True,
            "pair_width": 64,
            "learn_rate_scale": 5.0,
        },
        "scheme": "wprts",
        "loss": {"@losses": "spacy_absa.TripletLoss.v1"},
        "threshold": None,
        "max_words": 80,
        "scorer": {"@scorers": "spacy_absa.triplet_scorer.v1"},
    },
    default_score_weights={
        "triplets_f": 1.0,
        "triplets_p": 0.0,
        "triplets_r": 0.0,
        "aspects_f": 0.0,
        "opinions_f": 0.0,
    },
)
def make_triplets(
    nlp: Language,
    name: str,
    model: Model,
    scheme: str,
    loss: Any,
    threshold: float | None,
    max_words: int,
    scorer: Callable | None,
) -> TripletExtractor:
    return TripletExtractor(
        nlp.vocab,
        model,
        name,
        scheme=scheme,
        loss=loss,
        threshold=threshold,
        max_words=max_words,
        scorer=scorer,
    )
