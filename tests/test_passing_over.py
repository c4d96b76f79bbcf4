"""The posting and earlier results, where they lie among the resumes."""

import json
import shutil

import pytest

from tests.conftest import ROOT
from tests.support import invoke

JOB, RESUMES = ROOT / "data" / "job.txt", ROOT / "data" / "resumes"
OTHERS = ["job.txt", "old.html", "old.xlsx"]


@pytest.fixture
def folder(tmp_path):
    folder = shutil.copytree(RESUMES, tmp_path / "cv")
    (folder / "job.txt").write_bytes(JOB.read_text("utf-8").replace("\n", " \r\n").encode("gbk"))
    for name in OTHERS[1:]:
        invoke("fit", JOB, RESUMES, "-o", folder / name)
    return folder


def zipped(folder):
    return shutil.make_archive(folder, "zip", folder)


@pytest.mark.parametrize("packed", [str, zipped])
def test_the_command_warns_of_them(folder, packed):
    result = invoke("fit", JOB, path := packed(folder))
    ranked = {json.loads(line)["resume"] for line in result.stdout.splitlines()}
    assert (result.exit_code, ranked) == (0, {path.stem for path in RESUMES.iterdir()})
    told = sorted(line.partition(": passed over as ")[0] for line in result.stderr.splitlines())
    assert told == [f"Warning: {path}/{name}" for name in OTHERS]


def test_a_zip_of_nothing_else_is_an_error(tmp_path):
    (folder := tmp_path / "old").mkdir()
    invoke("parse", RESUMES, "-o", folder / "parsed.jsonl")
    result = invoke("parse", zipped(folder))
    assert (result.exit_code, "holds only earlier results" in result.stderr) == (1, True)


def test_the_api_lists_them(folder, server):
    with open(zipped(folder), "rb") as file:
        form = {"posting": JOB.read_text("utf-8")}
        answer = server.post("/v1/fit", [("cv.zip", file.read())], data=form).json()
    assert len(answer["results"]) == 4
    told = [(error["code"], error["file"]) for error in answer["errors"]]
    assert told == [("passed_over", f"cv.zip/{name}") for name in OTHERS]


def test_the_page_lists_them_and_its_own_workbooks(folder, page, server, tmp_path):
    page.open(f"{server.url}/")
    page.type("#posting", JOB.read_text("utf-8"))
    page.drop("#drop", [folder])
    assert len(page.wait_for("td.score")) == 4
    assert page.texts("#unread summary") == ["3 个文件已跳过"]
    assert sorted(page.texts("#unread li")) == [
        "cv/job.txt\n是岗位描述，不是简历，已跳过",
        *(f"cv/{name}\n是以前生成的名单或报告，不是简历，已跳过" for name in OTHERS[1:]),
    ]
    for count in (4, 5):
        (saved := tmp_path / str(count)).mkdir()
        page.choose("#files", [page.download("[data-export=workbook]", saved, ".xlsx")])
        page.until(lambda count=count: len(page.texts("#unread li")) == count)
        assert page.run("pile.unread.at(-1).code") == "passed_over"
        page.click(".language")
    assert page.run("pile.resumes.length") == 4
