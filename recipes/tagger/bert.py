"""What the recipe takes from a pretrained BERT: character vectors and frozen contextual states."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

MODEL = "google-bert/bert-base-chinese"
WIDTH = 768
# The upper layers specialise in masked words, and leaving them out saves a third of the time.
LAYERS = 8
BATCH_LINES = 32


def _load() -> tuple[Any, Any]:
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    config = AutoConfig.from_pretrained(MODEL, num_hidden_layers=LAYERS)
    model = AutoModel.from_pretrained(MODEL, config=config, add_pooling_layer=False)
    return AutoTokenizer.from_pretrained(MODEL, do_lower_case=True), model.eval()


def character_vectors(size: int) -> dict[str, NDArray[np.float32]]:
    """BERT's input embeddings of single characters, reduced by PCA."""
    tokenizer, model = _load()
    rows = {token: row for token, row in tokenizer.get_vocab().items() if len(token) == 1}
    characters = sorted(rows)
    table = model.get_input_embeddings().weight.detach().numpy()[[rows[c] for c in characters]]
    table = table - table.mean(axis=0)
    reduced = table @ np.linalg.svd(table, full_matrices=False)[2][:size].T
    return dict(zip(characters, reduced.astype(np.float32), strict=True))


def contextual_states(texts: Sequence[str], cache: Path) -> list[NDArray[np.float16]]:
    """One state for each character of each text, kept on disk because they take minutes."""
    digest = hashlib.sha256("\n".join([MODEL, str(LAYERS), *texts]).encode()).hexdigest()
    path = cache / f"bert-{digest[:16]}.npy"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(path.with_suffix(".part.npy"), np.concatenate(_run(texts)))
        path.with_suffix(".part.npy").replace(path)
    return np.split(np.load(path, mmap_mode="r"), np.cumsum([len(t) for t in texts])[:-1])


def _run(texts: Sequence[str]) -> list[NDArray[np.float16]]:
    tokenizer, model = _load()
    model.encoder = torch.ao.quantization.quantize_dynamic(  # type: ignore[no-untyped-call]
        model.encoder, {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    )
    states = [np.zeros((len(text), WIDTH), np.float16) for text in texts]
    sizes = [len(ids) for ids in tokenizer(list(texts), truncation=True)["input_ids"]]
    order = sorted(range(len(texts)), key=sizes.__getitem__)
    for first in tqdm(range(0, len(order), BATCH_LINES), desc="BERT", mininterval=10):
        rows = order[first : first + BATCH_LINES]
        batch = tokenizer(
            [texts[row] for row in rows],
            padding=True,
            truncation=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets = batch.pop("offset_mapping").tolist()
        with torch.inference_mode():
            hidden = model(**batch).last_hidden_state.numpy()
        for row, vectors, pieces in zip(rows, hidden, offsets, strict=True):
            for vector, (start, end) in zip(vectors, pieces, strict=True):
                states[row][start:end] = vector
    return states
