"""One direction of an LSTM over many windows, with what they begin with in common read once.

Histories begin alike (a date, whose digits are all folded to one, then a province) and end alike
(a title). Equal inputs from an equal state give equal results, so this changes no score.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints, Lines
from resume_ner.tagging.windows import Windows

Advance = Callable[[Ints, Floats, Floats], tuple[Floats, Floats, Floats]]
"""From places (steps × lines) and the hidden and cell states, to scores and the new states."""

# Sharing goes a step at a time and copies every state. Among fewer windows, or once more of them
# differ, that costs more than it saves.
_FEWEST_SHARING = 32
_MOST_DISTINCT = 0.7
# Larger batches spill out of the processor's cache, and run slower.
_BATCH_CHARACTERS = 512
_GROUP_WINDOWS = 64


class _Cursors(NamedTuple):
    """Where each unfinished window stands."""

    places: Ints
    steps_left: Ints
    state_rows: Ints
    """Windows that have read the same so far have the same row of the states."""
    kept_starts: Ints
    kept_stops: Ints

    def only(self, chosen: Ints | NDArray[np.bool_]) -> "_Cursors":
        return _Cursors(*(column[chosen] for column in self))

    def score_rows(self, reach: Ints) -> Ints:
        """The places that are kept, and 0 for those in a margin."""
        return np.where((self.kept_starts <= reach) & (reach < self.kept_stops), reach, 0)


def sweep(
    lines: Lines, windows: Windows, stride: int, advance: Advance, units: int, tags: int
) -> Floats:
    """The scores for each place in `lines`. `stride` is 1 for rightward and -1 for leftward."""
    starts, stops, *kept = windows
    firsts = starts if stride > 0 else stops - 1
    cursors = _Cursors(firsts, stops - starts, np.zeros_like(starts), *kept)
    cursors = cursors.only(_alike_together(lines, windows, stride))
    scores = np.zeros((len(lines.codes), tags), np.float32)
    cursors, states = _read_shared(lines, cursors, stride, advance, units, scores)
    longest_first = np.argsort(-cursors.steps_left, kind="stable")
    for first in range(0, len(longest_first), _GROUP_WINDOWS):
        group = cursors.only(longest_first[first : first + _GROUP_WINDOWS])
        _read_to_end(group, states, stride, advance, scores)
    # Place 0 is outside every line, and took the margins' scores.
    scores[0] = 0
    return scores


def _read_shared(
    lines: Lines, cursors: _Cursors, stride: int, advance: Advance, units: int, scores: Floats
) -> tuple[_Cursors, Floats]:
    """Fill `scores` for as long as sharing pays. Gives what is left, and its states."""
    # What the network reads at a place: its character, and the one on either side.
    contexts = np.roll(lines.ngrams(3), 1)
    # Made once and swapped: fresh memory for each step is slow.
    states, new_states = np.zeros((2, 2, len(cursors.places), units), np.float32)
    new_scores = np.empty((len(cursors.places), scores.shape[1]), np.float32)
    while len(cursors.places) >= _FEWEST_SHARING:
        places, steps_left, rows, *kept = cursors
        read = contexts[places]
        leads = np.append(True, (read[1:] != read[:-1]) | (rows[1:] != rows[:-1]))
        leaders = np.flatnonzero(leads)
        if len(leaders) > _MOST_DISTINCT * len(places):
            break
        for first in range(0, len(leaders), _BATCH_CHARACTERS):
            batch = leaders[first : first + _BATCH_CHARACTERS]
            done = slice(first, first + len(batch))
            new_scores[None, done], new_states[0, done], new_states[1, done] = advance(
                places[None, batch], *states.take(rows[batch], axis=1)
            )
        states, new_states, rows = new_states, states, np.cumsum(leads) - 1
        scores[cursors.score_rows(places)] = new_scores.take(rows, axis=0)
        cursors = _Cursors(places + stride, steps_left - 1, rows, *kept).only(steps_left > 1)
    return cursors, states


def _read_to_end(
    group: _Cursors, states: Floats, stride: int, advance: Advance, scores: Floats
) -> None:
    """Fill the rest of `scores` for a few windows, longest first, many steps at a time."""
    hidden, cell = states.take(group.state_rows, axis=1)
    reach = group.places + stride * np.arange(group.steps_left[0])[:, None]
    rows, done = group.score_rows(reach), 0
    while running := int(np.count_nonzero(group.steps_left > done)):
        stop = min(group.steps_left[running - 1], done + _BATCH_CHARACTERS // running)
        scores[rows[done:stop, :running]], hidden, cell = advance(
            reach[done:stop, :running], hidden[:running], cell[:running]
        )
        done = stop


def _alike_together(lines: Lines, windows: Windows, stride: int) -> Ints:
    """An order of the windows in which those that begin alike are neighbours."""
    written = lines.codes[::stride].astype(np.uint32).tobytes()
    end = len(lines.codes)
    bounds = windows[:2] if stride > 0 else (end - windows.stops, end - windows.starts)
    keys = [written[first:stop] for first, stop in (4 * np.column_stack(bounds)).tolist()]
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int64)
