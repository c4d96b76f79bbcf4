"""roster.xls and roster.ods are roster.xlsx as LibreOffice saves it."""

import io
import random
import zipfile
from decimal import Decimal

import pytest
import xlsxwriter

from resume_ner.errors import InputError
from resume_ner.readers.entries import InputOptions, read_entries
from resume_ner.readers.sheets.number_formats import shown
from resume_ner.readers.workbook import OLE_SIGNATURE
from tests.support import error, invoke, records
from tests.test_tables import NEXT, POST, TABLES, warned

PAGE = f"""<html><meta charset=gbk><table><tr><th colspan=2>名册<tr><th>工号<th>简历
<tr><td rowspan=2>007<td>{POST}<br>
  {NEXT}<tr><td>{POST}</table>"""


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_every_format_gives_what_the_sheet_shows(kind):
    found = records("tag", TABLES / f"roster.{kind}")
    same = ["A0123", "甲", "1970年3月", "2019-03-04"]
    assert [list(record.values())[:-1] for record in found] == [
        [4, *same, "15%", "13800000000", 1, "1979-1983年  青川工学院机械系学习"],
        [4, *same, "15%", "13800000000", 2, POST],
        [5, *same, "15.6%", "13800000000", 1, NEXT],
    ]
    assert len(records("tag", TABLES / f"roster.{kind}", "--sheet", "旧表")) == 1


def test_a_page_or_tsv_that_is_named_xls(write):
    found = records("tag", write("a.xls", PAGE, "gbk"))
    assert [(r["row"], r["工号"], r["text"]) for r in found] == [(3, "007", POST), (3, "007", NEXT), (4, "007", POST)]  # fmt: skip
    (record,) = records("tag", write("b.xls", f"工号\t简历\n007\t{POST}", "gbk"))
    assert (record["工号"], record["text"]) == ("007", POST)


@pytest.mark.parametrize("name", ["chinese-date-formats.xlsx", "strict.xlsx"])
def test_the_dates_of_chinese_excel(name):
    (record,) = records("split", TABLES / name, "--as-of", "填表日期")
    assert (record["出生年月"], record["填表日期"]) == ("1970年3月", "2024年6月1日")
    assert record["appointments"][0]["end"] == "2024-06"


def test_a_flaw_in_the_styles_does_not_matter():
    assert records("tag", TABLES / "empty-fill.xlsx")[0]["姓名"] == "张三"


def test_number_formats_and_a_formula_with_no_value():
    found, warning = warned("tag", TABLES / "number-formats.xlsx")
    assert [(r["入职"], r["比例"], r["编号"]) for r in found] == [
        ("2019.03", "15%", "A0123"), ("2019-03-01", "0.1", "000-007"), ("1", "1", "1"),
    ]  # fmt: skip
    assert "no stored value is read as empty, in E3" in warning


def test_the_zero_that_a_program_stores_for_a_formula_is_no_value(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["简历", POST, "=A2"])
        sheet.write_formula(3, 0, "=A2", None, POST)
    found, warning = warned("tag", path)
    assert ([r["text"] for r in found], "in A3;" in warning) == ([POST, POST], True)


@pytest.mark.parametrize(
    ("value", "code", "expected"),
    [
        ("2019.1", "0.00_ ", "2019.10"),
        ("3.14159", "0.00", "3.14159"),
        ("-1234.5", "#,##0.00;[Red](#,##0.00)", "-1,234.50"),
        ("1234", '[$¥-804]#,##0"元"', "¥1,234元"),
        ("0", "#", "0"),
        ("0.5", "#.00", "0.50"),
        ("13800000000", "000\\-0000\\-0000", "138-0000-0000"),
        ("123456", "0.00E+00", "123456"),
        ("123456", '0\\.0,"万"', "123456"),
        ("2", '[=1]"男";[=2]"女";General', "女"),
        ("35", 'General"岁"', "35岁"),
        ("7", "@", "7"),
        ("43528", "yyyy/m/d;@", "2019/3/4"),
        ("43528", "d/m/yyyy", "2019-03-04"),
        ("43528", "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "2019-03-04"),
        ("43528.5", "yyyy-mm-dd h:mm", "2019-03-04 12:00:00"),
        ("0.75", "h:mm", "18:00:00"),
        ("1.5", "[h]:mm", "36:00:00"),
        ("20190304", "yyyy-mm-dd", "20190304"),
        ("25628", 'e"年"m"月"', "1970年3月"),
        ("25628", "e-mm-dd", "1970-03-01"),
        ("25628", '[$-404]"民國"e"年"m"月"', "1970-03-01"),
        ("25628", 'yyyy"年"m"月"d"日" aaaa', "1970-03-01"),
    ],
)
def test_a_number_as_its_format_shows_it(value, code, expected):
    assert shown(Decimal(value), code) == expected


def test_a_workbook_that_shows_only_a_chart_does_not_stop_a_folder(write, tmp_path):
    chart = write("a.xlsx", (TABLES / "chart-sheet.xlsx").read_bytes())
    assert "Sheet (hidden); choose one with --sheet" in error("tag", chart)
    write("b.txt", POST)
    result = invoke("parse", tmp_path)
    assert (result.exit_code, result.stderr.count("\n"), result.stdout.count("\n")) == (1, 1, 1)


def test_an_encrypted_workbook(write):
    content = OLE_SIGNATURE + "EncryptedPackage".encode("utf-16-le")
    assert "encrypted" in error("tag", write("a.xlsx", content))


def mutated(content, rng):
    changed = bytearray(content)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at, other = rng.randrange(len(changed) + 1), rng.randrange(len(content) + 1)
        changed[at : at + rng.choice([0, 1, 1, 1, 20])] = rng.choice(
            [b"", rng.randbytes(1), b"9", b"-", b"9" * 12, b'"', content[other : other + 20]]
        )
    return bytes(changed)


def mutated_inside(content, rng):
    """A zip that is whole, with one part that is damaged or gone."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        names = [n for n in source.namelist() if "theme" not in n and n.endswith(("xml", "rels"))]
        victim = rng.choice(names)
        for name in names:
            if name != victim:
                target.writestr(name, source.read(name))
            elif rng.random() > 0.05:
                target.writestr(name, mutated(source.read(name), rng))
    return copy.getvalue()


SOURCES = {
    **{name: (TABLES / name).read_bytes() for name in ("roster.xlsx", "strict.xlsx", "roster.xls", "roster.ods")},
    "page.xls": PAGE.encode(),
    "a.csv": f'编号,简历\n007,"{POST}\n{NEXT}"\n008,{POST}\n'.encode("gbk"),
    "a.tsv": f"编号\t简历\n007\t{POST}\n".encode("utf-16"),
    "a.txt": f"{POST}\r\n{NEXT}".encode(),
    "a.jsonl": f'{{"id": 1e5, "n": [NaN], "text": "{POST}"}}\n'.encode() * 2,
    "a.json": f'[\n{{"id": 123456789012345678901, "text": "{POST}\\u4e00"}}\n]'.encode(),
}  # fmt: skip


def outcomes(name, write, count, seed=0):
    rng, content = random.Random(seed), SOURCES[name]
    for number in range(count):
        damage = mutated_inside if content.startswith(b"PK") and number % 4 else mutated
        path = str(write(name, damage(content, rng)))
        try:
            list(read_entries(path, InputOptions(), lambda cells: ["年 " in c for c in cells]))
        except InputError as refusal:
            yield "named" if name in str(refusal) else str(refusal)
        else:
            yield "read"


@pytest.mark.parametrize("name", SOURCES)
def test_a_damaged_file_is_read_or_named(write, name):
    assert set(outcomes(name, write, 120)) == {"read", "named"}
