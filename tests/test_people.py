import json

import openpyxl
import pytest

import resume_ner
from tests.conftest import ROOT
from tests.support import error, invoke, records
from tests.tree_careers import parsed

RESUME = """常乐
电话：13800000000  邮箱：le@example.com
教育背景
2009.09-2013.06 岚山财经大学 市场营销 本科
2013.09-2016.06 青川大学 企业管理 硕士
工作经历
2016.07-2018.06 青川禾丰饮料有限公司 市场专员
负责线上推广
2018.07-2020.06 青川云杉科技有限公司 市场经理
负责品牌与渠道
"""
EXECUTIVES = """姓名,出生日期,公司,统计日期,简历
甲,1965-03-01,云杉集团股份有限公司,2018-12-31,曾任青川银行行长。现任本公司总经理。
乙,1970-05-01,云杉集团股份有限公司,2018-12-31,现任本公司财务总监。
甲 ,1965年3月,云杉集团,2019-12-31,曾任青川银行行长。现任本公司总经理。
甲,1965.03,云杉集团,2020-12-31,曾任青川银行行长、本公司总经理。现任本公司董事长。
甲,1980-01-01,禾丰股份有限公司,2020-12-31,现任本公司监事。
"""
RESOLVED = ("--id", "姓名", "--employer-column", "公司", "--as-of", "统计日期")
KEYED = (*RESOLVED, "--person-key", "姓名,出生日期")


def summary(*lines):
    (row,) = records("people", "-", stdin=parsed({"甲": lines}))
    return row


def test_a_resumes_row(write, tmp_path):
    path = write("le.txt", RESUME)
    (row,) = records("people", path)
    expected = {
        "id": "le",
        "name": "常乐",
        "phone": "13800000000",
        "email": "le@example.com",
        "highest_degree": "硕士",
        "school": "青川大学",
        "latest_employer": "青川云杉科技有限公司",
        "latest_position": "市场经理",
        "months_worked": 48,
        "warnings": [],
    }
    assert {key: row[key] for key in expected} == expected
    assert resume_ner.Pipeline().people({"le": RESUME}) == [row]
    invoke("people", path, "-o", tmp_path / "people.xlsx")
    header, cells = openpyxl.load_workbook(tmp_path / "people.xlsx").active.values
    assert dict(zip(header, cells, strict=True))["phone"] == "13800000000"
    shown = invoke("people", path, "-f", "text").stdout.splitlines()
    assert [line.split()[:3] for line in shown] == [
        ["id", "name", "phone"],
        ["le", "常乐", "13800000000"],
    ]


def test_the_highest_rank_and_the_years_in_each_sector():
    row = summary(
        "1990.03-1996.03«O云杉集团»«P工程师»",
        "1996.03-2000.03«L山东省»«O财政厅»«P处长»（其间：1998.01-1999.01挂职任«L北京市»«P副市长»）",
        "2000.03-2003.09«L泰安市»«O委»«P副书记»、«P市长»",
        "2003.09-2008.09«L泰安市»«O委»«P书记»，«L泰安»«O军分区»«S党委»«P第一书记»",
    )
    assert [row[f"highest_rank{part}"] for part in ("", "_since", "_post")] == [
        *("正厅级", "2000-03", "泰安市市长")
    ]
    years = {key[6:]: value for key, value in row.items() if key.startswith("years_") and value}
    assert years == {"enterprise": 6, "government": 7.5, "party": 5}
    assert (row["latest_position"], row["ended_by"], row["ended"]) == (
        "书记",
        "unstated",
        "2008-09",
    )


def test_an_undated_career_has_no_years():
    assert summary("«O云杉集团»«P工程师»")["years_enterprise"] is None


@pytest.mark.parametrize(
    ("post", "backgrounds"),
    [
        ("«O云杉证券公司»«P分析师»", "financial"),
        ("«O中国证监会»«P处长»", "financial government"),
        ("«O云杉公司»«S证券部»«P经理»", ""),
        ("«O山东大学»«P讲师»", "academic"),
        ("«O山东大学»«P客座教授»", ""),
        ("«O山东大学»«S金融专业»学习", ""),
        ("«L宁阳县»«O第一中学»«P教师»", ""),
        ("«L美国»«O云杉公司»«P工程师»", "overseas"),
        ("«O哈佛大学»«P访问学者»", "overseas"),
        ("«L美国»«O云杉公司»«S北京分公司»«P工程师»", ""),
        ("«L泰安市»«O财政局»«P科员»", "government"),
        ("«L泰安市»«O政协»«P委员»", "congress_or_cppcc"),
    ],
)
def test_a_background_comes_with_its_post(post, backgrounds):
    row = summary(post)
    names = ("financial", "academic", "overseas", "government", "congress_or_cppcc")
    assert [name for name in names if row[name]] == backgrounds.split()
    assert [name for name in names if row[f"{name}_post"]] == backgrounds.split()


@pytest.mark.parametrize(
    ("last", "how", "when"),
    [
        ("2015.06 退休", "retirement", "2015-06"),
        ("2015年6月，因病逝世。", "death", "2015-06"),
        ("2015年6月，被开除党籍和公职。", "dismissal", "2015-06"),
        ("2015.06至今 山东省政协副主席", "in_post", None),
    ],
)
def test_how_a_career_ended(last, how, when):
    career = json.dumps({"id": "甲", "entries": ["2008.03 任泰安市市长", last]})
    for given in career, invoke("parse", "-", stdin=career).stdout_bytes:
        (row,) = records("people", "-", stdin=given)
        assert (row["ended_by"], row["ended"]) == (how, when)


def test_a_persons_rows_are_merged_without_repeats(write):
    first, second, namesake = records("parse", write("a.csv", EXECUTIVES), *KEYED)
    assert [r["id"] for r in (first, second, namesake)] == ["甲", "乙", "甲#2"]
    assert (first["row"], first["merged_rows"], first["出生日期"]) == (2, "2|4|5", "1965-03-01")
    assert first["统计日期"] == "2018-12-31|2019-12-31|2020-12-31"
    assert [(e["text"], e["first_seen"], e["end"]) for e in first["experiences"]] == [
        ("青川银行行长", None, None),
        ("云杉集团总经理", "2018-12", "2019-12"),
        ("云杉集团董事长", "2020-12", "2020-12"),
    ]


def test_a_written_end_replaces_an_older_rows_now(write):
    table = write(
        "a.csv",
        "姓名,简历\n甲,2008.03至今 泰安市市长\n"
        '甲,"2008.03-2012.01 山东省泰安市政府市长\n2012.01-2016.01 泰安市委书记"\n',
    )
    (resume,) = records("parse", table, "--person-key", "姓名")
    assert [(e["position"], e["end"]) for e in resume["experiences"]] == [
        ("市长", "2012-01"),
        ("书记", "2016-01"),
    ]
    assert resume["months_worked"] == 95


def test_yearly_rows_give_a_panel_and_colleagues(write):
    table = write("a.csv", EXECUTIVES)
    rows = [r for r in records("panel", table, *KEYED) if r["id"] == "甲"]
    assert [(r["year"], r["position"]) for r in rows] == [
        *((2018, "总经理"), (2019, "总经理"), (2020, "董事长"))
    ]
    (found,) = records("tree", table, *KEYED, "--colleagues", "乙")
    assert [(e["b"], e["body"], e["start"], e["senior"]) for e in found["colleagues"]] == [
        ("甲", "云杉集团股份有限公司", "2018-12", "甲")
    ]


@pytest.mark.parametrize(
    ("command", "before", "after"),
    [("split", RESOLVED, ()), ("parse", RESOLVED, ()), ("parse", RESOLVED[:2], RESOLVED[2:])],
)
def test_tree_keeps_what_an_earlier_command_resolved(write, command, before, after):
    table = write("a.csv", "\n".join(EXECUTIVES.splitlines()[:3]))
    made = invoke(command, table, *before).stdout_bytes
    (found,) = records("tree", "-", *after, "--colleagues", "乙", stdin=made)
    assert [(e["b"], e["end"]) for e in found["colleagues"]] == [("甲", "2018-12")]


def test_the_lines_that_split_made_of_a_cell_are_one_career(write):
    cell = "2001.03-2006.03 泰安市财政局局长\n2006.03-2010.03 市政府秘书长"
    made = invoke("split", write("a.csv", f'姓名,简历\n甲,"{cell}"\n乙,"{cell}"\n'), "--id", "姓名")
    rows = records("panel", "-", "--years", 2008, stdin=made.stdout_bytes)
    assert [(row["id"], row["place"]) for row in rows] == [("甲", "泰安市"), ("乙", "泰安市")]


def test_a_repeated_id_with_another_text_gets_a_warning(write):
    result = invoke("people", write("a.csv", EXECUTIVES), "--id", "姓名")
    rows = list(map(json.loads, result.stdout.splitlines()))
    warned = [r["row"] for r in rows if "repeated_id" in [w["code"] for w in r["warnings"]]]
    assert warned == [5, 6]
    assert "--person-key" in result.stderr


def test_a_row_without_its_key_is_merged_with_none(write):
    table = write(
        "a.csv", "姓名,生日,简历\n甲,,2001-2005年任泰安市市长\n甲,不详,2001-2005年任苏州市市长\n"
    )
    result = invoke("people", table, "--person-key", "姓名,生日")
    assert len(result.stdout.splitlines()) == 2
    assert "2 rows lack a part of --person-key" in result.stderr


def test_a_career_in_several_columns(write):
    cells = {
        "基本信息": "王岚，女，汉族，1965年3月生，山东泰安人。",
        "履历": "2001.03-2006.03 泰安市市长",
    }
    table = write("a.csv", f"{','.join(cells)}\n{','.join(cells.values())}\n")
    for path in table, write("a.jsonl", json.dumps(cells)):
        (row,) = records("people", path, "--column", "基本信息", "--column", "履历")
        assert (row["birth"], row["highest_rank"], "履历" in row) == ("1965-03", "正厅级", False)
    (resume,) = resume_ner.parse(table, column=list(cells))
    assert (resume.person.gender, len(resume.experiences)) == ("女", 1)


def test_one_text_with_its_employer_and_date():
    resume = resume_ner.Pipeline().parse_text(
        "2015年6月至今任本公司董事。", employer="云杉股份", as_of="2016-05"
    )
    (post,) = resume.experiences
    assert (post.text, post.end, resume.months_worked) == ("云杉股份董事", "2016-05", 12)


def test_a_last_post_at_the_rows_firm_lasts_until_its_date():
    pipeline, text = resume_ner.Pipeline(), "2015年6月任本公司董事。"
    (post,) = pipeline.parse_text(text, employer="云杉股份", as_of="2016-05").experiences
    assert (post.end, post.end_inferred) == (None, "2016-05")


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("曾任青川银行行长。本公司独立董事。", "2016-05"),
        ("曾任青川银行行长、本公司独立董事。", None),
        ("历任本公司监事、独立董事。", None),
    ],
)
def test_so_does_an_undated_one_that_is_not_told_as_past(text, seen):
    resume = resume_ner.Pipeline().parse_text(text, employer="云杉股份", as_of="2016-05")
    post = resume.experiences[-1]
    assert (post.text, post.first_seen) == ("云杉股份独立董事", seen)


def test_an_undated_post_before_the_present_one_is_over():
    text = "曾任青川银行行长；本公司监事；现任本公司董事。"
    resume = resume_ner.Pipeline().parse_text(text, employer="云杉股份", as_of="2016-05")
    assert [post.first_seen for post in resume.experiences] == [None, None, "2016-05"]


def test_a_year_as_the_date_of_a_text_means_all_of_it(write):
    table = write(
        "a.csv",
        "姓名,公司,年份,简历\n甲,云杉集团,2018,2018年9月至今任本公司总经理。\n"
        "乙,云杉集团,2018,现任本公司监事。\n丙,云杉集团,2018,2015年3月至今任本公司董事。\n",
    )
    options = ("--id", "姓名", "--employer-column", "公司", "--as-of", "年份")
    rows = records("panel", table, *options, "--years", "2018-2019", "--on", "12-31")
    assert [row["position"] for row in rows] == ["总经理", None, "监事", None, "董事", None]
    (found,) = records("tree", table, *options, "--colleagues", "甲")
    assert sorted((e["b"], e["start"]) for e in found["colleagues"]) == [
        *(("丙", "2018-09"), ("乙", "2018-09"))
    ]


def test_a_post_held_before_and_again_now_stays_two(write):
    rows = (f"甲,{year}-12,曾任云杉集团副总裁。现任云杉集团副总裁。\n" for year in (2018, 2019))
    table = write("a.csv", "姓名,日期,简历\n" + "".join(rows))
    (resume,) = records("parse", table, "--person-key", "姓名", "--as-of", "日期")
    assert [(e["first_seen"], e["end"]) for e in resume["experiences"]] == [
        *((None, None), ("2018-12", "2019-12"))
    ]


def test_options_that_name_a_missing_column(write):
    table = write("a.csv", EXECUTIVES)
    assert "--person-key names '生日'" in error("people", table, "--person-key", "姓名,生日")
    assert "no table" in error("people", ROOT / "data" / "job.txt", "--employer-column", "公司")
    result = invoke("people", write("b.csv", EXECUTIVES.replace("2019-12-31", "年末")), *RESOLVED)
    assert "row 4: 统计日期 is '年末', not a date" in result.stderr
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 4)


def test_a_dated_rank_is_reached_on_its_date():
    row = summary("2011.10-2018.03«L四川省»«O公安厅»«P副厅长»（2015.06明确为正厅级）")
    assert (row["highest_rank"], row["highest_rank_since"]) == ("正厅级", "2015-06")


def test_another_partys_post_is_no_government_background():
    assert not summary("2012.05-2018.01«L民盟»«L河北省»«O委»«P秘书长»")["government"]


@pytest.mark.parametrize("word", ["股份公司", "发行人", "我行"])
def test_other_words_for_the_rows_firm(write, word):
    table = f"姓名,公司,统计日期,简历\n甲,云杉股份有限公司,2020-12,2017年4月至今任{word}董事。\n"
    (row,) = records("people", write("rows.csv", table), "--column", "简历", *RESOLVED)
    assert row["latest_employer"] == "云杉股份有限公司"


@pytest.mark.parametrize(("as_of", "end"), [("2022-12", "2022-12"), ("2030-12", None)])
def test_a_recent_post_with_no_end_lasts_until_the_texts_date(as_of, end):
    resume = resume_ner.Pipeline().parse_text("2020年9月任洛阳市委书记。", as_of=as_of)
    assert [post.end_inferred for post in resume.experiences] == [end]


def test_the_date_of_starting_work_is_no_other_detail():
    person = resume_ner.parse_text("何某，女，1968年2月生，1990年8月工作，省委党校毕业。").person
    assert (person.work_started, person.party_joined) == ("1990-08", None)


@pytest.mark.parametrize(
    ("text", "party"),
    [("2012.05-2018.01 民盟河北省委主委", "中国民主同盟"), ("民建中央委员", "中国民主建国会")],
)
def test_another_party_is_found_in_raw_text(text, party):
    (post,) = resume_ner.split(text)
    assert post.normalized.organization.startswith(party) and post.sector == "association"
