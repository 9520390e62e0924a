"""An opinion in its sentence."""

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_absa.summary.quotes import ASPECT, CONTEXT, OPINION, quote


def test_quote_is_the_sentence_with_both_terms_marked(result):
    text = "Came fast 😀.<br />The lid\n is  loose! Oh well."
    opinion = result(1, text, ("lid", "loose", "negative", None))["opinions"][0]
    assert quote(text, opinion) == (("The ", 0), ("lid", 1), (" is ", 0), ("loose", 2), ("!", 0))


def test_a_quote_ends_at_the_stop_of_its_own_script(result):
    text = "हमने ऑर्डर किया। खाना खराब था। फिर हम घर गए।"
    opinion = result(1, text, ("खाना", "खराब", "negative", None))["opinions"][0]
    assert "".join(words for words, _ in quote(text, opinion)) == "खाना खराब था।"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.data(), st.text("ab .\n", min_size=1, max_size=30), st.integers(1, 100))
def test_quote_is_short_and_marks_just_the_terms(data, start, repeats):
    text = start * repeats
    terms = {}
    for mark in (ASPECT, OPINION):
        left = data.draw(st.integers(0, len(text) - 1))
        right = min(left + data.draw(st.integers(1, 20)), len(text))
        terms[mark] = {"text": text[left:right], "start": left, "end": right}
    pieces = quote(text, {"aspect": terms[ASPECT], "opinion": terms[OPINION]})
    assert sum(len(words) for words, _ in pieces) <= 4 * CONTEXT
    for mark, term in terms.items():
        marked = "".join(words for words, marks in pieces if marks & mark)
        assert marked.split() == term["text"].split()
