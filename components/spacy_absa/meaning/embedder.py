"""Turns passages into unit vectors, with the bundled encoder and ONNX Runtime."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from spacy_absa.meaning.clauses import FOCUS

Pieces = tuple[tuple[int, int], ...]

MODEL = Path(__file__).parent / "model"

_BATCH_PIECES = 512
# The tokenizer keeps far fewer wordpieces than these characters hold.
_MAX_CHARACTERS = 1000


def embed(passages: Sequence[str], *, threads: int | None = None) -> np.ndarray:
    """(passages, width) float32 unit vectors. None of them depends on the other passages.

    threads: the most to use, or None for every core.
    """
    session, tokenizer = _load(MODEL, threads, os.getpid())
    rows: dict[Pieces, int] = {}
    row_of = {
        passage: rows.setdefault(pieces_of(passage, tokenizer), len(rows))
        for passage in dict.fromkeys(passages)
    }
    by_length = defaultdict(list)
    for pieces in rows:
        by_length[len(pieces)].append(pieces)
    vectors = np.empty((len(rows), session.get_outputs()[0].shape[1]), dtype=np.float32)
    # Batches of one length need no padding.
    for length, group in by_length.items():
        size = max(1, _BATCH_PIECES // length)
        for start in range(0, len(group), size):
            batch = group[start : start + size]
            table = np.array(batch, dtype=np.int64)
            (found,) = session.run(None, {"ids": table[..., 0], "focus": table[..., 1]})
            vectors[[rows[pieces] for pieces in batch]] = found
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors[[row_of[passage] for passage in passages]]


def share_of_whole_words(text: str, *, threads: int | None = None) -> float:
    """The share of its words that are one wordpiece, as common English words are."""
    _, tokenizer = _load(MODEL, threads, os.getpid())
    words = re.findall(r"[^\W\d_]+", text)
    spelt = [tokenizer.encode(word, add_special_tokens=False).tokens for word in words]
    return sum(own == [word.lower()] for own, word in zip(spelt, words, strict=True)) / max(
        len(words), 1
    )


def pieces_of(passage: str, tokenizer: Any) -> Pieces:
    """Each wordpiece's id, and 1 if it is in focus. A passage without marks is all in focus."""
    # The tokenizer refuses a lone surrogate.
    readable = passage[:_MAX_CHARACTERS].encode("utf-8", "ignore").decode()
    encoding = tokenizer.encode(readable)
    unmarked = FOCUS not in readable
    return tuple(
        (piece, int(end > start and (unmarked or readable.count(FOCUS, 0, start) % 2 == 1)))
        for piece, (start, end) in zip(encoding.ids, encoding.offsets, strict=True)
    )


@cache
def _load(folder: Path, threads: int | None, process: int) -> tuple[Any, Any]:
    """The session and the tokenizer, for each process: a session's threads die in a fork."""
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or 0
    options.add_session_config_entry("session.force_spinning_stop", "1")
    session = onnxruntime.InferenceSession(
        folder / "encoder.onnx", options, providers=["CPUExecutionProvider"]
    )
    return session, Tokenizer.from_file(str(folder / "tokenizer.json"))
