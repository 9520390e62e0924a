"""Chooses which round of training to keep, from a held-out part that may be small."""

import math

_PATIENCE = 3


class Stopping:
    """Prefers the later round, unless an earlier one is better by more than chance.

    On a few dozen labels the best round is mostly the luckiest, and the last has settled most.
    """

    def __init__(self, *, n_labels: int) -> None:
        # The standard error of a share near one half.
        self._margin = 0.5 / math.sqrt(max(n_labels, 1))
        self._best = 0.0
        self._behind = 0

    def keeps(self, score: float) -> bool:
        """Notes a round's score, and says whether that round replaces the one kept so far."""
        self._best = max(self._best, score)
        self._behind = self._behind + 1 if score < self._best - self._margin else 0
        return not self._behind

    @property
    def is_done(self) -> bool:
        return self._behind >= _PATIENCE
