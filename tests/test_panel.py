import csv
import gzip
import json
import random

import openpyxl
import pytest

import resume_ner
from resume_ner.knowledge.gazetteer import called
from resume_ner.knowledge.successors import latest_form
from tests.conftest import ROOT
from tests.support import invoke, records
from tests.tree_careers import parsed

SAMPLE = ROOT / "data" / "officials.csv"
MAYOR = "«L泰安市»«P市长»"
RISING = [
    "1996.09-2000.07«O山东大学»学习",
    "2000.07-2004.03«L泰安市»«O财政局»«P局长»",
    "2004.03-2005.02«L泰安市»«O委»«P副书记»、«P副市长»、«P代市长»",
    "2005.02-2006.10«L泰安市»«O委»«P副书记»、«P市长»",
    "2006.10-2008.03«L山东省»«L泰安市»«O政府»«P市长»",
]


def panel(careers, *options, keys="year text"):
    rows = records("panel", "-", *options, stdin=parsed(careers))
    return [" ".join(str(row[key]) for key in keys.split()) for row in rows]


def mayors(careers, *options, keys="year id conflict"):
    return panel(careers, "--office", "市长", *options, keys=keys)


def test_each_year_has_the_main_post_and_its_spell():
    keys = "year text rank sector division_code start end acting"
    assert panel({"甲": RISING}, "--years", "2003-2008", keys=keys) == [
        "2003 泰安市财政局局长 正处级 government 370900 2000-07 2004-03 False",
        "2004 泰安市代市长 正厅级 government 370900 2004-03 2008-03 True",
        "2005 泰安市市长 正厅级 government 370900 2004-03 2008-03 False",
        "2006 泰安市市长 正厅级 government 370900 2004-03 2008-03 False",
        "2007 山东省泰安市政府市长 正厅级 government 370900 2004-03 2008-03 False",
        "2008 None None None None None None False",
    ]


def test_without_years_a_career_gives_its_own():
    found = panel({"甲": RISING, "乙": [MAYOR]}, keys="id year kind")
    assert (found[0], found[-1], len(found)) == ("甲 1997 study", "甲 2007 work", 11)


def test_nobody_knows_the_middle_years_of_a_list():
    line = "2000.03-2006.03历任«L泰安市»«O财政局»«P科长»、«P副局长»、«P局长»"
    found = panel({"甲": [line]}, keys="year position rank")
    assert found[:2] + found[-2:] == [
        *("2000 科长 正科级", "2001 None None", "2004 None None", "2005 局长 正处级")
    ]


def test_a_post_with_no_end_counts_for_one_term():
    assert panel({"甲": ["1990.03«L泰安市»«P市长»"]}, keys="year end") == [
        f"{year} None" for year in range(1990, 1995)
    ]


def test_an_office_has_the_whole_spell_and_marks_who_acts():
    assert mayors({"甲": RISING}, keys="office place division_code year start end acting") == [
        f"市长 泰安市 370900 {year} 2004-03 2008-03 {year == 2004}" for year in range(2004, 2008)
    ]


@pytest.mark.parametrize(
    ("first", "second", "on", "expected"),
    [
        ("2001.03-2005.09", "2005.09-2008.03", "07-01", "甲"),
        ("2001.03-2005.09", "2005.09-2008.03", "12-31", "乙"),
        ("2001.03-2005.07", "2005.07-2008.03", "07-01", "乙"),
        ("2001.03-2005.07", "2005.08-2008.03", "07-01", "甲"),
        ("2001.03-2005.08", "2005.07-2008.03", "07-01", "甲"),
        ("2001.03-2005.12", "2006.01-2008.03", "12月31日", "甲"),
        ("2001.03-2005.11", "2005-2008年", "07-01", "甲"),
        ("2001-2005年", "2005-2008年", "07-01", "乙"),
        ("2001.03", "2004.03-2008.03", "07-01", "乙"),
    ],
)
def test_the_holder_on_the_day(first, second, on, expected):
    careers = {"甲": [first + MAYOR], "乙": [second + MAYOR]}
    assert mayors(careers, "--years", 2005, "--on", on) == [f"2005 {expected} False"]


@pytest.mark.parametrize("second", ["2004.03-2008.03", "2001.03-2006.03", "2002.03至今"])
def test_two_holders_at_once_are_both_shown(second):
    careers = {"甲": [f"2001.03-2006.03{MAYOR}"], "乙": [second + MAYOR]}
    assert mayors(careers, "--years", 2005) == ["2005 甲 True", "2005 乙 True"]


def test_a_holder_with_no_end_stays_replaced_after_the_next_has_left():
    careers = {"甲": [f"2001.03{MAYOR}"], "乙": [f"2002.03-2003.03{MAYOR}"]}
    assert mayors(careers) == ["2001 甲 False", "2002 乙 False"]
    assert mayors({**careers, "丙": ["2004.03«L苏州市»«P市长»"]}, "--years", 2004) == [
        "2004 丙 False"
    ]


def test_a_last_line_with_no_end_does_not_hide_a_conflict_in_the_lines_before():
    careers = {"甲": [f"2001.03-2006.03{MAYOR}", f"2006.03{MAYOR}"], "乙": [f"2005.03{MAYOR}"]}
    assert mayors(careers, "--years", 2005) == ["2005 甲 True", "2005 乙 True"]


def test_an_appointment_made_in_steps_is_one_spell():
    line = "2001.03-2004.03历任«L泰安市»«O委»«P副书记»、«P副市长»、«P代市长»、«P市长»"
    assert mayors({"甲": [line]}, keys="year start") == [f"{y} 2001-03" for y in range(2001, 2004)]


def test_deputies_are_no_conflict():
    careers = {name: [f"{start}«L泰安市»«P副市长»"] for name, start in [("甲", 2003), ("乙", 2004)]}
    found = panel(careers, "--office", "副市长", "--years", 2005, keys="id conflict")
    assert found == ["甲 False", "乙 False"]


def test_a_career_that_is_told_twice_is_one_holder():
    careers = parsed({"甲": RISING, "乙": RISING[1:]})
    result = invoke("panel", "-", "--office", "市长", "--years", 2005, stdin=careers)
    assert json.loads(result.stdout)["id"] == "甲"
    assert "乙 repeats another career (甲)" in result.stderr


@pytest.mark.parametrize(
    ("office", "post", "is_it"),
    [
        ("市长", "«L泰安市»«P副市长»", False),
        ("市长", "«L泰安市»«P市长助理»", False),
        ("市长", "«L泰安市»«P市长候选人»", False),
        ("市委书记", "«O中共»«L泰安市»«S委»«P书记»", True),
        ("市委书记", "«L泰安市»«O委»«S政法委»«P书记»", False),
        ("市委书记", "«L泰安市»«O纪委»«P书记»", False),
        ("市委书记", "«O共青团»«L泰安市»«S委»«P书记»", False),
        ("市委书记", "«L宁阳县»«O委»«P书记»", False),
        ("市委书记", "«L新泰市»«L楼德镇»«O党委»«P书记»", False),
        ("县委书记", "«L宁阳县»«O委»«P书记»", True),
        ("地委书记", "«L泰安市»«O委»«P书记»", False),
        ("地委书记", "«L喀什»«O地委»«P书记»", True),
        ("区委书记", "«L喀什»«O地委»«P书记»", False),
        ("区委书记", "«L北京市»«L海淀区»«O委»«P书记»", True),
        ("区委书记", "«L宁夏回族自治区»«O党委»«P书记»", False),
        ("自治区党委书记", "«L宁夏回族自治区»«O党委»«P书记»", True),
        ("专员", "«L喀什地区»«O行署»«P专员»", True),
        ("团省委书记", "«O共青团»«L山东省»«S委»«P书记»", True),
        ("团省委书记", "«L泰安市»«O团委»«P书记»", False),
        ("州委书记", "«L大理州»«O委»«P书记»", True),
        ("省长", "«L山东省»«O政府»«P省长»", True),
        ("市纪委书记", "«L泰安市»«O纪委»«P书记»", True),
        ("市人大常委会主任", "«L泰安市»«O人大»«P主任»", True),
        ("市委组织部部长", "«L泰安市»«O委»«P组织部长»", True),
        ("组织部长", "«L泰安市»«O委»«S组织部»«P部长»", True),
        ("组织部长", "«O共青团»«L山东省»«S委»«S组织部»«P部长»", False),
        ("财政局长", "«L泰安市»«O财政局»«P局长»", True),
        ("市发改委主任", "«L泰安市»«O发展和改革委员会»«P主任»", True),
    ],
)
def test_an_office_by_its_usual_names(office, post, is_it):
    careers = parsed({"甲": [f"2005.03-2006.03{post}"]})
    result = invoke("panel", "-", "--office", office, stdin=careers)
    assert (len(result.stdout.splitlines()), "nobody is" in result.stderr) == (is_it, not is_it)


def test_a_place_keeps_one_key_when_it_is_renamed():
    lines = ["2009.03-2010.12«L襄樊市»«P市长»", "2010.12-2012.03«L襄阳市»«P市长»"]
    assert mayors({"甲": lines}, keys="year place division_code start end") == [
        f"{year} 襄阳市 420600 2009-03 2012-03" for year in (2009, 2010, 2011)
    ]


@pytest.mark.parametrize(
    ("name", "latest"),
    [
        ("思茅地区", "普洱市"),
        ("菏泽地区", "菏泽市"),
        ("伊克昭盟", "鄂尔多斯市"),
        ("昆山县", "昆山市"),
        ("萧山市", "萧山区"),
        ("莱芜市", "莱芜市"),
    ],
)
def test_what_a_place_became(name, latest):
    assert latest_form(called(name)[-1]).name == latest


def test_holders_agree_with_looking_at_each_year():
    rng = random.Random(0)
    terms = {name: sorted(rng.sample(range(2000, 2020), 2)) for name in "abcdef"}
    careers = {name: [f"{a}.09-{b}.09{MAYOR}"] for name, (a, b) in terms.items()}
    held = {y: [n for n, (a, b) in terms.items() if a < y <= b] for y in range(2000, 2020)}
    assert set(mayors(careers)) == {f"{y} {n} {len(ns) > 1}" for y, ns in held.items() for n in ns}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--years 2020-2000", "the first and the last"),
        ("--years 1-999999999", "the first and the last"),
        ("--on 02-30", "a month and a day"),
        ("--on 2010-12-31 --years 2000-2020", "has a year"),
        ("--office ,", "no office is named"),
    ],
)
def test_bad_usage(options, message):
    result = invoke("panel", SAMPLE, *options.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


OPTIONS = (
    "--column",
    "履历",
    "--id",
    "姓名",
    "--person-key",
    "姓名,出生年月",
    "--years",
    "2008-2016",
)


@pytest.mark.parametrize("office", [(), ("--office", "市长,市委书记")])
def test_every_format_and_python_have_the_same_rows(tmp_path, office):
    rows = records("panel", SAMPLE, *OPTIONS, *office)
    assert all(row["source"] in SAMPLE.read_text("utf-8") for row in rows if row["text"])
    assert rows == records("panel", SAMPLE, *OPTIONS, *office, "--workers", 2)

    pipeline = resume_ner.Pipeline()
    resumes = pipeline.parse(
        SAMPLE, column="履历", id_column="姓名", person_key=["姓名", "出生年月"]
    )
    assert rows == pipeline.panel(resumes, (2008, 2016), office=office[1:])

    for name in ("panel.csv", "panel.xlsx"):
        invoke("panel", SAMPLE, *OPTIONS, *office, "-o", tmp_path / name)
    header, *cells = openpyxl.load_workbook(tmp_path / "panel.xlsx").active.values
    assert [dict(zip(header, row, strict=True)) for row in cells] == [
        {**dict.fromkeys(header), **row} for row in rows
    ]
    with (tmp_path / "panel.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["year"] for row in csv.DictReader(file)] == [str(row["year"]) for row in rows]


def test_a_users_column_yields_to_the_panels_own(write):
    table = write("a.csv", "year,简历\n1999,2001.03-2002.03 泰安市市长\n")
    pipeline = resume_ner.Pipeline()
    for (row,) in records("panel", table), pipeline.panel(pipeline.parse(table)):
        assert (row["year"], row["source_year"]) == (2001, "1999")


def test_the_first_releases_parsed_file_gives_a_panel_and_people():
    path = ROOT / "tests" / "data" / "released" / "parsed.jsonl"
    ids = [json.loads(line)["id"] for line in path.read_text("utf-8").splitlines()]
    assert [row["id"] for row in records("people", path)] == ids
    rows = records("panel", path, "--years", 2020)
    assert [row["id"] for row in rows] == ids
    assert any(row["text"] and row["sector"] for row in rows)


def test_one_provinces_mayors_and_secretaries_seldom_conflict(corpora):
    path = corpora / "career-lines" / "unlabelled-careers.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as file:
        careers = "".join(line for line in file if "湖北省" in line)
    made = invoke("panel", "-", "--office", "市长,市委书记", "--years", "2000-2020", stdin=careers)
    rows = map(json.loads, made.stdout.splitlines())
    seats = {(row["office"], row["division_code"], row["year"]): row["conflict"] for row in rows}
    assert len(seats) >= 450
    assert sum(seats.values()) <= 0.01 * len(seats)


@pytest.mark.parametrize(
    ("post", "ranks"),
    [
        ("«P副厅长»（2014.06明确为正厅级）", "副厅级 副厅级 正厅级"),
        ("«P副厅长»（2014年6月，晋升为正厅级）", "副厅级 副厅级 正厅级"),
        ("«P副厅长»（2014.06副厅级）", "None None 副厅级"),
        ("«P副厅长»（2010.06正厅级）", "正厅级 正厅级 正厅级"),
        ("«P秘书»（正科级，2013.01副处级，2014.06正处级）", "正科级 副处级 正处级"),
    ],
)
def test_a_dated_rank_holds_from_its_date(post, ranks):
    careers = {"甲": [f"2012.03-2015.03«L山东省»«O财政厅»{post}"]}
    assert panel(careers, keys="rank") == ranks.split()


def test_an_office_has_the_rank_of_its_year():
    careers = {"甲": ["2012.03-2014.03«L新泰市»«P市长»（2013.01副厅级）"]}
    assert mayors(careers, keys="rank") == ["正处级", "副厅级"]


def test_a_post_with_no_end_gives_way_in_a_dated_text_too(write):
    path = write("mayors.csv", "姓名,履历\n甲,2012.03- 泰安市市长\n乙,2014.03-2016.03 泰安市市长\n")
    options = ("--column", "履历", "--id", "姓名", "--as-of", "2017-12", "--office", "市长")
    assert "".join(row["id"] for row in records("panel", path, *options)) == "甲甲乙乙"
