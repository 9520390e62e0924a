"""The public corpora among project.yml's assets, by the name of their folder."""

import re
from fnmatch import fnmatch
from pathlib import Path

from spacy_absa.datasets.assets import check_folder
from spacy_absa.datasets.formats import READERS
from spacy_absa.gold import Gold

ROOT = Path(__file__).parent.parent
ASSETS = ROOT / "assets"

_FORMATS = {
    "1[456]res": "aste",
    "14lap": "aste",
    "dmaste-*": "dmaste",
    "*-acos": "acos",
    "en-phone": "asqp",
    "zh-foodbeverage": "asqp",
    "memd-*": "memd",
    "restaurant1[456]": "semeval",
    "laptop14": "semeval",
    "mams": "semeval",
    "twitter": "twitter",
    "arts": "arts",
    "twitter-sentences": "transcap",
    "yelp-sentences": "style-transfer",
    "amazon-sentences": "style-transfer",
    "amazon-reviews": "amazon-polarity",
}


def format_of(corpus: str) -> str | None:
    return next((name for pattern, name in _FORMATS.items() if fnmatch(corpus, pattern)), None)


def files_of(corpus: str) -> list[Path]:
    """A corpus's files, checked against their checksums."""
    return check_folder(ASSETS / corpus, ROOT / "project.yml")


def read_split(corpus: str, split: str) -> list[Gold]:
    """A split, if the corpus has it."""
    paths = files_of(corpus)
    own = [path for path in paths if path.name.startswith(split) and "label" not in path.name]
    return [gold for path in own for gold in READERS[format_of(corpus) or ""](path)]


def key(text: str) -> str:
    """What stays the same however a corpus cased and tokenised a sentence."""
    return re.sub(r"[\W_]", "", text.lower())
