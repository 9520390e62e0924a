"""Losses on logits, in numpy. Each returns the loss and its gradient.

Those of a batch lay its windows' rows end to end, so nothing is spent on padding.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

BatchLoss = tuple[np.ndarray, list[np.ndarray]]
"""Each window's loss, and each window's gradient."""


class Cells(NamedTuple):
    """What a window's logits should say. Both arrays have their shape.

    targets: booleans, or chances for a cross-entropy.
    known: where a loss is taken.
    """

    targets: np.ndarray
    known: np.ndarray


class Pool(NamedTuple):
    """Some of a window's rows of logits, whose sum in these shares should give a class."""

    rows: np.ndarray
    shares: np.ndarray
    answer: int
    weight: float = 1.0


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def softmax(logits: np.ndarray) -> np.ndarray:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def join_rows(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """(rows, classes), where each array's last axis holds the classes."""
    return np.concatenate([own.reshape(-1, own.shape[-1]) for own in arrays])


def split_rows(rows: np.ndarray, like: Sequence[np.ndarray]) -> list[np.ndarray]:
    """The inverse of `join_rows(like)`."""
    parts = np.split(rows, _edges(like)[1:-1])
    return [part.reshape(own.shape) for part, own in zip(parts, like, strict=True)]


def _edges(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """The row at which each array starts, and the one at which the last ends."""
    return np.cumsum([0, *(own.size // own.shape[-1] for own in arrays)])


def cross_entropy(logits: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The loss of each row of (rows, classes), and the gradient."""
    chances = softmax(logits)
    targets = np.eye(logits.shape[-1], dtype=bool)[classes]
    return -np.log(np.maximum(chances[targets], 1e-30)), chances - targets


def binary_cross_entropy(logits: Sequence[np.ndarray], cells: Sequence[Cells]) -> BatchLoss:
    rows = join_rows(logits)
    targets, known = map(join_rows, zip(*cells, strict=True))
    losses = known * (np.logaddexp(0, rows) - targets * rows)
    gradient = known * (sigmoid(rows) - targets)
    return np.add.reduceat(losses, _edges(logits)[:-1]).sum(axis=1), split_rows(gradient, logits)


def global_pointer(logits: Sequence[np.ndarray], cells: Sequence[Cells]) -> BatchLoss:
    """For each window and tag, `log(1 + sum e^negative) + log(1 + sum e^-positive)`.

    However many cells are empty, they pull about as hard as the few that are not (Su et al., 2022).
    """
    rows, edges = join_rows(logits), _edges(logits)
    targets, known = map(join_rows, zip(*cells, strict=True))
    starts, lengths = edges[:-1], np.diff(edges)
    losses, gradient = np.zeros(len(logits)), np.zeros_like(rows)
    for sign, chosen in ((1, known & ~targets), (-1, known & targets)):
        signed = np.where(chosen, sign * rows, -np.inf)
        peaks = np.maximum(np.maximum.reduceat(signed, starts), 0)
        exponentials = np.exp(signed - peaks.repeat(lengths, axis=0))
        totals = np.exp(-peaks) + np.add.reduceat(exponentials, starts)
        losses += (peaks + np.log(totals)).sum(axis=1)
        gradient += sign * exponentials / totals.repeat(lengths, axis=0)
    return losses, split_rows(gradient, logits)


def pooled_cross_entropy(
    logits: Sequence[np.ndarray], pools: Sequence[Sequence[Pool]]
) -> BatchLoss:
    """pools: for each window, any number."""
    table, edges = join_rows(logits), _edges(logits)
    gradient = np.zeros_like(table)
    flat = [pool for own in pools for pool in own]
    if not flat:
        return np.zeros(len(logits)), split_rows(gradient, logits)
    windows = np.arange(len(pools)).repeat([len(own) for own in pools])
    sizes = np.array([len(pool.rows) for pool in flat])
    rows = np.concatenate([pool.rows for pool in flat]) + edges[windows].repeat(sizes)
    shares = np.concatenate([pool.shares for pool in flat])[:, None]
    weights = np.array([pool.weight for pool in flat])
    pooled = np.add.reduceat(shares * table[rows], sizes.cumsum() - sizes)
    losses, d_pooled = cross_entropy(pooled, np.array([pool.answer for pool in flat]))
    np.add.at(gradient, rows, shares * (weights[:, None] * d_pooled).repeat(sizes, axis=0))
    return np.bincount(windows, weights * losses, len(logits)), split_rows(gradient, logits)
