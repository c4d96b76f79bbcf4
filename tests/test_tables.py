"""Finding a table's header, column and sheet."""

import csv
import io
import json

import pytest
import xlsxwriter

from tests.conftest import ROOT
from tests.support import error, invoke, records

TABLES = ROOT / "tests" / "data" / "tables"
RESUMES = ROOT / "data" / "resumes"
STUDY = "1979-1983年 青川工学院机械系学习"
POST = "1993-1998年 青川市粮食局局长"
NEXT = "1998-1999年 岚山市委副书记、副市长"
CAREER = f"{STUDY}；{POST}；{NEXT}"


@pytest.fixture
def table(write):
    def table(*rows):
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        return write("in.csv", text.getvalue())

    return table


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
            for title, rows in sheets.items():
                sheet = book.add_worksheet(title)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
        return tmp_path / "in.xlsx"

    return workbook


def warned(*arguments):
    result = invoke(*arguments)
    assert result.exit_code == 0
    (warning,) = result.stderr.splitlines()
    return [json.loads(line) for line in result.stdout.splitlines()], warning


def texts(found):
    return [record["text"] for record in found]


@pytest.mark.parametrize("first", [STUDY, "待业", "1968年 下乡", "青川工学院学习", "N/A"])
@pytest.mark.parametrize("beside", [[], ["007"], ["甲"], ["j1", "男"]], ids=str)
def test_a_first_row_that_names_no_position_is_data(table, beside, first):
    path = table(*([*beside, text] for text in (first, POST, NEXT)))
    assert texts(records("tag", path)) == [first, POST, NEXT]


@pytest.mark.parametrize("header", [["", "0"], ["0", "1"], ["", "entry"], ["", "工作情况"], ["who", "job"], ["編號", "簡歷（必填）"]], ids=str)  # fmt: skip
def test_a_header_as_pandas_writes_it(table, header):
    assert texts(records("tag", table(header, [0, STUDY], [1, POST]))) == [STUDY, POST]


@pytest.mark.parametrize("name", ["blank-header-cell.csv", "side-note.xlsx"])
def test_a_header_with_a_blank_cell(name):
    first = records("tag", TABLES / name)[0]
    assert (first["row"], first["text"], "姓名" in first) == (2, STUDY, True)


def test_a_doubtful_header_is_named_and_can_be_refused(table):
    path = table(["领导", "仕途"], ["甲", POST], ["乙", NEXT])
    found, warning = warned("tag", path)
    assert [record["领导"] for record in found] == ["甲", "乙"]
    assert "row 1 is taken for the header" in warning
    assert len(records("tag", path, "--column", "仕途")) == 2
    assert texts(records("tag", path, "--no-header")) == ["仕途", POST, NEXT]


def test_labels_and_units_under_the_header_are_no_people(table):
    path = table(
        ["Stkcd", "Reptdt", "D0101b", "D1001b", "D0801c"],
        ["证券代码", "统计截止日期", "姓名", "报告期报酬总额", "个人简历"],
        ["没有单位", "没有单位", "没有单位", "元", "没有单位"],
        ["000001", "2020-12-31", "甲", "", "无"],
        ["000002", "2020-12-31", "乙", "5000", CAREER],
    )
    found, warning = warned("tag", path, "--id", "姓名")
    assert [(r["id"], r["Stkcd"], r["text"]) for r in found] == [("甲", "000001", "无"), ("乙", "000002", CAREER)]  # fmt: skip
    assert "rows 2, 3 are passed over" in warning


@pytest.mark.parametrize("units", ["-,years,-", "—,（岁）,—", "N/A,岁,/", ",years,"])
def test_nor_is_a_unit_among_dashes(table, units):
    path = table(["name", "age", "resume"], units.split(","), ["甲", "40", CAREER])
    found, warning = warned("tag", path)
    assert ([row["name"] for row in found], "row 2 is passed over" in warning) == (["甲"], True)


def test_a_postings_columns_of_conditions_are_read(write):
    path = write("jobs.csv", "编号,学历要求,工作经验,性别要求,职位描述\nJ7,硕士,5年以上,女,负责总账和报税。\nJ8,不限,-,,负责出纳。")  # fmt: skip
    found, warning = warned("fit", path, write("a.txt", CAREER))
    asked = [{(c["kind"], c["asked"]) for c in row["conditions"]} for row in found]
    assert asked == [{("years", 5), ("degree", "硕士")}, set()]
    assert "J7: a condition on gender was ignored" in warning


@pytest.mark.parametrize(
    "row", [["甲", "不详", "无简历"], ["甲", "", ""], ["", "", "无"], ["甲", "-", "-"]], ids=str
)
def test_a_sparse_first_person_is_not_taken_for_labels(table, row):
    assert len(records("tag", table(["姓名", "年龄", "简历"], row, ["乙", "50", POST]))) == 2


def test_a_repeated_header_is_no_person(table):
    rows = [["姓名", "简历"], ["甲", POST]]
    assert texts(records("tag", table(*rows, *rows, *rows))) == [POST] * 3


def test_a_delimiter_in_a_few_lines_cuts_none_short(write):
    lines = [POST, "科员;科长", NEXT, POST, NEXT]
    assert texts(records("tag", write("a.csv", "\n".join(lines)))) == lines
    assert "row 2: 2 cells" in error("tag", write("a.csv", "\n".join(lines).replace(";", ",")))


def test_the_fullest_careers_are_chosen_and_named(table):
    found, warning = warned("tag", table(["姓名", "现职", "详情"], ["甲", NEXT, CAREER]))
    assert texts(found) == [CAREER]
    assert "from column 详情, which has the most text, and not from 现职" in warning


def test_a_single_column_of_prose_is_chosen_and_named(table):
    prose = "长期从事空气动力学研究，在湍流理论方面有系统的贡献。"
    found, warning = warned("tag", table(["姓名", "籍贯", "成就"], ["甲", "青川", prose]))
    assert (texts(found), "from column 成就" in warning) == ([prose], True)


def test_only_the_candidates_are_listed_with_samples(table):
    message = error("tag", table(["姓名", "现职", "曾任"], ["甲", NEXT, POST]))
    assert f"name one of 现职, 曾任 with --column (现职: “{NEXT}”; 曾任: “{POST}”)" in message


def test_no_sheet_is_read_because_another_is_unclear():
    path = TABLES / "two-history-columns.xlsx"
    assert "the sheets Sheet, 二 all hold histories" in error("tag", path)
    assert "name one of 简历, 曾任" in error("tag", path, "--sheet", "1")
    assert [r["姓名"] for r in records("tag", path, "--column", "曾任")] == ["甲", "乙"]


def test_a_choice_between_sheets_that_show_nothing_is_the_users(workbook):
    assert "it has a, b; choose one with --sheet" in error("tag", workbook(a=[["甲"]], b=[["乙"]]))


def jobs(found):
    return [(record["job"], record["resume"]) for record in found]


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("short-first-posting.csv", ["2", "3"]),
        ("postings-upper-case.csv", ["j1", "j2", "j3"]),
        ("postings-and-readme.xlsx", ["j1", "j2", "j3"]),
    ],
)
def test_every_posting_is_ranked_with_its_id_and_title(name, ids):
    found = jobs(records("fit", TABLES / name, RESUMES, "--top", 1))
    assert [job for job, _ in found] == ids
    shown = invoke("fit", TABLES / name, RESUMES, "-f", "text").stdout
    assert "总账会计: 4 of 4" in shown
    assert "Java开发工程师: 4 of 4" in shown


@pytest.mark.parametrize("header", [["编号", "职位名称", "职位描述"], ["Job ID", "Job_Title", "Description"], ["職位編號", "崗位", "工作內容"]], ids=str)  # fmt: skip
def test_postings_under_other_names(table, write, header):
    row = ["j1", "总账会计", "负责结账和纳税申报"]
    expected = records("fit", table(["id", "title", "text"], row), RESUMES)
    assert records("fit", table(header, row), RESUMES) == expected
    as_json = write("a.json", json.dumps([dict(zip(header, row, strict=True))]))
    assert records("fit", as_json, RESUMES) == expected


def test_duties_and_requirements_in_two_columns_are_one_posting(table):
    path = table(["岗位", "岗位职责", "任职要求"], ["总账会计", "负责结账", "熟悉税法"])
    (found,) = records("fit", path, RESUMES, "--top", 1, "--explain")
    assert [r["text"] for r in found["requirements"]] == ["总账会计", "负责结账", "熟悉税法"]


def test_a_long_read_me_is_not_the_postings(workbook):
    notes = [["This workbook was exported on 2020-09-14, and is confidential."]]
    path = workbook(notes=notes, jobs=[["id", "text"], ["j1", "负责结账和纳税申报"]])
    found, warning = warned("fit", path, RESUMES, "--top", 1)
    assert (found[0]["job"], "only sheet jobs is read" in warning) == ("j1", True)
    assert records("fit", path, RESUMES, "--top", 1, "--job-sheet", "jobs") == found
