"""Stores a graph's large weights in int8, multiplies in int8, and reads the weights back.

Each layer's input is quantised with a range that is measured once, at export. Dynamic
quantisation would take the range from the batch, so a review's result would depend on others.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, helper
from torch import Tensor, nn

from spacy_absa.export.editing import RUNTIME_DOMAIN, Editor

Range = tuple[np.ndarray, np.ndarray]
"""The lowest and the highest value of each channel."""

_INT8, _INT4, _SCALE = ":int8", ":int4", ":scale"
_STEP, _DAMPING = ":step", ":damping"
# A channel this many times as wide as the median one leaves the others too few levels.
_OUTLIER = 10
# With 7 bits, two products always fit the 16 bits in which a CPU without VNNI adds them.
_MATRIX_LEVELS = 63
_TABLE_LEVELS = 127
_COARSE_LEVELS = 7
# The two levels that each byte of a coarse table stands for.
_PAIRS = np.stack(np.divmod(np.arange(256), 16), axis=1).astype(np.float32) - _COARSE_LEVELS


class RangeRecorder:
    """Notes the lowest and highest input of each linear layer while a network runs."""

    def __init__(self, layers: Iterable[tuple[str, nn.Module]]) -> None:
        self.ranges: dict[str, Range] = {}
        self._names: dict[nn.Module, str] = {
            layer: name for name, layer in layers if isinstance(layer, nn.Linear)
        }

    def __enter__(self) -> dict[str, Range]:
        self._hooks = [layer.register_forward_pre_hook(self._note) for layer in self._names]
        return self.ranges

    def __exit__(self, *_: object) -> None:
        for hook in self._hooks:
            hook.remove()

    def _note(self, layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        name = f"{self._names[layer]}.weight"
        rows = inputs[0].detach().flatten(end_dim=-2).cpu().numpy()
        low, high = self.ranges.get(name, (0.0, 1e-6))
        self.ranges[name] = np.minimum(low, rows.min(axis=0)), np.maximum(high, rows.max(axis=0))


def quantize(graph: GraphProto, ranges: Mapping[str, Range]) -> None:
    """ranges: by the name of a weight, what it is multiplied with. Other matrices stay floats."""
    editor = Editor(graph)
    for node in editor.nodes:
        if node.op_type == "Add":
            # torch puts a linear layer's bias first.
            product = editor.source(node.input[1], "MatMul")
            if product and node.input[0] in editor.arrays:
                _quantize_linear(editor, product, ranges, addition=node)
        elif node.op_type == "MatMul":
            _quantize_linear(editor, node, ranges)
        elif node.op_type == "Gather" and node.input[0] in editor.arrays and node.input[1] == "ids":
            _quantize_table(editor, node)
    editor.finish()


def read_weights(graph: GraphProto) -> dict[str, np.ndarray]:
    """The weights as floats, under their torch names."""
    arrays = Editor(graph).arrays
    weights = dict(arrays)
    dampings = {
        node.input[1]: arrays.get(node.input[2].removesuffix(_STEP) + _DAMPING, 1)
        for node in graph.node
        if node.op_type == "MatMulIntegerToFloat"
    }
    for key, levels in arrays.items():
        if key.endswith(_INT8):
            name = key.removesuffix(_INT8)
            values = levels * arrays[name + _SCALE]
            weights[name] = values.T * dampings[key] if key in dampings else values
        elif key.endswith(_INT4):
            name = key.removesuffix(_INT4)
            weights[name] = _PAIRS[levels].reshape(len(levels), -1) * arrays[name + _SCALE]
    return weights


def coarsen(table: np.ndarray) -> np.ndarray:
    """Rounds each row to 15 levels. Unless it is trained, the table is then stored in 4 bits."""
    levels, scales = _round(table, _COARSE_LEVELS)
    return levels * scales


def _round(rows: np.ndarray, levels: int) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-12) / np.float32(levels)
    return np.round(rows / scales).astype(np.int8), scales


def _quantize_linear(
    editor: Editor,
    product: NodeProto,
    ranges: Mapping[str, Range],
    addition: NodeProto | None = None,
) -> None:
    transpose = editor.source(product.input[1], "Transpose")
    if transpose is None or (name := transpose.input[0]) not in ranges:
        return
    source, node = product.input[0], addition or product
    low, high = ranges[name]
    damping = _damping(np.maximum(-low, high))
    levels, scales = _round(editor.arrays[name] / damping, _MATRIX_LEVELS)
    lowest = (low * damping).min()
    step = ((high * damping).max() - lowest) / 255
    # Named after the input, so that the runtime quantises it once for query, key and value.
    input_scale = editor.store(source + _STEP, np.float32(step))
    zero = editor.store(f"{source}:zero", np.uint8(round(-lowest / step)))
    damped, quantized = (f"{node.output[0]}:{form}" for form in ("damped", "uint8"))
    nodes = []
    if (damping < 1).any():
        factors = editor.store(source + _DAMPING, damping)
        nodes.append(helper.make_node("Mul", [source, factors], [damped]))
        source = damped
    arguments = [
        quantized,
        editor.store(name + _INT8, levels.T),
        input_scale,
        editor.store(name + _SCALE, scales[:, 0]),
        zero,
        *(["", addition.input[0]] if addition else []),
    ]
    nodes += [
        helper.make_node("QuantizeLinear", [source, input_scale, zero], [quantized]),
        helper.make_node("MatMulIntegerToFloat", arguments, node.output, domain=RUNTIME_DOMAIN),
    ]
    editor.replace(node, nodes)


def _damping(widths: np.ndarray) -> np.ndarray:
    """A factor for each channel of an input with outliers, by which its weights are divided.

    The root shares an outlier between the input and the weights, as in SmoothQuant (Xiao et al.,
    2023). Without it, RoBERTa gives other opinions in int8 than in floats.
    """
    excess = np.maximum(widths / np.median(widths), 1).astype(np.float32)
    return excess**-0.5 if excess.max() > _OUTLIER else np.ones_like(excess)


def _quantize_table(editor: Editor, lookup: NodeProto) -> None:
    name, ids = lookup.input
    table = editor.arrays[name]
    rows, floats, factors = (f"{name}:{step}" for step in ("rows", "floats", "factors"))
    if table.shape[1] % 2 == 0 and np.allclose(coarsen(table), table):
        levels, scales = _round(table, _COARSE_LEVELS)
        halves = (levels + _COARSE_LEVELS).astype(np.uint8)
        stored = editor.store(name + _INT4, 16 * halves[:, ::2] + halves[:, 1::2])
        codes, pairs = f"{name}:codes", f"{name}:pairs"
        shape = editor.store(f"{name}:shape", np.array([0, 0, -1], dtype=np.int64))
        decoding = [
            helper.make_node("Cast", [rows], [codes], to=TensorProto.INT32),
            helper.make_node("Gather", [editor.store(f"{name}:levels", _PAIRS), codes], [pairs]),
            helper.make_node("Reshape", [pairs, shape], [floats]),
        ]
    else:
        levels, scales = _round(table, _TABLE_LEVELS)
        stored = editor.store(name + _INT8, levels)
        decoding = [helper.make_node("Cast", [rows], [floats], to=TensorProto.FLOAT)]
    nodes = [
        helper.make_node("Gather", [stored, ids], [rows]),
        *decoding,
        helper.make_node("Gather", [editor.store(name + _SCALE, scales), ids], [factors]),
        helper.make_node("Mul", [floats, factors], lookup.output),
    ]
    editor.replace(lookup, nodes)
