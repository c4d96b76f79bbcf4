"""How well scores tell the fitting pairs, with bootstrap intervals."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from resume_ner.tagging.lines import Ints

Scores = NDArray[Any]
Interval = tuple[float, float]

METRICS = ("accuracy", "precision", "recall", "f1", "auc", "ndcg@10")
_DISCOUNTS = 1 / np.log2(np.arange(10) + 2)
_RESAMPLES = 1000


def auc(labels: Ints, scores: Scores) -> float:
    """The chance that a positive outscores a negative. A tie counts half."""
    positives, negatives = scores[labels == 1], np.sort(scores[labels == 0])
    beaten = negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")
    return float(beaten.mean() / (2 * len(negatives)))


def ndcg(grades: Ints, scores: Scores) -> float:
    """nDCG@10 of one posting, with gain 2^grade - 1. Ties count against."""
    gains, discounts = 2.0**grades - 1, _DISCOUNTS[: len(grades)]
    order = np.lexsort((grades, -scores))
    return float(gains[order[:10]] @ discounts / (np.sort(gains)[::-1][:10] @ discounts))


def _posting_ndcgs(jobs: Sequence[int], labels: Ints, scores: Scores) -> Scores:
    """Of the postings that have both labels, since no order of the others is wrong."""
    rows = defaultdict(list)
    for row, job in enumerate(jobs):
        rows[job].append(row)
    return np.array([ndcg(labels[r], scores[r]) for r in rows.values() if np.ptp(labels[r])])


def _of_pairs(labels: Ints, scores: Scores) -> list[float]:
    chosen, positive = scores >= 0.5, labels == 1
    right = (chosen & positive).sum()
    return [
        float((chosen == positive).mean()),
        right / max(chosen.sum(), 1),
        right / positive.sum(),
        2 * right / (chosen.sum() + positive.sum()),
        auc(labels, scores),
    ]


def _interval(samples: Scores) -> Interval:
    low, high = np.percentile(samples, [2.5, 97.5]).round(4).tolist()
    return low, high


def mean_interval(values: Scores) -> Interval:
    """The 95% bootstrap interval of a mean."""
    rng = np.random.default_rng(0)
    return _interval(np.array([rng.choice(values, len(values)).mean() for _ in range(_RESAMPLES)]))


def matching_scores(jobs: Sequence[int], labels: Ints, scores: Scores) -> dict[str, Any]:
    """Each of METRICS, and under `intervals` its 95% interval. A score of 0.5 or more says 1."""
    rng = np.random.default_rng(0)
    # Each label is resampled by itself, so that no sample lacks one.
    classes = [np.flatnonzero(labels == label) for label in (0, 1)]
    draws = (np.concatenate([rng.choice(c, len(c)) for c in classes]) for _ in range(_RESAMPLES))
    samples = np.array([_of_pairs(labels[rows], scores[rows]) for rows in draws])
    ndcgs = _posting_ndcgs(jobs, labels, scores)
    values = [round(float(value), 4) for value in _of_pairs(labels, scores)]
    ranked = (round(float(ndcgs.mean()), 4), mean_interval(ndcgs)) if len(ndcgs) else (None, None)
    return {
        **dict(zip(METRICS, [*values, ranked[0]], strict=True)),
        "intervals": dict(zip(METRICS, [*map(_interval, samples.T), ranked[1]], strict=True)),
    }
