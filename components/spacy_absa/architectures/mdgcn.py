"""MDGCN as a Thinc model."""

from collections.abc import Sequence

import numpy as np

from spacy_absa.architectures.aspect_features import (
    NO_EDGE,
    aspect_distances,
    aspect_masks,
    edge_types,
)
from spacy_absa.architectures.batches import Encoder, WindowModel, in_batches
from spacy_absa.errors import AbsaError
from spacy_absa.extras import require_modules
from spacy_absa.text.aspect_windows import AspectWindow
from spacy_absa.text.trees import Tree


def build_mdgcn(
    encoder: Encoder,
    hidden_width: int | None = None,
    tree_layers: int = 2,
    aspect_layers: int = 1,
    max_distance: int | None = 2,
    dropout: float = 0.3,
    learn_rate_scale: float = 1.0,
    batch_words: int = 1024,
    residual: bool = False,
) -> WindowModel:
    """`spacy_absa.MDGCN.v1`.

    hidden_width: the BiLSTM's, both directions together. None takes the encoder's.
    max_distance: aspects further apart in the tree have no edge. None sets no limit.
    residual: an aspect's own vector is added to what each of the two graphs makes of it.
    """
    if hidden_width is not None and hidden_width % 2:
        raise AbsaError(f"hidden_width counts two directions, so {hidden_width} must be even.")
    if max_distance is not None and max_distance < 1:
        raise AbsaError(f"max_distance is {max_distance}. Give 1 or more, or null for no limit.")
    require_modules("torch", "safetensors")
    from spacy_absa.architectures.torch_bridge import with_torch_head
    from spacy_absa.nn.mdgcn import MDGCNHead

    arguments = {
        "hidden_width": hidden_width,
        "tree_layers": tree_layers,
        "aspect_layers": aspect_layers,
        "max_distance": max_distance,
        "dropout": dropout,
        "residual": residual,
    }
    head = with_torch_head(
        encoder, MDGCNHead, arguments, learn_rate_scale=learn_rate_scale, featurize=_featurize
    )
    return in_batches(head, batch_words=batch_words)


def _featurize(windows: Sequence[AspectWindow]) -> dict[str, np.ndarray]:
    trees = [Tree.of(window) for window in windows]
    return {
        "aspects": aspect_masks(windows),
        "tree": edge_types(trees) != NO_EDGE,
        "distances": aspect_distances(trees, windows),
    }
