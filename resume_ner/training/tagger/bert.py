"""What training takes from a pretrained BERT: character vectors and frozen contextual states."""

import hashlib
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from resume_ner.errors import ModelError
from resume_ner.tagging.chain import Floats

# The upper layers specialise in masked words, and leaving them out saves a third of the time.
_MOST_LAYERS = 8
_BATCH_LINES = 32


def _has_quantised_engine() -> bool:
    """On macOS, torch has one but does not choose it."""
    backend = torch.backends.quantized
    if backend.engine == "none" and "qnnpack" in backend.supported_engines:
        backend.engine = "qnnpack"
    return bool(backend.engine != "none")


class Bert:
    def __init__(self, name: str) -> None:
        """`name` is a model on huggingface.co, or a folder."""
        import transformers

        self._name = name
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name)
            config.num_hidden_layers = min(config.num_hidden_layers, _MOST_LAYERS)
            # transformers keeps a checkpoint's half precision, which cannot be quantised.
            self._model = transformers.AutoModel.from_pretrained(name, config=config).float().eval()
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, do_lower_case=True)
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise ModelError(f"{name}: cannot be loaded as a BERT model: {cause}") from None
        self.width: int = config.hidden_size
        self._most_tokens: int = min(512, config.max_position_embeddings)
        if _has_quantised_engine():
            self._quantise()

    def _quantise(self) -> None:
        """Three times as fast, at no cost that a teacher shows."""
        with warnings.catch_warnings(action="ignore"):
            quantization = torch.ao.quantization
            self._model.encoder = quantization.quantize_dynamic(  # type: ignore[no-untyped-call]
                self._model.encoder, {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
            )

    def character_vectors(self, size: int) -> dict[str, Floats]:
        """The input embeddings of single characters, reduced by PCA."""
        rows = {token: row for token, row in self._tokenizer.get_vocab().items() if len(token) == 1}
        characters = sorted(rows)
        table = self._model.get_input_embeddings().weight.detach().numpy()
        table = table[[rows[character] for character in characters]]
        table = table - table.mean(axis=0)
        reduced = table @ np.linalg.svd(table, full_matrices=False)[2][:size].T
        reduced = np.pad(reduced, [(0, 0), (0, size - reduced.shape[1])])
        return dict(zip(characters, reduced.astype(np.float32), strict=True))

    def states(
        self, texts: Sequence[str], cache: Path, on_batch: Callable[[int, int], None]
    ) -> NDArray[np.float16]:
        """A row for each character of the texts, end to end. Kept on disk, as they take minutes."""
        layers = str(self._model.config.num_hidden_layers)
        digest = hashlib.sha256("\n".join([self._name, layers, *texts]).encode()).hexdigest()
        path = cache / f"bert-{digest[:16]}.npy"
        if not path.exists():
            cache.mkdir(parents=True, exist_ok=True)
            np.save(path.with_suffix(".part.npy"), self._run(texts, on_batch))
            path.with_suffix(".part.npy").replace(path)
        states: NDArray[np.float16] = np.load(path, mmap_mode="r")
        return states

    @torch.inference_mode()
    def _run(
        self, texts: Sequence[str], on_batch: Callable[[int, int], None]
    ) -> NDArray[np.float16]:
        firsts = np.cumsum([0, *map(len, texts)])
        states = np.zeros((firsts[-1], self.width), np.float16)
        cut = {"truncation": True, "max_length": self._most_tokens}
        sizes = [len(ids) for ids in self._tokenizer(list(texts), **cut)["input_ids"]]
        order = sorted(range(len(texts)), key=sizes.__getitem__)
        batches = [
            order[first : first + _BATCH_LINES] for first in range(0, len(order), _BATCH_LINES)
        ]
        for number, rows in enumerate(batches, 1):
            batch = self._tokenizer(
                [texts[row] for row in rows],
                padding=True,
                return_offsets_mapping=True,
                return_tensors="pt",
                **cut,
            )
            offsets = batch.pop("offset_mapping").tolist()
            hidden = self._model(**batch).last_hidden_state.numpy()
            for first, vectors, pieces in zip(firsts[rows], hidden, offsets, strict=True):
                for vector, (start, end) in zip(vectors, pieces, strict=True):
                    states[first + start : first + end] = vector
            on_batch(number, len(batches))
        return states
