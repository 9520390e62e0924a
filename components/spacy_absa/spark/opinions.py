"""Runs the engine on the executors, and adds its results as columns."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import StructField, StructType

from spacy_absa import bundled
from spacy_absa.analysis.engine import Engine
from spacy_absa.errors import AbsaError
from spacy_absa.results.lines import Opinion, Result
from spacy_absa.results.reviews import review_of
from spacy_absa.spark.columns import decoded, numbered, position_of_text
from spacy_absa.spark.sending import send_model
from spacy_absa.tables.limits import MAX_REVIEW_CHARACTERS

_TERM = pa.struct([("text", pa.string()), ("start", pa.int32()), ("end", pa.int32())])
# Users append to tables of this type, so any further field has to be asked for.
_FIELDS = [
    ("aspect", _TERM),
    ("opinion", _TERM),
    ("category", pa.string()),
    ("sentiment", pa.string()),
    ("score", pa.float64()),
]


def add_opinions(
    reviews: DataFrame,
    text_column: str = "text",
    *,
    model: str | Path | None = None,
    threshold: float | None = None,
    output_column: str = "opinions",
    requests: bool = False,
    topics: Any = None,
    language: str = "auto",
    main_language: str | None = None,
    language_column: str | None = None,
) -> DataFrame:
    """Add a column with each review's opinions, as `analyze` gives them. It runs no job.

    They are null where the text is null, or in a language that no model here reads.

    model: a folder on the driver, which is sent to the executors, or the name of a pipeline that
        they have installed. By default, the bundled model for each review's language.
    requests: add the field `request`.
    topics: add the field `topic`. Names with descriptions, or the path of a list on the driver.
    language: that of every review or, with `model`, the only one to give it.
    main_language: where a text goes that is too short to tell. By default, `language` or "en".
    language_column: also add a column of this name, with each review's language.
    """
    position = position_of_text(reviews, text_column)
    names = list(reviews.columns)
    for option, name in (("output_column", output_column), ("language_column", language_column)):
        if name is not None:
            if name.lower() in map(str.lower, names):
                raise AbsaError(
                    f'The DataFrame already has a column "{name}". Drop it, or set {option}.'
                )
            names.append(name)
    # This loads nothing, and names a wrong option here and not in a failed job.
    checked = Engine(model, threshold=threshold, topics=topics, language=language)
    described = tuple(checked.topics.items())
    main = bundled.code_of(main_language or checked.language or "en")
    sent = None if model is None else send_model(reviews.sparkSession, model)

    extras = [("request", pa.bool_())] * bool(requests) + [("topic", pa.string())] * bool(described)
    added = {"opinions": pa.list_(pa.struct(_FIELDS + extras))}
    if language_column is not None:
        added["language"] = pa.string()

    def annotate(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            engine = _load(sent and sent.on_executor(), threshold, described, language)
            cells = _analyze(engine, batch.column(position), main)
            arrays = [pa.array(cells[name], kind) for name, kind in added.items()]
            yield pa.RecordBatch.from_arrays(
                [*batch.columns, *arrays], [*batch.schema.names, *added]
            )

    frame = numbered(reviews)
    fields = [StructField(name, from_arrow_type(kind)) for name, kind in added.items()]
    return frame.mapInArrow(annotate, StructType([*frame.schema, *fields])).toDF(*names)


@lru_cache(maxsize=2)
def _load(
    model: str | None, threshold: float | None, topics: tuple[tuple[str, str], ...], language: str
) -> Engine:
    """Spark reuses its Python workers, so each loads the model once for all its tasks."""
    task = TaskContext.get()
    return Engine(
        model,
        threshold=threshold,
        topics=dict(topics) or None,
        language=language,
        threads=task.cpus() if task else 1,
    )


def _analyze(engine: Engine, column: pa.Array, main_language: str) -> dict[str, list[Any]]:
    """The cells of "opinions" and of "language"."""
    texts = [decoded(cell) for cell in column.cast(pa.large_binary()).to_pylist()]
    for text in filter(None, texts):
        if len(text) > MAX_REVIEW_CHARACTERS:
            raise AbsaError(
                f"The review that starts {text[:40]!r} has more than {MAX_REVIEW_CHARACTERS:,} "
                "characters. Split it, or filter it out."
            )
    reviews = [review_of(text, row=row) for row, text in enumerate(texts) if text is not None]
    cells: dict[str, list[Any]] = {name: [None] * len(texts) for name in ("opinions", "language")}
    for result in engine.run(reviews, main_language=main_language):
        cells["opinions"][result["row"]] = _opinions_in(result)
        cells["language"][result["row"]] = result["language"]
    return cells


def _opinions_in(result: Result) -> list[Opinion] | None:
    for opinion in result["opinions"]:
        opinion.setdefault("request", False)
    return None if result.get("unread") else result["opinions"]
