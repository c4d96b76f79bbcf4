"""The stretches in which a BiLSTM reads lines.

A long line is read in overlapping windows, which bounds memory and keeps the network at lengths
like those it was trained on. Viterbi still runs over the whole line.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from resume_ner.tagging.lines import Ints, Lines

_WINDOW = 384
_MARGIN = 64


class Windows(NamedTuple):
    """Windows of one size."""

    starts: Ints
    size: int
    kept: slice
    """The steps whose scores count. Each place of a line is kept in exactly one window."""


def windows(lines: Lines) -> Iterator[Windows]:
    """From the shortest to the longest."""
    order = np.argsort(lines.lengths, kind="stable")
    lengths = lines.lengths[order]
    firsts = np.flatnonzero(np.diff(lengths, prepend=0))
    alike = np.split(lines.starts[order], firsts)[1:]
    for length, starts in zip(lengths[firsts].tolist(), alike, strict=True):
        size = min(length, _WINDOW)
        offsets = [*range(0, length - size, _WINDOW - 2 * _MARGIN), length - size]
        edges = [0, *(offset + _MARGIN for offset in offsets[1:]), length]
        for offset, first, stop in zip(offsets, edges, edges[1:], strict=False):
            yield Windows(starts + offset, size, slice(first - offset, stop - offset))
