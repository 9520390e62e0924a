"""The bridge to ONNX Runtime: an optimised encoder and head, which need no torch."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import srsly
from thinc.api import Model, Optimizer, Shim

from spacy_absa.architectures.batches import (
    Scores,
    WindowModel,
    convention_features,
    position_mask,
    unpad,
)
from spacy_absa.architectures.recent_scores import RecentScores
from spacy_absa.errors import AbsaError
from spacy_absa.text.pieces import Pieces, PieceTokenizer, pooling_matrix
from spacy_absa.text.windows import Window

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

# Since version 2, a table may be in 4 bits, an input may be damped before it is quantised, and
# "encoder" no longer repeats the tokenizer.
FORMAT_VERSION = 2


class OnnxShim(Shim):
    """Holds a graph, its tokenizer, and what `restore` needs to make it trainable again."""

    def __init__(self) -> None:
        super().__init__(None)
        self.saved: dict[str, Any] = {}
        self.threads: int | None = None
        self.recent = RecentScores()
        self._loaded: tuple[int, InferenceSession, PieceTokenizer] | None = None

    def load(self) -> tuple["InferenceSession", PieceTokenizer]:
        """The session and the tokenizer. A session's threads do not survive a fork."""
        if not self.saved:
            raise AbsaError("spacy_absa.Onnx.v1 has no weights. Make them with `optimize`.")
        if self._loaded is None or self._loaded[0] != os.getpid():
            import onnxruntime

            onnxruntime.disable_telemetry_events()
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = self.threads or 0
            options.add_session_config_entry("session.force_spinning_stop", "1")
            session = onnxruntime.InferenceSession(
                self.saved["graph"], options, providers=["CPUExecutionProvider"]
            )
            tokenizer = PieceTokenizer(self.saved["tokenizer"], max_pieces=self.saved["max_pieces"])
            _INHERITED.append(self._loaded)
            self._loaded = (os.getpid(), session, tokenizer)
        return self._loaded[1:]

    def finish_update(self, optimizer: Optimizer) -> None:
        """spaCy calls this on each component of a pipeline that it trains. There is no gradient."""

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps({"version": FORMAT_VERSION, "model": self.saved})

    def from_bytes(self, data: bytes) -> "OnnxShim":
        stored = cast(dict[str, Any], srsly.msgpack_loads(data))
        if stored["version"] > FORMAT_VERSION:
            raise AbsaError("This model was optimised by a newer spacy-absa. Upgrade spacy-absa.")
        self.saved, self._loaded, self.recent = stored["model"], None, RecentScores()
        return self

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_loaded": None, "recent": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"recent": RecentScores()}


# Freeing a parent's session would wait for ever on threads that this process does not have.
_INHERITED: list[object] = []


def build_onnx_model(batch_pieces: int = 512) -> WindowModel:
    """`spacy_absa.Onnx.v1`, which `spacy-absa optimize` puts in the place of a trained model.

    batch_pieces: the most wordpieces in one pass.
    """
    return Model("onnx", _forward, shims=[OnnxShim()], attrs={"batch_pieces": batch_pieces})


def graph_inputs(windows: Sequence[Window], pieces: Sequence[Pieces]) -> dict[str, np.ndarray]:
    """All that a graph may ask for, about windows with the same number of wordpieces."""
    return {
        "ids": np.stack([piece.ids for piece in pieces]),
        "pooling": pooling_matrix(windows, pieces),
        "mask": position_mask(windows),
        **convention_features(windows),
    }


def _forward(model: Model, windows: list[Window], is_train: bool) -> tuple[list[Scores], Callable]:
    if is_train:
        raise AbsaError("An optimised model cannot be trained. Use `spacy-absa finetune --base`.")
    shim = cast(OnnxShim, model.shims[0])
    session, tokenizer = shim.load()
    wanted = [argument.name for argument in session.get_inputs()]
    names = [output.name for output in session.get_outputs()]
    keys = [_key(window) for window in windows]
    scores = {key: known for key in keys if (known := shim.recent.get(key))}
    new = {key: window for key, window in zip(keys, windows, strict=True) if key not in scores}
    pieces = [tokenizer(window) for window in new.values()]
    items = list(new.items())
    for indices in equal_lengths(pieces, model.attrs["batch_pieces"]):
        batch = [items[index][1] for index in indices]
        inputs = graph_inputs(batch, [pieces[index] for index in indices])
        outputs = session.run(names, {name: inputs[name] for name in wanted})
        found = unpad(dict(zip(names, outputs, strict=True)), batch)
        for index, own in zip(indices, found, strict=True):
            scores[items[index][0]] = own
            shim.recent.put(items[index][0], own)
    return [scores[key] for key in keys], lambda gradients: []


def _key(window: Window) -> Hashable:
    """All that a window's scores depend on."""
    places = window.places
    return window.text, (places - places[0, 0]).tobytes(), window.second, window.convention


def equal_lengths(pieces: Sequence[Pieces], budget: int) -> Iterator[list[int]]:
    """Batches without padding, so the graph needs no attention mask and wastes no work."""
    by_length = defaultdict(list)
    for index, piece in enumerate(pieces):
        by_length[len(piece.ids)].append(index)
    for length, indices in by_length.items():
        size = max(1, budget // length)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))
