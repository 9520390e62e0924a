"""Each review's language, and the model that it goes to."""

from pathlib import Path

import pytest

import spacy_absa
from spacy_absa import bundled, loading
from spacy_absa.analysis import routing
from spacy_absa.analysis.engine import Engine
from spacy_absa.results.reviews import review_of
from spacy_absa.text.languages import language_of

ENGLISH = "The lid is bad and it arrived late."
GERMAN = "Das Essen war furchtbar und der Kellner war unfreundlich."
SPANISH = "La batería dura muy poco y nadie responde a mis correos."


def reviews(*texts):
    return [review_of(text, row=row) for row, text in enumerate(texts, start=1)]


def models_for(texts, engine=None, **options):
    jobs = (engine or Engine()).route(reviews(*texts), **options)
    return [job.task and job.task.model for job in jobs]


@pytest.mark.parametrize(
    "text, code",
    [
        (ENGLISH, "en"),
        (ENGLISH.upper(), "en"),
        ("𝐓𝐡𝐞 𝐛𝐞𝐬𝐭 𝐚𝐩𝐩 𝐢𝐧 𝐭𝐡𝐞 𝐰𝐨𝐫𝐥𝐝", "en"),
        ("Das Essen war furchtbar", "de"),
        ("Pésima calidad", "es"),
        ("P&eacute;sima calidad, lleg&oacute; roto<br />", "es"),
        ("La chambre était sale et bruyante.", "fr"),
        ("Очень плохо", "ru"),
        ("الخدمة سيئة جدا والطعام بارد", "ar"),
        ("बहुत अच्छा", "hi"),
        ("很好", "zh"),
        ("電池がすぐ切れる", "ja"),
        ("我买的iPhone15电池太差了", "zh"),
        ("PS5のコントローラーがすぐに壊れた", "ja"),
        ("发货太慢了，再也不买了@京东", "zh"),
        ("AirPods Pro音质很差", "zh"),
        ("差", "zh"),
        ("The 小笼包 was great and the tea was hot", "en"),
        ("كوووووول", "ar"),
        ("फालतू", "hi"),
        ("খুব ভালো অ্যাপ", "bn"),
        ("Grafik sahamnya informatif, tapi penarikan dananya lama.", "id"),
        *((text, None) for text in ("", " ", "👍👍", "10/10", "ok", "Perfecto", "\ud83d", "@a_b")),
    ],
)
def test_a_text_gets_its_language_or_none(text, code):
    assert language_of(text) == code


@pytest.mark.parametrize(
    "text",
    ["a weak copy of twitter", "waist of time", "laggy af", "elon musk", "pls add dark mode"],
)
def test_slang_and_names_do_not_send_english_elsewhere(text):
    assert language_of(text) in ("en", None)


def test_a_short_text_goes_with_the_main_language():
    assert models_for(["Top", ENGLISH, GERMAN, ENGLISH])[0] == "default_model"
    assert models_for(["Top", GERMAN, ENGLISH, GERMAN])[0] == bundled.model_for("de")
    assert models_for(["Top", GERMAN], main_language="en")[0] == "default_model"
    assert routing.main_language(["Top", GERMAN, ENGLISH, GERMAN]) == "de"
    assert routing.main_language([GERMAN, ENGLISH]) == routing.main_language([]) == "en"


def test_a_short_text_is_not_left_unread_for_reviews_in_another_script():
    assert models_for(["Great", "খুব ভালো অ্যাপ", "Useless"]) == [
        "default_model",
        None,
        "default_model",
    ]


def test_a_language_may_be_named_by_another_of_its_codes():
    texts = ["Maten var kald, og vi måtte vente veldig lenge på regningen.", ENGLISH]
    assert models_for(texts, Engine("mine", language="nb-NO")) == ["", None]


@pytest.fixture
def only_english(monkeypatch, rule_nlp):
    """The stand-in takes the place of each bundled model. Gives the names that were loaded."""
    loaded = []

    def load(model, **options):
        loaded.append(Path(model).name)
        return rule_nlp

    monkeypatch.setattr(bundled, "MODELS", {"default_model": ("en",)})
    monkeypatch.setattr(loading, "load_pipeline", load)
    monkeypatch.setattr(rule_nlp.vocab, "lex_attr_getters", rule_nlp.vocab.lex_attr_getters)
    return loaded


def test_a_language_that_no_model_reads_is_left_unread(only_english):
    results = list(Engine().run(reviews(f"{GERMAN} lid is bad", SPANISH, GERMAN, "Top", "👍")))
    assert [(r["language"], r.get("unread"), r["opinions"]) for r in results] == [
        ("de", True, []),
        ("es", True, []),
        ("de", True, []),
        (None, True, []),
        (None, None, []),
    ]


def test_each_model_is_loaded_once_and_only_for_a_review_that_needs_it(only_english):
    bundled.MODELS["iberian"] = ("es", "pt")
    engine = Engine()
    assert [result["language"] for result in engine.run(reviews(GERMAN, SPANISH))] == ["de", "es"]
    assert only_english == ["iberian"]
    results = engine.run(reviews(ENGLISH, f"{SPANISH} Es too expensive.", ENGLISH))
    found = [result["opinions"][0]["opinion"]["text"] for result in results]
    assert (found, only_english) == (["bad", "too expensive", "bad"], ["iberian", "default_model"])


def test_a_named_language_sends_every_review_to_its_model(only_english):
    (result,) = Engine(language="EN-gb").run(reviews(f"{GERMAN} lid is bad"))
    assert (result["language"], len(result["opinions"]), "unread" in result) == ("en", 1, False)


def test_an_own_model_gets_every_review_unless_a_language_is_named():
    texts = [ENGLISH, GERMAN, SPANISH]
    assert models_for(texts, Engine("mine")) == ["", "", ""]
    assert models_for(texts, Engine("mine", language="de")) == [None, "", None]


@pytest.mark.parametrize(
    "language, message",
    [("zu", "No bundled model reads"), ("German", "not the code of a language")],
)
def test_a_language_that_cannot_be_read_is_refused(language, message):
    for call in (Engine, spacy_absa.load):
        with pytest.raises(spacy_absa.AbsaError, match=message):
            call(language=language)


def test_the_command_counts_reviews_by_language(analyze):
    Path("in.txt").write_text("\n".join([ENGLISH, GERMAN, "ok", ENGLISH, SPANISH]), "utf-8")
    lines = analyze("in.txt", "--language", "en", "-o", "out.csv").err.splitlines()
    assert lines[1] == "Reviews by language: en 2, de 1, es 1, too short to tell 1."
    assert lines[2].startswith("Left 2 reviews unread")
    rows = Path("out.csv").read_text("utf-8").splitlines()
    assert [row.split(",")[-2:] for row in rows[:3]] == [
        ["language", "unread"],
        ["en", "false"],
        ["de", "true"],
    ]


def test_a_resumed_run_keeps_the_main_language_of_what_it_had_read(
    analyze, interrupted, monkeypatch
):
    monkeypatch.setattr(routing, "_BLOCK_REVIEWS", 2)
    Path("in.txt").write_text("\n".join([GERMAN, GERMAN, GERMAN, "Top", ENGLISH, "Top"]), "utf-8")
    arguments = ("in.txt", "--language", "en")
    whole = analyze(*arguments)
    assert [result.get("unread") for result in whole.results[3:]] == [True, None, True]
    interrupted(*arguments, "-o", "out.jsonl", after=4)
    analyze(*arguments, "-o", "out.jsonl", "--resume")
    assert Path("out.jsonl").read_text("utf-8") == whole.out
