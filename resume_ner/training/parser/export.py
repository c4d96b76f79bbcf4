"""A trained line model as a model folder."""

import io
import warnings
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from resume_ner.resumes.model.labels import FIELDS, ROLES
from resume_ner.resumes.model.marker import KIND
from resume_ner.runtime.model_folder import save_model
from resume_ner.training.parser.task import ParserTask

_OPSET = 17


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
    return file.getvalue()


def save_parser(task: ParserTask, path: Path, meta: Mapping[str, Any]) -> None:
    network = task.model.cpu().eval()
    size, numbers = network.settings, torch.zeros(3, dtype=torch.int64)
    vectors = torch.zeros(3, network.characters.entry.in_features)
    of_pieces = torch.zeros(3, network.pieces.entry.in_features)
    of_lines = torch.zeros(3, network.lines.runs.entry.in_features)
    states = {"states": torch.zeros(3, size.width), "context": torch.zeros(3, 2 * size.line_size)}
    graphs = {
        "characters.onnx": _graph(network.characters, {"vectors": vectors}, ["states"]),
        "pieces.onnx": _graph(network.pieces, {"pooled": of_pieces}, ["context"]),
        "lines.onnx": _graph(network.lines, {"pooled": of_lines}, ["emissions", "context"]),
        "fields.onnx": _graph(
            network.fields, states | {"roles": numbers, "owners": numbers + 1}, ["scores", "cuts"]
        ),
    }
    settings = {"network": asdict(size), **meta.get("settings", {})}
    described = {"kind": KIND, "labels": [*ROLES, *FIELDS], **meta, "settings": settings}
    save_model(path, described, task.tensors(), graphs)
