"""One direction of an LSTM over many windows, with what they begin with in common read once.

Histories begin alike (a date, whose digits are all folded to one, then a province) and end alike
(a title). Equal inputs from an equal state give equal results, so this changes no score.
"""

from collections.abc import Callable

import numpy as np

from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints, Lines
from resume_ner.tagging.windows import Windows

Advance = Callable[[Ints, Floats, Floats], tuple[Floats, Floats, Floats]]
"""From places (steps × lines) and the hidden and cell states, to scores and the new states."""

# Among fewer windows, sharing saves less than going one step at a time costs.
_FEWEST_SHARING = 32
# Larger batches spill out of the processor's cache, and run slower.
_BATCH_CHARACTERS = 512
_MOST_STEPS = 32


def sweep(
    lines: Lines, windows: Windows, stride: int, advance: Advance, units: int, tags: int
) -> Floats:
    """The scores for each place in `lines`. `stride` is 1 for rightward and -1 for leftward."""
    # What the network reads at a place: its character, and the one on either side.
    contexts = np.roll(lines.ngrams(3), 1)
    order = _alike_together(lines, windows, stride)
    starts, stops, kept_starts, kept_stops = (column[order] for column in windows)
    places, steps_left = starts if stride > 0 else stops - 1, stops - starts
    # Windows that have read the same so far have the same row of the states.
    rows = np.zeros(len(places), np.int64)
    # Made once and swapped: fresh memory for each step would cost a tenth of the time.
    states, new_states = np.zeros((2, 2, len(places), units), np.float32)
    # Row 0 is for the places outside every line.
    scores, filled = np.zeros((1 + steps_left.sum(), tags), np.float32), 1
    score_rows = np.zeros(len(contexts), np.int64)
    while len(places):
        leads = np.ones(len(places), bool)
        if len(places) >= _FEWEST_SHARING:
            read = contexts[places]
            leads[1:] = (read[1:] != read[:-1]) | (rows[1:] != rows[:-1])
        leaders = np.flatnonzero(leads)
        steps = min(steps_left.min(), _MOST_STEPS) if len(leaders) == len(places) else 1
        step = np.arange(steps)[:, None]
        reach = places + stride * step
        new_scores = scores[filled : filled + steps * len(leaders)].reshape(steps, -1, tags)
        width = _BATCH_CHARACTERS // steps
        for first in range(0, len(leaders), width):
            batch = leaders[first : first + width]
            done = slice(first, first + len(batch))
            new_scores[:, done], new_states[0, done], new_states[1, done] = advance(
                reach[:, batch], *states.take(rows[batch], axis=1)
            )
        states, new_states, rows = new_states, states, np.cumsum(leads) - 1

        kept = (kept_starts <= reach) & (reach < kept_stops)
        score_rows[reach[kept]] = (filled + step * len(leaders) + rows)[kept]
        filled += steps * len(leaders)

        going = steps_left > steps
        places, steps_left = places[going] + stride * steps, steps_left[going] - steps
        rows, kept_starts, kept_stops = rows[going], kept_starts[going], kept_stops[going]
    return scores.take(score_rows, axis=0)


def _alike_together(lines: Lines, windows: Windows, stride: int) -> Ints:
    """An order of the windows in which those that begin alike are neighbours."""
    written = lines.codes[::stride].astype(np.uint32).tobytes()
    end = len(lines.codes)
    bounds = windows[:2] if stride > 0 else (end - windows.stops, end - windows.starts)
    keys = [written[first:stop] for first, stop in (4 * np.column_stack(bounds)).tolist()]
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int64)
