"""The corpora behind the bundled model, and which of their sentences may be trained on."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from typing import Any

import srsly

from scripts.corpora import ROOT, key, read_split
from spacy_absa.datasets.docbins import blank_pipeline
from spacy_absa.datasets.reader import sentences_of
from spacy_absa.gold import Gold
from spacy_absa.pairs import Bounds, Pair

OWN = ROOT / "corpus" / "default_model"
_KEPT_OUT_REVIEWS = 1000


class Licences(str, Enum):
    ANY = "any"
    OPEN = "open"


@dataclass(frozen=True)
class Source:
    """A folder of assets.

    convention: its way of marking terms, if that is not DMASTE's, which the model speaks.
    """

    name: str
    convention: str | None = None
    open_licence: bool = False

    def read(self, split: str) -> list[Gold]:
        """A split, with our categories."""
        golds = read_split(self.name, split)
        return [replace(map_categories(gold), convention=self.convention) for gold in golds]


DMASTE = [
    Source(f"dmaste-{domain}", open_licence=True)
    for domain in ("electronics", "beauty", "fashion", "home")
]
MEMD = [Source(f"memd-{domain}", "memd") for domain in ("restaurant", "laptop", "hotel")]
RESTAURANTS = Source("restaurant14")
NAMED_ASPECTS = [RESTAURANTS, Source("laptop14"), Source("mams", open_licence=True)]
POOLED = [
    *DMASTE,
    *MEMD,
    Source("restaurant-acos", "acos"),
    Source("en-phone", "phone"),
    *NAMED_ASPECTS,
]
UNSEEN = [Source(f"dmaste-{domain}") for domain in ("book", "grocery")]
SCORED = [
    *POOLED,
    *UNSEEN,
    *(Source(name) for name in ("14res", "14lap", "15res", "16res")),
    Source("laptop-acos"),
    Source("restaurant15"),
    Source("restaurant16"),
]
_RAW_REVIEWS = Source("amazon-reviews")


def to_pool(*, open_only: bool, named_aspects: bool) -> list[Source]:
    return [
        source
        for source in POOLED
        if (source.open_licence or not open_only) and (named_aspects or source not in NAMED_ASPECTS)
    ]


def training_reviews() -> list[Gold]:
    return _RAW_REVIEWS.read("all")[:-_KEPT_OUT_REVIEWS]


def kept_out_reviews() -> list[Gold]:
    return _RAW_REVIEWS.read("all")[-_KEPT_OUT_REVIEWS:]


def labelled_reviews() -> list[Gold]:
    """The raw reviews that `review_labels.csv` labels. It holds offsets, and none of their text."""
    pairs: dict[int, list[Pair]] = defaultdict(list)
    with (OWN / "review_labels.csv").open(encoding="utf-8", newline="") as file:
        for number, aspect, opinion, sentiment, category in list(csv.reader(file))[1:]:
            own = pairs[int(number)]
            if sentiment:
                own.append(Pair(bounds_of(aspect), bounds_of(opinion), sentiment, category))
    reviews = training_reviews()
    return [Gold(reviews[number - 1].text, tuple(own)) for number, own in pairs.items()]


def bounds_of(cell: str) -> Bounds | None:
    start, _, end = cell.partition("-")
    return (int(start), int(end)) if cell else None


def map_categories(gold: Gold) -> Gold:
    pairs = (
        p._replace(category=p.category and _categories()[p.category.lower()]) for p in gold.pairs
    )
    return replace(gold, pairs=tuple(dict.fromkeys(pairs)))


@cache
def _categories() -> dict[str, str]:
    ours: Any = srsly.read_yaml(OWN / "categories.yml")
    return {label: category for category, labels in ours.items() for label in labels}


def split(golds: Iterable[Gold]) -> Iterator[Gold]:
    """Each sentence of each text."""
    return (sentence for gold in golds for sentence in sentences_of(gold, _tokenizer()))


_tokenizer = cache(blank_pipeline)


def held_out_texts() -> list[Gold]:
    """All that the model is scored on."""
    scored = [gold for source in SCORED for part in ("dev", "test") for gold in source.read(part)]
    return [
        *scored,
        *(gold for part in ("train", "dev", "test") for gold in read_split("memd-clothing", part)),
        *kept_out_reviews(),
        *map(Gold, (OWN / "facts.txt").read_text("utf-8").splitlines()),
    ]


def keys_of(golds: Iterable[Gold]) -> set[str]:
    """The keys of some texts and of their sentences."""
    texts = [Gold(gold.text) for gold in golds]
    return {key(gold.text) for gold in (*texts, *split(texts))}


def without_leaks(golds: Iterable[Gold], held_out: set[str]) -> list[Gold]:
    """The sentences that are not held out, of the texts that are not held out."""
    whole = (gold for gold in golds if key(gold.text) not in held_out)
    return [gold for gold in split(whole) if not _keys_within(gold) & held_out]


def _keys_within(gold: Gold) -> set[str]:
    """`split` leaves a text whole if one of its pairs has no terms."""
    return {key(gold.text)} if all(pair.terms for pair in gold.pairs) else keys_of([gold])
