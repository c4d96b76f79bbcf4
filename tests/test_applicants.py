"""A table whose columns say who each applicant is."""

import json

import pytest

import resume_ner
from tests.conftest import ROOT
from tests.support import records

JOB = ROOT / "data" / "job.txt"
CAREER = "2019.04-2024.05 禾丰饮料有限公司 总账会计"
TABLE = f"""编号,姓名,手机,邮箱,学历,性别,出生日期,工作经历
A1,张伟,13912340001,zw@example.com,大专,男,1990/3/5,{CAREER}
A2,李娜,137-5555-0002,无,大学本科,女,1992年7月,{CAREER}
"""


@pytest.mark.parametrize("options", [[], ["--keep", "编号"], ["--id", "姓名"]], ids=str)
def test_the_shortlist_says_who_they_are(write, options):
    rows = records("fit", JOB, write("app.csv", TABLE), *options)
    assert [(r["name"], r["phone"], r["email"], r["duplicate_of"]) for r in rows] == [
        ("张伟", "13912340001", "zw@example.com", None),
        ("李娜", "13755550002", None, None),
    ]
    assert [c["met"] for r in rows for c in r["conditions"] if c["kind"] == "degree"] == [False, True]  # fmt: skip
    (bare,) = records("fit", JOB, write("bare.csv", f"工作经历\n{CAREER}"))
    assert {row["score"] for row in rows} == {bare["score"]}


def test_the_columns_keep_their_names(write):
    first, _ = records("people", write("app.csv", TABLE))
    assert (first["姓名"], first["name"], first["gender"]) == ("张伟", "张伟", "男")
    assert (first["出生日期"], first["birth"]) == ("1990/3/5", "1990-03")
    path = write("en.csv", f"name,phone,text\nLi Na,无,{CAREER}")
    (person,), (fit,) = records("people", path), records("fit", JOB, path)
    assert (person["source_name"], person["name"]) == ("Li Na", "Li Na")
    assert (fit["phone"], fit["parsed_phone"], fit["parsed_name"]) == ("无", None, "Li Na")


def person(write, text=CAREER, **columns):
    (resume,) = resume_ner.parse(write("a.jsonl", json.dumps({"text": text, **columns})))
    return resume.person


@pytest.mark.parametrize(
    ("column", "cell", "key", "expected"),
    [
        ("电话/手机", 13912340001, "phone", "13912340001"),
        ("Phone Number", "13912340001.0", "phone", "13912340001"),
        ("聯繫電話（必填）", "+86 139 1234 0001", "phone", "13912340001"),
        ("电话", "13912340001 13755550002", "phone", "13912340001"),
        ("电话", "(010)6234-5678", "phone", "01062345678"),
        ("电话", "1.39123E+10", "phone", None),
        ("电话", "139****0001", "phone", None),
        ("紧急联系人电话", "13912340001", "phone", None),
        ("联系方式", "12345678@example.com", "phone", None),
        ("联系方式", "13912340001，zw@example.com", "email", "zw@example.com"),
        ("姓名", "-", "name", None),
        ("name", {"first": "Na"}, "name", None),
        ("出生日期", "19900305", "birth", "1990-03"),
        ("出生日期", "1990-03-05 00:00:00", "birth", "1990-03"),
        ("学历", "大学", "highest_degree", "本科"),
        ("籍贯", "湖南长沙", "native_province", "湖南省"),
    ],
)
def test_a_cell(write, column, cell, key, expected):
    assert getattr(person(write, **{column: cell}), key) == expected


def test_the_text_comes_first_but_for_a_higher_degree(write):
    text = f"姓名：张伟\n电话：13912340001\n学历：大专\n{CAREER}"
    found = person(write, text, 姓名="小张", 电话="13755550002", 性别="男", 学历="本科")
    assert (found.name, found.phone, found.gender) == ("张伟", "13912340001", "男")
    assert found.highest_degree == "本科"
