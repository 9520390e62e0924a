"""Each tagging scheme's ceiling: the F1 of gold that is encoded and decoded again.

    python benchmarks/ceilings.py corpus/14res/test.spacy corpus/restaurant-acos/test.spacy
    python benchmarks/ceilings.py corpus/zh-foodbeverage/test.spacy --language zh

"Scheme" gives each text one grid over the gold's own tokens. "Pipeline" is what a perfect model
would score: it also pays for the tokeniser, and for pairs that cross a sentence or a window.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np
from spacy.language import Language

from spacy_absa.datasets.docbins import blank_pipeline, read_gold
from spacy_absa.gold import Gold
from spacy_absa.pairs import Bounds, Pair
from spacy_absa.pipeline.extractor import gold_in_window
from spacy_absa.pipeline.scorers import score_quads
from spacy_absa.tagging import categories, gts, horns, word_pairs
from spacy_absa.text.windows import Window, cut_windows
from spacy_absa.text.words import Words

RoundTrip = Callable[[Sequence[Pair], int], list[Pair]]
CERTAIN = 20.0


def through_tags(scheme: ModuleType, pairs: Sequence[Pair], n_words: int) -> list[Pair]:
    return scheme.decode(np.eye(len(scheme.TAGS))[scheme.encode(pairs, n_words)])


def through_horns(pairs: Sequence[Pair], n_words: int) -> list[Pair]:
    found = horns.decode(np.where(horns.encode(pairs, n_words), CERTAIN, -CERTAIN))
    labels = sorted({pair.category for pair in pairs if pair.category})
    if not labels:
        return found
    logits = np.where(categories.encode(pairs, n_words, labels), CERTAIN, -CERTAIN)
    return [quad for pair in found for quad in categories.decode(pair, logits, labels)]


SCHEMES: dict[str, tuple[RoundTrip, str]] = {
    "WPRTS": (partial(through_tags, word_pairs), "triplets_f"),
    "GTS": (partial(through_tags, gts), "triplets_f"),
    "horns": (through_horns, "triplets_f"),
    "horns and categories": (through_horns, "quads_f"),
}


def whole_text(gold: Gold, nlp: Language) -> list[Window]:
    words = Words.of(gold.to_doc(nlp))
    return [Window(words, 0, len(words.tokens), (0, len(words.tokens)))]


def ceilings(golds: Sequence[Gold], windows: Sequence[list[Window]]) -> dict[str, float]:
    """Each scheme's F1, when each text is read in the given windows."""
    found = {}
    for name, (round_trip, score) in SCHEMES.items():
        results = [
            ([pair for window in own for pair in _recover(gold, window, round_trip)], gold)
            for gold, own in zip(golds, windows, strict=True)
        ]
        found[name] = score_quads(results)[score]
    return found


def _recover(gold: Gold, window: Window, round_trip: RoundTrip) -> list[Pair]:
    def characters(term: Bounds) -> Bounds:
        return int(window.offsets[term[0], 0]), int(window.offsets[term[1] - 1, 1])

    pairs = round_trip(gold_in_window(gold, window).pairs, len(window))
    return [pair.moved(characters) for pair in pairs if window.answers_for(pair.terms)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("docbins", nargs="+", type=Path, help="made by `spacy-absa convert`")
    parser.add_argument("--language", default="en")
    parser.add_argument("--max-words", type=int, default=80)
    arguments = parser.parse_args()
    nlp = blank_pipeline(arguments.language)
    print(f"| Scheme / pipeline | {' | '.join(SCHEMES)} |\n{'|---' * (1 + len(SCHEMES))}|")
    for path in arguments.docbins:
        golds = read_gold(path)
        cut = [cut_windows(nlp.make_doc(g.text), max_words=arguments.max_words) for g in golds]
        alone, whole = ceilings(golds, [whole_text(g, nlp) for g in golds]), ceilings(golds, cut)
        cells = [f"{100 * alone[name]:.1f} / {100 * whole[name]:.1f}" for name in SCHEMES]
        print(f"| {path} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
