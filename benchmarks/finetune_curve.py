"""What `finetune` gains on MEMD Clothing for a number of labelled sentences, and what it forgets.

    python -m benchmarks.finetune_curve [SENTENCES ...] [--no-rehearse]

Run it after `spacy project assets`. The labels go through a sheet and the real command.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from scripts.corpora import read_split
from spacy_absa.gold import Gold, pairs_of
from spacy_absa.loading import load_pipeline
from spacy_absa.pipeline.scorers import score_quads

COLUMNS = "text aspect aspect_start opinion opinion_start sentiment category"


def write_sheet(golds: list[Gold], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS.split())
        for gold in golds:
            for pair in gold.pairs:
                terms = [(gold.text[slice(*t)], t[0]) if t else ("", "") for t in pair[:2]]
                writer.writerow([gold.text, *terms[0], *terms[1], pair.sentiment, pair.category])


def scores_of(model: Path | None) -> str:
    nlp, cells = load_pipeline(model), []
    for corpus, names in (
        ("memd-clothing", ("triplets_f", "overlap_f", "quads_f")),
        ("dmaste-electronics", ("triplets_f", "overlap_f")),
    ):
        golds = read_split(corpus, "test")
        found = (pairs_of(doc._.quads) for doc in nlp.pipe(gold.text for gold in golds))
        scores = score_quads(zip(found, golds, strict=True))
        cells += [f"{100 * scores[name]:.1f}" for name in names]
    return " | ".join(cells)


def main(sizes: list[int], options: list[str]) -> None:
    golds = read_split("memd-clothing", "train")
    Random(0).shuffle(golds)
    print("| Sentences | Exact | Overlap | Quads | Electronics exact | overlap | Time | Memory |")
    print("|---" * 8 + "|", f"| 0 | {scores_of(None)} | | |", sep="\n", flush=True)
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            sheet, model = Path(folder, "labels.csv"), Path(folder, "model")
            write_sheet(golds[:size], sheet)
            began = time.perf_counter()
            command = [sys.executable, "-m", "spacy_absa", "finetune", sheet, "-o", model]
            command += options
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=sys.stderr).pid, 0)
            if status:
                sys.exit("finetune failed.")
            cost = f"{time.perf_counter() - began:.0f} s | {usage.ru_maxrss / 2**20:.1f} GB"
            print(f"| {size:,} | {scores_of(model)} | {cost} |", flush=True)


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdigit()]
    main(numbers or [50, 100, 300, 1000], [word for word in sys.argv[1:] if not word.isdigit()])
