"""project.yml's `wprl`, from fetching to packaging, with its commands run in this process."""

import hashlib
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.cli._util import parse_config_overrides
from weasel.cli import run as weasel_run

from scripts import corpora, experiments, fetch, scores
from scripts.tiny_encoder import write_tiny_encoder
from spacy_absa import AbsaError

ROOT = Path(__file__).parents[2]
CORPUS = "The soup was bland .####[([1], [3], 'NEG')]\nFriendly staff .####[([1], [0], 'POS')]\n"
SPLITS = ("train", "dev", "test")
QUICK = {
    "training.max_steps": 40,
    "training.eval_frequency": 40,
    "training.optimizer.learn_rate.warmup_steps": 5,
    "training.optimizer.learn_rate.initial_rate": 0.002,
}
SCHEDULE = {
    "model.learn_rate_scale": 10,
    "model.encoder.frozen_layers": 3,
    "training.batcher.size": 4,
    "corpora.train.limit": 20,
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A copy of the project whose 14res is two sentences in a folder."""
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    (tmp_path / "source.txt").write_bytes(CORPUS.encode())
    source = {
        "url": "${vars.data}/source.txt",
        "checksum": hashlib.md5(CORPUS.encode()).hexdigest(),
    }
    config = srsly.read_yaml(ROOT / "project.yml")
    config["assets"] = [
        {"dest": f"assets/{corpus}/{split}.txt", **source}
        for corpus in ("14res", "14lap")
        for split in SPLITS
    ]
    # Building the wheel would install setuptools.
    config["vars"] |= {"data": str(tmp_path), "wheel": "--build none --force"}
    srsly.write_yaml(tmp_path / "project.yml", config)
    for module in (corpora, fetch, experiments, scores):
        monkeypatch.setattr(module, "ROOT", tmp_path)
    monkeypatch.setattr(corpora, "ASSETS", tmp_path / "assets")
    monkeypatch.setattr(experiments, "METRICS", tmp_path / "metrics" / "experiments")
    return tmp_path


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
def test_an_experiment_runs_its_workflow_and_a_second_run_skips(project, monkeypatch):
    def run_here(command, **_):
        ran.append(command[2])
        monkeypatch.setattr(sys, "argv", command[2:])
        with pytest.raises(SystemExit) as ended:
            runpy.run_module(command[2], run_name="__main__")
        assert not ended.value.code

    def run_project(name, variables, environment):
        for key, value in environment.items():
            monkeypatch.setenv(key, value)
        weasel_run.project_run(
            project, name, overrides={f"vars.{k}": v for k, v in variables.items()}
        )

    ran, encoder = [], write_tiny_encoder(project / "encoder", [CORPUS])
    tiny = experiments.Experiment(
        "wprl", {"encoder": str(encoder)}, QUICK | {"model.pair_width": 16}
    )
    monkeypatch.setattr(weasel_run, "run_command", run_here)
    monkeypatch.setattr(experiments, "run_project", run_project)
    monkeypatch.setattr(experiments, "read_experiments", lambda: {"tiny": tiny})
    experiments.experiments(["tiny"], seeds=1)

    (run,) = experiments.read_runs("tiny")
    assert (run["seed"], run["dev"]["triplets_f"], run["test"]["triplets_f"]) == (0, 1, 1)
    assert "pair_width = 16" in run["config"]
    assert [path.name for path in (project / "assets").iterdir()] == ["14res"]
    assert ran == ["scripts.prepare", "spacy"]
    experiments.experiments(["tiny"], seeds=1, resume=True)
    assert experiments.read_runs("tiny") == [run]

    run_project("wprl", tiny.vars, {})
    nlp = spacy.load(project / "packages/en_wprl-0.0.0/en_wprl/en_wprl-0.0.0")
    assert [(t.aspect.text, t.sentiment) for t in nlp("Friendly staff .")._.triplets] == [
        ("staff", "positive")
    ]
    assert ran == ["scripts.prepare", "spacy", "scripts.scores", "spacy"]
    run_project("wprl", tiny.vars, {})
    assert len(ran) == 4


def test_a_damaged_asset_is_fetched_again_and_a_wrong_source_replaces_nothing(project):
    asset = project / "assets" / "14res" / "dev.txt"
    fetch.fetch(["14r*"])
    asset.write_text("cut")
    fetch.fetch(["14res"])
    assert asset.read_text() == CORPUS
    asset.write_text("mine")
    (project / "source.txt").write_text("other")
    with pytest.raises(AbsaError, match="does not have the checksum"):
        fetch.fetch(["14res"])
    with pytest.raises(AbsaError, match="Cannot fetch"):
        fetch.fetch(["14res"], data=str(project / "nowhere"))
    assert asset.read_text() == "mine"


def test_the_aspect_stages_schedule_does_not_reach_dtl_hans_sentence_stage():
    def settings(overrides):
        command = script.replace("${env.overrides}", overrides).partition("${vars.aspects}")[2]
        return parse_config_overrides(shlex.split(command.replace("${env.sentence_overrides}", "")))

    commands = {own["name"]: own for own in srsly.read_yaml(ROOT / "project.yml")["commands"]}
    script = commands["train-sentences"]["script"][-1]
    of_aspects = experiments.Experiment("dtl-han", set=QUICK | SCHEDULE).environment()
    assert settings(of_aspects["ABSA_OVERRIDES"]) == settings("")
    assert settings("--nlp.lang de")["nlp.lang"] == "de"
