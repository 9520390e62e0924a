"""Our model-made labels on real feedback, and our own texts. See docs/labelling.md.

The files hold offsets into others' texts, and none of those texts.
"""

import csv
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import openpyxl

from scripts.corpora import files_of, read_split
from scripts.default_model.sources import OWN, bounds_of
from spacy_absa.gold import Gold
from spacy_absa.pairs import Pair

Row = dict[str, str]

FOLDER = OWN / "feedback"
UNSEEN_INDUSTRIES = ("Trading", "Ride Hailing")
OPEN_CORPORA = ("is22-", "yelp-sentences", "amazon-sentences")
_DEV_EVERY = 7


def labelled(part: str, *, open_only: bool = False) -> list[Gold]:
    """The sentences of "train", "dev", "requests" or "second_pass". An id is a sentence's place."""
    golds = []
    place = itemgetter("corpus", "text", "sentence")
    for (corpus, number, sentence), rows in groupby(rows_of(FOLDER / f"{part}.csv"), place):
        if corpus.startswith(OPEN_CORPORA) or not open_only:
            text = sentence_at(corpus, number, sentence)
            golds.append(gold_of(text, rows, f"{corpus} {number} {sentence}"))
    return golds


def written(part: str) -> list[Gold]:
    """Our own texts of "train" or "dev". An id is a text's kind."""
    groups = groupby(rows_of(FOLDER / f"written_{part}.csv"), itemgetter("kind", "text"))
    return [gold_of(text, rows, kind) for (kind, text), rows in groups]


def fabsa_reviews(split: str) -> list[tuple[str, set[str]]]:
    """Each review with the sentiments of its topics. "test" is the two unseen industries."""
    signs = {"1": "positive", "0": "neutral", "-1": "negative"}
    return [
        (row["text"], {name for sign, name in signs.items() if f".{sign}'" in row["labels"]})
        for row in rows_of(files_of("fabsa")[0])
        if (row["industry"] in UNSEEN_INDUSTRIES) == (split == "test")
        and (split == "test" or int(row["id"]) % _DEV_EVERY == 0)
    ]


def raw_texts(*, open_only: bool) -> dict[str, list[str]]:
    """The whole of each corpus that our labels point into. Some of these texts are held out."""
    corpora = sorted({row["corpus"] for row in rows_of(FOLDER / "train.csv")})
    allowed = (name for name in corpora if name.startswith(OPEN_CORPORA) or not open_only)
    return {name: list(_texts(name).values()) for name in allowed}


def sentence_at(corpus: str, number: str, bounds: str) -> str:
    """The text that a row of labels points at."""
    return _texts(corpus)[int(number)][slice(*bounds_of(bounds) or ())]


def gold_of(text: str, rows: Iterable[Row], name: str) -> Gold:
    pairs = (
        Pair(
            bounds_of(row["aspect"]),
            bounds_of(row["opinion"]),
            row["sentiment"],
            row["category"],
            request=bool(row["request"]),
        )
        for row in rows
        if row["sentiment"]
    )
    return Gold(text, tuple(pairs), id=name, marks_requests=True)


def rows_of(path: Path) -> Iterator[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


@cache
def _texts(corpus: str) -> dict[int, str]:
    """By FABSA's ids, and elsewhere by their number, from 1."""
    if corpus == "fabsa":
        return {int(row["id"]): row["text"] for row in rows_of(files_of(corpus)[0])}
    return dict(enumerate(_in_order(corpus), 1))


def _in_order(corpus: str) -> list[str]:
    if corpus == "threads-reviews":
        return [row["review_description"] for row in rows_of(files_of(corpus)[0])]
    if corpus.startswith("is22-"):
        path = next(path for path in files_of("is22") if corpus == f"is22-{path.stem}")
        sheet = openpyxl.load_workbook(path, read_only=True).worksheets[0]
        return [str(row[2] or "") for row in sheet.iter_rows(min_row=2, values_only=True)]
    if corpus.startswith("oats-"):
        path = next(path for path in files_of(corpus) if path.stem == "train")
        return [line.partition("####")[0] for line in path.read_text("utf-8").split("\n")]
    splits = ("dev", "test") if corpus.endswith("-sentences") else ("train", "all")
    return [gold.text for split in splits for gold in read_split(corpus, split)]
