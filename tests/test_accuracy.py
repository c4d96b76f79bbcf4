"""Floors on the dev sets. The test sets are only for reporting."""

import json
import subprocess
import sys
from collections import Counter

import pytest
from opencc import OpenCC

from tests.support import invoke, records


def f1(path, key, item, *command):
    gold = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    hits = total = 0
    for pair in zip(gold, records(*command, path), strict=True):
        wanted, found = (Counter(map(item, record[key])) for record in pair)
        hits += (wanted & found).total()
        total += wanted.total() + found.total()
    return 200 * hits / total


@pytest.mark.parametrize(("corpus", "floor"), [("career-lines", 96.9), ("career-platform", 98.1)])
def test_span_f1(corpora, corpus, floor):
    path = corpora / corpus / "dev.jsonl"
    assert f1(path, "spans", lambda s: (s["start"], s["end"], s["label"]), "tag") >= floor


def test_span_f1_in_traditional_characters(corpora, write):
    simplified = (corpora / "career-lines" / "dev.jsonl").read_text("utf-8")
    path = write("dev.jsonl", OpenCC("s2t").convert(simplified))
    assert f1(path, "spans", lambda s: (s["start"], s["end"], s["label"]), "tag") >= 96.7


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


@pytest.mark.parametrize(
    ("task", "source", "floors"),
    [
        ("experiences", "fit/resumes.jsonl", {"f1": 95}),
        ("resumes", "resume-files/dev/pdf", {"jobs": 88, "education": 86, "person": 97}),
        ("resumes", "resume-files/dev/docx", {"jobs": 85, "education": 88, "person": 95}),
        ("resumes", "resume-files/dev/boards", {"jobs": 94, "education": 91, "person": 97}),
    ],
)
def test_whole_resumes(corpora, tmp_path, task, source, floors):
    scorer, found = corpora.parent / "score.py", tmp_path / "found.jsonl"
    if not scorer.exists():
        pytest.skip("needs score.py beside the corpora")
    assert invoke("parse", corpora / source, "-o", found, "--workers", 1).exit_code == 0
    gold = (corpora / source).with_suffix(".jsonl")
    scores = json.loads(subprocess.check_output([sys.executable, scorer, task, gold, found]))
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}
