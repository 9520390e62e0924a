"""Runs entries of configs/experiments.yml, and keeps their scores in metrics/experiments.

python -m scripts.experiments tgcn 'wprl-static*' --seeds 3
"""

import json
import platform
import shlex
import time
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch
from math import isclose
from pathlib import Path
from typing import Annotated, Any, cast

import srsly
import typer
from spacy.util import dict_to_dot, load_config, load_config_from_str

from scripts.command import run
from scripts.corpora import ROOT
from scripts.fetch import Data
from scripts.prepare import prepare
from scripts.repeat import run_project
from scripts.scores import scores_of, summarize
from spacy_absa.analysis.workers import usable_cores
from spacy_absa.errors import AbsaError
from spacy_absa.files import replacing_file

METRICS = ROOT / "metrics" / "experiments"

_COMPONENTS = {"wprl": "absa_triplets", "one-asqp": "absa_quads"}
_CORPORA = {"wprl": "triplet_corpus", "one-asqp": "quad_corpus"}
_SECTIONS = ("nlp", "corpora", "training", "initialize")
_OF_ONE_RUN = ("paths.", "system.", "components.parser.")


@dataclass(frozen=True)
class Experiment:
    """configs/experiments.yml describes the fields. arts: score on ARTS too."""

    workflow: str
    vars: dict[str, str] = field(default_factory=dict)
    set: dict[str, Any] = field(default_factory=dict)
    sentences: dict[str, Any] = field(default_factory=dict)
    arts: bool = False

    def in_full(self, settings: dict[str, Any]) -> dict[str, Any]:
        """The settings under the names that `spacy train` knows."""
        prefix = f"components.{_COMPONENTS.get(self.workflow, 'absa_polarity')}."
        return {
            name if name.partition(".")[0] in _SECTIONS else prefix + name: value
            for name, value in settings.items()
        }

    def environment(self) -> dict[str, str]:
        parts = {"ABSA_OVERRIDES": self.set, "ABSA_SENTENCE_OVERRIDES": self.sentences}
        return {name: _arguments(self.in_full(own)) for name, own in parts.items()}

    @property
    def config(self) -> Path:
        return ROOT / "configs" / f"{self.vars.get(f'{self.workflow}_config', self.workflow)}.cfg"

    def would_repeat(self, run: dict[str, Any]) -> bool:
        """Whether a stored run had each setting that the config and the entry give today."""
        today = dict_to_dot(load_config(self.config)) | self.in_full(self.set)
        stored = dict_to_dot(load_config_from_str(run.get("config", "")))
        names = [name for name in today if not name.startswith(_OF_ONE_RUN)]
        return all(name in stored and _same(today[name], stored[name]) for name in names)


def _same(one: Any, other: Any) -> bool:
    """A config's reader may change a float's last digit."""
    return isclose(one, other) if type(one) is type(other) is float else one == other


def _arguments(settings: dict[str, Any]) -> str:
    return " ".join(
        f"--{name} {shlex.quote(value if isinstance(value, str) else json.dumps(value))}"
        for name, value in settings.items()
    )


def read_experiments() -> dict[str, Experiment]:
    table = cast(dict[str, Any], srsly.read_yaml(ROOT / "configs" / "experiments.yml"))
    return {
        name: Experiment(workflow, **entry)
        for workflow, entries in table["workflows"].items()
        for name, entry in entries.items()
    }


def read_runs(name: str) -> list[dict[str, Any]]:
    return _read_record(name).get("runs", [])


def _read_record(name: str) -> dict[str, Any]:
    path = METRICS / f"{name}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def _check_resumable(name: str, experiment: Experiment) -> None:
    record = _read_record(name)
    if record and not (
        record["experiment"] == vars(experiment)
        and all(map(experiment.would_repeat, record["runs"]))
    ):
        raise AbsaError(
            f'The stored runs of "{name}" had other settings than it has now, so their mean with '
            "new ones would say nothing. Leave out --resume to replace them."
        )


def experiments(
    names: Annotated[list[str], typer.Argument(help="Names, or patterns such as 'tgcn*'.")],
    seeds: Annotated[int, typer.Option(min=0, help="0 only shows the stored scores.")] = 3,
    data: Data = None,
    gpu_id: int = -1,
    resume: Annotated[
        bool, typer.Option(help="Keep the stored runs, and add the missing seeds.")
    ] = False,
) -> None:
    """An experiment's new runs replace its stored ones, and each is stored as soon as it ends."""
    table = read_experiments()
    if unknown := [own for own in names if not any(fnmatch(name, own) for name in table)]:
        raise AbsaError(f'No experiment matches "{unknown[0]}". See configs/experiments.yml.')
    chosen = [name for name in table if any(fnmatch(name, own) for own in names)]
    for name in chosen if resume else ():
        _check_resumable(name, table[name])
    machine = {"gpu_id": gpu_id} | ({"data": data} if data else {})
    for name in chosen:
        runs = read_runs(name) if resume else []
        for seed in range(len(runs), seeds):
            runs.append(_run_once(table[name], {**machine, "seed": seed}))
            _store(name, table[name], runs)
    for name in chosen:
        runs = read_runs(name)
        scores = ", ".join(summarize([own["test"] for own in runs]))
        print(f"{name} (n = {len(runs)}): {scores or 'not measured'}")


def _run_once(experiment: Experiment, variables: dict[str, Any]) -> dict[str, Any]:
    """The workflow without its last command, whose wheel nobody needs here."""
    project = cast(dict[str, Any], srsly.read_yaml(ROOT / "project.yml"))
    convert, *stages, _ = project["workflows"][experiment.workflow]
    variables = experiment.vars | variables
    run_project(convert, variables, {})
    began = time.perf_counter()
    for stage in stages:
        run_project(stage, variables, experiment.environment())
    minutes = round((time.perf_counter() - began) / 60, 1)
    best = ROOT / "training" / experiment.workflow / "model-best"
    corpus = (project["vars"] | variables)[_CORPORA.get(experiment.workflow, "aspect_corpus")]
    test = scores_of(best, corpus, gpu_id=variables["gpu_id"])
    if experiment.arts:
        prepare("arts", variables.get("data"))
        test["polarity_arts"] = scores_of(best, "arts", gpu_id=variables["gpu_id"])["polarity_arts"]
    return {
        "seed": variables["seed"],
        "minutes": minutes,
        "cpu": f"{_cpu_name()}, {usable_cores()} cores",
        "gpu_id": variables["gpu_id"],
        "dev": json.loads((best / "meta.json").read_bytes())["performance"],
        "test": test,
        "config": (best / "config.cfg").read_text("utf-8"),
    }


def _cpu_name() -> str:
    # On Linux, `platform` knows only the architecture.
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text("utf-8").splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def _store(name: str, experiment: Experiment, runs: list[dict[str, Any]]) -> None:
    METRICS.mkdir(parents=True, exist_ok=True)
    with replacing_file(METRICS / f"{name}.json") as draft:
        record = {"experiment": vars(experiment), "runs": runs}
        draft.write_bytes(json.dumps(record, indent=1).encode() + b"\n")


if __name__ == "__main__":
    run(experiments)
