"""Streams a DataFrame's results through the driver, into their summary."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyspark.sql import DataFrame
from pyspark.sql.types import ArrayType, StructType

from spacy_absa.errors import AbsaError
from spacy_absa.results.lines import Result
from spacy_absa.spark.columns import decoded, numbered, position_of, position_of_text
from spacy_absa.summary import SummaryOptions
from spacy_absa.text.languages import language_of

if TYPE_CHECKING:
    from spacy_absa.report.writing import Report

logger = logging.getLogger(__name__)

_NO_REQUESTS = (
    "Requests are counted as complaints. To tell them apart, give add_opinions requests=True."
)


def summarize(
    results: DataFrame,
    *,
    text_column: str = "text",
    opinions_column: str = "opinions",
    id_column: str | None = None,
    language_column: str | None = None,
    group_by: str | Sequence[str] | None = None,
    rating_column: str | None = None,
    date_column: str | None = None,
    keep_repeats: bool = False,
    topics: Any = None,
) -> "Report":
    """What `spacy_absa.summarize` gives, for the output of `add_opinions`.

    Only the columns that are named here leave the cluster, one partition at a time.
    """
    # Executors import this module too, and have no use for the report's libraries.
    from spacy_absa.analysis.summarizing import summary_of

    options = SummaryOptions(
        group_by=group_by or (),
        rating_column=rating_column,
        date_column=date_column,
        keep_repeats=keep_repeats,
    )
    fields = _opinion_fields(results, opinions_column)
    position_of_text(results, text_column)
    others = filter(None, (*options.group_by, rating_column, date_column))
    spelled = dict.fromkeys(results.columns[position_of(results, name)] for name in others)
    lines = _lines(results, opinions_column, [text_column, id_column, language_column], [*spelled])
    summary = summary_of(lines, options, topics=topics)
    if "request" not in fields:
        summary = replace(summary, notes=[*summary.notes, _NO_REQUESTS])
    for note in summary.notes:
        logger.info(note)
    return summary


def write_report(
    results: DataFrame,
    path: str | Path,
    *,
    text_column: str = "text",
    opinions_column: str = "opinions",
    id_column: str | None = None,
    group_by: str | Sequence[str] | None = None,
    title: str | None = None,
    language_column: str | None = None,
    rating_column: str | None = None,
    date_column: str | None = None,
    keep_repeats: bool = False,
    topics: Any = None,
) -> None:
    """Write what `summarize` gives to a path on the driver: a page, an .xlsx or a .json file."""
    from spacy_absa.report.writing import write_summary

    if not Path(path).expanduser().parent.is_dir():
        raise AbsaError(f"Cannot write {path}: the driver has no such folder. Create it first.")
    summary = summarize(
        results,
        text_column=text_column,
        opinions_column=opinions_column,
        id_column=id_column,
        group_by=group_by,
        language_column=language_column,
        rating_column=rating_column,
        date_column=date_column,
        keep_repeats=keep_repeats,
        topics=topics,
    )
    write_summary(summary, path, title=title)


def _opinion_fields(results: DataFrame, name: str) -> list[str]:
    kind = results.schema[position_of(results, name)].dataType
    element = kind.elementType if isinstance(kind, ArrayType) else None
    fields = element.names if isinstance(element, StructType) else []
    if not {"aspect", "opinion", "category", "sentiment", "score"} <= set(fields):
        raise AbsaError(
            f'Column "{name}" holds {kind.simpleString()}. Name the one that add_opinions added.'
        )
    return fields


def _lines(
    results: DataFrame, opinions_column: str, own: list[str | None], others: list[str]
) -> Iterator[Result]:
    """own: the columns of the text, the id and the language."""
    has_languages = own[-1] is not None
    sources = ["NULL" if n is None else f"_{position_of(results, n)}" for n in (*own, *others)]
    rows = numbered(results).selectExpr(
        f"_{position_of(results, opinions_column)}",
        *(f"CAST(CAST({one} AS STRING) AS BINARY) AS cell{n}" for n, one in enumerate(sources)),
    )
    for number, (opinions, *cells) in enumerate(rows.toLocalIterator(), start=1):
        text, identifier, language, *values = map(decoded, cells)
        yield Result(
            row=number,
            id=identifier,
            text=text or "",
            opinions=[opinion.asDict(recursive=True) for opinion in opinions or ()],
            language=language if has_languages else language_of(text or ""),
            unread=opinions is None and text is not None,
            columns=dict(zip(others, values, strict=True)),
        )
