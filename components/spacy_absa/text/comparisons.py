"""Comparisons of two things, as in "A is better than B"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Span

from spacy_absa.text.windows import Window

_WORDING = (
    r"(?:better|worse|(?:more|less) (?!than)\w+)(?: \w+){0,3}? than"
    r"|(?!other|rather)[a-z]{2,12}er(?: to \w+(?: \w+)?)? than"
    r"|(?:is|was|are|were) (?:much |way |far )?(?:better|worse) then"
    r"|(?:lik|lov|enjoy)(?:e|ed)? [^,;.]{1,40} (?:more|less) than"
    r"|prefer(?:red|s)? (?!to\b)[^,;.]{1,40}? (?:over|to)"
    r"|(?:superior|inferior|preferable) to"
    r"|(?:not|\w{2,6}n'?t|nowhere near) (?:nearly |quite )?as \w+ as"
)
_LEAD = (
    r"(?: (?:the|an?|my|our|your|their|its|this|that|these|those|any|other|old|new|one"
    r"|previous|of|on|in|at|\w+'s)\b(?!'))*"
)
# Markup and wrapped lines leave other gaps than one space.
_COMPARISON = re.compile(rf"(?i)\b(?:{_WORDING})\b(?P<lead>{_LEAD})(?: )?".replace(" ", r"\s{1,4}"))
# "No better than", "nothing is better than" and "I'd rather drink water than" rank no two things.
_NO_RANKING = re.compile(
    r"(?i)\b(?:no|any|hardly|(?:nothing|never|rather)(?:\s[\w']+){0,3}|nothing's)\s$"
)
_LONGEST_DENIAL = 48
# A clause that is over, since another with its own subject follows.
_EARLIER_CLAUSE = re.compile(
    r"(?is)\b(?:is|was|are|were)\b.*(?:;|\sand|\sbut)\s(?=(?:the|my|our|their)\s)"
)


@dataclass(frozen=True)
class Comparison:
    """Places among a Doc's tokens.

    first: where the thing that is compared may end.
    wording: the comparing words, up to "than".
    second: where the thing that it is compared with may start.
    """

    first: range
    wording: range
    second: range

    def sides(self, aspects: Sequence[Span]) -> tuple[Span, Span] | None:
        """The two things, if both are among some aspects."""
        firsts = [aspect for aspect in aspects if aspect.end - 1 in self.first]
        seconds = [aspect for aspect in aspects if aspect.start in self.second]
        return (max(firsts), min(seconds)) if firsts and seconds else None


def find_comparisons(window: Window) -> Iterator[Comparison]:
    places, tokens = window.places, window.tokens
    for match in _COMPARISON.finditer(window.words.text, places[0, 0], places[-1, 1]):
        since = max(places[0, 0], match.start() - _LONGEST_DENIAL)
        if _NO_RANKING.search(match.string, since, match.start()):
            continue
        earlier = _EARLIER_CLAUSE.search(match.string, places[0, 0], match.start())
        edges = [earlier.end() if earlier else 0, match.start(), match.start("lead"), match.end()]
        words = np.searchsorted(places[:, 1], edges, "right")
        if words[-1] < len(window):
            clause, start, middle, end = tokens[words].tolist()
            # After "their", one more word may come before the thing, as in "their famous pizza".
            second = range(middle, end + 1 + bool(match["lead"]))
            yield Comparison(range(clause, middle), range(start, middle), second)
