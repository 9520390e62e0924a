"""The configs, the table of experiments, its metrics and the docs say the same."""

import json
import re
from functools import reduce
from pathlib import Path
from statistics import mean, stdev

import pytest
import spacy
from spacy.util import load_config, registry

from scripts.configs import CONFIGS, render_configs
from scripts.experiments import METRICS, experiments, read_experiments, read_runs
from spacy_absa import AbsaError

PAGES = sorted((Path(__file__).parents[2] / "docs" / "systems").glob("*.md"))
EXPERIMENTS = read_experiments()
COLUMNS = {
    "Aspect F1": "test.aspects_f",
    "Opinion F1": "test.opinions_f",
    "Precision": "test.triplets_p",
    "Recall": "test.triplets_r",
    "Triplet F1": "test.triplets_f",
    "Dev triplet F1": "dev.triplets_f",
    "Quad F1": "test.quads_f",
    "Dev quad F1": "dev.quads_f",
    "Both explicit": "test.quads_per_type.explicit_both.f",
    "Implicit aspect": "test.quads_per_type.implicit_aspect.f",
    "Implicit opinion": "test.quads_per_type.implicit_opinion.f",
    "Both implicit": "test.quads_per_type.implicit_both.f",
    "Accuracy": "test.polarity_acc",
    "Dev accuracy": "dev.polarity_acc",
    "Macro-F1": "test.polarity_macro_f",
    "Contrast": "test.polarity_contrast",
    "ARTS": "test.polarity_arts",
    **{count: f"test.polarity_acc_by_aspects.{count}" for count in "12345"},
}


def rows(page):
    """Each row of the tables that name experiments, by its columns' names."""
    for table in re.findall(r"(?m)(?:^\|.*\n)+", page.read_text("utf-8")):
        header, _, *lines = (
            [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()
        )
        if "Experiment" in header:
            yield from (dict(zip(header, line, strict=True)) for line in lines)


def figures(page):
    for row in rows(page):
        for column in row.keys() & COLUMNS:
            if figure := re.match(r"([\d.]+)(?: ± ([\d.]+))?", row[column]):
                yield row["Experiment"], COLUMNS[column].split("."), *figure.groups()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_score_in_the_docs_is_the_mean_of_its_stored_runs(page):
    assert {row["Experiment"] for row in rows(page)} <= set(EXPERIMENTS)
    for row in (row for row in rows(page) if "Seeds" in row):
        assert int(row["Seeds"]) == len(read_runs(row["Experiment"])), row
    found = list(figures(page))
    assert found
    for name, keys, figure, spread in found:
        scores = [reduce(dict.__getitem__, keys, run) for run in read_runs(name)]
        assert f"{100 * mean(scores):.{len(figure.partition('.')[2])}f}" == figure, (name, keys)
        if spread:
            assert f"{100 * stdev(scores):.1f}" == spread, (name, keys)


def test_each_metrics_file_was_made_with_its_experiments_settings():
    for path in METRICS.iterdir():
        assert json.loads(path.read_bytes())["experiment"] == vars(EXPERIMENTS[path.stem]), path
        assert all(map(EXPERIMENTS[path.stem].would_repeat, read_runs(path.stem))), path


def test_resuming_adds_the_missing_seeds_but_never_to_runs_of_other_settings(tmp_path, monkeypatch):
    def resume(entry, config):
        runs = [{"seed": "kept", "test": {}, "config": config}]
        path.write_text(json.dumps({"experiment": vars(EXPERIMENTS[entry]), "runs": runs}))
        experiments(["tgcn"], seeds=3, resume=True)
        return [run["seed"] for run in read_runs("tgcn")]

    path, config = tmp_path / "tgcn.json", read_runs("tgcn")[0]["config"]
    monkeypatch.setattr("scripts.experiments.METRICS", tmp_path)
    monkeypatch.setattr("scripts.experiments._run_once", lambda _, given: {**given, "test": {}})
    assert resume("tgcn", config) == ["kept", 1, 2]
    longer = config.replace("max_steps = ", "max_steps = 1")
    for entry, other in [("tgcn-bert", config), ("tgcn", longer), ("tgcn", "")]:
        with pytest.raises(AbsaError, match="other settings"):
            resume(entry, other)
        assert len(read_runs("tgcn")) == 1


def test_each_experiment_sets_only_what_its_config_can_take():
    for experiment in EXPERIMENTS.values():
        overrides = experiment.in_full(experiment.set | experiment.sentences)
        overrides |= {"paths.train": "train.spacy", "paths.dev": "dev.spacy"}
        config = load_config(experiment.config, overrides=overrides, interpolate=True)
        registry.resolve({"adam": config["training"]["optimizer"], **config["corpora"]})
        component = config["nlp"]["pipeline"][-1]
        settings = {k: v for k, v in config["components"][component].items() if k != "factory"}
        assert spacy.blank("xx").add_pipe(component, config=settings).is_trainable


def test_the_configs_are_what_their_source_gives():
    """If this fails, make the change in configs/systems.yml and run `python -m scripts.configs`."""
    for name, text in render_configs():
        assert (CONFIGS / name).read_text("utf-8") == text
