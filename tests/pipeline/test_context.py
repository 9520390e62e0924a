import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa import Quad
from spacy_absa.datasets.docbins import blank_pipeline
from spacy_absa.pipeline.context import part_chances, part_quads, side_chances, take_sides
from spacy_absa.text.comparisons import find_comparisons
from spacy_absa.text.lists import find_items
from spacy_absa.text.windows import cut_windows
from spacy_absa.text.words import Words

NLP = blank_pipeline()
SIGNS = {"positive": "+", "negative": "-", "neutral": "0"}


def listed(doc):
    items = find_items(Words.of(doc), headings=True)
    return [SIGNS[item.sentiment] + item.span.text for item in items if item.sentiment]


def span(doc, words):
    start = doc.text.index(words)
    return doc.char_span(start, start + len(words))


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Pros: light, the price. Cons: battery life", ["+light", "+price", "-battery life"]),
        ("PROS\n- light\n- cheap\n\nCONS\n1. loud\n\nI like it", ["+light", "+cheap", "-loud"]),
        ("**Cons:**\nloud\nweight\n\nBuy it", ["-loud", "-weight"]),
        ("pros - light cons: loud\nBuy it", ["+light", "-loud"]),
        ("Cons:<ul><li>loud</li><li>weight</li></ul>Buy it", ["-loud", "-weight"]),
        ("Cons: price. Overall great", ["-price"]),
        ("+ screen\n+sound\n- battery", ["+screen", "+sound", "-battery"]),
        ("+ screen - battery", ["+screen", "-battery"]),
        ("- screen\n- battery", []),
        ("Pros and cons: hard to say", []),
        ("My iPad Pro: slow", []),
        ("Pros: view\nCons: none so far, I love it", ["+view"]),
        ("Cons: N/A", []),
        ("Pros:\n- light\nCons:\n- loud\nGreat product!", ["+light", "-loud"]),
        ("Cons:\n1) price (a bit)\n2) 3.5 hour battery", ["-price (a bit)", "-3.5 hour battery"]),
        ("PROS:\\nscreen\\nCONS:\\nprice", ["+screen", "-price"]),
        ("Cons: nothing but the price", ["-price"]),
        ("Cons: None really, except for the noise and parking", ["-noise", "-parking"]),
        ("Pros: Nothing special\nCons: Nothing, except for the noise", ["-noise"]),
        ("Cons: nothing works", ["-nothing works"]),
        ("Cons:", []),
        ("Pro's: light. Con's: loud", ["+light", "-loud"]),
        ("Pros; light. Cons... loud", ["+light", "-loud"]),
        ("Pros-light\nCons-loud", ["+light", "-loud"]),
        ("PROS:-\nlight\nCONS: 👎\nloud", ["+light", "-loud"]),
        ("Pros: light, cheapCons- loud", ["+light", "-loud"]),
        ("Pros - light Cons - loud", ["+light", "-loud"]),
        ("Pro - light\nCon - loud", ["+light", "-loud"]),
        ("The Good\nLight\nThe Bad\nLoud", ["+Light", "-Loud"]),
        ("Things I love:\n- view\nWhat I do not like -\n- bed", ["+view", "-bed"]),
        ("Pros: light. My only complaint: price", ["+light", "-price"]),
        ("Pros:\nLight\nIn the box:\nCable", ["+Light"]),
        ("👍 Pros 👍\nLight\n👎 Cons:\nLoud", ["+Light", "-Loud"]),
        ("✅ screen\n✔️ sound\n❌ battery", ["+screen", "+sound", "-battery"]),
        ("+  screen\n- 3 hour battery", ["+screen", "-3 hour battery"]),
        ("Cons: pricey but worth it", ["-pricey"]),
        ("Cons: honestly, none", []),
        ("Cons? Haven't found any yet", []),
        ("Pros: no issues, light\nCons: no issues", ["+no issues", "+light"]),
    ],
)
def test_items_stand_on_their_headings_side(text, items):
    assert listed(NLP(text)) == items


@pytest.mark.parametrize(
    "text",
    [
        "Good 👍",
        "Bad 😡 nice colour",
        "Good :) weak battery",
        "👍 but slow",
        "The good-looking lid broke",
        "Strengths-based advice, badly written",
        "It has all that my son likes: trucks, noise",
        "I see no real downsides: fast, cheap",
        "Pros vs cons: hard to say",
        "The lid cracked.\n+ no refund",
        "Pros and Cons - hard to say",
        "Advantages",
    ],
)
def test_prose_is_no_list(text):
    assert find_items(Words.of(NLP(text)), headings=True) == []


@pytest.mark.parametrize(
    "answer",
    [
        *("None at this time", "None for now", "None that I know of", "none (so far)"),
        *("literally nothing", "Nothing worth mentioning", "Can't think of one", "None - love it"),
        *("I don't have any", "I have no complaints", "No complaints here"),
    ],
)
def test_a_way_to_say_no_cons_is_no_item(answer):
    assert listed(NLP(f"Pros: light\nCons: {answer}")) == ["+light"]


def test_a_named_aspect_in_a_bare_item_takes_its_side():
    doc = NLP("Pros:\n- noise\n- view\nCons:\n- location\n- the staff were lovely")
    said = {"noise": [0.1, 0.1, 0.8], "view": [0.9, 0.1, 0], "location": [0.8, 0.1, 0.1]}
    chances = {span(doc, k): np.array(v) for k, v in {**said, "staff": [1, 0, 0]}.items()}
    side_chances(chances, find_items(Words.of(doc), headings=True))
    best = [(own.argmax(), own.max()) for own in chances.values()]
    assert best == [(0, 0.75), (0, 0.9), (2, 0.75), (0, 1)]


def test_span_groups_are_sides_too():
    doc = NLP("Location\n\nNo Negative\n\nBreakfast")
    doc.spans["pros"] = [span(doc, "Location")]
    doc.spans["cons"] = [span(doc, "No Negative"), span(doc, "Breakfast")]
    assert listed(doc) == ["+Location", "-Breakfast"]


@given(
    st.lists(st.sampled_from(["Cons:", "pros", *"+-,.\n 1😡", "a ", "none", "<li>"]), max_size=9)
)
def test_items_are_in_order_and_apart(parts):
    items = find_items(Words.of(NLP("".join(parts))), headings=True)
    edges = [edge for item in items for edge in (item.span.start, item.span.end)]
    assert edges == sorted(edges)
    assert all(len(item.span) for item in items)


@pytest.mark.parametrize(
    ("text", "words", "score", "sentiments"),
    [
        ("Cons: cheap", "cheap", 0.99, ["negative"]),
        ("Cons: it is light", "light", 0.5, ["negative"]),
        ("Cons: the staff were lovely", "lovely", 0.99, ["positive"]),
        ("Cons: none", "none", 0.99, []),
        ("Cons: none. Lovely", "Lovely", 0.5, ["positive"]),
        ("Lovely. Cons: price", "Lovely", 0.5, ["positive", "negative"]),
    ],
)
def test_praise_among_the_cons_turns_unless_it_is_sure(text, words, score, sentiments):
    doc = NLP(text)
    found = take_sides(
        [Quad(None, span(doc, words), "positive", score)],
        find_items(Words.of(doc), headings=True),
        lambda item: Quad(item.span, None, item.sentiment),
    )
    assert [quad.sentiment for quad in found] == sentiments


@pytest.mark.parametrize(
    ("text", "compares"),
    [
        ("The pasta is better than the pizza", True),
        ("The pasta was tastier than Luigi's pizza", True),
        ("The pasta is less salty than their pizza", True),
        ("The pasta wasn't as good as the pizza", True),
        ("I liked the pasta more than the pizza", True),
        ("I prefer the pasta to the pizza", True),
        ("The pasta is <b>better</b> than\nthe pizza", True),
        ("The pasta is way better then the pizza", True),
        ("The pasta is hot and tastier than their famous pizza", True),
        ("The pasta and the soup are easier to eat cold than the pizza", True),
        ("The pasta got worse then the pizza came", False),
        ("The pasta was bad and my tea was colder than the pizza", False),
        ("The pasta was no better than the pizza", False),
        ("The pasta is good, and nothing is better than their pizza", False),
        ("The pasta is bad and I'd rather eat paper than this pizza", False),
        ("The pasta took more than an hour, as did the pizza", False),
        ("The pasta was better than expected and so was the pizza", False),
        ("The pasta is all I want other than the pizza", False),
    ],
)
def test_named_sides_of_a_comparison_never_agree(text, compares):
    doc = NLP(text)
    pasta, pizza = span(doc, "pasta"), span(doc, "pizza")
    chances = {pasta: np.array([0.9, 0.05, 0.05]), pizza: np.array([0.6, 0.1, 0.3])}
    part_chances(chances, find_comparisons(cut_windows(doc, max_words=80)[0]))
    assert [own.argmax() for own in chances.values()] == [0, 2 if compares else 0]


def test_the_second_side_of_each_comparison_gets_the_opposite():
    doc = NLP("The pasta is better than the pizza. The tea is worse than the wine.")
    said = [("pasta", "better"), ("pizza", "better"), ("tea", "worse"), ("wine", "worse")]
    sentiments = {"better": "positive", "worse": "negative"}
    quads = [Quad(span(doc, name), span(doc, word), sentiments[word]) for name, word in said]
    windows = cut_windows(doc, max_words=80)
    parted = part_quads(quads, [found for window in windows for found in find_comparisons(window)])
    assert [SIGNS[quad.sentiment] + quad.aspect.text for quad in parted] == [
        "+pasta",
        "-pizza",
        "-tea",
        "+wine",
    ]
