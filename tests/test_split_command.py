import csv
import datetime
import json

import openpyxl
import pytest

from resume_ner.cli import progress
from resume_ner.writers import sheets
from tests.support import error, invoke, records

FIRST = "2019.03至今任本公司董事兼财务部经理"
SECOND = "2010-2015 深圳市统计局行政处主任"
ROWS = [
    ["工号", "姓名", "工作经历"],
    ["007", "甲", f"{FIRST}\n\n{SECOND}"],
    ["008", "乙", ""],
    ["009", "丙", SECOND],
]
EXPECTED = [("007", 1, FIRST, 2), ("007", 3, SECOND, 1), ("008", 1, "", 0), ("009", 1, SECOND, 1)]


@pytest.fixture
def table(tmp_path):
    def table(rows, name="in.csv", encoding="utf-8", **dialect):
        path = tmp_path / name
        if name.endswith(".xlsx"):
            workbook = openpyxl.Workbook()
            for row in rows:
                workbook.active.append(row)
            workbook.save(path)
        else:
            with path.open("w", encoding=encoding, newline="") as file:
                csv.writer(file, **dialect).writerows(rows)
        return path

    return table


def summary(found):
    return [(r["工号"], r["line"], r["text"], len(r["appointments"])) for r in found]


def read_sheet(path):
    if path.suffix == ".xlsx":
        return [list(row) for row in openpyxl.load_workbook(path).active.values]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_every_key_of_an_appointment(write):
    (record,) = records("split", write("a.txt", "2011.12至今 深圳市A公司财务部经理（兼）"))
    assert list(record) == ["line", "text", "appointments"]
    assert record["appointments"] == [
        {
            "start": "2011-12",
            "end": "now",
            "location": ["深圳市"],
            "organization": "A公司",
            "units": ["财务部"],
            "position": "经理",
            "employer": "深圳市A公司",
            "text": "深圳市A公司财务部经理",
            "kind": "work",
            "status": "held",
            "concurrent": True,
            "sequential": False,
            "notes": [],
            "number": 1,
            "normalized": {
                "province": "广东省",
                "city": "深圳市",
                "county": None,
                "division_code": "440300",
                "organization": "深圳市A公司",
            },
            "rank": None,
            "rank_stated": False,
            "sector": "enterprise",
            "acting": False,
        }
    ]


def test_the_terminal_table(write):
    shown = invoke("split", "-f", "text", write("a.txt", f"{FIRST}\n爱好广泛")).stdout
    assert shown.splitlines() == [
        f"1  {FIRST}",
        "    2019-03 ~ now      本公司  -       董事",
        "    2019-03 ~ now      本公司  财务部  经理  concurrent",
        "2  爱好广泛",
        "    (no post)",
    ]


def test_the_output_of_tag_can_be_split(write, sample_lines):
    path = write("a.txt", "\n".join(sample_lines))
    tagged = invoke("tag", path).stdout_bytes
    assert records("split", "--use-spans", "-", stdin=tagged) == records("split", path)


def test_given_spans_are_used_only_when_asked_for(write):
    line = {
        "id": "a",
        "text": "深圳市统计局局长",
        "spans": [{"start": 0, "end": 6, "label": "ORG"}],
    }
    path = write("a.jsonl", json.dumps(line))
    (given,), (tagged,) = records("split", "--use-spans", path), records("split", path)
    assert list(given) == ["id", "line", "text", "appointments"]
    assert [r["appointments"][0]["organization"] for r in (given, tagged)] == [
        "深圳市统计局",
        "统计局",
    ]
    assert "line 1: no key 'spans'" in error(
        "split", "--use-spans", write("b.jsonl", '{"text": ""}')
    )


@pytest.mark.parametrize("command", ["tag", "split"])
def test_a_table_row_keeps_its_number_and_columns(table, command):
    found = records(command, table(ROWS))
    assert [(r["row"], r["工号"], r["姓名"], r["line"]) for r in found] == [
        (2, "007", "甲", 1),
        (2, "007", "甲", 3),
        (3, "008", "乙", 1),
        (4, "009", "丙", 1),
    ]


@pytest.mark.parametrize(
    "above",
    [[], [["干部名册"], []], [["深圳市统计局局长名单", "", ""], ["制表：办公室", "", "2020年"]]],
)
@pytest.mark.parametrize(
    "saved",
    [
        {},
        {"encoding": "gbk"},
        {"encoding": "utf-8-sig", "delimiter": ";"},
        {"name": "in.tsv", "encoding": "utf-16", "delimiter": "\t"},
        {"name": "in.CSV", "quoting": csv.QUOTE_ALL, "lineterminator": "\r"},
        {"name": "in.xlsx"},
    ],
    ids=str,
)
def test_tables_as_people_save_them(table, above, saved):
    rows = [*above, *ROWS[:2], ["", "", ""], [], *ROWS[2:], []]
    found = records("split", table(rows, **saved))
    assert summary(found) == EXPECTED
    assert [r["row"] - len(above) for r in found] == [2, 2, 5, 6]


def test_a_table_without_a_header_loses_no_row(table):
    found = records("split", table([["007", SECOND], ["008", FIRST]]))
    assert [(r["row"], r["A"], r["text"]) for r in found] == [(1, "007", SECOND), (2, "008", FIRST)]


def test_a_column_with_no_name_and_no_values_is_left_out(table):
    assert records("split", table([["", *row, ""] for row in ROWS])) == records(
        "split", table(ROWS)
    )


def test_one_column_whose_lines_hold_semicolons(write):
    lines = [f"{SECOND};{FIRST}"] * 3
    assert [
        r["text"] for r in records("split", write("a.csv", "\n".join(["经历", *lines])))
    ] == lines


def test_a_choice_of_columns_is_left_to_the_user(table):
    path = table([["2", "现职", "曾任"], [FIRST, SECOND, "2001年任深圳市财政局科长"]])
    assert "name one of 2, 现职, 曾任 with --column" in error("split", path)
    assert "the columns are 2, 现职, 曾任" in error("split", path, "--column", "履历")
    for column, text in {"2": FIRST, "现职": SECOND, "B": SECOND, "1": FIRST}.items():
        assert records("split", path, "--column", column)[0]["text"] == text


def test_keep_id_and_name_clashes(table):
    path = table(
        [["no", "row", "position", "source_row", "备注", "备注", "text"], [*"abcdef", SECOND]]
    )
    (record,) = records("split", path, "--id", "no")
    carried = {
        "id": "a",
        "source_source_row": "b",
        "source_position": "c",
        "source_row": "d",
        "备注": "e",
        "备注_2": "f",
    }
    assert {key: record[key] for key in list(record)[1:-3]} == carried
    (record,) = records("split", path, "--keep", "备注,no")
    assert list(record) == ["row", "备注", "no", "line", "text", "appointments"]


def test_the_employer_and_the_date_from_columns(table):
    rows = [
        ["公司", "报告期", "简历"],
        ["云杉股份", datetime.date(2020, 12, 31), FIRST],
        ["", "", FIRST],
    ]
    path = table(rows, "in.xlsx")
    found = records("split", path, "--employer-column", "公司", "--as-of", "报告期")
    assert [(r["appointments"][0]["text"], r["appointments"][0]["end"]) for r in found] == [
        ("云杉股份董事", "2020-12"),
        ("本公司董事", "now"),
    ]
    assert records("split", path, "--as-of", "2024年6月")[1]["appointments"][0]["end"] == "2024-06"
    assert "row 2: 公司 is '云杉股份', not a date" in error("split", path, "--as-of", "公司")
    assert invoke("split", path, "--as-of", "2024-13").exit_code == 2


def test_a_workbook_reads_as_it_looks(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["说明：内部资料"])
    sheet = workbook.create_sheet("名册")
    for row in (["工号", "入职", "经历"], [7, 2019.1, FIRST], [None, 5.0, SECOND]):
        sheet.append(row)
    sheet["A2"].number_format, sheet["B2"].number_format = "0000", "0.00"
    sheet.merge_cells("A2:A3")
    workbook.save(path := tmp_path / "in.xlsx")
    assert [(r["工号"], r["入职"]) for r in records("split", path)] == [
        ("0007", "2019.10"),
        ("0007", "5"),
    ]

    workbook.copy_worksheet(sheet).title = "旧表"
    workbook.save(path)
    assert "名册, 旧表 all hold histories" in error("split", path)
    assert len(records("split", path, "--sheet", "旧表")) == 2
    assert "no sheet is called '新表'" in error("split", path, "--sheet", "新表")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", f'姓名,经历\n甲,{SECOND}\n乙,"{SECOND}\n丙,{SECOND}', "row 3: a quotation mark"),
        (
            "a.csv",
            f"姓名,经历\n甲,{SECOND}\n乙,{SECOND},{FIRST}",
            "row 3: 3 cells under a header of 2",
        ),
        ("a.xlsx", "text", "not an xlsx workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a damaged one"),
    ],
)
def test_a_broken_table_is_named(write, name, content, cause):
    message = error("split", write(name, content))
    assert name in message
    assert cause in message


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_sheet_has_a_row_for_each_appointment_and_each_line_without(table, tmp_path, name):
    records("split", table(ROWS), "-o", tmp_path / name)
    header, *rows = read_sheet(tmp_path / name)
    assert header[:7] == ["row", "工号", "姓名", "line", "line_text", "start", "end"]
    assert [(row[1], row[header.index("position")] or "") for row in rows] == [
        ("007", "董事"), ("007", "经理"), ("007", "主任"), ("008", ""), ("009", "主任"),
    ]  # fmt: skip


def test_formulas_stay_text(table, tmp_path):
    cells = ["=1+1", "+86", "-2", "@a", "<r>b</r>"]
    source = table([["=h", "b", "c", "d", "e", "经历"], [*cells, SECOND]])
    for name in ("out.csv", "out.xlsx"):
        records("split", source, "-o", tmp_path / name)
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfrow,'=h,")
    assert read_sheet(tmp_path / "out.csv")[1][1:5] == [f"'{cell}" for cell in cells[:4]]
    row = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2][1:6]
    assert [(cell.value, cell.data_type) for cell in row] == [(cell, "s") for cell in cells]


def test_xlsx_goes_on_in_a_new_sheet(write, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "SHEET_ROWS", 3)
    records("split", write("a.txt", f"{SECOND}\n" * 5), "-o", tmp_path / "out.xlsx")
    columns = [
        [row[0] for row in sheet.values] for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx")
    ]
    assert columns == [["line", 1, 2], ["line", 3, 4], ["line", 5]]


def test_text_too_long_for_a_cell_is_not_cut(write, tmp_path):
    assert "32,767" in error("split", write("a.txt", "好" * 40_000), "-o", tmp_path / "out.xlsx")
    assert not (tmp_path / "out.xlsx").exists()


def test_a_long_run_shows_progress(write, monkeypatch):
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0)
    path = write("a.txt", f"{SECOND}\n" * 100)
    assert invoke("split", path).stderr.splitlines()[-1].startswith("100 lines")
    assert invoke("split", "--quiet", path).stderr == ""
