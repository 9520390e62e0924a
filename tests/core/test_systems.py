import pytest
import spacy
from spacy.cli.evaluate import evaluate

from scripts.check_gpu import predict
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


@pytest.fixture(scope="module", params=PERFECT)
def system(request, tmp_path_factory):
    return request.param, train_tiny(request.param, tmp_path_factory.mktemp(request.param))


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
