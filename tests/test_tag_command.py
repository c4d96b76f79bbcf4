import json
import os
import pty
import shutil
import subprocess

import pytest

from resume_ner.runtime.model_folder import shipped_model
from resume_ner.training.tagger.corpus_files import read_corpus
from tests.support import COMMAND, error, invoke, records, run

LINE = "深圳市统计局行政处主任"


def test_a_pipe_gets_json_lines_and_nothing_else(write):
    result = run("tag", write("a.txt", LINE))
    assert (result.returncode, result.stderr) == (0, b"")
    assert LINE in result.stdout.decode()
    assert json.loads(result.stdout) == {
        "line": 1,
        "text": LINE,
        "spans": [
            {"start": 0, "end": 3, "label": "LOC", "text": "深圳市"},
            {"start": 3, "end": 6, "label": "ORG", "text": "统计局"},
            {"start": 6, "end": 9, "label": "SUB", "text": "行政处"},
            {"start": 9, "end": 11, "label": "POS", "text": "主任"},
        ],
    }


def test_a_terminal_gets_colour_but_none_of_the_inputs_escape_codes(write):
    reader, terminal = pty.openpty()
    path = write("a.txt", f"{LINE}\x1b[2J")
    environment = {**os.environ, "NO_COLOR": ""}
    subprocess.run([*COMMAND, "tag", "--encoding", "utf-8", path], stdout=terminal, env=environment)
    shown = os.read(reader, 4096).decode()
    assert "\x1b[32m\x1b[1m深圳市" in shown
    assert "\x1b[2J" not in shown


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_ends_give_the_same_result(write, sample_lines, encoding, ending):
    clean = write("clean.txt", "\n".join(sample_lines))
    saved = write("saved.txt", ending.join([*sample_lines, ""]), encoding)
    assert records("tag", saved) == records("tag", clean)


def test_standard_input_in_gbk():
    assert records("tag", "-", stdin=LINE.encode("gbk"))[0]["text"] == LINE


def test_blank_lines_are_skipped_and_numbers_stay_true(write):
    found = records("tag", write("a.txt", f"\n{LINE}\n \u3000\n\n 主要从事研究 \n"))
    assert [(r["line"], r["text"]) for r in found] == [(2, LINE), (5, " 主要从事研究 ")]


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv"])
@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\n\n"])
def test_an_empty_file_gives_nothing(write, name, content):
    assert records("tag", write(name, content)) == []


def test_several_files_are_told_apart(write):
    paths = [write("a.txt", LINE), write("b.txt", LINE)]
    assert [(r["file"], r["line"]) for r in records("tag", *paths)] == [(str(p), 1) for p in paths]


def test_confidence_is_high_where_the_line_is_plain(write):
    (record,) = records("tag", "--confidence", write("a.txt", LINE))
    assert all(0.9 < span["confidence"] <= 1 for span in record["spans"])


def test_the_extension_picks_the_format(write, tmp_path):
    source = write("in.txt", LINE)
    for name in ("out.txt", "out.bmes", "out.csv"):
        assert records("tag", source, "-o", tmp_path / name) == []
    assert (tmp_path / "out.txt").read_text(
        "utf-8"
    ) == "[深圳市 LOC][统计局 ORG][行政处 SUB][主任 POS]\n"
    assert (tmp_path / "out.bmes").read_text("utf-8").startswith("深 B-LOC\n圳 M-LOC\n市 E-LOC\n")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "line,line_text,start,end,label,text",
        f"1,{LINE},0,3,LOC,深圳市",
    ]
    assert invoke("tag", source, "-o", tmp_path / "out.docx").exit_code == 2
    assert invoke("tag", source, "-o", source).exit_code == 2


@pytest.mark.parametrize("name", ["out.bmes", "out.jsonl"])
def test_output_can_be_corrected_and_trained_on(write, tmp_path, tagger, sample_lines, name):
    records("tag", write("in.txt", "\n".join(sample_lines)), "-o", tmp_path / name)
    read = read_corpus(str(tmp_path / name))
    assert [(e.text, list(e.spans)) for e in read] == [(t, tagger(t)) for t in sample_lines]


def test_stop_words_are_hidden_without_moving_offsets(write):
    text = f"曾经先后担任{LINE}"
    result = run("tag", "--remove-stopwords", write("a.txt", text))
    assert result.stderr == b""
    spans = json.loads(result.stdout)["spans"]
    assert [text[s["start"] : s["end"]] for s in spans] == ["深圳市", "统计局", "行政处", "主任"]


def test_head_is_quiet(write):
    command = [*COMMAND, "tag", write("a.txt", f"{LINE}\n" * 5000)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        ("a.txt", f"{LINE}\n".encode() * 9000 + b"\xff\n", "line 9001: bytes that are not utf-8"),
        ("a.txt", f"{LINE}\n".encode() * 9 + b"\xff\n", "line 10: bytes that are not utf-8"),
        ("a.txt", "\n" + "局" * 200_001, "line 2: longer than 200,000"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2: not JSON"),
        ("a.jsonl", '{"body": "a"}', "line 1: no key 'text'; it has body"),
        ("a.jsonl", '{"text": 3}', "line 1: 'text' is not a string"),
        ("a.jsonl", "[1]", "line 1: expected an object"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_bad_input_is_named(write, name, content, cause):
    message = error("tag", write(name, content))
    assert name in message
    assert cause in message


def test_a_missing_file_and_a_folder_are_named_before_any_work(write, tmp_path):
    result = invoke("tag", write("a.txt", LINE * 20_000), tmp_path / "gone.txt")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "gone.txt: cannot be read: no such file" in result.stderr
    assert "is a directory" in error("tag", tmp_path)


def test_a_failed_run_leaves_the_old_output(write, tmp_path):
    output = write("out.jsonl", "precious")
    source = write("a.txt", f"{LINE}\n".encode() * 12_000 + b"\xff\n")
    error("tag", source, "-o", output)
    assert output.read_text() == "precious"
    assert set(tmp_path.iterdir()) == {source, output}
    assert "cannot be written" in error("tag", source, "-o", tmp_path / "gone" / "out.jsonl")


def edit_meta(**changes):
    return lambda content: json.dumps({**json.loads(content), **changes}).encode()


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("meta.json", edit_meta(format_version=2), "format 2 is newer"),
        ("meta.json", edit_meta(kind="other"), "not a tagger"),
        ("meta.json", edit_meta(labels=["LOC"]), "labels"),
        ("meta.json", edit_meta(settings=None), "settings"),
        ("meta.json", lambda content: content[:40], "not JSON"),
        ("meta.json", None, "has no meta.json"),
        ("weights.safetensors", lambda content: content[:-1] + b"?", "checksum"),
        ("network.onnx", lambda content: content[:999], "checksum"),
        ("network.onnx", None, "no such file"),
    ],
)
def test_a_damaged_model_is_named(write, tmp_path, name, damage, cause):
    path = shutil.copytree(shipped_model("tagger"), tmp_path / "broken") / name
    if damage:
        path.write_bytes(damage(path.read_bytes()))
    else:
        path.unlink()
    message = error("tag", "--model", path.parent, write("a.txt", LINE))
    assert "broken" in message
    assert cause in message
