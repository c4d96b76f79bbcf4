"""A trained line model as a model folder."""

import io
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from resume_ner.resumes.model.labels import FIELDS, ROLES
from resume_ner.resumes.model.marker import KIND
from resume_ner.resumes.model.member import TABLES
from resume_ner.runtime.model_folder import save_model
from resume_ner.runtime.vectors import stored
from resume_ner.tagging.lines import Ints
from resume_ner.training.parser.network import ParserNetwork
from resume_ner.training.parser.task import member_of

_OPSET = 17
_FEWEST_IN_BYTES = 2_000


def _graph(part: nn.Module, inputs: Mapping[str, Tensor], outputs: list[str]) -> bytes:
    file = io.BytesIO()
    # The default exporter cannot yet take an LSTM over sequences of any length.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            part,
            tuple(inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={port: {0: f"{port}.0"} for port in [*inputs, *outputs]},
            opset_version=_OPSET,
            dynamo=False,
        )
    return _in_bytes(onnx.load_from_string(file.getvalue()))


def _in_bytes(model: onnx.ModelProto) -> bytes:
    """Matrices take a quarter of the room. ONNX Runtime makes them floats again on opening."""
    graph = model.graph
    for tensor in list(graph.initializer):
        name, values = tensor.name, numpy_helper.to_array(tensor)
        if values.size >= _FEWEST_IN_BYTES:
            parts = stored(values, f"{name}.bytes", in_bytes=True)
            whole, steps = parts
            graph.initializer.remove(tensor)
            graph.initializer.extend(numpy_helper.from_array(v, k) for k, v in parts.items())
            cast = helper.make_node("Cast", [whole], [f"{name}.floats"], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, helper.make_node("Mul", [*cast.output, steps], [name]))
            graph.node.insert(0, cast)
    content: bytes = model.SerializeToString()
    return content


def _graphs(network: ParserNetwork) -> dict[str, bytes]:
    size, numbers = network.settings, torch.zeros(3, dtype=torch.int64)
    vectors = torch.zeros(3, network.characters.entry.in_features)
    of_pieces = torch.zeros(3, network.pieces.entry.in_features)
    of_lines = torch.zeros(3, network.lines.runs.entry.in_features)
    states = {"states": torch.zeros(3, size.width), "context": torch.zeros(3, 2 * size.line_size)}
    return {
        "characters": _graph(network.characters, {"vectors": vectors}, ["states"]),
        "pieces": _graph(network.pieces, {"pooled": of_pieces}, ["context"]),
        "lines": _graph(network.lines, {"pooled": of_lines}, ["emissions", "context"]),
        "fields": _graph(
            network.fields, states | {"roles": numbers, "owners": numbers + 1}, ["scores", "cuts"]
        ),
    }


def save_parser(
    networks: Sequence[ParserNetwork],
    vocabulary: tuple[Ints, Ints],
    path: Path,
    meta: Mapping[str, Any],
) -> None:
    tensors = {"characters": vocabulary[0].astype("int32"), "bigrams": vocabulary[1]}
    graphs: dict[str, bytes] = {}
    for number, network in enumerate(networks):
        member = member_of(network.cpu().eval())
        for name in TABLES:
            tensors |= stored(getattr(member, name), f"{name}.{number}", name != "transitions")
        graphs |= {f"{name}.{number}.onnx": graph for name, graph in _graphs(network).items()}
    settings = {"network": asdict(networks[0].settings), **meta.get("settings", {})}
    described = {"kind": KIND, "labels": [*ROLES, *FIELDS], "members": len(networks)}
    save_model(path, {**described, **meta, "settings": settings}, tensors, graphs)
