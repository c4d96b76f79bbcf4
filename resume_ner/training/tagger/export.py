"""A trained BiLSTM as a model folder."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from resume_ner.runtime.model_folder import save_model
from resume_ner.tagging.lstm import GRAPH_FILE
from resume_ner.training.tagger.graph import lstm_graph
from resume_ner.training.tagger.network import Softmax
from resume_ner.training.tagger.task import TorchScorer


def save_network(scorer: TorchScorer, path: Path, meta: Mapping[str, Any]) -> None:
    network = scorer.network
    tensors = {
        # Half precision halves the folder, and the vectors are nearly all of it.
        name: tensor.numpy(force=True).astype(np.float16 if "vectors" in name else np.float32)
        for name, tensor in network.state_dict().items()
        if not name.startswith("crf.")
    }
    tensors["transitions"] = network.crf.matrix()
    tensors["characters"] = scorer.vocabulary.characters
    tensors["bigrams"] = scorer.vocabulary.bigrams
    described = {
        "kind": "bilstm" if isinstance(network.crf, Softmax) else "bilstm-crf",
        "labels": scorer.scheme.labels,
        "simplified": True,
        **meta,
        "settings": {"network": asdict(network.settings), **meta.get("settings", {})},
    }
    save_model(path, described, tensors, {GRAPH_FILE: lstm_graph(network).SerializeToString()})
