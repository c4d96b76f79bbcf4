"""Floors for the shipped matcher on the development sets."""

from statistics import fmean

import pytest

from benchmarks.development import Development


@pytest.fixture(scope="module")
def development(corpora):
    return Development(corpora)


def test_applicants_of_one_trade(matcher, development):
    floors = {
        "order": 0.88,
        "ndcg@5": 0.85,
        "conditions read": 0.95,
        "evidence precision": 0.75,
        "evidence recall": 0.75,
    }
    found = {name: fmean(values) for name, values in development.on_pools(matcher).items()}
    assert {name: found[name] for name, floor in floors.items() if found[name] < floor} == {}


def test_applicants_of_every_trade(matcher, development):
    assert fmean(development.on_jobs(matcher)) >= 0.92
