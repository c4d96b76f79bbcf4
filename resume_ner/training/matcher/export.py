"""A matching network as a model folder, and back."""

import io
import warnings
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from resume_ner.matching.engine import Runner, graph_inputs
from resume_ner.matching.sides import CLAUSE, JOINED, SENTENCE, Arrays, Segment, Side, keys_of
from resume_ner.matching.table import WordTable
from resume_ner.runtime.model_folder import ModelFolder, save_model
from resume_ner.training.matcher.judging import JudgingApjfnn, JudgingSettings
from resume_ner.training.matcher.layers import Tensors
from resume_ner.training.matcher.network import Exported, MatcherSettings, new_network

_OPSET = 17
_WEIGHTS = "network."


def run_graph(network: Exported, name: str, tensors: Tensors) -> Tensors:
    if name == "pair":
        return network.pair(tensors, tensors)
    return network.posting(tensors) if name == "posting" else network.resume(tensors)


def torch_runner(network: Exported, device: torch.device) -> Runner:
    """In place of ONNX Runtime."""
    network = network.to(device).eval()

    @torch.inference_mode()
    def run(name: str, arrays: Arrays) -> Arrays:
        tensors = {key: torch.from_numpy(array).to(device) for key, array in arrays.items()}
        return {k: v.numpy(force=True) for k, v in run_graph(network, name, tensors).items()}

    return run


class _Graph(nn.Module):
    """The exporter wants plain arguments and results."""

    def __init__(self, network: Exported, name: str, inputs: Tensors) -> None:
        super().__init__()
        self.network = network
        self._name = name
        self._inputs = list(inputs)

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        named = dict(zip(self._inputs, tensors, strict=True))
        return tuple(run_graph(self.network, self._name, named).values())


def _export(network: Exported, name: str, inputs: Tensors) -> tuple[bytes, Tensors]:
    outputs = run_graph(network, name, inputs)
    axes = {
        port: {axis: f"{port}.{axis}" for axis in range(tensor.dim())}
        for port, tensor in {**inputs, **outputs}.items()
    }
    file = io.BytesIO()
    # The default exporter cannot yet take an LSTM over sequences of any length.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Graph(network, name, inputs).eval(),
            tuple(inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
    return file.getvalue(), outputs


@torch.no_grad()
def _graphs(network: Exported, table: WordTable) -> dict[str, bytes]:
    def segment(words: str) -> Segment:
        breaks = [SENTENCE, CLAUSE, JOINED] if isinstance(network, JudgingApjfnn) else []
        return Segment(0, words, [0] * len(words), breaks[: len(words)])

    def traced_side(*sides: list[str]) -> Tensors:
        listed = [Side(list(map(segment, side))) for side in sides]
        arrays = graph_inputs(table, listed, keys_of(listed))
        return {name: torch.from_numpy(array) for name, array in arrays.items()}

    postings, resumes = traced_side(["abc", "de"], ["fg"]), traced_side(["abc", "ab", "c", "d"])
    posting_graph, posting = _export(network, "posting", postings)
    resume_graph, resume = _export(network, "resume", resumes)
    both = {**{k: v[None] for k, v in posting.items()}, **resume, "word_keys": resumes["keys"]}
    pair_graph = _export(network, "pair", both)[0]
    return {"posting.onnx": posting_graph, "resume.onnx": resume_graph, "pair.onnx": pair_graph}


def save_matcher(network: Exported, table: WordTable, path: Path, meta: Mapping[str, Any]) -> None:
    network = network.cpu().eval()
    weights = {_WEIGHTS + name: tensor.numpy() for name, tensor in network.state_dict().items()}
    settings = {"network": asdict(network.settings), **meta["settings"]}
    described = {"kind": "apjfnn", "labels": [], **meta, "settings": settings}
    words = table.tensors(in_bytes=isinstance(network, JudgingApjfnn))
    save_model(path, described, {**words, **weights}, _graphs(network, table))


def network_settings(folder: ModelFolder) -> MatcherSettings | JudgingSettings:
    stored = folder.meta["settings"].get("network")
    if isinstance(stored, dict) and "trade_size" in stored:
        return folder.settings("network", JudgingSettings)
    return folder.settings("network", MatcherSettings)


def load_network(folder: ModelFolder) -> Exported:
    network = new_network(network_settings(folder))
    state = {name: np.array(folder.tensor(_WEIGHTS + name)) for name in network.state_dict()}
    network.load_state_dict({name: torch.from_numpy(array) for name, array in state.items()})
    return network.eval()
