"""`spacy-absa convert`: labels to a DocBin."""

from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from spacy_absa.cli.label_options import Encoding, Sheet, SkipBadRows, TextColumn
from spacy_absa.errors import AbsaError


def convert(
    inputs: Annotated[list[Path], typer.Argument(help="Files of labels, all in one format.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .spacy file to write.")],
    format_: Annotated[
        str, typer.Option("--format", help="Your own labels, or a corpus: aste, acos, dmaste...")
    ] = "labels",
    language: Annotated[str, typer.Option(help="The texts' language, as spaCy's code.")] = "en",
    checksums: Annotated[
        Path | None, typer.Option(help="A project.yml whose checksums the inputs must have.")
    ] = None,
    text_column: TextColumn = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    skip_bad_rows: SkipBadRows = False,
) -> None:
    """Turn labels or a public corpus into a DocBin that `spacy train` reads."""
    from spacy_absa.datasets.assets import check_assets
    from spacy_absa.datasets.docbins import blank_pipeline, write_docbin
    from spacy_absa.datasets.formats import READERS
    from spacy_absa.labels import read_labels

    read = READERS.get(format_.lower())
    if read is None:
        raise AbsaError(f'"{format_}" is not a format. Use one of {", ".join(READERS)}.')
    if text_column or encoding or sheet or skip_bad_rows:
        if format_.lower() != "labels":
            raise AbsaError(
                f"A corpus in {format_} is read as it is. Give only --language with it."
            )
        read = partial(
            read_labels,
            text_column=text_column,
            encoding=encoding,
            sheet=sheet,
            skip_bad_rows=skip_bad_rows,
        )
    if output.suffix != ".spacy":
        raise AbsaError(f"{output} must end in .spacy, or spaCy will not read it.")
    if checksums:
        check_assets(inputs, checksums)
    try:
        tally = write_docbin(
            chain.from_iterable(map(read, inputs)), output, blank_pipeline(language)
        )
    except OSError as error:
        raise AbsaError(f"{error.filename}: {error.strerror}. Check the path.") from error
    except UnicodeError as error:
        raise AbsaError(f"An input is not in UTF-8 ({error}). Save it as UTF-8.") from error
    print(f"{output}: {tally}")
