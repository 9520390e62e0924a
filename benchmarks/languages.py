"""Measures how well `analyze` tells languages, on M-ABSA's test sentences and on English feedback.

    python benchmarks/languages.py [--split dev]

Needs the assets `m-absa-*`, `fabsa` and `amazon-reviews`.
"""

import argparse
import csv
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from spacy_absa.text.languages import language_of

ASSETS = Path(__file__).parents[1] / "assets"
WRITTEN = ASSETS.parent / "corpus" / "multilingual_model" / "written.csv"
LONG = 40


def lines(path: Path, marker: str) -> list[str]:
    text = path.read_text(encoding="utf-8", errors="replace")
    return [line.partition(marker)[0].strip() for line in text.split("\n") if line.strip()]


def m_absa(split: str) -> dict[str, list[str]]:
    return {
        folder.name.removeprefix("m-absa-"): [
            text for path in sorted(folder.glob(f"{split}-*.txt")) for text in lines(path, "####")
        ]
        for folder in sorted(ASSETS.glob("m-absa-*"))
    }


def own_texts() -> dict[str, set[str]]:
    """Model-written, in the slang and spelling of each language's reviews."""
    texts = defaultdict(set)
    with WRITTEN.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            texts[row["language"]].add(row["text"])
    return texts


def english_feedback() -> dict[str, list[str]]:
    with (ASSETS / "fabsa" / "fabsa_dataset.csv").open(encoding="utf-8", newline="") as file:
        fabsa = [row["text"] for row in csv.DictReader(file)]
    return {"FABSA": fabsa, "Amazon": lines(ASSETS / "amazon-reviews" / "all.txt", "$LABEL$")}


def print_shares(title: str, sentences: Mapping[str, Iterable[str]]) -> None:
    print(f"| {title} | Right, over {LONG} characters | Right, shorter | Untold, shorter |")
    print("|---" * 4 + "|")
    told = {
        code: [(len(text) > LONG, code, language_of(text)) for text in texts]
        for code, texts in sentences.items()
    }
    for name, rows in (*told.items(), ("all", [row for own in told.values() for row in own])):
        long = [found == code for is_long, code, found in rows if is_long]
        short = [(found == code, found is None) for is_long, code, found in rows if not is_long]
        shares = [sum(marks) / len(marks) for marks in (long, *zip(*short, strict=True))]
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |")
    print()


def main(split: str) -> None:
    sentences = m_absa(split)
    print_shares(f"M-ABSA {split}", sentences)
    print_shares("Our texts", own_texts())
    print("| English | Texts | Told as another language | Microseconds each |\n" + "|---" * 4 + "|")
    for name, texts in {"M-ABSA": sentences["en"], **english_feedback()}.items():
        began = time.process_time()
        elsewhere = sum(language_of(text) not in ("en", None) for text in texts) / len(texts)
        each = (time.process_time() - began) / len(texts) * 1e6
        print(f"| {name} | {len(texts):,} | {elsewhere:.2%} | {each:.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--split", default="test", choices=("dev", "test"))
    main(parser.parse_args().split)
