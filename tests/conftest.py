import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["HF_HUB_OFFLINE"] = "1"
# On tiny models, threads cost more than they give.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent

LABELLED = {
    "The noodles were delicious but the waiter was rude.": [
        ("noodles", "delicious", "positive", "food"),
        ("waiter", "rude", "negative", "service"),
    ],
    "Way too expensive.": [(None, "too expensive", "negative", "price")],
    "The fish soup was really bland.": [("fish soup", "really bland", "negative", "food")],
    "Friendly staff and fair prices.": [
        ("staff", "Friendly", "positive", "service"),
        ("prices", "fair", "positive", "price"),
    ],
    "The bread was okay.": [("bread", "okay", "neutral", "food")],
    "We went on Tuesday.": [],
}


@pytest.fixture(scope="session")
def golds():
    from spacy_absa.gold import Gold
    from spacy_absa.tagging.pairs import Pair

    def find(text, term):
        return term and (text.index(term), text.index(term) + len(term))

    return [
        Gold(text, tuple(Pair(find(text, a), find(text, o), s, c) for a, o, s, c in quads))
        for text, quads in LABELLED.items()
    ]


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    from spacy_absa.architectures.tiny import write_tiny_encoder

    return write_tiny_encoder(tmp_path_factory.mktemp("encoder"), LABELLED)


@pytest.fixture(scope="session")
def trained_path(tmp_path_factory, tiny_encoder, golds):
    """The bundled model's config on a tiny encoder, overfitted on `golds` by `spacy train`."""
    from spacy.cli.train import train

    from spacy_absa.datasets.docbins import blank_pipeline, write_docbin

    folder = tmp_path_factory.mktemp("trained")
    write_docbin(golds, folder / "gold.spacy", blank_pipeline())
    overrides = {
        "paths.train": str(folder / "gold.spacy"),
        "paths.dev": str(folder / "gold.spacy"),
        "components.absa_quads.model.encoder.name": str(tiny_encoder),
        "components.absa_quads.model.encoder.freeze_embeddings": False,
        "training.max_steps": 160,
        "training.eval_frequency": 160,
        "training.optimizer.learn_rate.warmup_steps": 10,
        "training.optimizer.learn_rate.initial_rate": 0.002,
    }
    train(ROOT / "configs" / "default-model.cfg", folder, overrides=overrides)
    return folder / "model-best"


@pytest.fixture(scope="session")
def trained(trained_path):
    import spacy

    return spacy.load(trained_path)


@pytest.fixture(scope="session")
def optimized_path(tmp_path_factory, trained_path):
    import spacy

    from spacy_absa.export.optimize import optimize

    nlp = spacy.load(trained_path)
    optimize(nlp, list(LABELLED))
    folder = tmp_path_factory.mktemp("optimized")
    nlp.to_disk(folder)
    return folder
