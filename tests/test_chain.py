"""Decoding and likelihood, against every path of tiny inputs."""

import numpy as np
import pytest
import torch
from torchcrf import CRF

from resume_ner.tagging.chain import run_probabilities, viterbi
from resume_ner.tagging.scheme import Scheme
from resume_ner.training.tagger.network import ConstrainedCRF
from tests.support import path_scores

SCHEME = Scheme(["X"])
LENGTHS = np.array([3, 1, 5, 2, 5])
STARTS = np.cumsum([1, *(LENGTHS + 1)])[:-1]


def problem(seed):
    rng = np.random.default_rng(seed)
    emissions = rng.normal(0, 2, (STARTS[-1] + LENGTHS[-1] + 1, 5)).astype(np.float32)
    return emissions, np.where(SCHEME.legal, rng.normal(size=(6, 6)), -np.inf).astype(np.float32)


@pytest.mark.parametrize("seed", range(4))
def test_viterbi_finds_the_best_path_and_spans_get_their_probability(seed):
    emissions, transitions = problem(seed)
    tags = viterbi(emissions, transitions, STARTS, LENGTHS)
    runs = SCHEME.runs(tags)
    found = run_probabilities(emissions, transitions, STARTS, LENGTHS, tags, runs)

    expected = []
    for start, length in zip(STARTS, LENGTHS, strict=True):
        scores = path_scores(emissions[start : start + length], transitions)
        best = max(scores, key=scores.get)
        assert tuple(tags[start : start + length]) == best
        total = sum(map(np.exp, scores.values()))
        for first, last in zip(*SCHEME.runs(np.array(best)), strict=True):
            inside = slice(first, last + 1)
            agreeing = (score for path, score in scores.items() if path[inside] == best[inside])
            expected.append(sum(map(np.exp, agreeing)) / total)
    assert expected
    assert found == pytest.approx(expected)


def test_no_emissions_can_force_an_illegal_sequence():
    _, transitions = problem(0)
    emissions = np.random.default_rng(0).normal(0, 1e6, (3000, 5)).astype(np.float32)
    starts = np.arange(1, 2990, 5)
    tags = viterbi(emissions, transitions, starts, np.full(len(starts), 4))
    assert SCHEME.legal[tags[:-1], tags[1:]].all()


def test_the_crf_layer_agrees_with_every_path():
    emissions, transitions = problem(1)
    crf = ConstrainedCRF(SCHEME.legal)
    crf.load_matrix(transitions)
    scores = path_scores(emissions[:4], transitions)
    best = max(scores, key=scores.get)
    # One more step than the line has, as padding.
    padded = torch.tensor(emissions[:5, None])
    mask = torch.tensor([True] * 4 + [False])[:, None]

    assert crf.decode(padded, mask) == [list(best)]
    loss = crf.loss(padded, torch.tensor([*best, 0])[:, None], mask)
    expected = np.log(sum(map(np.exp, scores.values()))) - scores[best]
    assert loss.item() == pytest.approx(expected, abs=1e-4)


def test_the_faster_normaliser_has_the_gradients_of_pytorch_crf():
    torch.manual_seed(0)
    ours, theirs = ConstrainedCRF(SCHEME.legal), CRF(5)
    theirs.load_state_dict(ours.state_dict())
    emissions = (10 * torch.randn(40, 3, 5)).requires_grad_()
    tags = torch.zeros(40, 3, dtype=torch.long)
    mask = torch.arange(40)[:, None] < torch.tensor([40, 1, 17])
    gradients = [
        torch.autograd.grad(crf(emissions, tags, mask), [emissions, *crf.parameters()])
        for crf in (ours, theirs)
    ]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


def test_the_crf_stays_in_full_precision_under_autocast():
    crf = ConstrainedCRF(SCHEME.legal)
    emissions = torch.randn(6, 2, 5).bfloat16()
    arguments = torch.zeros(6, 2, dtype=torch.long), torch.ones(6, 2, dtype=torch.bool)
    with torch.autocast("cpu", torch.bfloat16):
        mixed = crf.loss(emissions, *arguments)
    assert mixed == crf.loss(emissions.float(), *arguments)
