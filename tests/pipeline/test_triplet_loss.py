from itertools import product

import numpy as np
import pytest

from spacy_absa.pairs import Pair
from spacy_absa.pipeline.triplet_loss import TripletLoss
from spacy_absa.tagging import regions, word_pairs

PAIRS = [Pair((0, 1), (1, 3), "negative")]


def slope(function, logits):
    """A small step, and the change in the function that it causes."""
    step = np.random.default_rng(1).normal(size=logits.shape) * 1e-6
    return step, function(logits + step) - function(logits)


@pytest.mark.parametrize("triangle", [False, True])
def test_the_loss_of_the_tags_is_a_weighted_sum_over_the_cells_of_each_window(triangle):
    loss = TripletLoss(tag_weight=2.0, diagonal_weight=3.0, triangle=triangle)
    grids = [word_pairs.encode(PAIRS, 4), word_pairs.encode([], 2)]
    logits = [np.random.default_rng(0).normal(size=(*grid.shape, 8)) for grid in grids]
    expected = 0.0
    for own, grid in zip(logits, grids, strict=True):
        for i, j in product(range(len(grid)), repeat=2):
            weight = (1 if grid[i, j] == word_pairs.N else 2) * (3 if i == j else 1)
            surprise = np.log(np.exp(own[i, j]).sum()) - own[i, j, grid[i, j]]
            expected += weight * surprise * (i <= j or not triangle)
    value, gradients = loss.of_tags(logits, grids)
    assert value == pytest.approx(expected)
    step, change = slope(lambda second: loss.of_tags([logits[0], second], grids)[0], logits[1])
    assert change == pytest.approx((gradients[1] * step).sum(), rel=1e-3)


def test_the_check_learns_from_the_gold_its_near_misses_and_the_candidates():
    loss, candidates = TripletLoss(check_weight=2.0), [((2, 3), (0, 1))]
    gold = [[], PAIRS], [[((0, 1), (1, 2))], candidates]
    # In three words, the gold has four near misses. Each region has four equal answers.
    first = np.zeros((2, 2, 12))
    assert loss.of_checks([first, np.zeros((3, 3, 12))], *gold)[0] == pytest.approx(
        2 * (1 + 1 + 4 + 1) * np.log(4)
    )
    logits = np.random.default_rng(0).normal(size=(3, 3, 12))
    step, change = slope(lambda own: loss.of_checks([first, own], *gold)[0], logits)
    gradient = loss.of_checks([first, logits], *gold)[1][1]
    assert change == pytest.approx((gradient * step).sum(), rel=1e-3)


def test_a_region_is_read_at_its_first_cell_at_its_last_and_on_average():
    logits = np.random.default_rng(0).normal(size=(5, 5, 12))
    rows, shares = regions.rows_of(((3, 5), (0, 3)), 5)
    expected = logits[3, 0, :4] + logits[4, 2, 4:8] + logits[3:, :3, 8:].mean(axis=(0, 1))
    np.testing.assert_allclose(shares @ regions.in_rows(logits)[rows], expected, rtol=1e-5)
