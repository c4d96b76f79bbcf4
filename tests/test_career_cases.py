"""Sentences of careers through the shipped models. Each case stands for a kind of fault.

A list must match in length and order, and an object in the keys that it gives. A key that ends
in `_has` or `_lacks` asks for, or forbids, a piece of that value.
"""

import json

import pytest

import resume_ner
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


@pytest.mark.parametrize(
    ("text", "current"),
    [
        ("白硯先生，41歲，為本公司執行董事兼行政總裁。白先生於2009年6月加入本集團擔任項目經理。", ["執行董事", "行政總裁"]),
        ("顧清禾女士，45歲，本公司財務總監。顧女士於2008年加入本公司，任會計主任。", ["財務總監"]),
        ("顧清禾女士，45歲，為本公司財務總監。顧女士於2008年加入本公司，任財務總監。", ["財務總監"]),
        ("白砚先生，1971年生。2008年加入本公司，任销售经理。", ["销售经理"]),
        ("白砚先生，1971年生，曾为本公司监事。2018年起任本公司董事。", ["董事"]),
        ("白砚先生，1971年生。现任副总经理、总工程师。", ["副总经理", "总工程师"]),
    ],
)  # fmt: skip
def test_the_posts_held_at_the_employer_on_the_date_of_the_text(text, current):
    posts = resume_ner.Pipeline().parse_text(text, employer="云杉股份", as_of="2020-12").experiences
    held = [post for post in posts if (post.end or post.end_inferred) == "2020-12"]
    assert [(post.employer, post.position) for post in held] == [("云杉股份", t) for t in current]
