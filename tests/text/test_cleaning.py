import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.datasets.docbins import blank_pipeline
from spacy_absa.text.cleaning import clean
from spacy_absa.text.windows import cut_windows
from spacy_absa.text.words import Words

NLP = blank_pipeline()
PARTS = [
    *("a", "don", "t", " ", "  ", "\n", ".", "!" * 20, "x" * 150, "😡", "👍🏽", "❤️", "\u0301"),
    *("\\n", "\\u2019", "&amp;", "&#39;", "<br />", "<b>", "[i]", "[*]", "â€™", "Ã©", "\xad"),
]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=12).map("".join)


def read(text):
    """Each sentence's words, as a model reads them."""
    windows = cut_windows(NLP(text), max_words=80)
    return [[window.words.text[a:b] for a, b in window.places] for window in windows]


@pytest.mark.parametrize(
    ("stored", "meant"),
    [
        ("I donâ€™t like the cafÃ©", "I don't like the café"),
        ("I don‚Äôt like ‚Äúit‚Äù", 'I don\'t like "it"'),
        ("I don&#39;t like it", "I don't like it"),
        ("I don&amp;#39;t like &quot;it&quot;", 'I don\'t like "it"'),
        ("I don\\u2019t like it", "I don't like it"),
        ("awful caf\\u00E9 \\ud83d\\ude21", "awful café 😡"),
        ('not <span class="x">good</span> at all<br />', "not good at all"),
        ("Good food.\\nBad service", "Good food.\nBad service"),
        ("not [b]good[/b] [url=https://example.com]here[/url]", "not good here"),
        ("[list][*]Light[*]cheap[/list]", "Light\n\ncheap"),
        ("awful ðŸ˜¡", "awful 😡"),
        (unicodedata.normalize("NFD", "The crème brûlée.Très bon"), "The crème brûlée.Très bon"),
        ("I donâ\x80\x99t like it", "I don't like it"),
        ("I donÃ¢â‚¬â„¢t like it", "I don't like it"),
        ("I wouldn?t, and I don\ufffdt", "I wouldn't, and I don't"),
        ("great🇬🇧 but slow⏳", "great 🇬🇧 but slow ⏳"),
        ("great👍🏽service, nice❤️staff", "great 👍 service, nice ❤ staff"),
        *((f"{no}\ngood", f"{no} good") for no in ("it isnt", "i cannot", "not at all")),
        ("Again? Absolutely not\nGreat screen", "Again? Absolutely not\n\nGreat screen"),
        ("was not\ngood at all", "was not good at all"),
        ("The food was not<br>Good", "The food was not Good"),
        ("The battery lasts\r\nfor an hour", "The battery lasts for an hour"),
    ],
)
def test_a_stored_text_reads_as_it_was_meant(stored, meant):
    assert read(stored) == read(meant)


@pytest.mark.parametrize(
    "text", ["saved in C:\\new", "a < b > c", "<i hate it>", "\\ud83d", "R&D; [sic] SÃO PAULO, âge"]
)
def test_what_only_looks_like_markup_stays(text):
    assert clean(text).text == text


def test_no_sign_touches_a_word_in_what_the_encoder_reads():
    assert Words.of(NLP("slow⏳app▶️ok")).text == "slow ⏳ app ▶ ok"


def test_an_emoji_is_a_word_of_its_own_and_has_its_name():
    assert read("awful😡food 👍🏽") == [["awful", ":pouting face:", "food", ":thumbs up sign:"]]


def test_short_lines_stay_apart():
    assert read("light\ncheap\nI love it\nThe lid") == [
        ["light"],
        ["cheap"],
        ["I", "love", "it"],
        ["The", "lid"],
    ]


def test_a_long_run_of_one_sign_is_read_as_five():
    assert read("bad" + "!" * 10_000) == [["bad", *"!!!!!"]]


@given(TEXTS)
def test_the_doc_keeps_the_untouched_text(text):
    assert NLP(text).text == text


@given(TEXTS)
def test_the_words_cover_all_that_a_model_reads_in_order(text):
    for window in cut_windows(NLP(text), max_words=80)[:1]:
        words = window.words
        covered = {place for start, end in words.places for place in range(start, end)}
        assert all(c.isspace() or place in covered for place, c in enumerate(words.text))
        assert words.places[:, 0].tolist() == sorted(words.places[:, 0])


def test_the_tokenizer_still_cleans_after_pickling():
    tokenizer = pickle.loads(pickle.dumps(NLP.tokenizer))
    assert [token.text for token in tokenizer("not\\ngood")] == ["not", "\\n", "good"]


@pytest.mark.parametrize(
    ("text", "bounds", "term"),
    [
        ("I dont recommend it", (2, 4), "dont recommend"),
        ("I don't recommend it", (2, 4), "don't recommend"),
        ("I cannot hear", (1, 2), "cannot"),
        ("it's great", (1, 3), "great"),
        ("the phone's lid", (1, 2), "phone"),
    ],
)
def test_a_term_is_whole_words(text, bounds, term):
    (window,) = cut_windows(NLP(text), max_words=80)
    assert window.span(window.whole_words(bounds)).text == term
