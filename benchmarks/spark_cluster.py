"""Kill one of a standalone cluster's two executors part-way, and check that no row is lost.

    python benchmarks/spark_cluster.py REVIEWS.txt [ROWS]

REVIEWS.txt has one review a line. The cluster listens on 127.0.0.1 only. The job uses a model
folder that is deleted before it starts, so the executors can only have the copy that Spark sent.
Needs Linux, Java and PySpark.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession

import spacy_absa
from spacy_absa.spark import add_opinions

HOST = "127.0.0.1"
PARTITIONS = 12


def free_port() -> str:
    with socket.create_server((HOST, 0)) as server:
        return str(server.getsockname()[1])


def start_daemon(stack: ExitStack, name: str, *options: str, log: Path) -> int:
    """Start Spark's master or a worker, wait until it is up, and return its process group."""
    launcher = Path(pyspark.__file__).parent / "bin" / "spark-class"
    command = [launcher, f"org.apache.spark.deploy.{name}", "--host", HOST, "--webui-port", "0"]
    output = stack.enter_context(log.open("w"))
    process = subprocess.Popen(
        [*command, *options], stdout=output, stderr=output, start_new_session=True
    )
    stack.callback(process.wait)
    stack.callback(os.killpg, process.pid, signal.SIGTERM)
    while not any(sign in log.read_text() for sign in ("ALIVE", "Successfully registered")):
        if process.poll() is not None:
            sys.exit(log.read_text())
        time.sleep(0.5)
    return process.pid


def start_cluster(stack: ExitStack, folder: Path) -> tuple[SparkSession, list[int]]:
    os.environ.update(
        SPARK_LOCAL_IP=HOST,
        PYSPARK_PYTHON=sys.executable,
        SPARK_MASTER_OPTS="-Dspark.master.rest.enabled=false",
    )
    port = free_port()
    master = f"spark://{HOST}:{port}"
    start_daemon(stack, "master.Master", "--port", port, log=folder / "master.log")
    workers = [
        start_daemon(
            stack,
            "worker.Worker",
            *("--cores", "1", "--memory", "1g", "--work-dir", str(folder / name), master),
            log=folder / f"{name}.log",
        )
        for name in ("first", "second")
    ]
    spark = (
        SparkSession.builder.master(master)
        .config("spark.driver.host", HOST)
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.scheduler.minRegisteredResourcesRatio", "1")
        .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s")
        .config("spark.cores.max", "2")
        .getOrCreate()
    )
    stack.callback(spark.stop)
    return spark, workers


def kill_executor(worker: int) -> None:
    lists = Path(f"/proc/{worker}/task").glob("*/children")
    for child in {pid for children in lists for pid in children.read_text().split()}:
        if b"ExecutorBackend" in Path(f"/proc/{child}/cmdline").read_bytes():
            os.kill(int(child), signal.SIGKILL)


def main(source: Path, rows: int) -> None:
    texts = list(filter(str.strip, source.read_text(encoding="utf-8").split("\n")))[:rows]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        table = folder / "reviews.jsonl"
        table.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        lines = subprocess.check_output([sys.executable, "-m", "spacy_absa", "analyze", table])
        expected = [json.loads(line)["opinions"] for line in lines.splitlines()]

        spark, workers = start_cluster(stack, folder)
        model = shutil.copytree(
            Path(spacy_absa.__file__).parent / "default_model", folder / "model"
        )
        numbered = spark.sparkContext.parallelize(list(enumerate(texts)), PARTITIONS)
        results = add_opinions(spark.createDataFrame(numbered, "row int, text string"), model=model)
        shutil.rmtree(model)

        tracker = spark.sparkContext.statusTracker()
        job = ThreadPoolExecutor().submit(results.collect)
        while (stage := tracker.getStageInfo(0)) is None or stage.numCompletedTasks < 3:
            if job.done():
                job.result()  # raises the job's error
                sys.exit("The job ended before an executor was killed. Use more rows.")
            time.sleep(0.05)
        kill_executor(workers[0])
        print(f"killed an executor after {stage.numCompletedTasks} of {PARTITIONS} tasks")
        returned = [row.asDict(recursive=True) for row in job.result()]
        retried = tracker.getStageInfo(0).numFailedTasks

    once = sorted(row["row"] for row in returned) == list(range(len(texts)))
    same = sum(row["opinions"] == expected[row["row"]] for row in returned)
    print(f"tasks lost and run again: {retried}")
    print(f"rows: {len(texts)} in, {len(returned)} out, each exactly once: {once}")
    print(f"rows equal to analyze's: {same}, with {sum(map(len, expected))} opinions in all")
    sys.exit(0 if once and retried and same == len(texts) else 1)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 400)
