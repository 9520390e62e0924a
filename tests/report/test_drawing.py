"""The picture of a Doc in a notebook."""

import re
from xml.etree import ElementTree

import pytest
import spacy

import spacy_absa
from spacy_absa.annotations import AspectSentiment, Quad, Triplet
from spacy_absa.report.drawing import draw_result
from spacy_absa.results.lines import opinions_of


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


def shapes(element, tag):
    return list(element.iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def draw(doc):
    return ElementTree.fromstring(spacy_absa.render(doc)._repr_html_())


def words(picture):
    return "".join(text.text for text in shapes(picture, "text") if text.get("textLength"))


def labels(picture):
    return [text.text for text in shapes(picture, "text") if not text.get("textLength")]


def links(picture):
    """The words under the two ends of each arc."""
    found = []
    for line in picture:
        under = {
            float(text.get("x")) + float(text.get("textLength")) / 2: text.text
            for text in shapes(line, "text")
            if text.get("textLength")
        }
        for path in shapes(line, "path"):
            start, end, bend = re.search(r"M(.+?),.*H(.+?)q(.+?),", path.get("d")).groups()
            found.append((under[float(start)], under[float(end) + float(bend)]))
    return sorted(found)


def test_each_aspect_is_linked_to_its_opinion(nlp):
    doc = nlp("Great 寿司 but the waiter was rude. Way too expensive.")
    doc._.quads = [
        Quad(doc[1:2], doc[0:1], "positive", category="food"),
        Quad(doc[4:5], doc[6:7], "negative", category="service"),
        Quad(None, doc[9:11], "negative"),
    ]
    picture = draw(doc)
    assert links(picture) == [("too expensive",) * 2, ("waiter", "rude"), ("寿司", "Great")]
    assert sorted(labels(picture)) == ["negative", "negative · service", "positive · food"]


def test_arabic_is_drawn_from_the_right(nlp):
    doc = nlp("الخدمة سيئة")
    doc._.triplets = [Triplet(doc[:1], doc[1:], "negative")]
    picture = draw(doc)
    assert [
        (own.text, own.get("x")) for own in shapes(picture, "text") if own.get("direction")
    ] == [
        ("الخدمة", "111.0"),
        (" ", "57.0"),
        ("سيئة", "48.0"),
    ]
    assert [box.get("x") for box in shapes(picture, "rect")] == ["55.0", "10.0"]


def test_long_review_wraps_without_cutting_an_arc_or_losing_a_word(nlp):
    doc = nlp("The lid of this kettle is loose. " * 12)
    doc._.triplets = [
        Triplet(doc[i + 1 : i + 2], doc[i + 6 : i + 7], "negative") for i in range(0, len(doc), 8)
    ]
    picture = draw(doc)
    assert len(picture) > 3
    assert words(picture) == doc.text
    assert links(picture) == [("lid", "loose")] * 12


def test_markup_stays_text(nlp):
    doc = nlp("</svg><script>alert(1)</script> & co")
    doc._.quads = [Quad(None, None, "neutral", category="<b>")]
    picture = draw(doc)
    assert (words(picture), labels(picture)) == (doc.text, ["neutral · <b>"])


def test_aspect_sentiments_are_drawn_where_there_are_no_triplets(nlp):
    doc = nlp("The soup was cold.")
    doc._.aspect_sentiments = [AspectSentiment(doc[1:2], "negative")]
    assert (links(draw(doc)), labels(draw(doc))) == ([("soup", "soup")], ["negative"])


@pytest.mark.parametrize("text", ["", "Bought on Monday."])
def test_doc_without_opinions_is_plain_text(nlp, text):
    picture = draw(nlp(text))
    assert (words(picture), links(picture)) == (text, [])


@pytest.fixture
def two_sentences(nlp):
    doc = nlp("The soup was cold. Please add a lid.")
    doc._.quads = [
        Quad(doc[1:2], doc[3:4], "negative", category="food"),
        Quad(doc[8:9], doc[6:7], "negative", category="parts", request=True, topic="packing"),
    ]
    return doc


def test_span_is_drawn_with_the_arcs_that_lie_inside_it(two_sentences):
    picture = draw(two_sentences[5:])
    assert (words(picture), links(picture)) == ("Please add a lid.", [("lid", "add")])
    assert labels(picture) == ["request · packing"]


def test_several_are_drawn_one_below_the_other(two_sentences):
    picture = draw(span for span in (two_sentences[5:], two_sentences[:5]))
    assert words(picture) == "Please add a lid.The soup was cold."
    assert links(picture) == [("lid", "add"), ("soup", "cold")]
    assert words(draw([])) == ""


def test_string_is_read_by_the_bundled_model():
    text = "The waiter was rude."
    assert spacy_absa.render(text) == spacy_absa.render([spacy_absa.load()(text)])
    assert links(draw(text))


def test_line_of_results_is_drawn_as_its_doc_is(two_sentences):
    result = {"text": two_sentences.text, "opinions": opinions_of(two_sentences)}
    assert draw_result(result) == spacy_absa.render(two_sentences)
    assert draw_result(result, line_length=20).count("<svg") == 2


@pytest.mark.parametrize("value, name", [(None, "NoneType"), ({"a": 1}, "dict"), ([3], "int")])
def test_what_cannot_be_drawn_is_named(value, name):
    with pytest.raises(spacy_absa.AbsaError, match=f"Cannot draw a {name}"):
        spacy_absa.render(value)
