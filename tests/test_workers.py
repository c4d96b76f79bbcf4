"""Parcels and worker processes: the same output however the work is shared, and a clean end."""

import csv
import json
import os
import signal
import time

import openpyxl
import psutil
import pytest

from resume_ner.bulk import parcels, placement, processes
from tests.bulk_support import LINES, json_lines, seen, shrink_parcels, start, table, write_resumes
from tests.support import invoke, records


def alike_however_shared(monkeypatch, *arguments):
    whole = seen(*arguments, "--workers", 1)
    shrink_parcels(monkeypatch)
    assert seen(*arguments, "--workers", 1) == whole
    assert seen(*arguments, "--workers", 2) == whole
    return whole


def test_tag_keeps_all_before_the_first_bad_line(write, monkeypatch):
    # The bad bytes are met first, by the process that reads ahead.
    lines = json_lines({"text": line} for line in LINES)
    path = write("a.jsonl", f"{lines}[1]\n{lines[:200]}\n".encode() + b"\xff\n")
    first = write("first.txt", "\n".join(LINES[:3]))
    arguments = "tag", first, path, "--confidence", "--encoding", "utf-8"
    status, output, message = alike_however_shared(monkeypatch, *arguments)
    assert [json.loads(line)["text"] for line in output.splitlines()] == LINES[:3] + LINES
    assert status == 1
    assert "line 601: expected an object" in message


def test_all_before_bad_bytes_is_kept(write, monkeypatch):
    shrink_parcels(monkeypatch)
    path = write("a.txt", "\n".join(LINES).encode() + b"\nx\xff\n")
    status, output, message = seen("tag", path, "--encoding", "utf-8")
    assert (status, len(output.splitlines())) == (1, 600)
    assert "line 601: bytes that are not utf-8" in message


def test_split_keeps_a_career_together_and_stops_at_a_bad_date(write, monkeypatch):
    career = "2001-2005 广东省深圳市统计局科员\n2005年至今 市财政局局长"
    rows = [["经历", "日期"], *[[career, "2020-01"]] * 200, [career, "soon"], [career, "2020-01"]]
    arguments = "split", write("a.csv", table(rows)), "--as-of", "日期"
    status, output, message = alike_however_shared(monkeypatch, *arguments)
    posts = [json.loads(line)["appointments"][0] for line in output.splitlines()]
    assert [post["normalized"]["city"] for post in posts] == ["深圳市"] * 400
    assert status == 1
    assert "row 202: 日期 is 'soon'" in message


def test_parse_names_bad_files_in_order(tmp_path, monkeypatch):
    status, output, messages = alike_however_shared(
        monkeypatch, "parse", write_resumes(tmp_path / "resumes")
    )
    ids = [json.loads(line)["id"] for line in output.splitlines()]
    assert (status, ids) == (1, [*"012", "2b", *"34567", "1#2", "last"])
    for message, name in zip(messages.splitlines(), ["3b.pdf", "3c.png", "line 2"], strict=True):
        assert name in message


def test_a_column_that_comes_late_is_in_the_header(write, tmp_path, monkeypatch):
    rows = [{"text": line, "note": '="a\r\nb"'} for line in LINES]
    path = write("a.jsonl", json_lines([*rows, {"late": [1], "text": LINES[0]}]))
    whole = seen("tag", path, "-f", "csv")
    shrink_parcels(monkeypatch)
    assert seen("tag", path, "-f", "csv") == whole
    header = next(csv.reader(whole[1].decode("utf-8-sig").splitlines()))
    assert header[:3] == ["note", "late", "line"]
    records("tag", path, "-o", tmp_path / "out.xlsx")
    sheet = [row[:3] for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active.values]
    assert (sheet[0], sheet[1][1:], sheet[-1]) == (tuple(header[:3]), (None, 1), (None, "[1]", 601))


@pytest.mark.parametrize(
    ("parcel_count", "asked", "device", "started"),
    [
        (9, None, "cpu", []),
        (10, None, "cpu", [2]),
        (500, None, "cpu", [4]),
        (500, None, "cuda", []),
        (500, 1, "cpu", []),
        (500, 6, "cpu", [6]),
        (3, 6, "cpu", [3]),
    ],
)
def test_workers_are_started_unaided_only_for_a_large_input(
    monkeypatch, parcel_count, asked, device, started
):
    counts = []
    monkeypatch.setattr(placement, "usable_cores", lambda: 4)
    monkeypatch.setattr(processes, "on_processes", lambda *given: counts.append(given[-1]))
    where = placement.Placement(parcels.Setup(None, device, {}), asked, None)
    placement.outcomes(None, iter(range(parcel_count)), where, None)
    assert counts == started


def test_a_containers_quota_limits_the_cores(write, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    for quota, cores in [("250000 100000", 2), ("50000 100000", 1), ("max 100000", 64)]:
        monkeypatch.setattr(placement, "_CPU_QUOTA", write("cpu.max", quota))
        assert placement.usable_cores() == cores


def test_little_work_is_out_at_a_time():
    handed_out = []

    def hand_out(parcel):
        handed_out.append(parcel)
        return lambda: parcel

    for number, outcome in enumerate(parcels.in_order(range(100), hand_out, lambda: 2)):
        assert outcome == number
        assert len(handed_out) <= number + 7
    assert number == 99


def test_workers_and_a_scheduler_exclude_each_other(write):
    result = invoke("tag", write("a.txt", ""), "--workers", 2, "--scheduler", "tcp://127.0.0.1:0")
    assert result.exit_code == 2


def workers_of(process):
    while process.poll() is None:
        children = psutil.Process(process.pid).children()
        workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
        if len(workers) == 2:
            return workers
        time.sleep(0.01)
    pytest.fail(process.stderr.read().decode())


@pytest.fixture
def long_file(write):
    return write("long.txt", "\n".join(LINES * 40))


@pytest.mark.parametrize(
    ("disturb", "status", "message"),
    [
        (lambda process, workers: os.killpg(process.pid, signal.SIGINT), 1, "Aborted!"),
        (lambda process, workers: process.kill(), -signal.SIGKILL, ""),
        (
            lambda process, workers: workers[0].kill(),
            1,
            "Error: a worker process was killed or crashed, perhaps for lack of memory; try fewer --workers",
        ),
    ],
    ids=["Ctrl-C", "killed command", "killed worker"],
)
def test_a_disturbed_run_ends_cleanly(long_file, disturb, status, message):
    with start("tag", long_file, "--workers", 2) as process:
        workers = workers_of(process)
        assert process.stdout.read(1)
        disturb(process, workers)
        # The workers hold these pipes too, so this returns only when they have ended.
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.decode().strip()) == (status, message)


def test_ctrl_c_while_workers_start_leaves_the_old_output(long_file, write, tmp_path):
    output = write("out.jsonl", "precious")
    with start("tag", long_file, "--workers", 2, "-o", output) as process:
        workers_of(process)
        time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60)[1].strip() == b"Aborted!"
    assert (output.read_text(), set(tmp_path.iterdir())) == ("precious", {long_file, output})


def test_head_is_quiet_and_leaves_no_worker(long_file):
    with start("tag", long_file, "--workers", 2) as process:
        workers = workers_of(process)
        assert process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert not any(worker.is_running() for worker in workers)


def test_a_suspended_run_loses_nothing_of_a_long_write(write, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    path = write("a.txt", "\n".join(LINES * 2))
    with start("tag", path, "--workers", 1) as process:
        first = process.stdout.read(1)
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        process.send_signal(signal.SIGCONT)
        rest, _ = process.communicate(timeout=60)
    assert first + rest == seen("tag", path)[1]
