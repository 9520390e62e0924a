"""The formats that `spacy-absa convert` reads, by name."""

from collections.abc import Callable, Iterable
from pathlib import Path

from ..gold import Gold
from ..labels import read_labels
from . import tuples

READERS: dict[str, Callable[[Path], Iterable[Gold]]] = {
    "labels": read_labels,
    "aste": tuples.read_aste,
    "dmaste": tuples.read_dmaste,
    "acos": tuples.read_acos,
    "asqp": tuples.read_asqp,
    "memd": tuples.read_memd,
}
