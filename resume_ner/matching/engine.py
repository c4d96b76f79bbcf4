"""Runs a matcher's three graphs, so that each posting and each resume is encoded once."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from resume_ner.matching.sides import Arrays, Side, keys_of, layout
from resume_ner.matching.table import WordTable, spellings
from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.runtime.onnx import open_graph
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints

GRAPHS = ("posting", "resume", "pair")
Runner = Callable[[str, Arrays], Arrays]
"""Runs the graph of a name on those of the arrays that it takes."""

# Requirements × words × attention units in one run of the pair graph. More leaves the cache.
_MOST_CELLS = 20_000_000
_GROUP_POSTINGS = 8


def onnx_runner(folder: ModelFolder) -> Runner:
    sessions = {name: open_graph(folder.read(f"{name}.onnx")) for name in GRAPHS}
    inputs = {name: [port.name for port in s.get_inputs()] for name, s in sessions.items()}
    outputs = {name: [port.name for port in s.get_outputs()] for name, s in sessions.items()}

    def run(name: str, arrays: Arrays) -> Arrays:
        results = sessions[name].run(None, {port: arrays[port] for port in inputs[name]})
        return dict(zip(outputs[name], results, strict=True))

    return run


def graph_inputs(table: WordTable, sides: Sequence[Side], keys: dict[str, int]) -> Arrays:
    words, arrays = layout(sides, keys)
    places = arrays.pop("places")
    arrays["vectors"], arrays["priors"] = (part[places] for part in table.look_up(words))
    if "breaks" in arrays:
        arrays["spellings"] = spellings(words)[places]
    return arrays


class PostingGroup(NamedTuple):
    places: list[int]
    keys: dict[str, int]
    arrays: Arrays


class Attention(NamedTuple):
    """Of one pair, without padding."""

    alpha: list[Floats]
    """For each requirement, over its words."""
    beta: Floats
    gamma: Floats
    """Requirements × the resume's words. It sums to one within each experience."""
    delta: Floats
    experiences: Ints
    """The experience that each word is in."""
    judged: Arrays
    """All the results of the pair graph."""

    def on_words(self) -> Floats:
        """Each word's share of all the attention that the resume gets."""
        shares: Floats = self.beta @ self.gamma * self.delta[self.experiences]
        return shares


class Engine:
    def __init__(self, table: WordTable, run: Runner, attention_size: int) -> None:
        self.table = table
        self._run = run
        self._attention_size = attention_size

    def _encode(self, graph: str, sides: Sequence[Side], keys: dict[str, int]) -> Arrays:
        return self._run(graph, graph_inputs(self.table, sides, keys))

    def postings(self, sides: Sequence[Side]) -> list[PostingGroup]:
        """In groups with about as many requirements, since the rest is padding."""
        order = sorted(range(len(sides)), key=lambda place: len(sides[place].segments))
        groups = []
        for first in range(0, len(order), _GROUP_POSTINGS):
            places = order[first : first + _GROUP_POSTINGS]
            members = [sides[place] for place in places]
            keys = keys_of(members)
            encoded = self._encode("posting", members, keys)
            groups.append(PostingGroup(places, keys, {k: v[None] for k, v in encoded.items()}))
        return groups

    def pairs(self, groups: Sequence[PostingGroup], side: Side) -> list[tuple[list[int], Arrays]]:
        """The pair graph's results for one resume, with the postings that each is of.

        A resume is always run by itself, so no other can touch even the last digit of its score.
        """
        resume, words = self._encode("resume", [side], {}), side.words
        results = []
        for group in groups:
            resume["word_keys"] = np.array([[group.keys.get(word, 0) for word in words]], np.int64)
            cells = group.arrays["beta"].shape[-1] * len(words) * self._attention_size
            size = max(1, _MOST_CELLS // cells)
            for first in range(0, len(group.places), size):
                part = {name: a[:, first : first + size] for name, a in group.arrays.items()}
                result = self._run("pair", {**part, **resume})
                results.append((group.places[first : first + size], result))
        return results

    def logits(self, groups: Sequence[PostingGroup], side: Side) -> Floats:
        logits = np.zeros(sum(len(group.places) for group in groups), np.float32)
        for places, result in self.pairs(groups, side):
            logits[places] = result["logits"][0]
        return logits

    def attention(
        self, posting: Side, resume: Side, group: PostingGroup | None = None
    ) -> Attention:
        """`group` is the posting encoded by itself, if that was done already."""
        group = group or self.postings([posting])[0]
        ((_, result),) = self.pairs([group], resume)
        bounds = np.cumsum([0, *(len(segment.words) for segment in posting.segments)])
        rows = group.arrays["alpha"][0, 0]
        sizes = [len(segment.words) for segment in resume.segments]
        return Attention(
            [row[start:end] for row, (start, end) in zip(rows, pairwise(bounds), strict=True)],
            group.arrays["beta"][0, 0],
            result["gamma"][0, 0],
            result["delta"][0, 0],
            np.repeat(np.arange(len(sizes)), sizes),
            {name: array[0, 0] for name, array in result.items()},
        )
