import pytest
import spacy
from spacy.cli.evaluate import evaluate

from scripts.check_gpu import predict
from scripts.scores import summarize
from scripts.tiny_runs import COMPONENTS, GOLDS, train_tiny
from spacy_absa import AbsaError
from spacy_absa.datasets.docbins import blank_pipeline, write_docbin
from spacy_absa.gold import ASPECTS_KEY, Gold

# WPRL cannot tag the one triplet in seven whose aspect is implicit.
PERFECT = {
    "wprl": ("triplets_f", 12 / 13),
    "wprl-static": ("triplets_f", 12 / 13),
    "one-asqp": ("quads_f", 1),
    "tgcn": ("polarity_acc", 1),
    "mdgcn": ("polarity_acc", 1),
    "mdgcn-static": ("polarity_acc", 1),
    "dtl-han": ("polarity_acc", 1),
}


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


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("wprl-static", {"model.attention": "none", "scheme": "gts", "loss.triangle": True}),
        (
            "wprl-static",
            {
                "model.attention": "self",
                "model.pair_width": 16,
                "model.check": True,
                "model.separate_dropout": True,
            },
        ),
        ("one-asqp", {"loss.horns": "cross_entropy", "one_category": False, "merge_rivals": False}),
        (
            "one-asqp",
            {
                "loss.horns": "cross_entropy",
                "loss.negative_rate": 1,
                "model.own_null": True,
                "model.separate_dropout": True,
            },
        ),
        ("tgcn", {"model.pair_input": True, "model.balanced": False, "model.scaled": False}),
        ("tgcn", {"model.types": False, "model.attention": False, "model.ensemble": False}),
        ("mdgcn", {"model.aspect_layers": 0, "model.max_distance": None}),
    ],
)
def test_ablations_are_overrides_that_still_learn(name, settings, tmp_path):
    overrides = {f"components.{COMPONENTS[name]}.{key}": value for key, value in settings.items()}
    measure, perfect = PERFECT[name]
    scores = evaluate(str(train_tiny(name, tmp_path, **overrides)), tmp_path / "gold.spacy")
    assert scores[measure] == pytest.approx(perfect)
