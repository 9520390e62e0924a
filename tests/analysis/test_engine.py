"""Reviews in, results out: parts, named aspects, topics and repeats."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import spacy_absa
from spacy_absa import bundled
from spacy_absa.analysis import recent
from spacy_absa.analysis.engine import Engine
from spacy_absa.analysis.prediction import Predictor
from spacy_absa.analysis.tasks import mentions
from spacy_absa.architectures import recent_scores
from spacy_absa.architectures.parts import graph_of
from spacy_absa.results.lines import opinions_of
from spacy_absa.results.reviews import join_cells, review_of

TEXTS = [
    "The noodles were delicious but the waiter was rude. Way too expensive.",
    "Great screen!!!<br />Battery died after 2 days 👎 &amp; nobody answers.",
    "Way too expensive. Pros: light. Cons: the price",
]


@pytest.fixture(scope="module")
def engine():
    return Engine(language="en")


@pytest.fixture(scope="module")
def nlp():
    return spacy_absa.load()


def reviews(texts):
    return (review_of(text, row=row) for row, text in enumerate(texts, start=1))


def in_columns(*cells):
    text, parts = join_cells(cells)
    return review_of(text, row=1) | {"parts": parts}


def test_the_engine_finds_what_the_whole_pipeline_does(engine, nlp):
    expected = [opinions_of(nlp(text)) for text in TEXTS]
    assert [result["opinions"] for result in engine.run(reviews(TEXTS))] == expected
    assert all(expected)


@pytest.mark.parametrize("name", bundled.MODELS)
def test_a_bundled_models_config_builds_the_tokenizer_that_is_stored_with_it(name):
    """The engine saves the time of reading the stored one."""
    built, stored = (
        spacy.load(bundled.FOLDER / name, exclude=["absa_quads", *skipped]).tokenizer
        for skipped in (["tokenizer"], [])
    )
    assert built.to_bytes(exclude=["vocab"]) == stored.to_bytes(exclude=["vocab"])


def test_the_command_gives_the_same_without_importing_torch_or_spacys_commands(engine):
    Path("in.txt").write_text("\n".join(TEXTS), "utf-8")
    command = [sys.executable, "-X", "importtime", "-m", "spacy_absa", "analyze", "in.txt"]
    done = subprocess.run(
        [*command, "-o", "-", "--language", "en"], capture_output=True, check=True
    )
    assert list(map(json.loads, done.stdout.splitlines())) == list(engine.run(reviews(TEXTS)))
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "spacy.tokens" in imported
    assert not imported & {"torch.nn", "spacy.cli", "transformers"}


def test_an_opinion_names_its_column_and_a_request_says_so(rule_nlp):
    cells = ("Title", "Lid is bad", None), ("Note", " ", None), ("Body", "Please add a lid", None)
    (result,) = Engine(rule_nlp).run([in_columns(*cells)])
    assert result["text"] == "Lid is bad\n\nPlease add a lid"
    assert [(o["column"], o.get("request")) for o in result["opinions"]] == [
        ("Title", None),
        ("Body", True),
    ]
    assert list(result) == ["row", "id", "text", "opinions", "language"]


def test_a_bare_answer_takes_the_side_of_its_column(engine):
    sides = [("Liked", "Disliked"), ("Disliked", "Liked")]
    names = {"Liked": "pros", "Disliked": "cons"}
    results = engine.run(
        in_columns((first, "Location", names[first]), (second, "Nothing", names[second]))
        for first, second in sides
    )
    assert [{(o["column"], o["sentiment"]) for o in r["opinions"]} for r in results] == [
        {("Liked", "positive")},
        {("Disliked", "negative")},
    ]


def test_named_aspects_are_judged_instead_of_those_that_the_model_finds(analyze):
    rows = [f"{TEXTS[0]},{cell}" for cell in ("Waiter;noodle", "wine", "")]
    Path("in.csv").write_text("\n".join(["text,about", *rows]))
    outcome = analyze("in.csv", "--aspect-column", "about", "--model", "spacy_absa")
    assert [
        [(o["aspect"]["text"], o["opinion"], o["sentiment"]) for o in result["opinions"]]
        for result in outcome.results
    ] == [[("noodles", None, "positive"), ("waiter", None, "negative")], [], []]
    assert '1 aspect that the review does not mention, such as "wine" in review 2' in outcome.err


@pytest.mark.parametrize(
    "name, text, found",
    [
        ("app", "Happy with the App, a good app.", ["App", "app"]),
        (
            "battery life",
            "The battery-life and the battery\nlife",
            ["battery-life", "battery\nlife"],
        ),
        ("box", "Two boxes", ["boxes"]),
        ("C++", "I like C++.", ["C++"]),
        ("电池", "这个电池很好", ["电池"]),
        ("อาหาร", "ร้านนี้อาหารอร่อยมาก", ["อาหาร"]),
        (" - ", "a - b", []),
    ],
)
def test_a_named_aspect_is_found_as_whole_words(name, text, found):
    assert [text[start:end] for start, end in mentions(name, text)] == found


def test_each_opinion_gets_a_topic_or_none(rule_nlp):
    topics = {"price": "too expensive, cost", "battery": "battery life and charging"}
    results = Engine(rule_nlp, topics=topics).run(reviews(["too expensive", "The battery is bad"]))
    assert [result["opinions"][0]["topic"] for result in results] == ["price", "battery"]


@pytest.fixture
def asked(monkeypatch):
    """The texts that reach a model."""
    texts, predict = [], Predictor.__call__

    def noting(predictor, tasks):
        texts.extend(task.text for task in tasks)
        return predict(predictor, tasks)

    monkeypatch.setattr(Predictor, "__call__", noting)
    return texts


def test_a_repeated_text_is_read_once_and_each_row_gets_its_own_opinions(rule_nlp, asked):
    texts = [f"The part{number} is bad" for number in range(300)]
    results = list(Engine(rule_nlp).run(reviews([texts[0], *texts, *texts])))
    assert asked == texts
    results[0]["opinions"].clear()
    found = [result["opinions"][0]["aspect"]["text"] for result in results[1:]]
    assert found == [f"part{number}" for number in range(300)] * 2


@given(st.lists(st.integers(0, 9), max_size=40))
def test_results_are_right_however_little_is_remembered(rule_nlp, numbers):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recent, "_MAX_BYTES", 1000)
        engine = Engine(rule_nlp)
        results = list(engine.run(reviews(f"part{number} is bad" for number in numbers)))
    assert [r["opinions"][0]["aspect"]["text"] for r in results] == [f"part{n}" for n in numbers]
    assert len(engine._memory._entries) <= 2


def test_a_run_that_was_abandoned_leaves_the_engine_usable(rule_nlp):
    engine, texts = Engine(rule_nlp), [f"part{number} is bad" for number in range(9)]
    next(engine.run(reviews(texts)))
    assert all(result["opinions"] for result in engine.run(reviews(texts)))


def test_a_repeated_sentence_is_encoded_once_in_bounded_memory(nlp, monkeypatch):
    monkeypatch.setattr(recent_scores, "_MOST_SENTENCES", 3)
    pipe = nlp.get_pipe("absa_quads")
    shim = graph_of(pipe.model)
    monkeypatch.setattr(shim, "recent", recent_scores.RecentScores())
    session, rows = shim.load()[0], []
    run = session.run
    monkeypatch.setattr(session, "run", lambda n, given: rows.extend(given["ids"]) or run(n, given))

    def horns(text):
        return [scores["horns"] for _, scores in pipe.predict([nlp.make_doc(text)])[0]]

    first = horns("Nice lid. Nice lid.")[0]
    expected = first.copy()
    first[:] = 0
    np.testing.assert_array_equal(horns("It broke. Nice lid.")[1], expected)
    assert len(rows) == 2
    horns("Too big. Too small. Too red. Too blue.")
    horns("Nice lid.")
    assert len(rows) == 7
