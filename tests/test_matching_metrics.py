import random

import numpy as np
import pytest
from sklearn import metrics

from resume_ner.errors import InputError
from resume_ner.matching.sides import Segment, Side
from resume_ner.training.matcher.baselines import bm25
from resume_ner.training.matcher.comparison import share_of
from resume_ner.training.matcher.metrics import matching_scores, ndcg
from resume_ner.training.matcher.pairs import Pair, split_pairs, under_sampled
from resume_ner.training.matcher.run import calibrated


def side(text):
    return Side([Segment(0, text.split(), [0] * len(text.split()))])


def pairs_with(*labels_by_job):
    return [
        Pair(job, side("a"), side(f"r{job} n{number}"), int(label))
        for job, labels in enumerate(labels_by_job)
        for number, label in enumerate(labels)
    ]


def test_the_figures_are_scikit_learns():
    rng = np.random.default_rng(0)
    labels = np.tile([0, 0, 1], 100)
    scores = rng.random(300) * 0.7 + 0.3 * labels
    found = matching_scores(np.arange(300) // 15, labels, scores)
    chosen = scores >= 0.5
    expected = {
        "accuracy": metrics.accuracy_score(labels, chosen),
        "precision": metrics.precision_score(labels, chosen),
        "recall": metrics.recall_score(labels, chosen),
        "f1": metrics.f1_score(labels, chosen),
        "auc": metrics.roc_auc_score(labels, scores),
        "ndcg@10": metrics.ndcg_score(labels.reshape(-1, 15), scores.reshape(-1, 15), k=10),
    }
    for name, value in expected.items():
        low, high = found["intervals"][name]
        assert found[name] == pytest.approx(value, abs=1e-4)
        assert value - 0.15 < low < value < high < value + 0.15


def test_ties_earn_nothing():
    found = matching_scores([0, 0], np.array([1, 0]), np.array([0.2, 0.2]))
    assert (found["auc"], found["precision"]) == (0.5, 0)
    assert ndcg(np.array([1, 0]), np.zeros(2)) == pytest.approx(1 / np.log2(3))


def test_there_is_no_ndcg_where_no_posting_has_both_labels():
    assert matching_scores([0, 1], np.array([1, 0]), np.array([0.9, 0.1]))["ndcg@10"] is None


def test_calibration_finds_the_true_chances():
    rng = np.random.default_rng(0)
    logits = rng.normal(size=20_000) * 4
    labels = (rng.random(20_000) < 1 / (1 + np.exp(-(0.5 * logits - 1)))).astype(int)
    found = calibrated(logits, labels)
    assert (found.slope, found.offset) == pytest.approx((0.5, -1), abs=0.05)
    assert calibrated(-logits, labels).slope > 0


def test_under_sampling_is_by_posting():
    kept = under_sampled(pairs_with("1000", "110000", "000", "110"), "f", random.Random(0))
    labels = ["".join(str(p.label) for p in kept if p.job == job) for job in range(4)]
    assert labels == ["10", "1100", "", "110"]
    with pytest.raises(InputError, match="no posting has both"):
        under_sampled(pairs_with("1", "0"), "f", random.Random(0))


@pytest.mark.parametrize("whole_postings", [False, True])
def test_the_split_is_80_10_10(whole_postings):
    pairs = pairs_with(*["1100"] * 50)
    parts = split_pairs(pairs, (8, 1, 1), "f", 0, whole_postings)
    assert [len(part) for part in parts] == [160, 20, 20]
    assert sorted(map(id, pairs)) == sorted(id(pair) for part in parts for pair in part)
    assert (sum(len({pair.job for pair in part}) for part in parts) == 50) == whole_postings


def test_each_share_of_the_curve_holds_the_one_before():
    train = pairs_with(*["1100"] * 20)
    smaller, larger = share_of(train, 0.4, 0), share_of(train, 0.6, 0)
    assert (len(smaller), len(larger), share_of(train, 0.8, 0)) == (40, 60, train)
    assert all(pair in larger for pair in smaller)


def test_bm25_by_hand():
    train = [Pair(0, side("a b"), side(text), 0) for text in ("a a c", "b", "b c")]
    idf_a, idf_b = np.log(1 + 2.5 / 1.5), np.log(1 + 1.5 / 2.5)
    expected = idf_a * 2 / (2 + 1.5 * (0.25 + 0.75 * 3 / 2)) / (idf_a + idf_b)
    assert bm25(train)(train)[0] == pytest.approx(expected)
