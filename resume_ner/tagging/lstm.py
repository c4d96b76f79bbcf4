"""The BiLSTM back end: embeddings looked up in numpy, the network run by ONNX Runtime."""

from functools import partial

import numpy as np

from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.runtime.onnx import open_graph
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints, KeyIndex, Lines
from resume_ner.tagging.sweep import sweep
from resume_ner.tagging.windows import windows

GRAPH_FILE = "network.onnx"


class LstmScorer:
    def __init__(self, folder: ModelFolder) -> None:
        self._characters = KeyIndex(folder.tensor("characters"))
        self._bigrams = KeyIndex(folder.tensor("bigrams"))
        self._character_vectors = folder.tensor("character_vectors.weight").astype(np.float32)
        self._bigram_vectors = folder.tensor("bigram_vectors.weight").astype(np.float32)
        self._tag_count = len(folder.tensor("output.bias"))
        self._session = open_graph(folder.read(GRAPH_FILE))
        self._shapes = {port.name: port.shape for port in self._session.get_inputs()}

    def emissions(self, lines: Lines) -> Floats:
        characters = self._characters.look_up(lines.codes)
        bigrams = self._bigrams.look_up(lines.ngrams(2))

        def vectors(places: Ints) -> dict[str, Floats]:
            return {
                "characters": self._character_vectors.take(characters[places], axis=0),
                "before": self._bigram_vectors.take(bigrams[places - 1], axis=0),
                "after": self._bigram_vectors.take(bigrams[places], axis=0),
            }

        def advance(
            stride: int, places: Ints, hidden: Floats, cell: Floats
        ) -> tuple[Floats, Floats, Floats]:
            state = {"rightward": np.array(stride > 0), "hidden": hidden[None], "cell": cell[None]}
            scores, hidden, cell = self._session.run(None, {**vectors(places), **state})
            return scores[:, 0], hidden[0], cell[0]

        stretches, sizes = windows(lines), (self._shapes["hidden"][-1], self._tag_count)
        emissions = sweep(lines, stretches, 1, partial(advance, 1), *sizes)
        emissions += sweep(lines, stretches, -1, partial(advance, -1), *sizes)
        return emissions
