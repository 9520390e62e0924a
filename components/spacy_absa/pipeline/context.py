"""What a list or a comparison says about opinions, beyond what the model reads in a sentence."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from spacy.tokens import Span

from spacy_absa.annotations import Quad
from spacy_absa.pairs import OPPOSITE, SENTIMENTS
from spacy_absa.text.comparisons import Comparison
from spacy_absa.text.lists import Item

LISTED_SCORE = 0.75
"""The score of an opinion that rests on its list alone. It is not calibrated."""
# People do write "the staff were lovely" among the cons, so a clause this sure keeps its sentiment.
_SURE = 0.8


def take_sides(
    quads: Iterable[Quad], items: Sequence[Item], make_quad: Callable[[Item], Quad | None]
) -> list[Quad]:
    """Gives each item an opinion on its side. `make_quad` supplies one where the model has none."""
    ends = [item.span.end for item in items]
    inside: list[list[Quad]] = [[] for _ in items]
    kept: list[Quad] = []
    for quad in quads:
        place = quad.opinion or quad.aspect or quad.context
        index = bisect_left(ends, place.start + 1) if place else len(items)
        is_listed = place and index < len(items) and items[index].span.start < place.end
        (inside[index] if is_listed else kept).append(quad)
    for item, own in zip(items, inside, strict=True):
        if item.sentiment and own:
            kept += _on_side(own, item, item.sentiment)
        elif item.sentiment and (item.is_bare or item.is_lead) and (made := make_quad(item)):
            kept.append(made)
    silent = {token for item in items if not item.sentiment for token in _tokens(item.span)}
    return [
        replace(quad, aspect=None) if quad.aspect and quad.aspect.start in silent else quad
        for quad in kept
    ]


def _on_side(quads: list[Quad], item: Item, side: str) -> list[Quad]:
    if not item.is_lead or any(quad.sentiment == side for quad in quads):
        return quads
    return [
        replace(quad, sentiment=side, request=False) if item.is_bare or quad.score < _SURE else quad
        for quad in quads
    ]


def side_chances(chances: dict[Span, np.ndarray], items: Sequence[Item]) -> None:
    """Gives each named aspect in a bare item that item's side, in place."""
    sides = {
        token: item.sentiment for item in items if item.is_bare for token in _tokens(item.span)
    }
    for aspect, own in chances.items():
        if (side := sides.get(aspect.start)) and SENTIMENTS[own.argmax()] != side:
            is_side = np.array(SENTIMENTS) == side
            chances[aspect] = np.where(is_side, LISTED_SCORE, (1 - LISTED_SCORE) / 2)


def _tokens(span: Span) -> range:
    return range(span.start, span.end)


def part_quads(quads: list[Quad], comparisons: Sequence[Comparison]) -> list[Quad]:
    """Where both sides of a comparison got one sentiment, gives the second the opposite."""
    if not comparisons:
        return quads
    kept = dict(enumerate(quads))
    opinions = _by_token(quad.opinion for quad in quads)
    for comparison in comparisons:
        near = _touching(opinions, range(comparison.wording.start, comparison.second.stop))
        said = {index: kept[index] for index in near if index in kept}
        sides = comparison.sides([quad.aspect for quad in said.values() if quad.aspect])
        if not sides:
            continue
        taken = {quad.sentiment for quad in said.values() if quad.aspect == sides[0]}
        for index, quad in said.items():
            if quad.aspect == sides[1] and quad.sentiment in taken:
                opposite = OPPOSITE.get(quad.sentiment, quad.sentiment)
                kept[index] = replace(quad, sentiment=opposite, request=False)
                if opposite in taken:
                    del kept[index]
    return list(kept.values())


def part_chances(chances: dict[Span, np.ndarray], comparisons: Iterable[Comparison]) -> None:
    """The same for named aspects, in place: the likelier of the two ways to rank them wins."""
    aspects = list(chances)
    places = _by_token(aspects)
    polar = np.array([sentiment in OPPOSITE for sentiment in SENTIMENTS])
    for comparison in comparisons:
        near = _touching(places, range(comparison.first.start, comparison.second.stop))
        sides = comparison.sides([aspects[index] for index in near])
        if sides and chances[sides[0]].argmax() == chances[sides[1]].argmax():
            joint = polar * chances[sides[0]] * chances[sides[1]][::-1] + 1e-12 * polar
            chances[sides[0]] = joint / joint.sum()
            chances[sides[1]] = chances[sides[0]][::-1]


def _by_token(spans: Iterable[Span | None]) -> dict[int, list[int]]:
    """The spans that hold each token, so that a comparison need not search the whole Doc's."""
    found = defaultdict(list)
    for index, span in enumerate(spans):
        for token in _tokens(span) if span else ():
            found[token].append(index)
    return found


def _touching(by_token: dict[int, list[int]], tokens: range) -> list[int]:
    return sorted({index for token in tokens for index in by_token.get(token, ())})
