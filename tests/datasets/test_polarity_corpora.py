"""The readers of the corpora that give only sentiments."""

import json

import pytest

from scripts.prepare import hold_out_a_tenth, new_to
from spacy_absa import AbsaError
from spacy_absa.datasets.formats import READERS
from spacy_absa.gold import Gold

TEXT = "Good soup, slow staff, odd wine"


def read(format_, folder, files):
    for name, content in files.items():
        (folder / name).write_text(content)
    return list(READERS[format_](folder / next(iter(files))))


def aspects(gold):
    return {gold.text[slice(*bounds)]: sentiment for bounds, sentiment in gold.aspects().items()}


def test_semeval_2016_leaves_out_null_conflict_and_disagreeing_targets(tmp_path):
    opinions = "".join(
        f'<Opinion target="{term}" category="C" polarity="{polarity}" from="{start}" to="0"/>'
        for term, polarity, start in [
            ("soup", "positive", 5),
            ("NULL", "negative", 0),
            ("staff", "conflict", 16),
            ("wine", "neutral", 27),
            ("wine", "negative", 27),
        ]
    )
    xml = (
        f"<Review><sentence><text>{TEXT}</text><Opinions>{opinions}</Opinions></sentence></Review>"
    )
    (gold,) = read("semeval", tmp_path, {"in.xml": xml})
    assert aspects(gold) == {"soup": "positive"}


def test_arts_keeps_its_ids_and_mends_an_offset(tmp_path):
    item = {"sentence": TEXT, "term": "staff", "polarity": "negative", "from": 14}
    items = {"7": item, "7_adv1": item | {"term": "soup"}, "8": item | {"polarity": "conflict"}}
    golds = read("arts", tmp_path, {"in.json": json.dumps(items)})
    assert [(gold.id, aspects(gold)) for gold in golds] == [
        ("7", {"staff": "negative"}),
        ("7_adv1", {"soup": "negative"}),
    ]


@pytest.mark.parametrize(
    ("format_", "files"),
    [
        ("style-transfer", {"dev.0": f"\n{TEXT}\r\n"}),
        ("transcap", {"a_review.txt": f"{TEXT}\n", "a_label.txt": "Negative\n"}),
        ("amazon-polarity", {"in.dat": f"{TEXT} $LABEL$0\n\n"}),
    ],
)
def test_a_whole_text_stands_in_for_the_aspect(format_, files, tmp_path):
    assert list(map(aspects, read(format_, tmp_path, files))) == [{TEXT: "negative"}]


@pytest.mark.parametrize(
    ("format_", "files", "message"),
    [
        ("style-transfer", {"dev.txt": TEXT}, "must end in .0"),
        ("transcap", {"a_review.txt": TEXT}, "a_label.txt, which does not exist"),
        ("amazon-polarity", {"in.dat": TEXT}, "line 1: expected a text and then"),
    ],
)
def test_a_text_without_its_sentiment_is_refused(format_, files, message, tmp_path):
    with pytest.raises(AbsaError, match=message):
        read(format_, tmp_path, files)


def test_the_same_tenth_is_held_out_each_time():
    golds = [Gold(str(number)) for number in range(50)]
    train, dev = hold_out_a_tenth(golds)
    assert (len(train), len(dev), {*train, *dev}) == (45, 5, set(golds))
    assert hold_out_a_tenth(golds) == (train, dev)


def test_an_added_corpus_brings_no_sentence_of_any_split():
    splits = [[Gold("Good soup.")], [Gold("Slow staff, sadly.")]]
    added = [Gold("slow staff , sadly ."), Gold("Odd wine."), Gold("Good soup.")]
    assert new_to(splits, added) == [Gold("Odd wine.")]
