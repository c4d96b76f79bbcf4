"""Viterbi and span probabilities on a linear chain, for many lines at once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from resume_ner.tagging.lines import Ints

Floats = NDArray[np.float32]

# Few enough that a step's tags × tags × lines scores stay in the processor's cache.
_GROUP_LINES = 512


def _groups(starts: Ints, lengths: Ints) -> Iterator[tuple[Ints, list[slice]]]:
    """Groups of lines: their places ordered by step, and each step's slice of those places.

    Lines are longest first, so that those still running at a step are a prefix of the step before.
    """
    order = np.argsort(-lengths, kind="stable")
    for first in range(0, len(order), _GROUP_LINES):
        group = order[first : first + _GROUP_LINES]
        running = np.searchsorted(-lengths[group], -np.arange(lengths[group[0]]))
        bounds = np.append(0, np.cumsum(running))
        step = np.repeat(np.arange(len(running)), running)
        places = starts[group][np.arange(bounds[-1]) - bounds[step]] + step
        yield places, [slice(*pair) for pair in pairwise(bounds.tolist())]


def viterbi(emissions: Floats, transitions: Floats, starts: Ints, lengths: Ints) -> Ints:
    """The best tag for each row of `emissions`; rows outside every line get tag 0.

    The last row of `transitions` is the start of a line, and its last column is the end.
    """
    edge = len(transitions) - 1
    inner = np.ascontiguousarray(transitions[:edge, :edge, None])
    tags = np.zeros(len(emissions), np.int64)
    for places, steps in _groups(starts, lengths):
        # Lines are the last axis, which numpy reduces across many times faster.
        scores = np.ascontiguousarray(emissions[places].T)
        scores[:, steps[0]] += transitions[edge, :edge, None]
        for before, step in pairwise(steps):
            previous = scores[:, None, before.start : before.start + step.stop - step.start]
            best = (previous + inner).max(axis=0)
            # Scores stay near zero, or a very long line would run out of float32's precision.
            scores[:, step] += best - best.max(axis=0)

        following = np.full(steps[0].stop, edge)
        for step in reversed(steps):
            running = following[: step.stop - step.start]
            running[:] = (scores[:, step] + transitions[:edge, running]).argmax(axis=0)
            tags[places[step]] = running
    return tags


def run_probabilities(
    emissions: Floats,
    transitions: Floats,
    starts: Ints,
    lengths: Ints,
    tags: Ints,
    runs: tuple[Ints, Ints],
) -> NDArray[np.float64]:
    """For each run (first and last place), the probability that it carries exactly its `tags`."""
    edge = len(transitions) - 1
    # The floor keeps a line that can only break a rule from having no probability at all.
    moves = np.exp(np.maximum(transitions, -200).astype(np.float64)) * np.isfinite(transitions)
    inner = moves[:edge, :edge]
    # P(this tag), and P(this tag | the tag before): the chain is Markov given the text.
    marginal, onward = np.ones(len(tags)), np.ones(len(tags))
    for places, steps in _groups(starts, lengths):
        scores = emissions[places].astype(np.float64)
        forward = np.exp(scores - scores.max(axis=1, keepdims=True))
        ahead = forward.copy()
        backward = np.tile(moves[:edge, edge], (len(places), 1))
        for before, step in reversed(list(pairwise(steps))):
            ahead[step] *= backward[step]
            ahead[step] /= ahead[step].sum(axis=1, keepdims=True)
            backward[before][: step.stop - step.start] = ahead[step] @ inner.T
        forward[steps[0]] *= moves[edge, :edge]
        for before, step in pairwise(steps):
            forward[step] *= forward[before][: step.stop - step.start] @ inner
            forward[step] /= forward[step].sum(axis=1, keepdims=True)

        rows, chosen = np.arange(len(places)), tags[places]
        joint = forward * backward
        marginal[places] = joint[rows, chosen] / joint.sum(axis=1)
        next_tag = inner[tags[places - 1]] * ahead
        onward[places] = next_tag[rows, chosen] / next_tag.sum(axis=1)

    firsts, lasts = runs
    onward[firsts] = marginal[firsts]
    bounds = np.column_stack([firsts, lasts + 1]).ravel()
    return np.multiply.reduceat(np.append(onward, 1), bounds)[::2]
