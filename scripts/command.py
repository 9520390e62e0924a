"""Runs a function as a command."""

import sys
from collections.abc import Callable

import typer

from spacy_absa.errors import AbsaError


def run(function: Callable[..., None]) -> None:
    """An error of ours ends it with one line."""
    try:
        typer.run(function)
    except AbsaError as error:
        sys.exit(str(error))
