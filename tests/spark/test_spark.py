"""spacy_absa.spark on one real Spark, in local mode and through its Connect server."""

import datetime
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import spacy_absa
from spacy_absa.analysis.engine import Engine
from spacy_absa.errors import AbsaError
from spacy_absa.results.reviews import review_of

pyspark_sql = pytest.importorskip("pyspark.sql", reason="pyspark is not installed")
if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
    pytest.skip("Spark needs Java, and there is none on PATH", allow_module_level=True)

from spacy_absa.spark import add_opinions, write_report  # noqa: E402

CELLS = [
    b"The noodles were delicious but the waiter was rude.",
    None,
    b"",
    "😀😀 Great sound!<br />The battery is terrible.\nPlease add a timer.".encode(),
    b"Caf\xe9 \xf0\x9f\x98 was closed, and the batteries are awful.",
    b"Mae'r batri yn ofnadwy ac nid wyf yn hoffi'r sgrin o gwbl.",
    b"Not good",
]
WELSH = 5
TEXTS = [None if cell is None else cell.decode(errors="replace") for cell in CELLS]
DAYS = [datetime.date(2024, 1 + n % 2, 9) for n in range(len(CELLS))]
TOPICS = {"battery": "battery life and charging", "staff": "waiters and their manners"}
TERM = "struct<text:string,start:int,end:int>"
FIELDS = f"aspect:{TERM},opinion:{TERM},category:string,sentiment:string,score:double"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # spaCy would import torch in every worker, which takes longer than all the tests.
    plain = tmp_path_factory.mktemp("plain")
    (plain / "torch.py").write_text("raise ImportError('torch is not installed')")
    (plain / "spacy_transformers-0.dist-info").mkdir()
    (plain / "spacy_transformers-0.dist-info/METADATA").write_text("Name: spacy_transformers\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("PYTHONPATH", str(plain), prepend=os.pathsep)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        session = (
            pyspark_sql.SparkSession.builder.master("local[1]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1")
            .config("spark.sql.warehouse.dir", str(tmp_path_factory.mktemp("warehouse")))
            .config("spark.sql.execution.arrow.maxRecordsPerBatch", "2")
            .config("spark.plugins", "org.apache.spark.sql.connect.SparkConnectPlugin")
            .config("spark.connect.grpc.binding.address", "127.0.0.1")
            .config("spark.connect.grpc.binding.port", str(port))
            .getOrCreate()
        )
        yield session
        session.stop()


@pytest.fixture(scope="module")
def reviews(spark):
    rows = [(f"{n:03}", cell, DAYS[n], 1 + n % 5) for n, cell in enumerate(CELLS)]
    parts = spark.sparkContext.parallelize([rows[:3], [], rows[3:]], 3).flatMap(list)
    raw = spark.createDataFrame(parts, "id string, raw binary, day date, stars int")
    return raw.selectExpr("id", "CAST(raw AS STRING) AS `review.text`", "day", "stars").cache()


@pytest.fixture(scope="module")
def results(reviews):
    return add_opinions(reviews, "Review.Text").cache()


@pytest.fixture(scope="module")
def full(reviews):
    options = {"requests": True, "topics": TOPICS, "language_column": "language"}
    return add_opinions(reviews, "review.text", **options).cache()


@pytest.fixture(scope="module")
def analyzed():
    """What the command line's engine says of the same reviews."""
    return list(Engine(topics=TOPICS).run(lines()))


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    """A model's folder, and its opinions, whose categories set it apart from the bundled one."""
    folder = tmp_path_factory.mktemp("models") / "tuned"
    shutil.copytree(spacy_absa.BUNDLED_MODEL, folder)
    file = folder / "absa_quads/cfg"
    cfg = json.loads(file.read_text())
    file.write_text(json.dumps(cfg | {"labels": [f"tuned {name}" for name in cfg["labels"]]}))
    return folder, expected(Engine(folder).run(lines()))


def lines():
    return [
        review_of(text or "", row=n + 1)
        | {"id": f"{n:03}", "columns": {"day": str(DAYS[n]), "stars": str(1 + n % 5)}}
        for n, text in enumerate(TEXTS)
    ]


def expected(results, *extras):
    fields = ("aspect", "opinion", "category", "sentiment", "score", *extras)
    return [
        None
        if text is None or result.get("unread")
        else [{field: one.get(field, False) for field in fields} for one in result["opinions"]]
        for text, result in zip(TEXTS, results, strict=True)
    ]


def cells(frame, column="opinions"):
    return [row.asDict(recursive=True)[column] for row in frame.select(column).collect()]


def test_opinions_match_analyze_also_in_invalid_utf8_and_the_unknown_is_null(results, analyzed):
    found = cells(results)
    assert found == expected(analyzed)
    assert found[0] and found[4] and (found[1], found[2], found[WELSH]) == (None, [], None)


def test_column_keeps_its_released_type_and_the_others_pass_through(results):
    assert results.dtypes[-1] == ("opinions", f"array<struct<{FIELDS}>>")
    rows = results.selectExpr("CAST(`review.text` AS BINARY)", "day").collect()
    assert [tuple(row) for row in rows] == list(zip(CELLS, DAYS, strict=True))


def test_requests_topics_and_languages_are_added_when_asked_for(full, analyzed):
    assert full.dtypes[-2][1] == f"array<struct<{FIELDS},request:boolean,topic:string>>"
    assert cells(full) == expected(analyzed, "request", "topic")
    languages = cells(full, "language")
    assert languages == [result["language"] for result in analyzed]
    assert (languages[0], languages[WELSH]) == ("en", "cy")


def test_text_too_short_to_tell_goes_with_the_main_language(spark):
    short = spark.sql("SELECT 'da' AS text")
    assert cells(add_opinions(short, main_language="cy")) == [None]
    assert cells(add_opinions(short, model="spacy_absa", language="cy")) != [None]


@pytest.mark.parametrize("language_column", ["language", None])
def test_summary_is_that_of_analyze(full, analyzed, tmp_path, language_column):
    options = {"group_by": ["Day", "stars"], "rating_column": "stars", "date_column": "day"}
    columns = {"text_column": "review.text", "id_column": "id", "language_column": language_column}
    write_report(full, tmp_path / "spark.json", **columns, **options)
    spacy_absa.summarize(analyzed, **options).write(tmp_path / "local.json")
    on_spark = json.loads((tmp_path / "spark.json").read_bytes())
    assert on_spark == json.loads((tmp_path / "local.json").read_bytes())
    assert on_spark["reviews"] == len(CELLS)


def test_report_says_when_requests_were_not_asked_for(results, tmp_path):
    write_report(results, tmp_path / "r.html", text_column="review.text", title="Kettles")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<title>Kettles</title>" in page and "give add_opinions requests=True" in page


def test_model_folder_is_sent_and_loaded_once_for_all_tasks(reviews, analyzed, tuned, tmp_path):
    folder, opinions = shutil.copytree(tuned[0], tmp_path / "copy"), tuned[1]
    assert opinions != expected(analyzed)
    results = add_opinions(reviews, "review.text", model=folder, output_column="tuned")
    shutil.rmtree(folder)  # An executor does not see the driver's disk.
    assert cells(results, "tuned") == opinions

    # With the sent copy gone too, only a worker that kept its model can answer.
    from pyspark import SparkFiles

    (sent,) = Path(SparkFiles.getRootDirectory()).glob("*.zip/config.cfg")
    config = sent.read_bytes()
    sent.unlink()
    assert cells(results.alias("again"), "tuned") == opinions
    sent.write_bytes(config)


def test_connects_client_alone_sends_a_model_and_gets_opinions_and_a_summary(spark, tuned):
    pytest.importorskip("grpc", reason="pyspark[connect] is not installed")
    port = spark.sparkContext.getConf().get("spark.connect.grpc.binding.port")
    program = Path(__file__).with_name("connect_client.py")
    answer = subprocess.run(
        [sys.executable, program, f"sc://127.0.0.1:{port}", tuned[0]],
        input=f"{CELLS[0].hex()}\n{CELLS[4].hex()}\n".encode(),
        stdout=subprocess.PIPE,
        timeout=600,
        check=True,
    )
    assert json.loads(answer.stdout) == {"opinions": [tuned[1][0], tuned[1][4]], "reviews": 2}


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"text_column": "text"}, 'no column "text". Its columns are: id, review.text, day'),
        ({"text_column": "day"}, '"day" holds date'),
        ({"output_column": "Day"}, 'already has a column "Day"'),
        ({"language_column": "opinions"}, "set language_column"),
        ({"model": "no/such/model"}, "neither a model's folder"),
        ({"language": "Welsh"}, "not the code of a language"),
        ({"topics": {}}, "There are 0 topics"),
    ],
)
def test_mistakes_are_named_before_any_job_runs(reviews, arguments, message):
    with pytest.raises(AbsaError, match=message):
        add_opinions(reviews, **{"text_column": "id"} | arguments)


@pytest.mark.parametrize(
    "path, arguments, message",
    [
        ("no/such/folder/r.html", {}, "no such folder"),
        ("r.html", {"opinions_column": "day"}, "the one that add_opinions added"),
        ("r.html", {"group_by": ["day", "shop"]}, 'no column "shop"'),
    ],
)
def test_mistakes_in_a_report_are_named_before_any_job_runs(results, path, arguments, message):
    with pytest.raises(AbsaError, match=message):
        write_report(results, path, text_column="id", **arguments)
