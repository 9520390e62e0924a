"""A tiny teacher's lessons, and what a student takes from them."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
import safetensors.numpy
import spacy
import torch

from scripts.default_model import distil, feedback, imitate, mix, sources, typed
from spacy_absa import AbsaError
from spacy_absa.architectures.parts import head_of, transformer_of
from spacy_absa.gold import Gold, pairs_of
from spacy_absa.pipeline.optimizer import create_adam

TEACHER = Path(__file__).parents[1] / "fixtures" / "trained_v1"
TEXTS = [
    "The noodles were delicious but the waiter was rude.",
    "Way too expensive.",
    "The bread was okay.",
]


def model_of(nlp):
    return nlp.get_pipe("absa_quads").model


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "of-another-teacher.safetensors").touch()
    tokenizer = transformer_of(model_of(spacy.load(TEACHER))).piece_tokenizer
    distil.write_lessons(distil.vector_pipeline(TEACHER, TEXTS), TEXTS, tokenizer, folder)
    return folder


def test_the_teacher_reads_each_english_sentence_once_and_none_that_is_held_out(monkeypatch):
    raw = [
        "The login fails every time. The soup was really bland.",
        "the login fails every time.",
        "Die Anmeldung funktioniert seit dem letzten Update überhaupt nicht mehr.",
        "very " * 100,
    ]
    monkeypatch.setattr(sources, "read_split", lambda *_: [])
    monkeypatch.setattr(feedback, "raw_texts", lambda open_only: {"app": raw})
    monkeypatch.setattr(mix, "labelled_parts", lambda *_: {"DMASTE": [Gold("Nice lamp .")]})
    monkeypatch.setattr(
        mix, "held_out_keys", lambda: sources.keys_of([Gold("the soup was really bland")])
    )
    monkeypatch.setattr(distil, "as_people_type", lambda gold, _: typed.detokenize(gold))
    found = distil.sentences(Random(0), sources.Licences.ANY)
    assert sorted(map(str.lower, found)) == ["nice lamp.", "the login fails every time."]


def test_a_lesson_holds_the_teachers_vectors_beside_the_students_input(lessons):
    encoder = transformer_of(model_of(spacy.load(TEACHER))).module.eval()
    read = [safetensors.numpy.load_file(path) for path in lessons.iterdir()]
    assert sorted(count for own in read for count in own["mask"].sum(axis=1)) == [5, 6, 11]
    for lesson in read:
        pieces = encoder(input_ids=torch.tensor(lesson["ids"])).last_hidden_state.detach()
        expected = lesson["pooling"] @ pieces.numpy()
        assert np.abs(lesson["words"] - expected).max() < 0.05 * np.abs(expected).max()


def test_a_student_learns_the_teachers_quads_from_the_lessons_alone(lessons):
    def quads(nlp):
        return [{pair[:4] for pair in pairs_of(doc._.quads)} for doc in nlp.pipe(TEXTS)]

    torch.manual_seed(0)
    student, expected = spacy.load(TEACHER), quads(spacy.load(TEACHER))
    head = head_of(model_of(student))
    head.build(head.cfg)
    assert (quads(student), sum(map(len, expected))) == ([set()] * 3, 4)
    before_update, optimizer = imitate.create_imitation(TEACHER, lessons), create_adam(0.001)
    for step in range(150):
        before_update(student, {"step": step})
        student.get_pipe("absa_quads").finish_update(optimizer)
    assert quads(student) == expected


def test_the_loss_ignores_padding_and_a_common_shift_of_a_words_classes():
    mask = torch.tensor([[True, True, False]])
    theirs = {"horns": torch.zeros(1, 3, 3, 5), "categories": torch.zeros(1, 3, 4)}
    ours = {name: scores.clone() for name, scores in theirs.items()}
    ours["horns"][0, 2] = ours["horns"][0, :, 2] = ours["categories"][0, 2, 0] = 9
    ours["categories"][0, 1] += 5
    assert imitate.score_loss(ours, theirs, mask) == pytest.approx(0, abs=1e-5)
    ours["horns"][0, 1, 1, 0] = np.log(3)
    divergence = 0.5 * np.log(0.5 / 0.75) + 0.5 * np.log(0.5 / 0.25)
    assert imitate.score_loss(ours, theirs, mask) == pytest.approx(divergence, abs=1e-5)


def test_a_folder_without_lessons_is_named(tmp_path):
    with pytest.raises(AbsaError, match=tmp_path.name):
        imitate.create_imitation(TEACHER, tmp_path)(spacy.load(TEACHER), {})
