"""The shipped matcher's network and the pools that teach it, without the corpora."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from recipes.matcher.applicants import Stay
from recipes.matcher.occupations import OCCUPATIONS
from recipes.matcher.openings import Deed, written_openings
from recipes.matcher.pools import PoolMaker, passage_of
from recipes.matcher.sources import Job, words
from recipes.matcher.task import PoolTask, pairs_in, pool_model
from resume_ner.matching.engine import Engine, onnx_runner
from resume_ner.matching.model import matcher_folder
from resume_ner.matching.postings import cut_posting
from resume_ner.matching.stances import ANOTHERS, DENIED, DONE, WISHED
from resume_ner.matching.table import WordTable
from resume_ner.training.matcher.export import load_network
from resume_ner.training.matcher.judging import JudgingApjfnn, JudgingSettings


@pytest.fixture(scope="module")
def table():
    return WordTable.load(matcher_folder(None))


@pytest.fixture(scope="module")
def pools(table):
    """Of held-out openings, with the others standing for real postings."""
    jobs = []
    for opening in written_openings(held_out=False):
        text = "\n".join([*(want.text for want in opening.wants), "工作认真，善于沟通"])
        jobs.append(Job(cut_posting(text, opening.title), text, [], 1, opening.occupation))
    names = {"companies": ["云杉"], "schools": ["岚山大学"]}
    material = SimpleNamespace(held_out=jobs, chance=lambda job: 1, **names)
    return PoolMaker(material, table, held_out=True).pools(0, 1)


def task_of(network, table, pools):
    sides = [s for pool in pools for s in (pool.posting, *(a.side for a in pool.applicants))]
    known = table.of(word for side in sides for word in side.words)
    return PoolTask(pool_model(network, known, pools), pools, pools)


def test_every_written_opening_is_whole():
    for opening in [*written_openings(held_out=False), *written_openings(held_out=True)]:
        assert opening.occupation in OCCUPATIONS
        assert all(words(want.heart) and len(want.deeds) == 2 for want in opening.wants)
        deeds = [deed for post in opening.neighbours for deed in post.deeds]
        assert all(n < len(opening.wants) for deed in deeds for n in deed.shows), opening.title


def test_marks_become_the_stance_of_each_character():
    stay = Stay("experience", [Deed("记账«想报税»‹没审计›<他盘点>")], "会计")
    passage, stances = passage_of(stay, random.Random(0))
    said = dict(zip(passage.text, stances, strict=True))
    assert [said[c] for c in "会账税审盘"] == [DONE, DONE, WISHED, DENIED, ANOTHERS]


def test_a_score_depends_on_neither_the_batch_nor_the_back_end(table, pools):
    folder, pairs = matcher_folder(None), pairs_in(pools[:3])
    in_batches = task_of(load_network(folder), table, pools).model.predict(pairs)
    engine = Engine(table, onnx_runner(folder), 16)
    alone = [engine.logits(engine.postings([p.posting]), p.resume)[0] for p in pairs]
    assert in_batches == pytest.approx(alone, abs=1e-3)


def test_every_weight_learns(table, pools):
    torch.manual_seed(0)
    network = JudgingApjfnn(JudgingSettings())
    task, optimizer = task_of(network, table, pools), torch.optim.SGD(network.parameters(), 0.1)
    # Some layers start at zero, so nothing behind them has a gradient until the second step.
    for _ in range(2):
        optimizer.step()
        optimizer.zero_grad()
        task.loss(task.batch(pools[:3])).backward()
    for name, parameter in network.named_parameters():
        assert parameter.grad.isfinite().all() and parameter.grad.any(), name


def test_the_shipped_weights_order_pools_of_openings_that_they_never_saw(table, pools):
    found = task_of(load_network(matcher_folder(None)), table, pools).measures(pools)
    assert np.mean(found["order"]) > 0.88
    assert np.mean(found["shown"]) > 0.75
