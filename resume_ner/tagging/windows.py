"""The stretches in which a BiLSTM reads lines.

A long line is read in overlapping windows, which bounds memory and keeps the network at lengths
like those it was trained on. Viterbi still runs over the whole line.
"""

from typing import NamedTuple

import numpy as np

from resume_ner.tagging.lines import Ints, Lines

_WINDOW = 384
_MARGIN = 64


class Windows(NamedTuple):
    """Places in `Lines.codes`. Each place of a line is kept, or scored, by exactly one window."""

    starts: Ints
    stops: Ints
    kept_starts: Ints
    kept_stops: Ints


def windows(lines: Lines) -> Windows:
    shift = _WINDOW - 2 * _MARGIN
    counts = 1 + ((lines.lengths - _WINDOW).clip(0) + shift - 1) // shift
    line = np.repeat(np.arange(len(counts)), counts)
    number = np.arange(len(line)) - (np.cumsum(counts) - counts)[line]
    line_stops = (lines.starts + lines.lengths)[line]
    sizes = lines.lengths.clip(max=_WINDOW)[line]
    starts = np.minimum(lines.starts[line] + number * shift, line_stops - sizes)
    kept_starts = starts + _MARGIN * (number > 0)
    kept_stops = np.where(number == counts[line] - 1, line_stops, np.roll(kept_starts, -1))
    return Windows(starts, starts + sizes, kept_starts, kept_stops)
