"""One of the line model's networks. Its graphs hold the layers, and the pooling is done here."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from resume_ner.resumes.model.features import Runs
from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.runtime.onnx import open_graph
from resume_ner.runtime.vectors import loaded
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints

GRAPHS = ("characters", "pieces", "lines", "fields")
TABLES = ("character_vectors", "bigram_vectors", "transitions")


class Reading(NamedTuple):
    states: Floats
    """Of each character."""
    context: Floats
    """Of each piece."""
    emissions: Floats
    """Lines × roles."""


class Member(NamedTuple):
    character_vectors: Floats
    bigram_vectors: Floats
    transitions: Floats
    run: Callable[[str, dict[str, NDArray[Any]]], Sequence[Floats]]
    """Runs the graph of a name."""

    @classmethod
    def load(cls, folder: ModelFolder, number: int) -> "Member":
        graphs = {name: open_graph(folder.read(f"{name}.{number}.onnx")) for name in GRAPHS}
        characters, bigrams, transitions = (loaded(folder, f"{name}.{number}") for name in TABLES)
        return cls(characters, bigrams, transitions, lambda n, arrays: graphs[n].run(None, arrays))

    def read(self, characters: Ints, bigrams: Ints, runs: Runs, looks: Floats) -> Reading:
        """`characters` and `bigrams` are rows of the vectors."""
        vectors = np.hstack([self.character_vectors[characters], self.bigram_vectors[bigrams]])
        (states,) = self.run("characters", {"vectors": vectors})
        peaks = np.maximum.reduceat(states, runs.pieces)
        ends = states[runs.pieces], states[np.roll(runs.pieces, -1) - 1]
        pooled = np.hstack([peaks, *ends, looks[runs.in_line]])
        (of_pieces,) = self.run("pieces", {"pooled": pooled})
        peaks = np.maximum.reduceat(np.hstack([peaks, of_pieces]), runs.firsts)
        pooled = np.hstack([peaks, of_pieces[runs.firsts], looks])
        emissions, of_lines = self.run("lines", {"pooled": pooled})
        return Reading(states, np.hstack([of_pieces, of_lines[runs.in_line]]), emissions)

    def fields(self, reading: Reading, runs: Runs, roles: Ints, places: Ints) -> Sequence[Floats]:
        """The scores of the fields at each place, and the log odds that a segment begins there."""
        given = {"states": reading.states[places], "context": reading.context}
        owners = runs.in_piece[places]
        return self.run("fields", {**given, "roles": roles[runs.in_line], "owners": owners})
