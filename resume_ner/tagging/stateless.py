"""Runs a graph that takes no states, and reads whole windows in both directions at once.

Such a graph can share nothing between lines. Exporting its model again makes it faster.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints, Lines
from resume_ner.tagging.windows import windows

_BATCH_CHARACTERS = 768


def stateless_emissions(
    session: Any, vectors: Callable[[Ints], dict[str, Floats]], lines: Lines, tags: int
) -> Floats:
    """A batch holds windows of one size, since padding would change the result."""
    emissions = np.zeros((len(lines.codes), tags), np.float32)
    starts, stops, kept_starts, kept_stops = windows(lines)
    for size in set((stops - starts).tolist()):
        alike, width = np.flatnonzero(stops - starts == size), _BATCH_CHARACTERS // size
        for batch in np.split(alike, range(width, len(alike), width)):
            places = starts[batch] + np.arange(size)[:, None]
            kept = (kept_starts[batch] <= places) & (places < kept_stops[batch])
            emissions[places[kept]] = session.run(None, vectors(places))[0][kept]
    return emissions
