"""Fetches a corpus, and converts it to `corpus/NAME/{train,dev,test}.spacy`."""

from collections.abc import Iterable
from random import Random

from scripts.command import run
from scripts.corpora import ROOT, format_of, key, read_split
from scripts.fetch import Data, fetch
from spacy_absa.datasets.docbins import blank_pipeline, write_docbin
from spacy_absa.errors import AbsaError
from spacy_absa.gold import Gold

_SPLITS = ("train", "dev", "test")


def prepare(corpus: str, data: Data = None) -> None:
    """A corpus that is not one of the assets is your own, and has to be there already.

    "a+b" is the corpus a, with b's training split added to its own.
    """
    first, *added = names = corpus.split("+")
    paths = {split: ROOT / "corpus" / corpus / f"{split}.spacy" for split in _SPLITS}
    if not all(map(format_of, names)):
        if missing := [str(path) for path in paths.values() if not path.is_file()]:
            raise AbsaError(
                f'"{corpus}" is not a folder of assets in project.yml. If it is your own corpus, '
                f"make {' and '.join(missing)} with `spacy-absa convert`."
            )
        return
    fetch(names, data)
    splits = {split: read_split(first, split) for split in _SPLITS}
    if first.endswith("-sentences"):
        splits = {"train": [gold for golds in splits.values() for gold in golds], "dev": []}
    if not splits["dev"]:
        splits["train"], splits["dev"] = hold_out_a_tenth(splits["train"])
    for name in added:
        splits["train"] += new_to(splits.values(), read_split(name, "train"))
    nlp = blank_pipeline("zh" if first.startswith("zh-") else "en")
    for split, golds in splits.items():
        if golds:
            print(f"{corpus} {split}: {write_docbin(golds, paths[split], nlp)}")


def hold_out_a_tenth(golds: list[Gold]) -> tuple[list[Gold], list[Gold]]:
    """The same tenth for every run, whatever its seed."""
    shuffled = Random(0).sample(golds, len(golds))
    return shuffled[len(golds) // 10 :], shuffled[: len(golds) // 10]


def new_to(splits: Iterable[list[Gold]], golds: list[Gold]) -> list[Gold]:
    """Corpora share sentences, and one's training split may hold another's test."""
    known = {key(gold.text) for split in splits for gold in split}
    return [gold for gold in golds if key(gold.text) not in known]


if __name__ == "__main__":
    run(prepare)
