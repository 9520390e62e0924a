"""An encoder that looks words up in the pipeline's static vectors."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.vocab import Vocab
from thinc.api import Model
from thinc.types import Floats3d

from spacy_absa.architectures.batches import Encoder
from spacy_absa.errors import AbsaError
from spacy_absa.text.windows import Window


def build_static_encoder(width: int = 300) -> Encoder:
    """`spacy_absa.StaticEncoder.v1`. Position 0, and a word without a vector, are zero."""
    return Model("static_vectors", _forward, dims={"nO": width})


def build_tuned_static_encoder(
    width: int = 300, rows: int = 10_000, word_dropout: float = 0.0
) -> Encoder:
    """`spacy_absa.StaticEncoder.v2`: v1's vector, plus a trained change for each word.

    The pipeline's own vectors stay as they are, since its parser may read them.
    rows: how many words can have a change: the first that training meets, in lower case.
    word_dropout: the share of words that training blanks, so that context must tell their part.
    """
    return Model(
        "tuned_vectors",
        _forward_tuned,
        init=_init_tuned,
        layers=[build_static_encoder(width)],
        dims={"nO": width, "nV": rows},
        params={"changes": None},
        attrs={"rows": {}, "word_dropout": word_dropout},
    )


def _init_tuned(model: Model, X: None = None, Y: None = None) -> None:
    # Row 0 stays zero, for padding and for the words that training never met.
    model.set_param("changes", model.ops.alloc2f(1 + model.get_dim("nV"), model.get_dim("nO")))


def _forward_tuned(
    model: Model, windows: list[Window], is_train: bool
) -> tuple[Floats3d, Callable]:
    vectors, changes = model.layers[0].predict(windows), model.get_param("changes")
    known: dict[str, int] = model.attrs["rows"]
    rows = np.zeros(vectors.shape[:2], dtype="int32")
    for own, window in zip(rows, windows, strict=True):
        for position, index in enumerate(window.tokens.tolist(), start=1):
            word = window.doc[index].lower_
            if is_train and len(known) < model.get_dim("nV"):
                known.setdefault(word, len(known) + 1)
            own[position] = known.get(word, 0)
    flat = model.ops.asarray1i(rows.ravel().tolist())
    kept: Any = 1
    if is_train and (rate := model.attrs["word_dropout"]):
        kept = model.ops.asarray3f(np.random.random((*rows.shape, 1)) >= rate)

    def backprop(d_words: Floats3d) -> list[Window]:
        d_changes = model.ops.alloc2f(*changes.shape)
        model.ops.scatter_add(
            d_changes, flat, model.ops.reshape2f(d_words * kept, len(flat), model.get_dim("nO"))
        )
        d_changes[0] = 0
        model.inc_grad("changes", d_changes)
        return []

    return (vectors + changes[flat].reshape(vectors.shape)) * kept, backprop


def _forward(model: Model, windows: list[Window], is_train: bool) -> tuple[Floats3d, Callable]:
    width = model.get_dim("nO")
    vocab: Vocab = windows[0].doc.vocab
    if vocab.vectors_length != width:
        raise AbsaError(
            f"The static encoder expects vectors {width} wide, but the pipeline's are "
            f"{vocab.vectors_length} wide. Set initialize.vectors to a pipeline that has "
            "such vectors, as en_core_web_lg does."
        )
    words: Any = model.ops.alloc3f(len(windows), 1 + max(map(len, windows)), width)
    for row, window in enumerate(windows):
        tokens = [window.doc[index] for index in window.tokens.tolist()]
        keys = [token.orth if token.has_vector else token.lower for token in tokens]
        vectors: Any = np.stack([model.ops.to_numpy(vocab.get_vector(key)) for key in keys])
        words[row, 1 : 1 + len(window)] = model.ops.asarray(vectors)
    return words, lambda d_words: []
