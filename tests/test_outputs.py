"""Terminals, disks and files of other machines."""

import os
import pty
import subprocess
from pathlib import Path

import pytest

from resume_ner.writers import output
from tests.support import COMMAND, error, invoke, run
from tests.test_tables import NEXT, POST


def on_a_terminal(*arguments, **environment):
    reader, terminal = pty.openpty()
    subprocess.run([*COMMAND, *arguments], stdout=terminal, env=os.environ | environment)
    os.close(terminal)
    with open(reader, "rb", buffering=0) as shown:
        return shown.read(4096)


def test_a_gbk_terminal_gets_gbk_and_no_escape_codes(write):
    path = write("a.csv", f"姓名\x1b[2J,简历\n𠮷,{POST}")
    shown = on_a_terminal("tag", path, "-f", "csv", PYTHONIOENCODING="gbk").decode("gbk")
    assert shown.startswith("row,姓名 [2J,")
    assert f"\\U00020bb7,1,{POST}" in shown


@pytest.mark.parametrize("command", ["tag", "parse"])
def test_an_error_has_no_escape_codes(write, command):
    message = error(command, write("a.csv", f"现职\x1b]0;x\x1b\\,曾任\n{NEXT},{POST}"))
    assert "现职 ]0;x" in message
    assert message.isprintable()


def test_help_on_a_stream_without_chinese():
    result = run("split", "--help", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_xlsx_to_a_full_disk(write):
    result = run("tag", write("a.txt", POST), "-f", "xlsx", "-o", "/dev/full")
    assert result.stderr == b"Error: /dev/full: cannot be written: no space left on device\n"


def refuse(*arguments):
    raise PermissionError(13, "Permission denied")


def test_a_file_that_excel_has_open_is_named_before_any_work(write, tmp_path, monkeypatch):
    monkeypatch.setattr(output, "open", refuse, raising=False)
    locked = write("out.xlsx", "precious")
    assert "open in another program" in error("tag", tmp_path / "gone.txt", "-o", locked)
    assert "open in another program" in error("tree", tmp_path / "gone.txt", "--edges", locked)


def test_a_file_that_is_opened_during_the_work_loses_nothing(write, tmp_path, monkeypatch):
    source, locked = write("a.txt", POST), write("out.jsonl", "precious")
    monkeypatch.setattr(Path, "replace", refuse)
    kept = tmp_path / error("tag", source, "-o", locked).rpartition(" ")[2]
    assert kept.read_bytes() == invoke("tag", source).stdout_bytes
    assert locked.read_text() == "precious"
