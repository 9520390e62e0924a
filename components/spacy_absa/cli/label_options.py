"""The arguments by which `finetune` and `evaluate` read a file of labels."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from spacy_absa.bundled import code_of


def _language(given: str | None) -> str | None:
    """ "auto" is `analyze`'s word for leaving it out."""
    return None if given is None or given.lower() == "auto" else code_of(given)


Labels = Annotated[
    Path,
    typer.Argument(
        metavar="LABELS",
        readable=False,
        help="A sheet with the columns text, aspect, opinion, sentiment and category, or an "
        "export of Label Studio, Prodigy or doccano.",
    ),
]
TextColumn = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The column with the reviews.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's encoding if it is not UTF-8, such as cp1252."),
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The workbook's sheet to read.")]
SkipBadRows = Annotated[
    bool, typer.Option("--skip-bad-rows", help="Leave out the reviews that have a bad row.")
]
Language = Annotated[
    str | None,
    typer.Option(
        metavar="CODE",
        help="The labels' language, such as es, which picks the model. Told from the texts.",
        callback=_language,
    ),
]
GpuId = Annotated[int, typer.Option(metavar="N", help="The GPU to use, or -1 for the CPU.")]


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def show(text: str) -> None:
    """Prints users' words, whatever the encoding of standard output can hold."""
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
