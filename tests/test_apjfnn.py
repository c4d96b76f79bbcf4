import random

import numpy as np
import pytest
import torch

from resume_ner.matching.engine import Engine, onnx_runner
from resume_ner.matching.sides import Limits
from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.training.matcher.export import load_network, save_matcher, torch_runner
from resume_ner.training.matcher.network import Bpjfnn, MatcherSettings
from resume_ner.training.matcher.pairs import Pair
from resume_ner.training.matcher.run import PRESETS
from resume_ner.training.matcher.task import MatchingModel, MatchingTask
from tests.matching_support import random_network, random_side, random_table

TABLE = random_table()
CPU = torch.device("cpu")


def weights(module):
    return [parameter.detach().double().numpy() for parameter in module.parameters()]


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def lstm(layer, inputs):
    from_input, from_state, *biases = weights(layer)
    state = cell = np.zeros(from_state.shape[1])
    for x in inputs:
        i, f, g, o = np.split(from_input @ x + from_state @ state + sum(biases), 4)
        cell = sigmoid(f) * cell + sigmoid(i) * np.tanh(g)
        state = sigmoid(o) * np.tanh(cell)
        yield state


def bilstm(layer, inputs):
    leftward = list(lstm(layer.leftward, inputs[::-1]))[::-1]
    return [np.append(*both) for both in zip(lstm(layer.rightward, inputs), leftward, strict=True)]


def attend(layer, states, query=None):
    key, other, vector = weights(layer)
    added = other if query is None else other @ query
    exponents = [np.exp(vector[0] @ np.tanh(key @ state + added)) for state in states]
    shares = [exponent / sum(exponents) for exponent in exponents]
    return shares, sum(share * state for share, state in zip(shares, states, strict=True))


def vectors(words):
    return [TABLE.vectors[TABLE.rows[word]] for word in words]


def head(network, job, person):
    (w_d, b_d), (w_y, b_y) = weights(network.comparison), weights(network.output)
    return (w_y @ np.tanh(w_d @ np.concatenate([job, person, job - person]) + b_d) + b_y)[0]


def by_the_formulas(network, posting, resume):
    h_job = [bilstm(network.requirement_words, vectors(s.words)) for s in posting.segments]
    h_resume = [bilstm(network.experience_words, vectors(s.words)) for s in resume.segments]
    alpha, s_job = zip(*(attend(network.alpha, h) for h in h_job), strict=True)
    beta, g_job = attend(network.beta, bilstm(network.requirements, s_job))
    answers = [[attend(network.gamma, h, s) for s in s_job] for h in h_resume]
    u = [sum(state for _, state in row) / len(row) for row in answers]
    delta, g_resume = attend(network.delta, bilstm(network.experiences, u), g_job)
    gamma = [[w for row in answers for w in row[k][0]] for k in range(len(s_job))]
    return head(network, g_job, g_resume), alpha, beta, gamma, delta


def random_pairs(count=6):
    rng = random.Random(1)
    return [
        Pair(job, random_side(rng, rng.randint(1, 5)), random_side(rng, rng.randint(1, 4)), job % 2)
        for job in range(count)
    ]


@pytest.mark.parametrize("pair", random_pairs())
def test_the_papers_form_is_the_papers_formulas(pair):
    network = random_network(extended=False)
    logit, alpha, beta, gamma, delta = by_the_formulas(network, pair.posting, pair.resume)
    engine = Engine(TABLE, torch_runner(network, CPU), 3)
    found = engine.attention(pair.posting, pair.resume)
    logits = engine.logits(engine.postings([pair.posting]), pair.resume)
    assert logits == pytest.approx([logit], abs=1e-5)
    assert np.concatenate(found.alpha) == pytest.approx(np.concatenate(alpha), abs=1e-5)
    assert found.beta == pytest.approx(beta, abs=1e-5)
    assert found.gamma == pytest.approx(np.array(gamma), abs=1e-5)
    assert found.delta == pytest.approx(delta, abs=1e-5)


def test_the_papers_loss_is_binary_cross_entropy_on_a_padded_batch():
    network, pairs = random_network(extended=False), random_pairs()
    model = MatchingModel(network, TABLE, 1.0)
    chances = [sigmoid(by_the_formulas(network, p.posting, p.resume)[0]) for p in pairs]
    expected = -np.mean(
        [np.log(y if p.label else 1 - y) for p, y in zip(pairs, chances, strict=True)]
    )
    loss = MatchingTask(model, pairs, pairs, 64).loss(model.batch(pairs))
    assert loss.item() == pytest.approx(expected, abs=1e-5)


def test_the_paper_preset_has_the_published_sizes():
    plan = PRESETS["paper"]
    assert plan.network == MatcherSettings(100, 200, 200, 400, 0.2, extended=False)
    assert (plan.limits, plan.batch_size, plan.under_sample) == (Limits(15, 30, 15, 300), 64, True)


def test_bpjfnn_is_the_mean_state_of_one_long_sentence():
    network, pairs = random_network(False, Bpjfnn), random_pairs()
    expected = [
        head(
            network,
            np.mean(bilstm(network.requirement_words, vectors(pair.posting.words)), axis=0),
            np.mean(bilstm(network.experience_words, vectors(pair.resume.words)), axis=0),
        )
        for pair in pairs
    ]
    assert MatchingModel(network, TABLE, 1.0).predict(pairs) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("extended", [False, True])
def test_a_score_depends_on_neither_padding_nor_the_batch(extended):
    model, pairs = MatchingModel(random_network(extended), TABLE, 1.0), random_pairs()
    alone = [model.predict([pair])[0] for pair in pairs]
    rng = random.Random(2)
    long = Pair(99, random_side(rng, 12, longest=30), random_side(rng, 9, longest=80), 0)
    assert len(set(alone)) == len(pairs)
    assert model.predict([long, *pairs])[1:] == pytest.approx(alone, abs=1e-4)


@pytest.mark.parametrize("extended", [False, True])
def test_the_saved_graphs_score_as_torch_does(extended, tmp_path):
    network, pairs = random_network(extended), random_pairs(11)
    save_matcher(network, TABLE, tmp_path / "m", {"settings": {}})
    folder, resume = ModelFolder(tmp_path / "m"), pairs[0].resume
    expected = MatchingModel(network, TABLE, 1.0).predict(
        [p._replace(resume=resume) for p in pairs]
    )
    for run in (onnx_runner(folder), torch_runner(load_network(folder), CPU)):
        engine = Engine(TABLE, run, 3)
        logits = engine.logits(engine.postings([pair.posting for pair in pairs]), resume)
        assert logits == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("extended", [False, True])
def test_every_weight_learns_even_in_half_precision(extended, monkeypatch):
    # oneDNN has a half-precision LSTM for only some processors.
    monkeypatch.setattr("torch.backends.mkldnn.enabled", False)
    model, pairs = MatchingModel(random_network(extended), TABLE, 1.0), random_pairs()
    with torch.autocast("cpu", torch.bfloat16):
        loss = MatchingTask(model, pairs, pairs, 64).loss(model.batch(pairs))
    loss.backward()
    for name, parameter in model.named_parameters():
        assert parameter.grad.isfinite().all() and parameter.grad.any(), name
