"""Inputs and commands for the tests of workers and clusters."""

import csv
import io
import json
import subprocess
import sys

from benchmarks import office
from resume_ner.bulk import parcels
from resume_ner.readers import text
from tests.support import LAYOUTS, invoke, toy_examples

LINES = [example.text for example in toy_examples(600)]
_SMALL_PARCELS = (
    "from resume_ner.bulk import parcels; parcels.PARCEL_CHARACTERS = 1;"
    "from resume_ner.cli.main import main; main()"
)


def shrink_parcels(monkeypatch):
    monkeypatch.setattr(parcels, "PARCEL_CHARACTERS", 1500)
    monkeypatch.setattr(text, "_BLOCK_CHARACTERS", 300)


def seen(*arguments):
    """All that a user sees of a run."""
    result = invoke(*arguments, "--quiet")
    return result.exit_code, result.stdout_bytes, result.stderr


def start(*arguments):
    """The command with a parcel for each block. It cannot end until its output is read."""
    command = [sys.executable, "-c", _SMALL_PARCELS, *map(str, arguments), "--quiet"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, **pipes, bufsize=0, start_new_session=True)


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def table(rows):
    content = io.StringIO()
    csv.writer(content).writerows(rows)
    return content.getvalue()


def write_resumes(folder):
    """Text, docx and JSON Lines, with a repeated id, two bad files and a bad record among them."""
    folder.mkdir()
    texts = [text for text, _ in LAYOUTS[:8]]
    for number, resume in enumerate(texts):
        (folder / f"{number}.txt").write_text(resume, "utf-8")
    office.plain(texts[0].splitlines()).save(folder / "2b.docx")
    (folder / "3b.pdf").write_bytes(b"%PDF-1.7 cut short")
    (folder / "3c.png").write_bytes(b"\x89PNG")
    records = [{"id": 1, "text": texts[1]}, {"text": 5}, {"id": "last", "text": texts[2]}]
    (folder / "more.jsonl").write_text(json_lines(records), "utf-8")
    return folder
