"""The bundled multilingual model, as users reach it."""

import numpy as np
import pytest

import spacy_absa
from spacy_absa import bundled
from spacy_absa.analysis.one_model import bundled_model
from spacy_absa.meaning import multilingual
from spacy_absa.meaning.clauses import FOCUS
from spacy_absa.meaning.topics import Topics

ENGLISH = "The food was terrible and the waiter was rude."
GERMAN = "Das Essen war furchtbar und der Kellner war unfreundlich."


@pytest.fixture(scope="module")
def nlp():
    return spacy_absa.load(language="pt-BR")


@pytest.mark.parametrize(
    ("text", "aspect", "opinion", "sentiment"),
    [
        ("Das Essen war furchtbar", "Essen", "furchtbar", "negative"),
        ("Pésima calidad", "calidad", "Pésima", "negative"),
        ("L'hôtel est magnifique.", "hôtel", "magnifique", "positive"),
        ("De kamer was vies.", "kamer", "vies", "negative"),
        ("ДОСТАВКА УЖАСНАЯ", "ДОСТАВКА", "УЖАСНАЯ", "negative"),
        ("الخدمة سيئة", "الخدمة", "سيئة", "negative"),
        ("我们周二到的。这里的服务很好", "服务", "很好", "positive"),
        ("部屋が汚い。", "部屋", "汚い", "negative"),
    ],
)
def test_it_finds_opinions_in_each_script(nlp, text, aspect, opinion, sentiment):
    found = [(quad.aspect.text, quad.opinion.text, quad.sentiment) for quad in nlp(text)._.quads]
    assert found == [(aspect, opinion, sentiment)]


def test_it_tells_a_request_from_a_plain_fact(nlp):
    assert [quad.request for quad in nlp("Por favor, añadan un modo oscuro.")._.quads] == [True]
    assert not nlp("Ich habe es am Montag bestellt.")._.quads


def test_an_english_list_sorts_german_reviews_and_a_german_list_english_ones():
    english = Topics({"delivery": "late or lost parcels", "staff": "rude or helpful people"})
    passages = ["Das Paket kam viel zu spät", "the waiter was rude", "服务员态度很差"]
    assert english.assign(passages, languages=["de", "en", "zh"]) == ["delivery", "staff", "staff"]
    german = Topics({"Versand": "das Paket kommt zu spät", "Preis": "es ist zu teuer"})
    assert german.assign(["far too expensive", "my parcel was late"]) == ["Preis", "Versand"]


def test_a_list_of_bare_names_works_without_showing_its_language():
    topics = Topics(["Versand", "Personal", "Preis", "Akku"])
    assert topics.assign(
        ["Der Akku ist schnell leer", "far too expensive"], languages=["de", "en"]
    ) == ["Akku", "Preis"]


def test_a_plainly_english_list_does_not_load_the_multilingual_model(monkeypatch):
    monkeypatch.delattr(multilingual, "embed")
    assert Topics(["delivery", "staff", "price"]).assign(["far too expensive"]) == ["price"]


def test_any_passage_gets_a_unit_vector_that_does_not_depend_on_the_others():
    passages = ["", "\ud83d", FOCUS, f"der {FOCUS}Akku{FOCUS} ist leer", "das Glas ist leer"]
    together = multilingual.embed(passages)
    alone = np.concatenate([multilingual.embed([passage]) for passage in passages])
    np.testing.assert_allclose(together, alone, atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)


@pytest.mark.parametrize(
    ("texts", "language", "is_multilingual"),
    [
        ([ENGLISH] * 19 + [GERMAN], None, False),
        ([ENGLISH] * 3 + [GERMAN], None, True),
        (["Top"], None, False),
        (["Top"], "de", True),
        ([GERMAN], "en", False),
    ],
)
def test_labels_get_the_model_that_suits_their_language(texts, language, is_multilingual):
    folder = bundled.FOLDER / bundled.MULTILINGUAL
    assert bundled_model(texts, language, print) == (folder if is_multilingual else None)
