import csv
import json
import random
from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import pytest

from tests.conftest import ROOT
from tests.support import error, invoke, records
from tests.tree_careers import CAREERS, parsed

SAMPLE = ROOT / "data" / "careers.jsonl"
REFORM = "深圳市发展和改革委员会"


def tree(careers, *options):
    (root,) = records("tree", "-", *options, stdin=parsed(careers))
    return root


def holders(node, above=()):
    """Each holder with the names that lead to the post."""
    for person in node["people"]:
        yield "/".join(above), person["id"], person["start"], person["end"]
    for child in node["children"]:
        yield from holders(child, (*above, child["name"]))


@pytest.fixture
def edges(tmp_path):
    def edges(careers, *options):
        tree(careers, "--edges", tmp_path / "edges.csv", *options)
        with (tmp_path / "edges.csv").open(encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file)
        assert header[:6] == ["a", "b", "body", "start", "end", "months"]
        return sorted(" ".join(row[:6]).strip() for row in rows)

    return edges


def test_spellings_of_one_body_meet_in_one_node():
    root = tree(CAREERS)
    assert set(holders(root)) == {
        ("北京大学", "甲", "1990-09", "1994-07"),
        ("北京大学", "乙", "1992-09", "1996-07"),
        (f"广东省/深圳市/{REFORM}/综合处/处长", "甲", "2001-03", "2006-03"),
        (f"广东省/深圳市/{REFORM}/综合处/科员", "乙", "2004-03", "2008-03"),
        (f"广东省/深圳市/{REFORM}/副主任", "甲", "2006-03", "2010-03"),
        (f"广东省/深圳市/{REFORM}/副主任", "丙", "2010-03", "now"),
        (f"广东省/深圳市/{REFORM}/顾问", "丁", None, None),
        ("广东省/深圳市/深圳市财政局/科员", "丁", "2002-03", "2003-03"),
    }
    (city,) = root["children"][0]["children"]
    assert (city["label"], city["division_code"], city["count"]) == ("LOC", "440300", 4)
    assert [(c["label"], c["count"]) for c in city["children"]] == [("ORG", 4), ("ORG", 1)]


def test_only_posts_that_were_held_count():
    lines = [
        "2011年免去«L泰安市»«O财政局»«P局长»职务",
        "拟任«L泰安市»«P副市长»",
        "«L泰安市»«O统计局»«P科员»",
    ]
    assert [path for path, *_ in holders(tree({"甲": lines}))] == [
        "山东省/泰安市/泰安市统计局/科员"
    ]


@pytest.mark.parametrize(
    "body",
    [
        "«O本公司»",
        "«O公司»",
        "«L深圳市»«O公司»",
        "«L市»«O财政局»",
        "«L鼓楼区»«O财政局»",
        "«S财务部»",
        "",
    ],
)
@pytest.mark.parametrize("level", ["unit", "organization"])
def test_an_unresolved_body_is_never_shared(body, level, edges):
    careers = {person: [f"2001-2005年{body}«P经理»"] for person in "甲乙"}

    def posts(node):
        own = [(node["resolved"], len(node["people"]))] if node["people"] else []
        return own + [post for child in node["children"] for post in posts(child)]

    assert posts(tree(careers)) == [(False, 1), (False, 1)]
    assert edges(careers, "--level", level) == []


def test_a_repeated_career_gets_a_warning():
    result = invoke("tree", "-", stdin=parsed({**CAREERS, "戊": CAREERS["乙"]}))
    assert result.exit_code == 0
    assert "Warning: repeated careers" in result.stderr
    assert json.loads(result.stdout)["repeats"] == [{"id": "戊", "same_as": "乙"}]


def test_the_text_tree():
    def text(*options):
        careers = {"丙": CAREERS["丙"], "戊": ["«O本公司»«P董事»"]}
        return invoke(
            "tree", "-", "-f", "text", *options, stdin=parsed(careers)
        ).stdout.splitlines()

    assert text("--as-of", "2020-06") == [
        "2 people",
        "├─ 广东省 (1)",
        "│  └─ 深圳市 (1)",
        f"│     └─ {REFORM} (1)",
        "│        └─ 副主任 (1)",
        "│           丙  2010-03 ~ 2020-06",
        "└─ 本公司 (unresolved, of 戊)",
        "   └─ 董事 (1)",
        "      戊",
    ]
    assert text("--depth", 1) == ["2 people", "├─ 广东省 (1)", "└─ 本公司 (unresolved, of 戊)"]


def test_graphml_joins_people_to_posts_and_keeps_markup_as_text():
    person = '<b>&"\x01'
    result = invoke("tree", "-", "-f", "graphml", stdin=parsed({person: CAREERS["丙"]}))
    graph = ElementTree.fromstring(result.stdout_bytes)

    def data(element):
        return {item.get("key"): item.text for item in element}

    names = {node.get("id"): data(node)["name"] for node in graph.findall(".//{*}node")}
    assert [
        (names[e.get("source")], data(e)["relation"], names[e.get("target")], data(e).get("start"))
        for e in graph.findall(".//{*}edge")
    ] == [
        (None, "contains", "广东省", None),
        ("广东省", "contains", "深圳市", None),
        ("深圳市", "contains", REFORM, None),
        (REFORM, "contains", "副主任", None),
        ('<b>&"\ufffd', "held", "副主任", "2010-03"),
    ]


def test_graphml_has_names_for_captions():
    result = invoke("tree", "-", "-f", "graphml", stdin=parsed({"丙": CAREERS["丙"]}))
    nodes = ElementTree.fromstring(result.stdout_bytes).findall(".//{*}node")
    values = [{item.get("key"): item.text for item in node} for node in nodes]
    assert [(node["label"], node["node_type"]) for node in values] == [
        ("丙", "PERSON"),
        (None, "ROOT"),
        ("广东省", "LOC"),
        ("深圳市", "LOC"),
        (REFORM, "ORG"),
        ("副主任", "POS"),
    ]


def colleagues(first, second, *options):
    return tree({"甲": first, "乙": second}, "--colleagues", "甲", *options)["colleagues"]


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ("«O云杉集团»", "«O云杉集团股份有限公司»", True),
        ("«O云杉（集团）有限责任公司»", "«O云杉集团公司»", True),
        ("«O云杉股份»", "«O云杉股份有限公司»", True),
        ("«L深圳市»«O云杉集团有限公司»", "«O深圳云杉集团»", True),
        ("«L深圳市»«O云杉集团有限公司»", "«O云杉集团»", True),
        ("«O云杉集团有限公司»", "«O云杉股份有限公司»", False),
        ("«L深圳市»«O云杉集团»", "«L泰安市»«O云杉集团»", False),
        ("«L泰安市»«O钢铁集团有限公司»", "«O钢铁集团»", False),
    ],
)
def test_one_firm_is_one_node(first, second, is_one):
    found = colleagues([f"2001-2005年{first}«P董事»"], [f"2002-2006年{second}«P监事»"])
    assert len(found) == is_one


def test_two_who_hold_a_post_on_one_date_are_colleagues_then():
    first, second = ["现任«O云杉集团»«P董事长»"], ["现任«O云杉集团有限公司»«P总经理»"]
    (edge,) = colleagues(first, second, "--as-of", "2020-12")
    assert [edge[key] for key in ("body", "start", "end", "months", "senior")] == [
        *("云杉集团有限公司", "2020-12", "2020-12", 0, "甲")
    ]
    assert len(colleagues(first, ["2020.12至今«O云杉集团»«P监事»"], "--as-of", "2020-12")) == 1
    assert not colleagues(first, ["2015.01-2019.06«O云杉集团»«P监事»"], "--as-of", "2020-12")


@pytest.mark.parametrize(
    ("first", "second", "senior"),
    [
        ("«L泰安市»«O财政局»«P副局长»", "«L泰安市»«O财政局»«P局长»", "乙"),
        ("«L泰安市»«O财政局»«P副局长»", "«L泰安市»«O财政局»«P副局长»", None),
        ("«L泰安市»«O财政局»«P会计»", "«L泰安市»«O财政局»«P局长»", None),
        ("«L泰安市»«O委»«P书记»", "«L泰安市»«O委»«P副书记»、«P市长»", "甲"),
        ("«L泰安市»«O委»«P常委»", "«L泰安市»«O委»«P副书记»", "乙"),
        ("«O云杉集团»«P副总经理»", "«O云杉集团»«S深圳分公司»«P总经理»", "甲"),
        ("«O云杉集团»«P独立董事»", "«O云杉集团»«P总经理»", None),
    ],
)
@pytest.mark.parametrize("level", ["organization", "place"])
def test_who_was_senior(first, second, senior, level):
    found = colleagues([f"2001-2005年{first}"], [f"2002-2006年{second}"], "--level", level)
    assert [edge["senior"] for edge in found] == [senior] * (level != "place" or "L" in first)


def test_an_edge_has_the_posts_with_which_the_time_together_began():
    first = ["2001-2004年«L泰安市»«O财政局»«P科员»", "2004-2010年«L泰安市»«O财政局»«P局长»"]
    (edge,) = colleagues(first, ["2002-2010年«L泰安市»«O财政局»«P副局长»"])
    assert (edge["position_a"], edge["rank_b"], edge["senior"]) == ("科员", "副处级", "乙")


TOGETHER = f"甲 乙 {REFORM} 2004-03 2008-03 48"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", [TOGETHER]),
        ("--study", [TOGETHER, "甲 乙 北京大学 1992-09 1994-07 22"]),
        ("--undated", [TOGETHER, *(f"{person} 丁 {REFORM}" for person in "甲乙丙")]),
        ("--level unit", [f"甲 乙 {REFORM}/综合处 2004-03 2006-03 24"]),
        (
            "--level place",
            ["甲 乙 广东省/深圳市 2004-03 2008-03 48", "甲 丁 广东省/深圳市 2002-03 2003-03 12"],
        ),
    ],
)
def test_the_colleague_network(edges, options, expected):
    assert edges(CAREERS, *options.split()) == sorted(expected)


def test_now_is_counted_up_to_the_given_date(edges):
    careers = {"丙": CAREERS["丙"], "戊": ["2015.03至今«L深圳市»«O发改委»«P科员»"]}
    assert edges(careers, "--as-of", "2016-03") == [f"丙 戊 {REFORM} 2015-03 2016-03 12"]


def test_a_list_of_posts_in_several_bodies_dates_none_of_them(edges):
    listed = "2001.03-2009.03历任«L深圳市»«O发改委»«P科员»、{}«P科长»"
    assert edges({"乙": CAREERS["乙"], "戊": [listed.format("«L泰安市»«O财政局»")]}) == []
    assert edges({"乙": CAREERS["乙"], "戊": [listed.format("")]}) == [
        f"乙 戊 {REFORM} 2004-03 2008-03 48"
    ]


def test_months_together_agree_with_counting_them_one_by_one(edges):
    rng = random.Random(0)
    careers, months = {}, {}
    for person in "abcdefgh":
        periods = [sorted(rng.sample(range(2000, 2020), 2)) for _ in range(3)]
        careers[person] = [f"{a}.03-{b}.03«L深圳市»«O发改委»«P科员»" for a, b in periods]
        months[person] = {month for a, b in periods for month in range(a * 12, b * 12)}
    found = Counter()
    for a, b, *_, count in map(str.split, edges(careers)):
        found[a, b] += int(count)
    assert found == +Counter(
        {(a, b): len(months[a] & months[b]) for a, b in combinations(months, 2)}
    )


def test_one_persons_colleagues():
    edge = {
        "a": "乙",
        "b": "甲",
        "body": REFORM,
        "start": "2004-03",
        "end": "2008-03",
        "months": 48,
        "position_a": "综合处科员",
        "position_b": "综合处处长",
        "rank_a": "科员",
        "rank_b": "正处级",
        "senior": "甲",
    }
    assert tree(CAREERS, "--colleagues", "乙") == {"id": "乙", "colleagues": [edge]}
    shown = invoke("tree", "-", "--colleagues", "乙", "-f", "text", stdin=parsed(CAREERS)).stdout
    assert shown.split() == f"乙 甲 2004-03 ~ 2008-03 48 months {REFORM}".split()
    assert "'戊'" in error("tree", "-", "--colleagues", "戊", stdin=parsed(CAREERS))


def test_an_id_is_no_formula_in_the_edges(edges):
    (row,) = edges({"=1+1": CAREERS["甲"], "乙": CAREERS["乙"]})
    assert row.startswith("'=1+1 乙")


def test_own_short_forms_merge_bodies(write, edges):
    careers = {**CAREERS, "戊": ["2011.03-2012.03«O深发改»«P科员»"]}
    forms = write("forms.txt", f"深发改 {REFORM}")
    assert edges(careers) == [TOGETHER]
    assert edges(careers, "--lexicon", forms) == [f"丙 戊 {REFORM} 2011-03 2012-03 12", TOGETHER]


def test_entries_and_their_parse_give_the_same_tree():
    (root,) = records("tree", SAMPLE)
    assert [root] == records("tree", "-", stdin=invoke("parse", SAMPLE).stdout_bytes)
    deputies = {p for path, p, *_ in holders(root) if path == f"广东省/深圳市/{REFORM}/副主任"}
    assert deputies == set("甲乙丁庚")


def test_resume_files_and_table_cells_are_careers(write):
    text = "2001.03-2006.03 泰安市财政局局长\n2006.03-2010.03 市政府秘书长"
    for path in write("甲.txt", text), write("all.csv", f'姓名,简历\n甲,"{text}"\n'):
        (root,) = records("tree", path, *(["--id", "姓名"] if path.suffix == ".csv" else []))
        assert ("山东省/泰安市/泰安市人民政府/秘书长", "甲", "2006-03", "2010-03") in holders(root)


def test_a_bad_career_is_named_and_the_rest_are_read():
    result = invoke("tree", "-", stdin=parsed(CAREERS) + b'{"id": 5, "entries": [1]}\n')
    assert result.exit_code == 1
    assert "line 5: 'entries' must be a list of strings" in result.stderr
    assert json.loads(result.stdout)["count"] == 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--edges edges.txt", "must end in .csv or .xlsx"),
        ("-f csv", "the tree is written as"),
        ("--colleagues 甲 -f html", "--colleagues is written as"),
        ("--colleagues 甲 -o same.csv --edges same.csv", "both --edges and --output"),
        ("--depth 2", "add -f text"),
        ("--as-of 2024-13", "not a date"),
    ],
)
def test_bad_usage(options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = invoke("tree", SAMPLE, *options.split())
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())
