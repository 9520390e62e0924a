from functools import cache

import pytest
import spacy
from spacy.cli.evaluate import evaluate

from scripts.check_gpu import predict
from scripts.scores import summarize
from scripts.tiny_runs import GOLDS, train_tiny
from spacy_absa import AbsaError
from spacy_absa.datasets.docbins import blank_pipeline, write_docbin
from spacy_absa.gold import ASPECTS_KEY, Gold

# WPRL cannot tag the one triplet in seven whose aspect is implicit.
PERFECT = {
    "wprl": ("triplets_f", 12 / 13),
    "one-asqp": ("quads_f", 1),
    "tgcn": ("polarity_acc", 1),
    "mdgcn": ("polarity_acc", 1),
    "dtl-han": ("polarity_acc", 1),
}


@pytest.fixture(scope="module")
def train_once(tmp_path_factory):
    return cache(lambda name: train_tiny(name, tmp_path_factory.mktemp(name)))


@pytest.fixture(params=PERFECT)
def system(request, train_once):
    return request.param, train_once(request.param)


def test_each_config_overfits_and_scores_after_loading(system):
    name, model = system
    measure, perfect = PERFECT[name]
    assert evaluate(str(model), model.parent / "gold.spacy")[measure] == pytest.approx(perfect)


def test_a_result_does_not_depend_on_its_batch(system):
    nlp, alone = spacy.load(system[1]), []
    for gold in GOLDS:
        doc = nlp.make_doc(gold.text)
        doc.spans[ASPECTS_KEY] = [doc.char_span(*bounds) for bounds in gold.aspects()]
        doc = nlp(doc)
        alone += doc._.quads or doc._.triplets or doc._.aspect_sentiments
    together = predict(system[1])
    assert [record.sentiment for record in alone] == [pair.sentiment for pair in together]
    assert [r.score for r in alone] == pytest.approx([pair.score for pair in together], abs=2e-4)


def test_the_empty_text_has_no_opinion(system):
    assert spacy.load(system[1])("")._.aspect_sentiments == ()


@pytest.mark.parametrize("name", ["wprl", "one-asqp", "tgcn"])
def test_training_data_without_gold_stops_the_run(name, tmp_path):
    write_docbin([Gold("We went on Tuesday.")], tmp_path / "bare.spacy", blank_pipeline())
    with pytest.raises(AbsaError, match="None of the 1 training examples"):
        train_tiny(name, tmp_path, **{"paths.train": str(tmp_path / "bare.spacy")})


def test_scores_over_seeds_have_a_mean_and_a_spread():
    runs = [{"quads_f": f, "polarity_arts": None} for f in (0.5, 0.52, 0.54)]
    assert summarize(runs) == ["quads_f: 52.0 ± 2.0"]
    assert summarize(runs[:1]) == ["quads_f: 50.0"]


def judged(nlp, text, *aspects):
    doc = nlp.make_doc(text)
    doc.spans[ASPECTS_KEY] = [doc[start:end] for start, end in aspects]
    return [(r.aspect.start, r.aspect.end) for r in nlp(doc)._.aspect_sentiments]


@pytest.mark.parametrize("system", ["tgcn", "mdgcn", "dtl-han"], indirect=True)
def test_every_kind_of_aspect_is_judged(system):
    nlp, text = spacy.load(system[1]), "The fish soup was bland. The bread was okay."
    assert judged(nlp, text) == []
    assert judged(nlp, text, (1, 3), (2, 3), (4, 8)) == [(1, 3), (2, 3), (4, 8)]
    assert judged(nlp, "the soup was " * 1000, (1, 2), (2998, 2999)) == [(1, 2), (2998, 2999)]
    with nlp.select_pipes(disable="parser"), pytest.raises(AbsaError, match="Put a parser before"):
        judged(nlp, text, (1, 3))
