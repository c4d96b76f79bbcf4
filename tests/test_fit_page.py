"""The saved report, used in headless Chromium."""

import pytest

from tests.conftest import ROOT
from tests.matching_support import json_lines
from tests.support import invoke, records

JOB, RESUMES = ROOT / "data" / "job.txt", ROOT / "data" / "resumes"
MARKUP = '<img src=x onerror=alert(1)><u>"{{x}}"</u>'
POSTINGS = [
    {"id": "books", "text": JOB.read_text("utf-8")},
    {"id": "code", "title": "后端工程师", "text": "用Java开发订单系统，优化MySQL查询"},
    {"id": "desk", "title": "前台主管", "text": "接待客人，处理投诉，安排排班"},
    {"id": "odd", "title": MARKUP, "text": f"办理银行收付{MARKUP}"},
]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Its path, and the command's JSON lines for the same run."""
    folder = tmp_path_factory.mktemp("report")
    (jobs := folder / "jobs.jsonl").write_text(json_lines(POSTINGS), "utf-8")
    text = (RESUMES / "zhao.txt").read_text("utf-8").replace("员工报销", f"员工报销{MARKUP}")
    (odd := folder / "odd.jsonl").write_text(json_lines([{"id": MARKUP, "text": text}]), "utf-8")
    assert invoke("fit", jobs, RESUMES, odd, "-o", folder / "report.html").exit_code == 0
    return folder / "report.html", records("fit", jobs, RESUMES, odd)


@pytest.fixture
def opened(page, report):
    """It must load nothing else, and log no error."""
    page.open(report[0])
    yield page
    assert page.requests() == {report[0].resolve().as_uri()}
    assert page.faults() == []


def test_each_posting_is_a_click_away_and_has_the_commands_ranking(opened, report):
    assert opened.texts(".postings a") == ["总账会计", "后端工程师", "前台主管", MARKUP]
    assert opened.texts(".ranking") == []
    opened.click(".postings a", "前台主管")
    assert opened.texts("h2") == ["前台主管"]
    scores = [f"{row['score']:.3f}" for row in report[1] if row["job"] == "desk"]
    assert opened.texts("td.score") == scores
    opened.click(".button", "← 全部岗位")
    assert opened.texts("h2") == ["4 个岗位"]
    opened.click(".language")
    assert opened.texts("h2") == ["4 postings"]


def test_a_reload_stays_on_the_candidate_and_back_leaves_them(opened):
    opened.click(".postings a", "前台主管")
    opened.click("#p3-r2 a")
    (heading,) = opened.texts(".heading")
    assert "第 2 名" in heading
    opened.reload()
    assert opened.texts(".heading") == [heading]
    assert 0 < opened.boxes(".heading")[0]["top"] < 200
    opened.back()
    assert opened.texts("h2") == ["前台主管"]


def test_evidence_leads_to_its_passage(opened):
    opened.click(".postings a", "总账会计")
    opened.click(".who a")
    quoted = opened.texts(".evidence a")[-1]
    opened.click(".evidence a", quoted)
    assert quoted in opened.texts(".told :target")[0]
    assert "可能是程序漏看了" in opened.texts("article")[0]


def test_shortlists_print_alone(opened):
    pages = opened.printed_pages()
    assert len(pages) == 1 + len(POSTINGS)
    assert "逐条对照" not in "".join(pages)
    opened.click(".postings a", "后端工程师")
    (text,) = opened.printed_pages()
    assert text.startswith("后端工程师")
    opened.click("a", "连同每人的依据一起显示")
    assert "".join(opened.printed_pages()).count("逐条对照") == 5


def test_it_can_be_read_on_a_phone(opened):
    assert opened.fits_a_phone()
    opened.click(".postings a", "总账会计")
    assert opened.fits_a_phone()
    assert min(box["width"] for box in opened.boxes("td.who, td.post")) > 150
    opened.click(".who a")
    assert opened.fits_a_phone()


def test_markup_stays_text(opened):
    opened.click(".postings a", MARKUP)
    opened.click("a", "连同每人的依据一起显示")
    for part in ("h2", ".who", ".asked", ".told"):
        assert any("<img src=x" in text for text in opened.texts(part)), part
    assert opened.run("document.querySelectorAll('img, u, script').length") == 0
