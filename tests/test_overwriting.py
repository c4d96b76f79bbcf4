import shutil

import pytest
import xlsxwriter

from tests.conftest import ROOT
from tests.support import invoke, run

JOB = ROOT / "data" / "job.txt"


@pytest.fixture
def folder(tmp_path):
    folder = shutil.copytree(ROOT / "data" / "resumes", tmp_path / "cv")
    (folder / "more").mkdir()
    with xlsxwriter.Workbook(folder / "more" / "people.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["简历", "2019年任青川市统计局科长"])
    return folder


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["fit", JOB], "lin.txt"),
        (["parse"], "lin.txt"),
        (["parse"], "more/people.xlsx"),
        (["tree"], "more/../lin.txt"),
    ],
)
def test_an_input_in_a_folder_is_not_overwritten(folder, command, name):
    before = (folder / name).read_bytes()
    result = invoke(*command, folder, "-o", folder / name)
    assert (result.exit_code, (folder / name).read_bytes()) == (2, before)
    assert "is an input" in result.stderr


@pytest.mark.parametrize(
    "spelling", ["new/../cv/lin.txt", "cv/lin.txt/", "cv/lin.txt/a/..", "link"]
)
def test_nor_by_a_path_that_the_system_would_not_open(folder, monkeypatch, spelling):
    monkeypatch.chdir(folder.parent)
    (folder.parent / "link").symlink_to("new/../cv/lin.txt")
    before = (folder / "lin.txt").read_bytes()
    for arguments in (
        ["fit", JOB, "cv", "-o", spelling],
        ["tag", "cv/lin.txt", "-o", spelling],
        ["parse", spelling, "cv/zhao.txt", "-o", "cv/lin.txt"],
    ):
        assert "is an input" in invoke(*arguments, "-f", "text").stderr
    assert (folder / "lin.txt").read_bytes() == before


def test_nor_is_standard_input_or_a_model(folder, tmp_path):
    with open(folder / "lin.txt", "rb") as file:
        assert b"is an input" in run("tag", "-", "-o", folder / "lin.txt", stdin=file).stderr
    model = shutil.copytree(ROOT / "tests" / "data" / "released" / "hmm", tmp_path / "hmm")
    result = invoke("tag", JOB, "--model", model, "-o", model / "meta.json", "-f", "jsonl")
    assert "is an input" in result.stderr


def test_nor_by_the_edges_a_link_or_another_command(folder, tmp_path):
    assert invoke("tree", folder, "--edges", folder / "more" / "people.xlsx").exit_code == 2
    outside = shutil.copy(folder / "lin.txt", tmp_path / "outside.txt")
    (folder / "link.txt").symlink_to(outside)
    assert invoke("parse", folder, "-o", outside).exit_code == 2
    assert invoke("parse", folder, "-o", folder / "parsed.jsonl").exit_code == 0
    assert invoke("fit", JOB, folder, "-o", folder / "parsed.jsonl").exit_code == 2


@pytest.mark.parametrize(
    ("command", "suffixes"),
    [
        (["parse"], "txt jsonl csv xlsx"),
        (["fit", JOB], "txt jsonl csv xlsx html"),
        (["people"], "txt jsonl csv xlsx"),
        (["panel"], "txt jsonl csv xlsx"),
        (["panel", "--office", "统计局科长"], "txt jsonl csv xlsx"),
        (["tree"], "txt json graphml html"),
        (["tree", "--colleagues", "lin"], "txt json csv xlsx"),
    ],
)
def test_a_command_may_replace_its_own_result(folder, command, suffixes):
    for suffix in suffixes.split():
        output = folder / f"result.{suffix}"
        assert [invoke(*command, folder, "-o", output).exit_code for _ in range(2)] == [0, 0]
        output.unlink()
