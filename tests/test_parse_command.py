import csv
import gzip
import json

import pytest

import resume_ner
from resume_ner.readers import file_documents
from tests.support import error, invoke, records

TEXT = "工作经历\n2019.03-至今 云杉出行 产品经理\n负责会员体系。\n\n技能\nSQL"


def test_the_keys_of_a_parsed_resume(write):
    (record,) = records("parse", write("林某.txt", TEXT))
    keys = "format id experiences sections person education projects skills certificates languages"
    assert list(record)[:11] == [*keys.split(), "months_worked"]
    assert (record["skills"], record["warnings"]) == (["SQL"], [])
    assert (record["format"], record["id"]) == ("resume-ner/parsed/1", "林某")
    assert record["sections"] == [{"kind": "skills", "text": "SQL"}]
    (appointment,) = records("split", "-", stdin=TEXT.splitlines()[1])[0]["appointments"]
    added = {"description": "负责会员体系。", "end_inferred": None, "internship": False}
    (job,) = record["experiences"]
    assert job == {**job, **appointment, **added, "source": TEXT.splitlines()[1]}


def test_a_users_column_keeps_a_name_that_ours_has_too(write):
    line = json.dumps({"text": TEXT, "skills": ["钢琴"], "person": "甲", "source": "内推"})
    (record,) = records("parse", write("a.jsonl", line))
    assert (record["skills"], record["parsed_skills"], record["person"]) == (
        ["钢琴"],
        ["SQL"],
        "甲",
    )
    assert records("parse", write("b.jsonl", json.dumps(record))) == [record]
    table = invoke("parse", write("a.jsonl", line), "-f", "csv").stdout_bytes.decode("utf-8-sig")
    (row,) = csv.DictReader(table.splitlines())
    assert (row["source"], row["parsed_source"]) == ("内推", TEXT.splitlines()[1])


def test_a_column_in_a_file_of_the_first_release_is_not_taken_for_ours(write):
    old = {"format": "resume-ner/parsed/1", "id": "a", "experiences": [], "sections": []}
    (resume,) = resume_ner.parse(write("a.jsonl", json.dumps({**old, "skills": ["钢琴"]})))
    assert (resume.skills, resume.columns) == ((), {"skills": ["钢琴"]})


def test_json_resume(write):
    profile = "姓名：林某\n电话：139-0000-1234\n教育背景\n2015.09-2019.06 青禾大学 统计学 本科\n"
    (record,) = records("parse", write("a.txt", profile + TEXT), "-f", "json-resume")
    assert record["basics"] == {"name": "林某", "phone": "13900001234"}
    assert record["work"] == [
        {
            "name": "云杉出行",
            "position": "产品经理",
            "startDate": "2019-03",
            "summary": "负责会员体系。",
        }
    ]
    study = {"institution": "青禾大学", "area": "统计学", "studyType": "本科"}
    assert record["education"] == [{**study, "startDate": "2015-09", "endDate": "2019-06"}]
    assert (record["skills"], record["meta"]) == ([{"name": "SQL"}], {"id": "a"})


def test_every_kind_of_source_gives_the_same(write, tmp_path):
    with (tmp_path / "a.csv").open("w", encoding="gbk", newline="") as file:
        csv.writer(file).writerows(
            [["编号", "部门", "简历"], ["007", "甲", TEXT], ["008", "乙", ""]]
        )
    line = json.dumps({"id": 7, "text": TEXT})
    (expected,) = records("parse", write("a.txt", TEXT))
    table = invoke("parse", tmp_path / "a.csv", "--id", "编号")
    first, empty = map(json.loads, table.stdout_bytes.splitlines())
    assert "not_a_resume 1" in table.stderr
    assert (first["id"], first["row"], first["部门"], empty["experiences"]) == ("007", 2, "甲", [])
    for found in (
        first,
        *records("parse", write("b.txt", TEXT.replace("\n", "\r\n"), "utf-16")),
        *records("parse", write("a.jsonl", line)),
        *records("parse", "-", stdin=line),
        *records("parse", "-", stdin=TEXT),
    ):
        assert (found["experiences"], found["sections"]) == (
            expected["experiences"],
            expected["sections"],
        )


def test_a_folder_passes_over_hidden_files_and_keeps_ids_distinct(write, tmp_path):
    for folder in ("x", "y", ".git"):
        (tmp_path / folder).mkdir()
    for name in (
        "x/a.txt",
        "y/a.txt",
        "b.txt",
        "b.md",
        "c.txt",
        ".git/d.txt",
        ".e.txt",
        "~$f.docx",
        "Thumbs.db",
    ):
        write(name, TEXT)
    write("g.jsonl", json.dumps({"id": "c", "text": TEXT}) + "\n" + json.dumps({"text": TEXT}))
    ids = [record["id"].removeprefix(f"{tmp_path}/") for record in records("parse", tmp_path)]
    assert ids == ["b.md", "b.txt", "c", "c#2", "g:2", "x/a.txt", "y/a.txt"]


def test_one_bad_file_does_not_stop_the_rest(write, tmp_path):
    bad = {
        "b.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as .docx"),
        "c.docx": (b"PK\x03\x04 cut short", "damaged"),
        "d.docx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        "e.pdf": (b"%PDF-1.7\ncut short", "damaged"),
        "f.pdf": (b"", "empty"),
        "g.gif": (b"GIF89a", "not a kind of file that is read"),
        "h.txt": ("很长\n".encode() * 70_000, "200,000 characters"),
    }
    for name, (content, _) in {"a.txt": (TEXT, ""), **bad, "z.txt": (TEXT, "")}.items():
        write(name, content)
    result = invoke("parse", tmp_path, tmp_path / "gone.txt", "-o", tmp_path / "out.jsonl")
    assert result.exit_code == 1
    assert [
        json.loads(line)["id"] for line in (tmp_path / "out.jsonl").read_bytes().splitlines()
    ] == ["a", "z"]
    causes = {**{name: cause for name, (_, cause) in bad.items()}, "gone.txt": "no such file"}
    for message, (name, cause) in zip(result.stderr.splitlines(), causes.items(), strict=True):
        assert name in message
        assert cause in message


def test_a_run_that_reads_nothing_keeps_the_old_output(write, monkeypatch):
    output = write("out.jsonl", "precious")
    monkeypatch.setattr(file_documents, "MAX_RESUME_BYTES", 10)
    assert "larger than" in error("parse", write("a.pdf", TEXT), "-o", output)
    assert output.read_text() == "precious"


def test_the_terminal_view_and_the_sheet(write, tmp_path):
    paths = write("a.txt", f"姓名：林某\n{TEXT}"), write("b.txt", "你好")
    shown = invoke("parse", *paths, "-f", "text").stdout.splitlines()
    assert "    skills  SQL" in shown
    assert shown[:4] == [
        "a",
        "    person  林某",
        "    2019-03 ~ now      云杉出行  -  产品经理",
        "        负责会员体系。",
    ]
    invoke("parse", *paths, "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["id"], row["position"], row["description"]) for row in csv.DictReader(file)]
    assert rows == [("a", "产品经理", "负责会员体系。"), ("b", "", "")]


def test_the_python_api(write, tmp_path):
    write("a.txt", TEXT)
    write("b.pdf", b"")
    with pytest.raises(resume_ner.ResumeNerError, match=r"b\.pdf"):
        resume_ner.parse(tmp_path)
    errors = []
    (resume,) = resume_ner.parse(tmp_path, on_error=errors.append)
    assert (resume.id, resume.experiences[0].position, len(errors)) == ("a", "产品经理", 1)
    with pytest.raises(resume_ner.ResumeNerError, match="parse_text"):
        resume_ner.parse(TEXT)


@pytest.mark.parametrize("command", ["tag", "parse"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.jsonl", '{"text": "青川市统计局科员"}'), ("a.csv", "经历\n青川市统计局科员")],
)
def test_a_gzipped_file_reads_as_the_plain_one(write, command, name, text):
    packed = gzip.compress(text.encode())
    assert records(command, write(f"{name}.gz", packed)) == records(command, write(name, text))
    assert "not a whole gzip file" in error(command, write(f"{name}.gz", packed[:-9]))
