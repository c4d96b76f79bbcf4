"""The BMES tag scheme: its tags, which may follow which, and the way between tags and spans."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from resume_ner.errors import InputError
from resume_ner.records import Span
from resume_ner.tagging.lines import SPACE, Ints, Lines

Mask = NDArray[np.bool_]
Item = TypeVar("Item")

OUTSIDE = 0
BEGIN, MIDDLE, END, SINGLE = range(4)


@dataclass(frozen=True)
class Rules:
    """Transitions ruled out on top of the scheme's own. START and END name a line's edges."""

    impossible: Sequence[tuple[str, str]] = ()
    """Pairs (i, j): j cannot follow i."""
    unique: Mapping[str, str] = field(default_factory=dict)
    """Entries i: j, meaning that only j can follow i."""


class Scheme:
    """O, then B, M, E and S for each label.

    A transition matrix has one more row and column than there are tags. The last row is the start
    of a line and the last column is its end.
    """

    def __init__(self, labels: Iterable[str]) -> None:
        self.labels = tuple(labels)
        self.tags = ("O", *(f"{part}-{label}" for label in self.labels for part in "BMES"))
        self._part = np.array([-1, *[BEGIN, MIDDLE, END, SINGLE] * len(self.labels), -1])
        label = np.array([-1, *np.repeat(range(len(self.labels)), 4), -1])
        open_after = np.isin(self._part, (BEGIN, MIDDLE))
        open_before = np.isin(self._part, (MIDDLE, END))
        self._same_span = np.outer(open_after, open_before) & (label[:, None] == label)
        self.legal: Mask = self._same_span | np.outer(~open_after, ~open_before)
        self.span_edges: Mask = np.isin(self._part[:-1], (BEGIN, END, SINGLE))

    def allowed(self, rules: Rules) -> Mask:
        """The legal transitions that the rules leave."""
        allowed = self.legal.copy()
        for before, after in rules.impossible:
            allowed[self._index(before, "START"), self._index(after, "END")] = False
        for before, after in rules.unique.items():
            others = np.arange(len(allowed)) != self._index(after, "END")
            allowed[self._index(before, "START"), others] = False
        return allowed

    def _index(self, tag: str, edge: str) -> int:
        names = (*self.tags, edge)
        if tag not in names:
            raise InputError(f"a transition rule names {tag!r}; use one of {', '.join(names)}")
        return names.index(tag)

    def encode(self, lines: Lines, spans: Iterable[Sequence[Span]]) -> Ints:
        """The tag of each place in `lines`, given the spans of each text."""
        first_tag = {label: 1 + 4 * number for number, label in enumerate(self.labels)}
        found = [
            (offset + span.start, offset + span.end, first_tag[span.label])
            for offset, text_spans in zip(lines.text_starts.tolist(), spans, strict=True)
            for span in text_spans
        ]
        table = np.array(found, np.int64).reshape(-1, 3)
        firsts, stops = np.searchsorted(lines.positions, table[:, :2].T)
        firsts += lines.codes[firsts] == SPACE
        stops -= lines.codes[stops - 1] == SPACE
        tags = np.zeros(len(lines.codes), np.int64)
        for first, stop, tag in np.column_stack([firsts, stops, table[:, 2]]).tolist():
            if stop - first == 1:
                tags[first] = tag + SINGLE
            elif stop > first:
                tags[first:stop] = tag + MIDDLE
                tags[first], tags[stop - 1] = tag + BEGIN, tag + END
        return tags

    def runs(self, tags: Ints) -> tuple[Ints, Ints]:
        """The first and last place of each well-formed span. A malformed run gives none."""
        firsts = np.flatnonzero(np.append(True, ~self._same_span[tags[:-1], tags[1:]]))
        lasts = np.append(firsts[1:], len(tags)) - 1
        opening, closing = self._part[tags[firsts]], self._part[tags[lasts]]
        whole = (opening == SINGLE) | ((opening == BEGIN) & (closing == END))
        return firsts[whole], lasts[whole]

    def spans(
        self, lines: Lines, tags: Ints, confidence: Sequence[float | None] = ()
    ) -> list[list[Span]]:
        """The spans of each text. `confidence` has one value for each of `runs(tags)`."""
        owners, found = self._located(lines, tags)
        probabilities = confidence or [None] * len(owners)
        spans = [
            Span(start, end, label, text[start:end], probability)
            for (start, end, label, text), probability in zip(found, probabilities, strict=True)
        ]
        return _by_text(spans, owners, lines)

    def records(
        self, lines: Lines, tags: Ints, confidence: Sequence[float] = ()
    ) -> list[list[dict[str, Any]]]:
        """The same spans as JSON objects, which are several times cheaper to make."""
        owners, found = self._located(lines, tags)
        records = [
            {"start": start, "end": end, "label": label, "text": text[start:end]}
            for start, end, label, text in found
        ]
        for record, probability in zip(records, confidence, strict=False):
            record["confidence"] = probability
        return _by_text(records, owners, lines)

    def _located(
        self, lines: Lines, tags: Ints
    ) -> tuple[Ints, Iterator[tuple[int, int, str, str]]]:
        """The index of each span's text; and the span's start, end, label and whole text."""
        firsts, lasts = self.runs(tags)
        owners = lines.owners(firsts)
        offsets = lines.text_starts[owners]
        return owners, zip(
            (lines.positions[firsts] - offsets).tolist(),
            (lines.positions[lasts] + 1 - offsets).tolist(),
            np.array(self.labels, object)[(tags[firsts] - 1) // 4].tolist(),
            np.array(lines.texts, object)[owners].tolist(),
            strict=True,
        )


def _by_text(items: list[Item], owners: Ints, lines: Lines) -> list[list[Item]]:
    bounds = np.searchsorted(owners, np.arange(len(lines.texts) + 1)).tolist()
    return [items[first:stop] for first, stop in pairwise(bounds)]


def character_tags(length: int, spans: Iterable[Span]) -> list[str]:
    """The BMES tag of each character of a text as written."""
    tags = ["O"] * length
    for span in spans:
        size = span.end - span.start
        parts = "S" if size == 1 else f"B{'M' * (size - 2)}E"
        tags[span.start : span.end] = [f"{part}-{span.label}" for part in parts]
    return tags
