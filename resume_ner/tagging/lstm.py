"""The BiLSTM back end: embeddings looked up in numpy, the network run by ONNX Runtime."""

from collections.abc import Iterator

import numpy as np

from resume_ner.io.graphs import open_graph
from resume_ner.io.model_folder import ModelFolder
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints, Lines, look_up

GRAPH_FILE = "network.onnx"
# A longer line is read in overlapping windows, which bounds memory and keeps the network at
# lengths like those it was trained on. Viterbi still runs over the whole line.
_WINDOW = 384
_MARGIN = 64
# Larger batches spill out of the processor's cache, and run slower.
_BATCH_CHARACTERS = 768


class LstmScorer:
    def __init__(self, folder: ModelFolder) -> None:
        self._characters = folder.tensor("characters")
        self._bigrams = folder.tensor("bigrams")
        self._character_vectors = folder.tensor("character_vectors.weight").astype(np.float32)
        self._bigram_vectors = folder.tensor("bigram_vectors.weight").astype(np.float32)
        self._tag_count = len(folder.tensor("output.bias"))
        self._session = open_graph(folder.read(GRAPH_FILE))

    def emissions(self, lines: Lines) -> Floats:
        characters = look_up(self._characters, lines.codes)
        bigrams = look_up(self._bigrams, lines.ngrams(2))
        emissions = np.zeros((len(characters), self._tag_count), np.float32)
        for places, keep in _batches(lines):
            inputs = {
                "characters": self._character_vectors.take(characters[places], axis=0),
                "before": self._bigram_vectors.take(bigrams[places - 1], axis=0),
                "after": self._bigram_vectors.take(bigrams[places], axis=0),
            }
            emissions[places[keep]] = self._session.run(None, inputs)[0][keep]
        return emissions


def _batches(lines: Lines) -> Iterator[tuple[Ints, slice]]:
    """Places as steps × lines, and the steps to keep. Padding would change the result."""
    for length in sorted(set(lines.lengths.tolist())):
        starts = lines.starts[lines.lengths == length]
        size = min(length, _WINDOW)
        width = _BATCH_CHARACTERS // size
        for offset in [*range(0, length - size, _WINDOW - 2 * _MARGIN), length - size]:
            # Each window overwrites the end of the one before.
            keep = slice(_MARGIN if offset else 0, None)
            steps = np.arange(offset, offset + size)[:, None]
            for first in range(0, len(starts), width):
                yield steps + starts[first : first + width], keep
