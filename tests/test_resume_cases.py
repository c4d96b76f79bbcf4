"""Short resumes through the shipped models. Each case stands for a kind of fault."""

import json

import pytest

from tests.conftest import ROOT
from tests.support import invoke
from tests.test_career_cases import agrees

LINES = (ROOT / "tests" / "data" / "resumes.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_case(case):
    record = json.loads(invoke("parse", "-", stdin=case["text"]).stdout_bytes)
    kinds = {"jobs": "work", "studies": "study"}
    found = {key: [e for e in record["experiences"] if e["kind"] == k] for key, k in kinds.items()}
    assert agrees(case["expect"], {**record, **found, "warned": bool(record["warnings"])}), found
