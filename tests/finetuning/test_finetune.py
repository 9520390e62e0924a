import csv
import json
import shutil
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import spacy

from spacy_absa import extras
from spacy_absa.cli import main
from spacy_absa.finetuning import run
from spacy_absa.finetuning.holdout import hold_out
from spacy_absa.finetuning.stopping import Stopping
from spacy_absa.gold import Gold
from spacy_absa.pairs import Pair

ROWS = [
    ["The bread was rude.", "bread", "rude", "NEG", "Bakery"],
    ["The soup was delicious.", "soup", "delicious", "pos", "Kitchen"],
    ["The waiter was fair.", "waiter", "fair", "Positive", "Floor"],
    ["We went on Tuesday.", "", "", "", ""],
]


def sheet(path, rows=ROWS, header=("text", "aspect", "opinion", "sentiment", "category")):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


@pytest.fixture
def command(capsys):
    def call(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return SimpleNamespace(code=ended.value.code, out=out, err=err)

    return call


@pytest.fixture
def finetune(command, optimized_path, tmp_path):
    def call(labels, *options, base=optimized_path):
        return command("finetune", labels, "-o", tmp_path / "mine", "--base", base, *options)

    return call


def found(nlp, text):
    return [
        [text, str(q.aspect), str(q.opinion), q.sentiment, q.category] for q in nlp(text)._.quads
    ]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_result_is_optimised_and_has_only_the_sheets_categories(finetune, command, tmp_path):
    outcome = finetune(sheet(tmp_path / "labels.csv"))
    assert (outcome.code, "exact F1 before" in outcome.out) == (0, True), outcome.err
    nlp = spacy.load(tmp_path / "mine")
    pipe = nlp.get_pipe("absa_quads")
    assert (pipe.model.name, pipe.labels) == ("onnx", ("Bakery", "Floor", "Kitchen"))
    assert found(nlp, ROWS[0][0]) == [[*ROWS[0][:3], "negative", "Bakery"]]
    assert found(nlp, ROWS[3][0]) == []

    analyzed = command("analyze", tmp_path / "labels.csv", "--model", tmp_path / "mine")
    assert json.loads(analyzed.out.splitlines()[1])["opinions"][0]["category"] == "Kitchen"
    spacy.cli.package(tmp_path / "mine", tmp_path, create_sdist=False)
    assert (tmp_path / "en_mine-0.0.0" / "setup.py").is_file()


def test_with_enough_reviews_the_scores_are_of_texts_that_were_not_trained_on(
    finetune, tmp_path, monkeypatch
):
    def note(nlp, examples, held_out, **options):
        texts.extend([{example.text for example in examples}, {gold.text for gold in held_out}])
        train(nlp, examples, held_out, **options)

    texts, train = [], run.train
    monkeypatch.setattr(run, "train", note)
    rows = [[f"The bread was rude {n}.", "bread", "rude", "negative", "food"] for n in range(20)]
    outcome = finetune(sheet(tmp_path / "labels.csv", rows), "--epochs", 25)
    printed = outcome.out + outcome.err
    assert (list(map(len, texts)), texts[0] & texts[1]) == ([17, 3], set())
    assert "Training on 17 texts, with 3 held out." in printed
    assert "held-out F1 100.0 exact, 100.0 overlap" in printed
    (row,) = [line.split() for line in outcome.out.splitlines() if line.startswith("all")]
    assert (row[1], row[3], row[5]) == ("3", "100.0", "100.0")
    # Three labels move the threshold only a little from the usual one.
    thresholds = spacy.load(tmp_path / "mine").get_pipe("absa_quads").cfg["thresholds"]
    assert thresholds["negative"] == pytest.approx(0.4, abs=0.02)


@pytest.mark.parametrize(("options", "rehearses"), [([], True), (["--no-rehearse"], False)])
def test_the_bundled_model_is_the_default_start(command, tmp_path, monkeypatch, options, rehearses):
    monkeypatch.setattr(run, "rehearsal_golds", spy := Mock(wraps=run.rehearsal_golds))
    labels = sheet(
        tmp_path / "labels.csv",
        [row[:4] for row in ROWS],
        ("text", "aspect", "opinion", "sentiment"),
    )
    # Rehearsal begins in the third round.
    assert command("finetune", labels, "-o", tmp_path / "mine", "--epochs", 3, *options).code == 0
    assert spy.called == rehearses
    nlp, text = spacy.load(tmp_path / "mine"), "The camera is excellent."
    assert [row[1:4] for row in found(nlp, text)] == [["camera", "excellent", "positive"]]
    assert nlp.pipe_labels["absa_quads"] == spacy.load("spacy_absa").pipe_labels["absa_quads"]


def test_an_encoder_is_the_way_to_another_language(finetune, tiny_encoder, tmp_path):
    outcome = finetune(sheet(tmp_path / "labels.csv"), "--language", "de", base=tiny_encoder)
    nlp = spacy.load(tmp_path / "mine")
    assert (outcome.code, nlp.lang) == (0, "de")
    assert found(nlp, ROWS[1][0]) == [[*ROWS[1][:3], "positive", "Kitchen"]]


@pytest.mark.parametrize("options", [(), ("--language", "auto"), ("--language", "ja-JP")])
def test_a_new_pipeline_finds_the_words_of_japanese_labels(
    finetune, tiny_encoder, tmp_path, options
):
    rows = [["電池が弱いです。", "電池", "弱い", "negative", "Kitchen"]]
    finetune(sheet(tmp_path / "labels.csv", rows), "--epochs", "1", *options, base=tiny_encoder)
    assert spacy.load(tmp_path / "mine").make_doc(rows[0][0])[0].text == "電池"


def test_unknown_opinions_teach_sentiments_without_silencing_the_model(finetune, tmp_path):
    rows = [["The waiter was rude.", "waiter", "positive"]]
    finetune(sheet(tmp_path / "labels.csv", rows, ("text", "aspect", "sentiment")))
    quads = found(spacy.load(tmp_path / "mine"), rows[0][0])
    assert [quad[1:4] for quad in quads] == [["waiter", "rude", "positive"]]


@pytest.mark.parametrize(("error", "code"), [(KeyboardInterrupt(), 130), (OSError(28, "Full"), 1)])
def test_a_failed_run_leaves_the_old_model(
    finetune, optimized_path, tmp_path, monkeypatch, error, code
):
    def fail(*_, **__):
        raise error

    shutil.copytree(optimized_path, tmp_path / "mine")
    labels = sheet(tmp_path / "labels.csv")
    before = contents(tmp_path)
    monkeypatch.setattr(run, "optimize", fail)
    outcome = finetune(labels, "--epochs", 1)
    assert (outcome.code, "is as it was" in outcome.err) == (code, True)
    assert contents(tmp_path) == before


def test_a_model_that_got_worse_is_said_to(finetune, tmp_path, monkeypatch):
    def fall_silent(nlp, _):
        nlp.get_pipe("absa_quads").cfg["thresholds"] = {"negative": 1.1}

    monkeypatch.setattr(run, "choose_threshold", fall_silent)
    rows = [["Way too expensive.", "", "too expensive", "negative", "price"]]
    assert (
        "The model got worse" in finetune(sheet(tmp_path / "labels.csv", rows), "--epochs", 1).out
    )


def test_without_the_extra_the_error_gives_the_install_command(finetune, tmp_path, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    outcome = finetune(sheet(tmp_path / "labels.csv"))
    assert (outcome.code, 'pip install ".[train]"' in outcome.err) == (1, True)


def test_evaluate_scores_and_shows_markup_as_text(command, optimized_path, tmp_path):
    rows = [
        ["The fish soup was really bland.", "soup", "bland", "negative", "food"],
        ["Way too expensive.", "", "too expensive", "negative", "price"],
        ["We went on Tuesday.\n<script>x()</script>", "", "Tuesday", "positive", "price"],
    ]
    labels, page = sheet(tmp_path / "labels.csv", rows), tmp_path / "mistakes.html"
    outcome = command("evaluate", labels, "--model", optimized_path, "--mistakes", page)
    lines = [line.split() for line in outcome.out.splitlines() if line.startswith("food")]
    assert lines[-1][1] == "1"
    assert "&lt;script&gt;x()" in page.read_text()
    assert "<script>x()" not in page.read_text()


def test_sentences_of_one_review_are_held_out_together():
    pair = Pair(None, (0, 4), "positive")
    golds = [Gold(f"Good {n}", (pair,), id=str(n // 3)) for n in range(120)]
    taught, held = hold_out(golds, seed=0)
    assert (len(taught), len(held)) == (102, 18)
    assert not {gold.id for gold in taught} & {gold.id for gold in held}


def test_training_stops_after_three_clearly_worse_rounds():
    stopping = Stopping(n_labels=100)
    assert [stopping.keeps(score) for score in (0.6, 0.57, 0.5, 0.5)] == [True, True, False, False]
    assert not stopping.is_done
    stopping.keeps(0.5)
    assert stopping.is_done


def test_the_sample_labels_pass_the_check(command):
    outcome = command("finetune", Path(__file__).parents[2] / "corpus/sample_labels.csv", "--check")
    assert (outcome.code, "negative" in outcome.out) == (0, True)
