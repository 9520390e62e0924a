"""Runs `spacy evaluate` on a test split, and prints our scores, which its table leaves out."""

import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy.cli.evaluate import evaluate

from scripts.command import run
from scripts.corpora import ROOT

_MEASURES = (
    *("aspects_f", "opinions_f", "triplets_p", "triplets_r", "triplets_f"),
    *("quads_p", "quads_r", "quads_f"),
    *("polarity_acc", "polarity_macro_f", "polarity_contrast", "polarity_arts"),
)


def summarize(runs: Sequence[dict[str, Any]]) -> list[str]:
    """A line for each measure, with its sample standard deviation if there are several runs."""
    lines = []
    for name in _MEASURES:
        if values := [100 * scores[name] for scores in runs if scores.get(name) is not None]:
            spread = f" ± {statistics.stdev(values):.1f}" if len(values) > 1 else ""
            lines.append(f"{name}: {statistics.mean(values):.1f}{spread}")
    return lines


def scores_of(
    pipeline: Path, corpus: str, metrics: Path | None = None, gpu_id: int = -1
) -> dict[str, Any]:
    return evaluate(str(pipeline), ROOT / "corpus" / corpus / "test.spacy", metrics, use_gpu=gpu_id)


def score(pipeline: Path, corpus: str, metrics: Path, gpu_id: int = -1) -> None:
    print(*summarize([scores_of(pipeline, corpus, metrics, gpu_id)]), sep="\n")


if __name__ == "__main__":
    run(score)
