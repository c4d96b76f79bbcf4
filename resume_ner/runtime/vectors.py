"""Vectors in a model folder: in half precision, or in bytes with a step for each row."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from resume_ner.runtime.model_folder import ModelFolder


def stored(vectors: NDArray[np.float32], name: str, in_bytes: bool) -> dict[str, NDArray[Any]]:
    if not in_bytes:
        return {name: vectors.astype(np.float16)}
    steps = np.abs(vectors).max(axis=-1, keepdims=True) / 127 + np.float32(1e-12)
    return {name: (vectors / steps).round().astype(np.int8), f"{name}.steps": steps}


def loaded(folder: ModelFolder, name: str) -> NDArray[np.float32]:
    tensor = folder.tensor(name)
    vectors: NDArray[np.float32] = tensor.astype(np.float32)
    if tensor.dtype == np.int8:
        vectors *= folder.tensor(f"{name}.steps")
    return vectors
