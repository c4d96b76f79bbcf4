"""Runs the line model: characters, pieces and lines, then the characters again with their role."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from resume_ner.errors import ModelError
from resume_ner.records import Line
from resume_ner.resumes.model.features import (
    LONGEST_LINE,
    Characters,
    characters_of,
    looks_of,
    owners_of,
)
from resume_ner.resumes.model.labels import ALLOWED_FIELDS, FIELDS, ROLES, Field, Marked
from resume_ner.resumes.model.segments import best_segments
from resume_ner.runtime.model_folder import ModelFolder, shipped_model
from resume_ner.runtime.onnx import open_graph
from resume_ner.tagging.chain import Floats, viterbi
from resume_ner.tagging.lines import Ints, look_up

KIND = "parser"
GRAPHS = ("characters", "pieces", "lines", "fields")
Runner = Callable[[str, dict[str, NDArray[Any]]], Sequence[Floats]]
"""Runs the graph of a name."""

# A longer resume is read in parts, which keeps memory flat.
_PART_CHARACTERS = 16_000
# A field's characters say much the same, so together they must not outweigh its two edges.
_FIELD_WEIGHT = 0.35
# The model more often misses a field's character than adds one.
_PLAIN_COST = 0.2
_BEGINS_JOB = np.isin(ROLES, ("job", "post"))
_OF_A_JOB = np.isin(ROLES, ("job", "job+", "post"))


class Marker:
    def __init__(self, tensors: Callable[[str], NDArray[Any]], run: Runner) -> None:
        self._characters, self._bigrams = tensors("characters"), tensors("bigrams")
        self._character_vectors = tensors("character_vectors").astype(np.float32)
        self._bigram_vectors = tensors("bigram_vectors").astype(np.float32)
        self._transitions = tensors("transitions")
        self._run = run

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None) -> "Marker":
        folder = ModelFolder(shipped_model(KIND) if path is None else path)
        if (folder.kind, folder.labels) != (KIND, [*ROLES, *FIELDS]):
            raise ModelError(f"{folder.path}: not a line model of this version")
        graphs = {name: open_graph(folder.read(f"{name}.onnx")) for name in GRAPHS}
        return cls(folder.tensor, lambda name, arrays: graphs[name].run(None, arrays))

    def __call__(self, lines: Sequence[Line]) -> list[Marked]:
        """One resume's lines. It is run by itself, so no other can touch its result."""
        return [marked for part in _parts(lines) for marked in self._marked(part)]

    def _marked(self, lines: Sequence[Line]) -> Iterator[Marked]:
        text = characters_of(lines)
        (states,) = self._run("characters", {"vectors": self._vectors(text)})
        pieces, looks = text.pieces, looks_of(lines)
        firsts = np.searchsorted(pieces, text.starts)
        in_piece, in_line = owners_of(pieces, len(states)), owners_of(firsts, len(pieces))
        peaks = np.maximum.reduceat(states, pieces)
        ends = states[pieces], states[np.append(pieces[1:], len(states)) - 1]
        (of_pieces,) = self._run("pieces", {"pooled": np.hstack([peaks, *ends, looks[in_line]])})
        pooled = np.maximum.reduceat(np.hstack([peaks, of_pieces]), firsts)
        emissions, of_lines = self._run(
            "lines", {"pooled": np.hstack([pooled, of_pieces[firsts], looks])}
        )
        roles = viterbi(emissions, self._transitions, np.array([0]), np.array([len(lines)]))
        context = {"context": np.hstack([of_pieces, of_lines[in_line]]), "roles": roles[in_line]}
        scores, cuts = self._run("fields", {"states": states, **context, "owners": in_piece})
        owners = in_line[in_piece]
        scores = np.where(ALLOWED_FIELDS[roles[owners]], scores, np.float32(-np.inf))
        fields, least = _fields(text, scores, cuts, owners)
        begins_job = role_probabilities(emissions, self._transitions)[:, _BEGINS_JOB].sum(axis=1)
        sureness = np.where(_BEGINS_JOB[roles], begins_job, 1 - begins_job)
        sureness *= np.where(_OF_A_JOB[roles], least, 1)
        for line, role, own, sure in zip(lines, roles, fields, sureness, strict=True):
            yield Marked(line, ROLES[role], tuple(own), float(sure))

    def _vectors(self, text: Characters) -> Floats:
        rows = look_up(self._characters, text.codes), look_up(self._bigrams, text.bigrams)
        return np.hstack([self._character_vectors[rows[0]], self._bigram_vectors[rows[1]]])


def _parts(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    first = size = 0
    for stop, line in enumerate(lines, 1):
        size += 1 + min(len(line.text), LONGEST_LINE)
        if size >= _PART_CHARACTERS or stop == len(lines):
            yield lines[first:stop]
            first, size = stop, 0


def role_probabilities(emissions: Floats, transitions: Floats) -> NDArray[np.float64]:
    """Lines × roles: the probability of each."""
    moves = np.exp(transitions.astype(np.float64))
    weights = np.exp((emissions - emissions.max(axis=1, keepdims=True)).astype(np.float64))

    def sweep(rows: NDArray[np.float64], moves: NDArray[np.float64]) -> NDArray[np.float64]:
        inner, arriving = moves[:-1, :-1], [moves[-1, :-1]]
        for row in rows[:-1]:
            leaving = arriving[-1] * row
            arriving.append(leaving @ inner / leaving.sum())
        return np.array(arriving)

    joint = sweep(weights, moves) * weights * sweep(weights[::-1], moves.T)[::-1]
    shares: NDArray[np.float64] = joint / joint.sum(axis=1, keepdims=True)
    return shares


def _fields(
    text: Characters, scores: Floats, cuts: Floats, owners: Ints
) -> tuple[list[list[Field]], Floats]:
    """Each line's fields, and the probability of the least sure of its characters."""
    logs = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    # A line with no likely field needs no search, and most lines have none.
    searched = np.minimum.reduceat(logs[:, 0], text.starts) < np.log(0.5)
    searched &= text.lengths > 1
    weighed = logs * _FIELD_WEIGHT
    weighed[:, 0] -= _PLAIN_COST
    labels, firsts = best_segments(
        weighed, cuts, text.starts[searched] + 1, text.lengths[searched] - 1
    )
    line_ends = (text.starts + text.lengths)[owners[firsts]]
    stops = np.minimum(np.append(firsts[1:], len(labels)), line_ends)
    found: list[list[Field]] = [[] for _ in text.starts]
    for first, stop in zip(firsts.tolist(), stops.tolist(), strict=True):
        if labels[first]:
            start, end = int(text.offsets[first]), int(text.offsets[stop - 1]) + 1
            found[owners[first]].append((start, end, FIELDS[labels[first]]))
    chosen = logs[np.arange(len(labels)), labels]
    return found, np.exp(np.minimum.reduceat(chosen, text.starts))
