"""The BiLSTM back end: embeddings looked up in numpy, the network run by ONNX Runtime."""

from collections.abc import Iterator

import numpy as np

from resume_ner.io.graphs import open_graph
from resume_ner.io.model_folder import ModelFolder
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints, KeyIndex, Lines
from resume_ner.tagging.windows import windows

GRAPH_FILE = "network.onnx"
# Larger batches spill out of the processor's cache, and run slower.
_BATCH_CHARACTERS = 768


class LstmScorer:
    def __init__(self, folder: ModelFolder) -> None:
        self._characters = KeyIndex(folder.tensor("characters"))
        self._bigrams = KeyIndex(folder.tensor("bigrams"))
        self._character_vectors = folder.tensor("character_vectors.weight").astype(np.float32)
        self._bigram_vectors = folder.tensor("bigram_vectors.weight").astype(np.float32)
        self._tag_count = len(folder.tensor("output.bias"))
        self._session = open_graph(folder.read(GRAPH_FILE))

    def emissions(self, lines: Lines) -> Floats:
        emissions = np.zeros((len(lines.codes), self._tag_count), np.float32)
        for inputs, places, kept in self.batches(lines):
            emissions[places[kept]] = self._session.run(None, inputs)[0][kept]
        return emissions

    def batches(self, lines: Lines) -> Iterator[tuple[dict[str, Floats], Ints, slice]]:
        """The graph's inputs, their places as steps × lines, and the steps to keep.

        A batch holds lines of one length, since padding would change the result.
        """
        characters = self._characters.look_up(lines.codes)
        bigrams = self._bigrams.look_up(lines.ngrams(2))
        for starts, size, kept in windows(lines):
            steps = np.arange(-1, size)[:, None]
            width = _BATCH_CHARACTERS // size
            for first in range(0, len(starts), width):
                reach = steps + starts[first : first + width]
                # The bigram after one character is the bigram before the next.
                pairs = self._bigram_vectors.take(bigrams.take(reach), axis=0)
                singles = self._character_vectors.take(characters.take(reach[1:]), axis=0)
                inputs = {"characters": singles, "before": pairs[:-1], "after": pairs[1:]}
                yield inputs, reach[1:], kept
