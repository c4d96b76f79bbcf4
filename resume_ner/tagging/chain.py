"""Viterbi and span probabilities on a linear chain, for many lines at once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from resume_ner.tagging.lines import Ints

Floats = NDArray[np.float32]

# Few enough that a step's scores stay in the processor's cache.
_GROUP_LINES = 768
# Scores are brought back near zero this often, or a long line would outrun float32's precision.
RECENTRE_STEPS = 8


def step_groups(
    starts: Ints, lengths: Ints, size: int = _GROUP_LINES
) -> Iterator[tuple[Ints, list[slice]]]:
    """Groups of lines: their places ordered by step, and each step's slice of those places.

    Lines are longest first, so that those still running at a step are a prefix of the step before.
    """
    order = np.argsort(-lengths, kind="stable")
    for first in range(0, len(order), size):
        group = order[first : first + size]
        running = np.searchsorted(-lengths[group], -np.arange(lengths[group[0]]))
        bounds = np.append(0, np.cumsum(running))
        step = np.repeat(np.arange(len(running)), running)
        places = starts[group][np.arange(bounds[-1]) - bounds[step]] + step
        yield places, [slice(*pair) for pair in pairwise(bounds.tolist())]


def _possible_moves(inner: Floats) -> list[tuple[Ints, Ints, Floats]]:
    """Blocks of sources, their targets and the moves' scores. BMES rules out two moves in three."""
    possible = np.isfinite(inner)
    counts = possible.sum(axis=0).clip(1)
    ranked = np.argsort(~possible, axis=0, kind="stable")
    blocks = []
    for count in set(counts.tolist()):
        targets = np.flatnonzero(counts == count)
        sources = ranked[:count, targets]
        are_shared = (sources == sources[:, :1]).all()
        moves = inner[sources, targets, None]
        blocks.append((sources[:, :1] if are_shared else sources, targets, moves))
    return blocks


def viterbi(emissions: Floats, transitions: Floats, starts: Ints, lengths: Ints) -> Ints:
    """The best tag for each row of `emissions`; rows outside every line get tag 0.

    The last row of `transitions` is the start of a line, and its last column is the end.
    """
    edge = len(transitions) - 1
    blocks = _possible_moves(transitions[:edge, :edge])
    arriving = np.ascontiguousarray(transitions[:edge].T)
    tags = np.zeros(len(emissions), np.int64)
    for places, steps in step_groups(starts, lengths):
        emitted = emissions.take(places, axis=0)
        # Lines are the last axis, which numpy reduces across many times faster.
        scores = [np.add(emitted[steps[0]].T, transitions[edge, :edge, None], order="C")]
        for number, step in enumerate(steps[1:], 1):
            previous = scores[-1][:, : step.stop - step.start]
            best = np.empty(previous.shape, np.float32)
            for sources, targets, moves in blocks:
                best[targets] = np.maximum.reduce(previous[sources] + moves)
            if number % RECENTRE_STEPS == 0:
                best -= best.max(axis=0)
            best += emitted[step].T
            scores.append(best)

        following = np.full(steps[0].stop, edge)
        path = np.empty(len(places), np.int64)
        for step, score in zip(reversed(steps), reversed(scores), strict=True):
            running = following[: step.stop - step.start]
            totals = arriving.take(running, axis=0)
            totals += score.T
            path[step] = totals.argmax(axis=1, out=running)
        tags[places] = path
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
    for places, steps in step_groups(starts, lengths):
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
