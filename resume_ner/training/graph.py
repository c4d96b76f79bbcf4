"""The BiLSTM as an ONNX graph that multiplies in 8-bit integers, at scales that never change.

ONNX Runtime's integer LSTM takes its scales from the largest and smallest value in the batch, so
a line's result would depend on its neighbours. Here two inputs and two hidden units are added
that always hold those extremes and feed into nothing.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from resume_ner.tagging.chain import Floats
from resume_ner.training.network import BiLstmCrf

# Old enough for every ONNX Runtime that the package accepts.
_OPSET, _IR_VERSION = 17, 8
# With 127, sums of two products would overflow on processors without VNNI.
_LARGEST_WEIGHT = 63
# A bias that holds a gate fully open.
_SATURATED = 30


def _gates(network: BiLstmCrf, name: str) -> Floats:
    """Directions × gates × units (× inputs), with the added units' rows at zero."""
    both = [getattr(lstm, name).numpy(force=True) for lstm in (network.rightward, network.leftward)]
    # torch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
    gates = np.stack([np.split(weights, 4) for weights in both])[:, [0, 3, 1, 2]]
    return np.pad(gates, [(0, 0), (0, 0), *[(0, 2)] * (gates.ndim - 2)])


def _quantised(name: str, gates: Floats) -> dict[str, NDArray[Any]]:
    columns = gates.reshape(2, -1, gates.shape[-1]).transpose(0, 2, 1)
    scale = np.abs(columns).max(axis=1).clip(1e-8) / np.float32(_LARGEST_WEIGHT)
    return {
        name: np.rint(columns / scale[:, None]).astype(np.int8),
        f"{name}_scale": scale,
        f"{name}_zero": np.zeros(scale.shape, np.int8),
    }


def _constants(network: BiLstmCrf) -> dict[str, NDArray[Any]]:
    hidden = network.settings.hidden_size
    bias = _gates(network, "bias_ih_l0") + _gates(network, "bias_hh_l0")
    # No unit can rise or fall faster than one whose gates are all open.
    bias[:, :, hidden:] = _SATURATED
    bias[:, -1, -1] = -_SATURATED
    tables = (network.character_vectors.weight, network.bigram_vectors.weight)
    # As the tables are saved, in half precision.
    reach = max(table.half().abs().max().item() for table in tables)
    output = network.output.weight.numpy(force=True).T.reshape(2, hidden, -1)
    return {
        **_quantised("W", _gates(network, "weight_ih_l0")),
        **_quantised("R", _gates(network, "weight_hh_l0")),
        "B": np.pad(bias.reshape(2, -1), [(0, 0), (0, bias[0].size)]),
        "extremes": np.array([-reach, reach], np.float32),
        "pair": np.array([2], np.int64),
        "joined": np.array([0, 0, 2 * (hidden + 2)], np.int64),
        "weight": np.pad(output, [(0, 0), (0, 2), (0, 0)]).reshape(2 * (hidden + 2), -1),
        "bias": network.output.bias.numpy(force=True),
    }


def lstm_graph(network: BiLstmCrf) -> onnx.ModelProto:
    """From the vectors of steps × lines to their emission scores."""
    settings = network.settings
    widths = {
        "characters": settings.character_size,
        "before": settings.bigram_size,
        "after": settings.bigram_size,
    }
    scales = ["W_scale", "W_zero", "R_scale", "R_zero"]
    nodes = [
        helper.make_node("Shape", ["characters"], ["steps_and_lines"], end=2),
        helper.make_node("Concat", ["steps_and_lines", "pair"], ["added_shape"], axis=0),
        helper.make_node("Expand", ["extremes", "added_shape"], ["added"]),
        helper.make_node("Concat", [*widths, "added"], ["X"], axis=2),
        helper.make_node(
            "DynamicQuantizeLSTM",
            ["X", "W", "R", "B", "", "", "", "", *scales],
            ["Y"],
            domain="com.microsoft",
            direction="bidirectional",
            hidden_size=settings.hidden_size + 2,
        ),
        helper.make_node("Transpose", ["Y"], ["by_line"], perm=[0, 2, 1, 3]),
        helper.make_node("Reshape", ["by_line", "joined"], ["states"]),
        helper.make_node("MatMul", ["states", "weight"], ["product"]),
        helper.make_node("Add", ["product", "bias"], ["emissions"]),
    ]

    def port(name: str, width: int) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(
            name, onnx.TensorProto.FLOAT, ["steps", "lines", width]
        )

    graph = helper.make_graph(
        nodes,
        "bilstm",
        [port(name, width) for name, width in widths.items()],
        [port("emissions", network.output.out_features)],
        [numpy_helper.from_array(value, name) for name, value in _constants(network).items()],
    )
    versions = [helper.make_opsetid("", _OPSET), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=_IR_VERSION)
