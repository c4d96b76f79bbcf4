"""Runs the line model: the mean of its members' scores gives the roles, and then the fields."""

import os
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from resume_ner.errors import ModelError
from resume_ner.records import Line
from resume_ner.resumes.model.features import LONGEST_LINE, Characters, characters_of, looks_of
from resume_ner.resumes.model.labels import ALLOWED_FIELDS, FIELDS, ROLES, Field, Marked
from resume_ner.resumes.model.member import Member
from resume_ner.resumes.model.segments import best_segments
from resume_ner.runtime.model_folder import ModelFolder, shipped_model
from resume_ner.tagging.chain import Floats, viterbi
from resume_ner.tagging.lines import Ints, look_up

KIND = "parser"

# A longer resume is read in parts, which keeps memory flat.
_PART_CHARACTERS = 16_000
# A field's characters say much the same, so together they must not outweigh its two edges.
_FIELD_WEIGHT = 0.35
# The model more often misses a field's character than adds one.
_PLAIN_COST = 0.2
# Far enough down to rule an answer out, and not so far that exp() of it is zero.
RULED_OUT = -60.0
# How far into a line of each role fields are sought. These have only a leading label or heading.
_SOUGHT = np.where(np.isin(ROLES, ("job.", "project.", "campus", "summary")), 20, LONGEST_LINE + 1)
_BEGINS_JOB = np.isin(ROLES, ("job", "post"))
_OF_A_JOB = np.isin(ROLES, ("job", "job+", "post"))


class Marker:
    def __init__(self, vocabulary: tuple[Ints, Ints], members: Sequence[Member]) -> None:
        """`vocabulary` is the characters and the bigrams."""
        self._characters, self._bigrams = vocabulary
        self._members = members
        self._transitions = np.mean([member.transitions for member in members], axis=0)
        # Sentences straight under a job's header describe it, whatever they tell of.
        self._transitions[np.flatnonzero(_OF_A_JOB), ROLES.index("prose")] = RULED_OUT

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None) -> "Marker":
        folder = ModelFolder(shipped_model(KIND) if path is None else path)
        if (folder.kind, folder.labels) != (KIND, [*ROLES, *FIELDS]):
            raise ModelError(f"{folder.path}: not a line model of this version")
        members = [Member.load(folder, number) for number in range(folder.meta["members"])]
        return cls((folder.tensor("characters"), folder.tensor("bigrams")), members)

    def __call__(self, lines: Sequence[Line]) -> list[Marked]:
        """One resume's lines. It is run by itself, so no other can touch its result."""
        return [marked for part in _parts(lines) for marked in self._marked(part)]

    def _marked(self, lines: Sequence[Line]) -> Iterator[Marked]:
        text = characters_of(lines)
        runs, looks = text.runs, looks_of(lines)
        rows = look_up(self._characters, text.codes), look_up(self._bigrams, text.bigrams)
        readings = [(member, member.read(*rows, runs, looks)) for member in self._members]
        emissions = np.mean([reading.emissions for _, reading in readings], axis=0)
        roles = viterbi(emissions, self._transitions, np.array([0]), np.array([len(lines)]))
        places = np.flatnonzero(text.columns < _SOUGHT[roles[runs.in_line[runs.in_piece]]])
        found = (member.fields(reading, runs, roles, places) for member, reading in readings)
        scores, cuts = map(np.array, zip(*found, strict=True))  # members × places × …
        text, owners = text.only(places), runs.in_line[runs.in_piece[places]]
        scores = np.where(ALLOWED_FIELDS[roles[owners]], scores, np.float32(-np.inf))
        fields, labels = _fields(text, _logs(scores.mean(axis=0)), cuts.mean(axis=0), owners)
        # Members that disagree are the best sign of an error, which their mean score would hide.
        of_places = np.exp(_logs(scores)[:, np.arange(len(labels)), labels])  # members × places
        of_fields = np.where(_OF_A_JOB[roles], np.minimum.reduceat(of_places, text.starts, 1), 1)
        of_roles = [self._agreement(reading.emissions, roles) for _, reading in readings]
        confidences = np.mean(of_fields * of_roles, axis=0).tolist()
        for line, role, own, confidence in zip(lines, roles, fields, confidences, strict=True):
            yield Marked(line, ROLES[role], tuple(own), confidence, tuple(own.values()))

    def _agreement(self, emissions: Floats, roles: Ints) -> NDArray[np.float64]:
        """The probability that each line begins a job just if its role says so."""
        begins_job = role_probabilities(emissions, self._transitions)[:, _BEGINS_JOB].sum(axis=1)
        shares: NDArray[np.float64] = np.where(_BEGINS_JOB[roles], begins_job, 1 - begins_job)
        return shares


def _logs(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return logs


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
    text: Characters, logs: Floats, cuts: Floats, owners: Ints
) -> tuple[list[dict[Field, float]], Ints]:
    """Each line's fields with their sureness, and the field of each place."""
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
    chosen = np.exp(logs[np.arange(len(labels)), labels])
    found: list[dict[Field, float]] = [{} for _ in text.starts]
    for first, stop in zip(firsts.tolist(), stops.tolist(), strict=True):
        if labels[first]:
            start, end = int(text.offsets[first]), int(text.offsets[stop - 1]) + 1
            field = start, end, FIELDS[labels[first]]
            found[owners[first]][field] = float(chosen[first:stop].mean())
    return found, labels
