"""One linear layer, from floats to int8 and back."""

import numpy as np
import onnxruntime
import pytest
import torch
from onnx import TensorProto, helper, numpy_helper

from spacy_absa.export.editing import RUNTIME_DOMAIN
from spacy_absa.export.int8 import RangeRecorder, quantize, read_weights


def quantized(layer, inputs):
    with RangeRecorder([("layer", layer)]) as ranges:
        layer(inputs)
    graph = helper.make_graph(
        [
            helper.make_node("Transpose", ["layer.weight"], ["turned"]),
            helper.make_node("MatMul", ["x", "turned"], ["y"]),
        ],
        "linear",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, None)],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(layer.weight.detach().numpy(), "layer.weight")],
    )
    quantize(graph, ranges)
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9)


@pytest.mark.parametrize(("width", "multiplications"), [(1, 0), (100, 1)])
def test_a_wide_channel_as_in_roberta_leaves_the_others_their_precision(width, multiplications):
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(64, 8, bias=False), torch.randn(200, 64)
    inputs[:, 0] *= width
    layer.weight.data[:, 0] /= width
    model = quantized(layer, inputs)
    (found,) = onnxruntime.InferenceSession(model.SerializeToString()).run(
        None, {"x": inputs.numpy()}
    )
    expected, weight = layer(inputs).detach().numpy(), layer.weight.detach().numpy()
    assert np.std(found - expected) < 0.15 * np.std(expected)
    assert [node.op_type for node in model.graph.node].count("Mul") == multiplications
    errors = np.abs(read_weights(model.graph)["layer.weight"] - weight)
    assert errors.max() < np.abs(weight).max() / 100
    assert errors[:, 0].max() < np.abs(weight[:, 0]).max() / 5
