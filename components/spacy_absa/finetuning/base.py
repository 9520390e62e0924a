"""The pipeline that training starts from, and its change to the user's categories."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.training import Example

from spacy_absa.architectures.parts import trainable_head
from spacy_absa.datasets.docbins import blank_pipeline
from spacy_absa.errors import AbsaError
from spacy_absa.labels.spellings import category_key
from spacy_absa.meaning.encoders import embed_names
from spacy_absa.pipeline.losses import softmax
from spacy_absa.pipeline.quads import QuadExtractor

_OUTPUT_LAYER = ("categories.2.weight", "categories.2.bias")
_JOINTS = re.compile(r"[#_/.]")
_TEMPERATURE = 0.08


def is_pipeline(base: str | None) -> bool:
    """Whether `base` is a spaCy pipeline. Anything else is taken for an encoder."""
    return base is None or (Path(base) / "config.cfg").is_file() or spacy.util.is_package(base)


def new_pipeline(encoder: str, *, language: str) -> Language:
    """An untrained pipeline of the bundled model's design."""
    nlp = blank_pipeline(language)
    nlp.add_pipe("absa_sentences")
    model = {
        "tag_width": 64,
        "hidden_width": 128,
        "named_aspects": True,
        "encoder": {"name": encoder, "freeze_embeddings": True, "mixed_precision": True},
    }
    settings = {"merge_rivals": True, "one_category": True, "loss": {"horns": "global_pointer"}}
    nlp.add_pipe("absa_quads", config={"model": model, **settings})
    return nlp


def initialize(nlp: Language, examples: Sequence[Example], *, encoder: str) -> None:
    try:
        nlp.initialize(lambda: examples)
    except AbsaError:
        raise
    except (OSError, ValueError, ImportError) as error:
        cause = " ".join(str(error).split())[:200]
        raise AbsaError(
            f"{encoder} is no spaCy pipeline, and does not load as a Hugging Face encoder "
            f"({cause}). Check --base, or leave it out for the bundled model."
        ) from error


def set_categories(extractor: QuadExtractor, categories: Sequence[str]) -> None:
    """Makes these the only categories. Each starts from the old ones that mean the most alike."""
    head = trainable_head(extractor.model)
    old = head.module.state_dict()
    head.build(head.cfg | {"n_categories": len(categories)})
    state = head.module.state_dict()
    for name, weights in old.items():
        if name in _OUTPUT_LAYER:
            weights = weights.new_tensor(blend(categories, extractor.labels)) @ weights
        state[name] = weights
    head.module.load_state_dict(state)
    extractor.cfg["labels"] = list(categories)


def blend(new: Sequence[str], old: Sequence[str]) -> np.ndarray:
    """(new, old): each row's shares of the old categories. A name that stays keeps its own."""
    vectors = (embed_names([_JOINTS.sub(" ", name) for name in names]) for names in (new, old))
    cosines = np.einsum("rnw,sow->rsno", *vectors).max(axis=(0, 1))
    same = np.array([[category_key(one) == category_key(other) for other in old] for one in new])
    shares = softmax(cosines / _TEMPERATURE)
    return np.where(same.any(axis=1, keepdims=True), same, shares)
