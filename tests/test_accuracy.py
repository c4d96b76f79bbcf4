"""Floors on the dev sets. The test sets are only for reporting."""

import json
from collections import Counter

import pytest

from tests.support import records


def f1(path, key, item, *command):
    gold = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    hits = total = 0
    for pair in zip(gold, records(*command, path), strict=True):
        wanted, found = (Counter(map(item, record[key])) for record in pair)
        hits += (wanted & found).total()
        total += wanted.total() + found.total()
    return 200 * hits / total


@pytest.mark.parametrize(("corpus", "floor"), [("career-lines", 96.5), ("career-platform", 97.7)])
def test_span_f1(corpora, corpus, floor):
    path = corpora / corpus / "dev.jsonl"
    assert f1(path, "spans", lambda s: (s["start"], s["end"], s["label"]), "tag") >= floor


@pytest.mark.parametrize(("options", "floor"), [(["--use-spans"], 98), ([], 91)])
def test_appointment_f1_with_every_field_and_date(corpora, options, floor):
    def item(a):
        return str(
            [
                a["location"][-1:],
                *(a[k] for k in ("organization", "units", "position", "start", "end")),
            ]
        )

    path = corpora / "career-lines" / "dev.jsonl"
    assert f1(path, "appointments", item, "split", *options) >= floor
