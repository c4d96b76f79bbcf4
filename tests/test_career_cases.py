"""Sentences of careers through the shipped models. Each case stands for a kind of fault.

A list must match in length and order, and an object in the keys that it gives. A key that ends
in `_has` or `_lacks` asks for, or forbids, a piece of that value.
"""

import json

import pytest

from tests.conftest import ROOT
from tests.support import records

LINES = (ROOT / "tests" / "data" / "careers.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


def closed_up(value):
    return "".join(value.split()) if isinstance(value, str) else value


def agrees(wanted, found):
    if isinstance(wanted, list):
        return len(wanted) == len(found) and all(map(agrees, wanted, found))
    if not isinstance(wanted, dict):
        return closed_up(wanted) == closed_up(found)
    for key, value in wanted.items():
        name, _, test = key.rpartition("_")
        if test in ("has", "lacks"):
            written = closed_up(json.dumps(found[name], ensure_ascii=False))
            if (closed_up(value) in written) != (test == "has"):
                return False
        elif not agrees(value, found[key]):
            return False
    return True


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_case(case, write):
    rows = records(case["command"], write("career.txt", case["text"]), "-f", "jsonl", "--quiet")
    posts = [post for row in rows for post in row.get("appointments", row.get("experiences", []))]
    found = {
        **rows[0],
        "spans": [[span["label"], span["text"]] for row in rows for span in row.get("spans", [])],
        "jobs": [post for post in posts if (post["kind"], post["status"]) == ("work", "held")],
        "studies": [post for post in posts if post["kind"] == "study"],
    }
    assert agrees(case["expect"], found), (found["spans"], [post["text"] for post in posts])
