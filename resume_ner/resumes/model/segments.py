"""The best way to cut lines into fields."""

import numpy as np

from resume_ner.tagging.chain import Floats, step_groups
from resume_ner.tagging.lines import Ints


def best_segments(fields: Floats, cuts: Floats, starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """The field of each place, and the places where a segment begins.

    `fields` are log probabilities, places × fields, and `cuts` the log odds that a segment begins
    at each place. The field changes only at a cut.
    """
    labels, begins = np.zeros(len(cuts), np.int64), np.zeros(len(cuts), bool)
    for places, steps in step_groups(starts, lengths):
        emitted, odds = fields[places], cuts[places]
        is_cut = np.ones(emitted.shape, bool)
        # The best field at each place, if a segment ends there.
        leaders = np.zeros(len(places), np.int64)
        scores = emitted[steps[0]]
        leaders[steps[0]] = scores.argmax(axis=1)
        for step in steps[1:]:
            scores = scores[: step.stop - step.start]
            anew = (scores.max(axis=1) + odds[step])[:, None]
            is_cut[step] = anew > scores
            scores = np.maximum(anew, scores) + emitted[step]
            leaders[step] = scores.argmax(axis=1)

        current = np.zeros(steps[0].stop, np.int64)
        has_ended = np.ones(steps[0].stop, bool)
        for step in reversed(steps):
            count = step.stop - step.start
            current[:count] = np.where(has_ended[:count], leaders[step], current[:count])
            has_ended[:count] = is_cut[np.arange(step.start, step.stop), current[:count]]
            labels[places[step]], begins[places[step]] = current[:count], has_ended[:count]
    return labels, np.flatnonzero(begins)
