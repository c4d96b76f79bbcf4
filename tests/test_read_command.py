import json

import pytest

from resume_ner import Notice, Pipeline
from tests.format_support import HTML, LINES, SAMPLES, zipped
from tests.support import error, invoke, records

TEXT = "\n".join(LINES)
STUFFED = HTML.replace("</body>", "<p style='color: white'>精通算法</body>")
HIDDEN = {"code": "hidden_text", "message": "4 characters that a person cannot see were left out"}
COUNTED = "Warning: 1 document has warnings (hidden_text 1); `resume-ner parse` shows them\n"


def warned(*arguments, stdin=None):
    result = invoke(*arguments, stdin=stdin)
    assert (result.exit_code, result.stderr) == (0, COUNTED)
    return [json.loads(line) for line in result.stdout_bytes.splitlines()]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_is_read_and_parsed(write, name):
    path = write(name, SAMPLES[name])
    (record,) = records("read", path)
    assert {**record, "text": record["text"].replace("\n\n", "\n")} == {
        "id": "a",
        "text": TEXT,
        "warnings": [],
    }
    (resume,) = Pipeline().parse(path)
    assert resume.experiences[0].position == "质量主管"
    assert Pipeline().parse_bytes(SAMPLES[name], name) == resume


@pytest.mark.parametrize("name", ["a", "a.txt", "a.bin"])
def test_a_file_is_known_by_its_signature(write, name):
    assert records("read", write(name, SAMPLES["a.rtf"]))[0]["text"] == TEXT


def test_lines_have_what_the_format_knows(write):
    (record,) = records("read", "--lines", write("a.html", HTML))
    assert record["lines"][1] == {
        "text": LINES[1],
        "page": 1,
        "box": None,
        "size": 12,
        "bold": False,
        "colour": "#000000",
        "cell": {"table": 0, "row": 0, "column": 0},
        "after_gap": False,
    }


def test_the_terminal_view(write):
    path = write("a.html", STUFFED)
    assert invoke("read", path, "-f", "text").stdout.splitlines() == [
        "a",
        "    工作经历",
        "    2019.03-2022.06 │ 岚溪镕铸有限公司 │ 质量主管",
        "    负责来料检验。",
        f"    Warning: {HIDDEN['message']}",
        "",
    ]
    assert invoke("read", path, "-f", "text", "--lines").stdout.splitlines()[1:3] == [
        "    page  box  size  weight  colour   cell   text",
        "    1     -    14.0  bold    #ffffff  -      工作经历",
    ]


def test_a_zip_is_read_as_a_folder_is(write):
    files = {"甲/简历.txt": TEXT, "乙/简历.txt": TEXT, "c.rtf": SAMPLES["a.rtf"], "d.pdf": "x"}
    path = write("all.zip", zipped(files))
    result = invoke("read", path)
    ids = [json.loads(line)["id"] for line in result.stdout_bytes.splitlines()]
    assert (ids, result.exit_code) == (["c", "乙/简历.txt", "甲/简历.txt"], 1)
    assert result.stderr == f"Error: {path}/d.pdf: damaged, or not a PDF file\n"


def test_warnings_reach_every_command(write):
    path, posting = write("a.html", STUFFED), write("job.txt", "质量主管\n负责来料检验")
    (read,), (parsed,) = warned("read", path), warned("parse", path)
    assert read["warnings"] == parsed["warnings"] == [HIDDEN]
    for source in (path, write("r.jsonl", json.dumps(read)), write("p.jsonl", json.dumps(parsed))):
        assert warned("parse", source) == [parsed]
        assert warned("fit", posting, source)[0]["warnings"] == [HIDDEN["message"]]
    warned("tree", path)
    warned("fit", path, posting)


def test_warnings_come_back_from_workers(write):
    slow = [write(f"{n}.txt", "会计\n" * 60_000) for n in range(2)]
    found = warned("read", *slow, write("a.html", STUFFED), "--workers", 2)
    assert [record["warnings"] for record in found] == [[], [], [HIDDEN]]


def test_a_user_s_own_warnings_column_keeps_its_name():
    (parsed,) = records("parse", "-", stdin=json.dumps({"text": TEXT, "warnings": "迟到"}))
    assert (parsed["warnings"], parsed["parsed_warnings"]) == ("迟到", [])
    older = {key: value for key, value in parsed.items() if key != "parsed_warnings"}
    for record in (parsed, older):
        assert records("parse", "-", stdin=json.dumps(record)) == [parsed]


def test_a_parsed_resume_has_no_text_to_read():
    (parsed,) = records("parse", "-", stdin=TEXT)
    assert "parsed already" in error("read", "-", stdin=json.dumps(parsed))


def test_an_earlier_result_in_the_folder_is_replaced(write, tmp_path):
    write("a.txt", TEXT)
    for _ in range(2):
        records("read", tmp_path, "-o", tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_bytes())["text"] == TEXT


def test_the_python_api(write):
    paths = write("a.html", STUFFED), write("b.jsonl", json.dumps({"text": "甲\n\n\n乙"}))
    page, given = Pipeline().read(*paths)
    assert (page.text, page.warnings) == (TEXT, (Notice(**HIDDEN),))
    assert [(line.text, line.after_gap) for line in given.lines] == [("甲", False), ("乙", True)]
    assert given.text == "甲\n\n\n乙"
