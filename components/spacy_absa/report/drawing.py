"""A review as a picture, with an arc from each aspect to its opinion."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from html import escape
from itertools import accumulate, pairwise
from typing import Any, NamedTuple
from unicodedata import bidirectional, combining, east_asian_width

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_absa.annotations import richest_kind
from spacy_absa.errors import AbsaError
from spacy_absa.loading import load_pipeline
from spacy_absa.pairs import Bounds
from spacy_absa.results.lines import SURROGATE, Result

LINE_LENGTH = 90
# In pixels. The text is monospaced and stretched to fit, so that any font lines up with the arcs.
LETTER, LABEL_LETTER, LEVEL, MARGIN = 9.0, 6.6, 28, 12
# The ink and the highlight of each kind of opinion, as in the report.
COLOURS = {
    "positive": ("#08706b", "#d9f2ee"),
    "neutral": ("#555f6d", "#e8eaee"),
    "negative": ("#b93f0b", "#fdeadd"),
    "request": ("#6a44c4", "#eee8fc"),
}


class Drawing(str):
    """HTML that a notebook shows as a picture."""

    def _repr_html_(self) -> str:
        return str(self)


class _Link(NamedTuple):
    """An arc between two x positions. They are equal where a term is implicit."""

    aspect: float
    opinion: float
    label: str
    colour: str


class _Mark(NamedTuple):
    """An opinion. `extent` is the characters that its arc spans."""

    extent: Bounds
    terms: dict[str, Bounds]
    label: str
    tone: str


def render(doc: Doc | Span | str | Iterable[Doc | Span | str]) -> Drawing:
    """Draw the opinions of a Doc, a Span or several. The bundled English model reads a string.

    End a notebook's cell with this, or save the string as HTML.
    """
    is_one = isinstance(doc, Doc | Span | str | bytes | Mapping) or not isinstance(doc, Iterable)
    return _framed(_draw_any(each) for each in ([doc] if is_one else doc))


def draw_result(result: Result, *, line_length: int = LINE_LENGTH) -> Drawing:
    """Draw a line of results."""
    marks = [_mark(opinion, 0, 0) for opinion in result["opinions"]]
    return _framed([_draw_text(result["text"], marks, line_length)])


def _framed(pictures: Iterable[str]) -> Drawing:
    style = "overflow-x:auto;padding:8px 0;background:#fff;color:#1c2430;direction:ltr"
    rule = '<hr style="margin:8px 12px;border:0;border-top:1px solid #e1e4e9"/>'
    return Drawing(f'<div style="{style}">{rule.join(pictures)}</div>')


def _draw_any(review: object) -> str:
    if isinstance(review, str):
        review = _bundled_pipeline()(SURROGATE.sub("\ufffd", review))
    if not isinstance(review, Doc | Span):
        raise AbsaError(
            f"Cannot draw a {type(review).__name__}. Give a Doc, a Span, a text or a list of them."
        )
    doc, offset = (review, 0) if isinstance(review, Doc) else (review.doc, review.start_char)
    marks = []
    for record in review._.get(richest_kind(doc).extension):
        context = getattr(record, "context", None)
        marks.append(_mark(record, offset, context.start_char - offset if context else 0))
    return _draw_text(review.text, marks, LINE_LENGTH)


@cache
def _bundled_pipeline() -> Language:
    return load_pipeline()


def _mark(opinion: Mapping[str, Any], offset: int, place: int) -> _Mark:
    """offset: where the text that is drawn starts. place: for an opinion that has no terms."""
    terms = {
        role: (term["start"] - offset, term["end"] - offset)
        for role in ("aspect", "opinion")
        if (term := opinion.get(role))
    }
    edges = [edge for bounds in terms.values() for edge in bounds] or [place]
    tone = "request" if opinion.get("request") else opinion["sentiment"]
    subject = opinion.get("topic") or opinion.get("category")
    return _Mark((min(edges), max(edges)), terms, " · ".join(filter(None, (tone, subject))), tone)


def _draw_text(text: str, marks: Sequence[_Mark], line_length: int) -> str:
    """Lines break only where no arc passes."""
    covered = {index for mark in marks for index in range(mark.extent[0] + 1, mark.extent[1])}
    gaps = [gap.end() for gap in re.finditer(r"\s+|[。，！？]", text) if gap.end() not in covered]
    starts = [0]
    for gap, following in pairwise([*gaps, len(text)]):
        if gap < len(text) and (following - starts[-1] > line_length or text[gap - 1] == "\n"):
            starts.append(gap)
    by_line: list[list[_Mark]] = [[] for _ in starts]
    for mark in marks:
        by_line[bisect_right(starts, mark.extent[0]) - 1].append(mark)
    lines = zip(pairwise([*starts, len(text)]), by_line, strict=True)
    leftwards = _runs_leftwards(text)
    return "".join(_draw_line(a, text[a:b], own, leftwards) for (a, b), own in lines)


def _runs_leftwards(text: str) -> bool:
    """Whether most of its letters are of a script such as Arabic or Hebrew."""
    kinds = Counter(map(bidirectional, text))
    return kinds["R"] + kinds["AL"] > kinds["L"]


def _draw_line(start: int, text: str, marks: list[_Mark], leftwards: bool) -> str:
    edges = list(accumulate((LETTER * _cells(letter) for letter in text), initial=0.0))
    x = {i: MARGIN + (edges[-1] - at if leftwards else at) for i, at in enumerate(edges, start)}
    boxes, links, cuts = [], [], {start, start + len(text)}
    for mark in marks:
        ink, highlight = COLOURS[mark.tone]
        paints = {"aspect": f'fill="none" stroke="{ink}"', "opinion": f'fill="{highlight}"'}
        middles = []
        for role, (first, last) in mark.terms.items():
            cuts |= {first, last}
            left, right = sorted((x[first], x[last]))
            middles.append((left + right) / 2)
            size = f'width="{right - left + 4}" height="24" rx="4"'
            boxes.append(f'<rect x="{left - 2}" y="0" {size} {paints[role]}/>')
        middles = middles or [x[mark.extent[0]]]
        links.append(_Link(middles[0], middles[-1], mark.label, ink))
    arcs, top, right = _draw_arcs(links)
    # Wider gaps between letters would break Arabic's joins.
    way = ' direction="rtl" lengthAdjust="spacingAndGlyphs"' * leftwards
    words = "".join(
        f'<text x="{x[a]}" y="17" textLength="{abs(x[b] - x[a])}" style="white-space:pre"{way}>'
        f"{escape(_flatten(text[a - start : b - start]))}</text>"
        for a, b in pairwise(sorted(cuts))
    )
    width, height = max(*x.values(), right) + MARGIN, 30 - top
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 {top} {width} {height}" fill="currentColor" '
        f'style="display:block;max-width:none;font:15px monospace">'
        f"{''.join(boxes)}{words}{arcs}</svg>"
    )


def _draw_arcs(links: list[_Link]) -> tuple[str, float, float]:
    """The arcs, each above the shorter ones that it would touch, and their top and right edge."""
    placed: list[tuple[float, float, int]] = []
    lines, labels = [], []
    for link in sorted(links, key=lambda link: abs(link.aspect - link.opinion)):
        half = LABEL_LETTER * sum(map(_cells, link.label)) / 2 + 4
        middle = max((link.aspect + link.opinion) / 2, half)
        left = min(link.aspect, link.opinion, middle - half)
        right = max(link.aspect, link.opinion, middle + half)
        level = 1 + max((below for a, b, below in placed if a < right and left < b), default=0)
        placed.append((left, right, level))
        y, bend = 10 - LEVEL * level, max(-8, min(8, (link.opinion - link.aspect) / 2))
        lines.append(
            f'<path d="M{link.aspect},0V{y + 8}q0,-8 {bend},-8H{link.opinion - bend}'
            f'q{bend},0 {bend},8V-1m-4,-5l4,5l4,-5" fill="none" stroke="{link.colour}" '
            'stroke-width="1.5"/>'
        )
        labels.append(
            f'<text x="{middle:.1f}" y="{y - 5}" text-anchor="middle" fill="{link.colour}" '
            'stroke="#fff" stroke-width="4" paint-order="stroke" style="font-size:11px">'
            f"{escape(link.label)}</text>"
        )
    top = -4 - max((LEVEL * level + 6 for *_, level in placed), default=0)
    return "".join(lines + labels), top, max((right for _, right, _ in placed), default=0)


def _cells(letter: str) -> int:
    """How many monospaced cells a character fills."""
    return 0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1


def _flatten(text: str) -> str:
    return SURROGATE.sub("\ufffd", re.sub(r"[\s\x00-\x1f]", " ", text))
