"""The loss of `absa_triplets`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_absa.pairs import SENTIMENTS, Pair
from spacy_absa.pipeline.losses import (
    Pool,
    cross_entropy,
    join_rows,
    pooled_cross_entropy,
    split_rows,
)
from spacy_absa.tagging import regions
from spacy_absa.tagging.word_pairs import explicit


@dataclass(frozen=True)
class TripletLoss:
    """`spacy_absa.TripletLoss.v1`. The defaults are the published loss.

    tag_weight: a factor on the cells whose tag is not N. Above 1, it favours recall.
    diagonal_weight: a further factor on the diagonal, where terms are found. An off-diagonal pair
        is in the grid twice, and a word has many of them.
    check_weight: a factor on the loss of the check, if the model has one.
    triangle: train only the upper triangle, which is then all that is decoded.
    """

    tag_weight: float = 1.0
    diagonal_weight: float = 1.0
    check_weight: float = 1.0
    triangle: bool = False

    def of_tags(
        self, logits: Sequence[np.ndarray], grids: Sequence[np.ndarray]
    ) -> tuple[float, list[np.ndarray]]:
        """Cross-entropy, summed over the cells of all the windows' grids. N is the last tag.

        logits: for each window, (words, words, tags)
        grids: for each window, (words, words)
        """
        n_tags = logits[0].shape[2]
        tags = np.concatenate([grid.ravel() for grid in grids])
        weights = np.concatenate([self._place_weights(len(grid)).ravel() for grid in grids])
        weights[tags != n_tags - 1] *= self.tag_weight
        losses, gradient = cross_entropy(join_rows(logits), tags)
        return float(weights @ losses), split_rows(weights[:, None] * gradient, logits)

    def _place_weights(self, n_words: int) -> np.ndarray:
        weights = np.ones((n_words, n_words))
        np.fill_diagonal(weights, self.diagonal_weight)
        return np.triu(weights) if self.triangle else weights

    def of_checks(
        self,
        logits: Sequence[np.ndarray],
        pairs: Sequence[Sequence[Pair]],
        candidates: Sequence[Iterable[regions.Region]],
    ) -> tuple[float, list[np.ndarray]]:
        """Cross-entropy on the gold, on its near misses, and on the model's own candidates.

        The near misses supply the wrong edges that a model stops proposing on its training data.
        Each argument has an item for each window.
        """
        pools = list(map(self._checks, map(len, logits), pairs, candidates))
        losses, parts = pooled_cross_entropy([regions.in_rows(own) for own in logits], pools)
        gradients = [part.reshape(own.shape) for part, own in zip(parts, logits, strict=True)]
        return float(losses.sum()), gradients

    def _checks(
        self, n_words: int, pairs: Sequence[Pair], candidates: Iterable[regions.Region]
    ) -> list[Pool]:
        right = {(a, o): SENTIMENTS.index(sentiment) for a, o, sentiment in explicit(pairs)}
        near = [miss for region in right for miss in regions.near_misses(region, n_words)]
        return [
            Pool(
                *regions.rows_of(own, n_words), right.get(own, regions.REJECTED), self.check_weight
            )
            for own in sorted({*right, *near, *candidates})
        ]
