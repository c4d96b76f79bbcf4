"""JSON, encodings and folders as people have them, and a program's missing values."""

import json
import shutil
from datetime import date

import pytest

import resume_ner
from resume_ner.readers import entries
from tests.conftest import ROOT
from tests.support import error, invoke, records
from tests.test_tables import NEXT, POST, RESUMES, TABLES, warned

JOB = ROOT / "data" / "job.txt"
PEOPLE = [{"id": "甲", "text": POST}, {"id": "乙", "text": NEXT}]
NAN = float("nan")


@pytest.mark.parametrize("command", ["tag", "parse"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(PEOPLE),
        json.dumps(PEOPLE, indent=2, ensure_ascii=False),
        json.dumps({"RECORDS": PEOPLE}, indent=2),
        "\n".join(json.dumps(person, indent=2) for person in PEOPLE),
        json.dumps(PEOPLE).replace('"text"', '"简历"'),
    ],
    ids=range(5),
)
def test_json_of_any_shape_reads_as_json_lines(write, command, content):
    expected = records(command, write("a.jsonl", "\n".join(map(json.dumps, PEOPLE))))
    assert records(command, write("a.json", content)) == expected
    assert records(command, "-", stdin=content) == expected


@pytest.mark.parametrize("key", ["id", "ID"])
def test_a_resume_keeps_its_id_whatever_is_kept(write, key):
    as_json = write("a.jsonl", json.dumps({key: "甲", "部门": "财务", "text": POST}))
    for path in (as_json, write("a.csv", f"{key},部门,text\n甲,财务,{POST}")):
        assert records("read", path, "--keep", "部门")[0]["id"] == "甲"


def test_text_that_opens_with_a_bracket_is_text(write):
    assert records("tag", write("a.txt", f"[1] {POST}"))[0]["text"] == f"[1] {POST}"


def test_long_numbers_keep_their_digits_and_nan_is_null(write):
    found = records("read", TABLES / "long-ids.jsonl")
    assert [r["id"] for r in found] == ["123456789012345678901", "123456789012345678902"]
    (record,) = records("tag", write("a.jsonl", '{"a": 110101199003071234, "b": NaN, "text": NaN}'))
    assert (record["a"], record["b"], record["text"]) == (110101199003071234, None, "")


@pytest.mark.parametrize("depth", [300, 5000])
@pytest.mark.parametrize("shape", ["{}", "[{}]"])
def test_json_that_is_nested_too_deep(write, shape, depth):
    line = shape.format(f'{{"text": "", "a": {"[" * depth}{"]" * depth}}}')
    assert "deep" in error("tag", write("a.json", line)).replace("depth", "deep")


@pytest.mark.parametrize("command", ["tag", "parse"])
@pytest.mark.parametrize("ahead", [0, 200])
def test_a_kept_key_may_be_sparse_but_not_misspelt(write, monkeypatch, command, ahead):
    monkeypatch.setattr(entries, "_BLOCKS_AHEAD", ahead)
    path = write("a.json", json.dumps([PEOPLE[0], {**PEOPLE[1], "Dept": "财务"}]))
    assert records(command, path, "--keep", "dept")[1]["Dept"] == "财务"
    assert "--keep names 'dpet', but the keys are id, text, Dept" in error(command, path, "--keep", "dpet")  # fmt: skip


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv"])
@pytest.mark.parametrize(
    ("text", "content"),
    [
        (f"{POST} 年薪€9", f"{POST} 年薪".encode("gbk") + b"\x809"),
        ("2015年至今擔任青川銀行財務總監", "2015年至今擔任青川銀行財務總監".encode("cp950")),
        ("擔任青川銀行總經理 €9", "擔任青川銀行總經理 €9".encode("cp950")),
    ],
    ids=["gbk", "big5", "big5 with a euro"],
)
def test_what_windows_saves(write, name, text, content):
    assert records("read", write(name, content))[0]["text"] == text


@pytest.mark.parametrize("order", ["le", "be"])
def test_utf_16_with_no_byte_order_mark(write, order):
    path = write("a.txt", POST, f"utf-16-{order}")
    assert records("tag", path, "--encoding", "utf-16")[0]["text"] == POST
    assert "not utf-32" in error("tag", path, "--encoding", "utf-32")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RESUMES, tmp_path / "cv")


def names(found, key="resume"):
    return sorted(record[key] for record in found)


def test_a_linked_folder_is_read_once(folder, tmp_path):
    for place in (tmp_path / "far", folder / "near"):
        place.mkdir()
        (place / f"{place.name}.txt").write_text(POST, "utf-8")
    links = {"a": tmp_path / "far", "b": tmp_path / "far", "c": folder / "near", "up": tmp_path}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    (tmp_path / "far" / "back").symlink_to(folder)
    assert names(records("read", folder), "id") == ["chang", "fang", "far", "lin", "near", "zhao"]


def test_an_empty_folder_is_an_error(write, tmp_path):
    write(".DS_Store", "")
    assert "holds no resumes" in error("parse", tmp_path)
    assert "holds no postings" in error("fit", tmp_path, RESUMES)


def test_postings_among_the_resumes_are_no_candidates(folder):
    (folder / "jobs").mkdir()
    job = shutil.copy(JOB, folder / "jobs")
    expected = records("fit", JOB, RESUMES)
    assert names(records("fit", job, folder)) == names(expected)
    assert names(records("fit", folder / "jobs", folder)) == names(expected)


@pytest.mark.parametrize(
    ("command", "suffix"),
    [("parse", "jsonl"), ("parse", "xlsx"), ("parse", "txt"), ("fit", "csv"), ("tree", "html")],
)
def test_an_earlier_result_is_no_candidate(folder, command, suffix):
    invoke(command, *[JOB] * (command == "fit"), folder, "-o", folder / f"out.{suffix}")
    found, warning = warned("read", folder)
    assert names(found, "id") == ["chang", "fang", "lin", "zhao"]
    assert f"out.{suffix}: passed over as a result of {command}" in warning


def test_a_folder_of_parsed_resumes_alone_is_read(tmp_path):
    records("parse", RESUMES, "-o", tmp_path / "parsed.jsonl")
    assert len(records("fit", JOB, tmp_path)) == 4


class Series:
    """As pandas has it: no Mapping, and iterating gives the values."""

    def __init__(self, **values):
        self.items, self._values = values.items, values

    def __iter__(self):
        return iter(self._values.values())


class DataFrame(Series):
    columns = ("简历",)


def test_a_series_gives_its_index_for_ids_and_a_frame_is_refused(matcher):
    resumes = Series(a=POST, b="2019年至今 云杉公司总账会计，负责结账")
    assert [fit.resume for fit in matcher.rank("负责结账和纳税申报", resumes)] == ["b", "a"]
    assert list(resume_ner.Pipeline().rank_many(Series(j1="负责结账"), resumes)) == ["j1"]
    with pytest.raises(resume_ner.ResumeNerError, match="the one column"):
        matcher.rank("负责结账", DataFrame(简历=[POST]))


@pytest.mark.parametrize("missing", [None, NAN])
def test_a_missing_text_is_named_and_a_missing_option_is_not_given(matcher, missing):
    for call in (
        resume_ner.tag,
        resume_ner.split,
        resume_ner.parse,
        resume_ner.parse_text,
        lambda value: matcher.rank(value, [POST]),
        lambda value: matcher.rank("会计", value),
        lambda value: matcher.score("会计", value),
        lambda value: resume_ner.Pipeline(short_forms={"青大": value}),
        lambda value: resume_ner.Pipeline().parse_bytes(value, "a.txt"),
    ):
        with pytest.raises(resume_ner.ResumeNerError, match="is missing"):
            call(missing)
    options = dict.fromkeys(["spans", "employer", "as_of", "short_forms"], missing)
    assert resume_ner.split("本公司董事", **options) == resume_ner.split("本公司董事")
    options = dict.fromkeys(["title", "top", "require"], missing)
    assert matcher.rank("负责结账", [POST], **options) == matcher.rank("负责结账", [POST])


@pytest.mark.parametrize(("as_of", "end"), [(date(2024, 6, 1), "2024-06"), (2024.0, "2024")])
def test_a_date_from_a_table(as_of, end):
    assert resume_ner.split("2019年至今任青川市粮食局局长", as_of=as_of)[0].end == end
