"""DTL-HAN as a Thinc model, and the transfer of its layers from sentences to aspects."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.util import load_model

from spacy_absa.architectures.aspect_features import aspect_masks
from spacy_absa.architectures.batches import Encoder, WindowModel, in_batches
from spacy_absa.architectures.parts import head_of
from spacy_absa.errors import AbsaError
from spacy_absa.extras import require_modules
from spacy_absa.text.aspect_windows import AspectWindow
from spacy_absa.text.pieces import pad
from spacy_absa.text.trees import Tree

if TYPE_CHECKING:
    from torch.nn import Module

_TRANSFERS = {
    "both": ("word_layer", "segment_layer"),
    "word": ("word_layer",),
    "segment": ("segment_layer",),
    "neither": (),
}


def build_dtl_han(
    encoder: Encoder,
    lstm_width: int = 128,
    max_distance: int = 10,
    sentence_level: bool = False,
    dropout: float = 0.1,
    learn_rate_scale: float = 50.0,
    batch_words: int = 1024,
    residual: bool = False,
) -> WindowModel:
    """`spacy_absa.DTLHAN.v1`.

    lstm_width: of each direction.
    max_distance: words, or segments, further from the aspect share one embedding.
    sentence_level: ignore the aspect, to train on the sentiment of whole sentences.
    residual: the aspect's mean vector also goes straight to the classifier.
    """
    require_modules("torch", "safetensors")
    from spacy_absa.architectures.torch_bridge import with_torch_head
    from spacy_absa.nn.dtl_han import DTLHANHead

    arguments = {
        "hidden_width": 2 * lstm_width,
        "max_distance": max_distance,
        "sentence_level": sentence_level,
        "dropout": dropout,
        "residual": residual,
    }
    head = with_torch_head(
        encoder, DTLHANHead, arguments, learn_rate_scale=learn_rate_scale, featurize=_featurize
    )
    return in_batches(head, batch_words=batch_words)


def _featurize(windows: Sequence[AspectWindow]) -> dict[str, np.ndarray]:
    segments = pad([Tree.of(window).segments() for window in windows])
    return {"aspects": aspect_masks(windows), "segments": segments}


def create_transfer(path: Path | None, layers: str = "both") -> Callable[[Language], Language]:
    """`spacy_absa.transfer_layers.v1`, for `[initialize.after_init]`.

    path: a DTL-HAN pipeline that was trained on sentences. None copies nothing.
    layers: "both", "word", "segment" or "neither".
    """
    if layers not in _TRANSFERS:
        raise AbsaError(f'Cannot transfer "{layers}". Use one of {", ".join(_TRANSFERS)}.')
    return partial(_transfer, path, _TRANSFERS[layers])


def _transfer(path: Path | None, layers: Sequence[str], nlp: Language) -> Language:
    if path is None or not layers:
        return nlp
    if not (Path(path) / "config.cfg").is_file():
        raise AbsaError(f"{path} holds no pipeline. Train the sentence-level model first.")
    source, target = _head_of(load_model(path), str(path)), _head_of(nlp, "The new pipeline")
    for name in layers:
        try:
            target.get_submodule(name).load_state_dict(source.get_submodule(name).state_dict())
        except RuntimeError as error:
            raise AbsaError(
                f"The layers in {path} have other sizes than the new model's. Train both with "
                "the same encoder, lstm_width and max_distance."
            ) from error
    return nlp


def _head_of(nlp: Language, name: str) -> "Module":
    from spacy_absa.nn.dtl_han import DTLHANHead

    for _, pipe in nlp.components:
        head = head_of(pipe.model) if isinstance(pipe, TrainablePipe) else None
        if head and isinstance(head.module, DTLHANHead):
            return head.module
    raise AbsaError(f"{name} has no DTL-HAN model, so no layers can be transferred.")
