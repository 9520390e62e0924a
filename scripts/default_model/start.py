"""Lets `spacy train --code` start from the weights of a trained or an optimised pipeline."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_absa.architectures.parts import trainable_head, transformer_of
from spacy_absa.evaluation.comparison import extractor_of
from spacy_absa.export.restore import restore


@spacy.registry.callbacks("start_from")
def create_start(pipeline: str) -> Callable[[Language], None]:
    return partial(take_weights, pipeline=pipeline, share=1.0)


def load_trainable(pipeline: str | Path) -> Language:
    nlp = spacy.load(pipeline)
    restore(nlp)
    return nlp


def take_weights(nlp: Language, *, pipeline: str | Path, share: float) -> None:
    """Moves each weight of `nlp` that another pipeline has too, by a share of the way to it."""
    old, new = extractor_of(load_trainable(pipeline)), extractor_of(nlp)
    source, target = transformer_of(old.model), transformer_of(new.model)
    if not (source and target and old.cfg["labels"] == new.cfg["labels"]):
        raise ValueError(f"{pipeline} must have a transformer, and the corpus's categories.")
    head = trainable_head(old.model).module.state_dict()
    rows = [0, *(1 + old.cfg["conventions"].index(name) for name in new.cfg["conventions"])]
    head["adapter.conventions.weight"] = head["adapter.conventions.weight"][rows]
    modules = (target.module, trainable_head(new.model).module)
    for module, theirs in zip(modules, (source.module.state_dict(), head), strict=True):
        for name, weights in module.state_dict().items():
            weights.lerp_(theirs.get(name, weights), share)
