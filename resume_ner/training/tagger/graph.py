"""The BiLSTM as an ONNX graph that multiplies in 8-bit integers, at scales that never change.

ONNX Runtime's integer LSTM takes its scales from the largest and smallest value in the batch, so
a line's result would depend on its neighbours. Here two inputs and two hidden units are added
that always hold those extremes and feed into nothing.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from torch import nn

from resume_ner.tagging.chain import Floats
from resume_ner.training.tagger.network import BiLstmCrf

# Old enough for every ONNX Runtime that the package accepts.
_OPSET, _IR_VERSION = 17, 8
# With 127, sums of two products would overflow on processors without VNNI.
_LARGEST_WEIGHT = 63
# A bias that holds a gate fully open.
_SATURATED = 30


def _gates(lstm: nn.LSTM, name: str) -> Floats:
    """Gates × units (× inputs), with the added units' rows at zero."""
    # torch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
    gates = np.stack(np.split(getattr(lstm, name).numpy(force=True), 4))[[0, 3, 1, 2]]
    return np.pad(gates, [(0, 0), *[(0, 2)] * (gates.ndim - 1)])


def _quantised(name: str, gates: Floats) -> dict[str, NDArray[Any]]:
    columns = gates.reshape(1, -1, gates.shape[-1]).transpose(0, 2, 1)
    scale = np.abs(columns).max(axis=1).clip(1e-8) / np.float32(_LARGEST_WEIGHT)
    return {
        name: np.rint(columns / scale[:, None]).astype(np.int8),
        f"{name}_scale": scale,
        f"{name}_zero": np.zeros(scale.shape, np.int8),
    }


def _port(name: str, shape: Sequence[str | int] | None = None) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)


def _tensors(constants: Mapping[str, NDArray[Any]]) -> list[onnx.TensorProto]:
    return [numpy_helper.from_array(value, name) for name, value in constants.items()]


def _direction(lstm: nn.LSTM, weight: Floats, bias: Floats) -> onnx.GraphProto:
    """One LSTM and its share of the output layer. It reads X, hidden and cell from outside."""
    gate_bias = _gates(lstm, "bias_ih_l0") + _gates(lstm, "bias_hh_l0")
    # No unit can rise or fall faster than one whose gates are all open.
    gate_bias[:, lstm.hidden_size :] = _SATURATED
    gate_bias[-1, -1] = -_SATURATED
    constants = {
        **_quantised("W", _gates(lstm, "weight_ih_l0")),
        **_quantised("R", _gates(lstm, "weight_hh_l0")),
        "B": np.pad(gate_bias.reshape(1, -1), [(0, 0), (0, gate_bias.size)]),
        "weight": np.pad(weight, [(0, 2), (0, 0)]),
        "bias": bias,
    }
    scales = ["W_scale", "W_zero", "R_scale", "R_zero"]
    nodes = [
        helper.make_node(
            "DynamicQuantizeLSTM",
            ["X", "W", "R", "B", "", "hidden", "cell", "", *scales],
            ["Y", "Y_h", "Y_c"],
            domain="com.microsoft",
            hidden_size=lstm.hidden_size + 2,
        ),
        helper.make_node("MatMul", ["Y", "weight"], ["product"]),
        helper.make_node("Add", ["product", "bias"], ["share"]),
    ]
    outputs = [_port(name) for name in ("share", "Y_h", "Y_c")]
    return helper.make_graph(nodes, "direction", [], outputs, _tensors(constants))


def lstm_graph(network: BiLstmCrf) -> onnx.ModelProto:
    """Takes one direction some steps on from given states, so that lines can share a beginning.

    The steps come in the order of reading. The scores of the two directions add up to emissions.
    """
    settings = network.settings
    widths = {
        "characters": settings.character_size,
        "before": settings.bigram_size,
        "after": settings.bigram_size,
    }
    tables = (network.character_vectors.weight, network.bigram_vectors.weight)
    # As the tables are saved, in half precision.
    reaches = [table.half().abs().max().item() for table in tables]
    reach = sum(reaches) if settings.summed else max(reaches)
    joining = [helper.make_node("Concat", [*widths, "added"], ["X"], axis=2)]
    if settings.summed:
        joining = [
            helper.make_node("Concat", ["before", "after"], ["bigrams"], axis=2),
            helper.make_node("Add", ["characters", "bigrams"], ["sum"]),
            helper.make_node("Concat", ["sum", "added"], ["X"], axis=2),
        ]
    constants: dict[str, NDArray[Any]] = {
        "extremes": np.array([-reach, reach], np.float32),
        "pair": np.array([2], np.int64),
    }
    rightward, leftward = np.split(network.output.weight.numpy(force=True).T, 2)
    half_bias = network.output.bias.numpy(force=True) / 2
    state: list[str | int] = [1, "lines", settings.hidden_size + 2]
    outputs = [
        _port("scores", ["steps", 1, "lines", network.output.out_features]),
        _port("next_hidden", state),
        _port("next_cell", state),
    ]
    nodes = [
        helper.make_node("Shape", ["characters"], ["steps_and_lines"], end=2),
        helper.make_node("Concat", ["steps_and_lines", "pair"], ["added_shape"], axis=0),
        helper.make_node("Expand", ["extremes", "added_shape"], ["added"]),
        *joining,
        helper.make_node(
            "If",
            ["rightward"],
            [port.name for port in outputs],
            then_branch=_direction(network.rightward, rightward, half_bias),
            else_branch=_direction(network.leftward, leftward, half_bias),
        ),
    ]
    inputs = [
        *(_port(name, ["steps", "lines", width]) for name, width in widths.items()),
        helper.make_tensor_value_info("rightward", onnx.TensorProto.BOOL, []),
        _port("hidden", state),
        _port("cell", state),
    ]
    graph = helper.make_graph(nodes, "bilstm", inputs, outputs, _tensors(constants))
    versions = [helper.make_opsetid("", _OPSET), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=_IR_VERSION)
