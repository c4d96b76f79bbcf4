"""The recruiter's page, used in headless Chromium."""

import re
import shutil
import zipfile

import openpyxl
import pytest

from tests.conftest import ROOT
from tests.support import records

JOB, FOLDER = ROOT / "data" / "job.txt", ROOT / "data" / "resumes"
POSTING = JOB.read_text("utf-8")
MARKUP = "<img src=x onerror=alert(1)><u>{{x}}"


@pytest.fixture(scope="module")
def ranked():
    return records("fit", JOB, FOLDER)


@pytest.fixture
def opened(page, server):
    """It must ask nobody but its own server, and no script may fail."""
    page.open(f"{server.url}/")
    yield page
    assert all(url.startswith(f"{server.url}/") for url in page.requests())
    assert page.heard("Runtime.exceptionThrown") == []
    assert [fault for fault in page.faults() if fault["entry"]["source"] != "network"] == []


def add(page, paths, posting=POSTING):
    page.type("#posting", posting)
    page.choose("#files", paths)
    page.wait_for("#ranked:not(.stale) .ranking")


@pytest.fixture
def listed(opened):
    add(opened, sorted(FOLDER.iterdir()))
    return opened


def open_first(page):
    page.click(".who a")
    page.wait_for(".requirements")


def files_shown(page):
    return page.run("shownRows().map(row => resumeOf(row.dataset.id).file)")


def test_a_dropped_folder_is_ranked_as_by_the_command_and_bad_files_are_named(
    opened, ranked, tmp_path
):
    folder = tmp_path / "简历"
    folder.mkdir()
    first, *others = sorted(FOLDER.iterdir())
    shutil.copy(first, folder)
    with zipfile.ZipFile(folder / "pack.zip", "w") as archive:
        for path in others:
            archive.write(path, path.name)
    for name in ("坏.pdf", ".DS_Store"):
        (folder / name).write_bytes(b"junk")
    opened.choose("#posting-file", [JOB])
    opened.until(lambda: opened.run("byId('posting').value"))
    opened.drop("#drop", [folder])
    assert opened.wait_for("td.score") == [f"{row['score']:.3f}" for row in ranked]
    assert opened.texts("#amount") == ["已读取 4 份简历"]
    assert opened.texts("#unread li") == ["简历/坏.pdf\n文件已损坏或不完整，或者内容与扩展名不符"]
    assert "1 个文件未能读取" in opened.texts("#shown")[0]
    assert "不是录用结论" in opened.texts("#ranked")[0]
    opened.click(".language")
    assert opened.texts("#unread li") == ["简历/坏.pdf\ndamaged, or not a PDF file"]


def test_bad_tables_are_explained_in_chinese_and_each_is_counted_once(opened, write):
    bad = {
        "1.csv": '姓名,简历\n林岚,"2020\n',
        "2.csv": "姓名,简历\n",
        "3.jsonl": '{"a": 1}\n[1]\n',
        "4.xlsx": "PK\x03\x04",
    }
    add(opened, [FOLDER / "lin.txt", *(write(*file) for file in bad.items())])
    assert opened.texts("#unread summary") == ["4 个文件未能读取"]
    assert sorted(opened.texts("#unread li")) == [
        "1.csv\n第 2 行：引号或列数不对。请用 Excel 打开，另存为 .xlsx",
        "2.csv\n文件里没有简历",
        "3.jsonl\n第 1 行：这条数据里没有简历的文字",
        "3.jsonl\n第 2 行：这条数据里没有简历的文字",
        "4.xlsx\n文件已损坏或不完整，或者内容与扩展名不符",
    ]


def test_an_applicant_from_a_table_is_found_and_shown_with_their_details(opened, write):
    job = "2018.03-至今 云杉食品有限公司 会计，每月结账"
    rows = f"姓名,手机,工作经历\n林岚,13800000001,{job}\n方远,13800000002,{job}\n"
    add(opened, [write("报名.csv", rows)])
    for query in ("方远", "13800000002"):
        opened.type("[name=search]", query)
        assert opened.texts(".who a") == ["方远"]
    open_first(opened)
    assert opened.texts(".read .told") == [f"方远\t13800000002\n\n{job}"]


def test_another_posting_sends_no_file_again(listed):
    listed.click(".star")
    listed.events.clear()
    listed.type("#posting", "后端工程师\n用Java开发订单系统")
    assert "请点“排序”" in listed.texts("#ranking-status")[0]
    listed.click("#rank")
    listed.until(lambda: listed.texts("#title") == ["后端工程师"])
    assert [url.rpartition("/")[2] for url in listed.requests()] == ["shortlist"]
    assert listed.texts(".star:checked") == []
    listed.type("#posting", "！！")
    listed.click("#rank")
    assert listed.wait_for("#trouble") == ["岗位描述里没有可比对的职责或要求"]


def test_conditions_and_words_filter_the_list(listed, ranked):
    def passes(row):
        return not any(c["required"] and c["met"] is False for c in row["conditions"])

    passing = [f"{row['resume']}.txt" for row in ranked if passes(row)]
    assert 0 < len(passing) < len(ranked)
    listed.click("#strict")
    assert files_shown(listed) == passing
    listed.reload()
    assert files_shown(listed) == passing
    listed.click("#everyone")
    listed.type("[name=search]", "redis 订单")
    assert files_shown(listed) == ["fang.txt"]


def test_a_candidate_by_keyboard_with_evidence_back_and_reload(listed):
    names = listed.texts(".who a")
    listed.run("document.querySelector('.who a').focus()")
    listed.press("Enter")
    quoted = listed.wait_for(".evidence a")[-1]
    listed.click(".evidence a", quoted)
    assert re.search(r"\w\w", quoted)[0] in listed.texts(".read .lit")[0]
    assert listed.texts(".record li")
    listed.press("ArrowRight")
    listed.until(lambda: listed.texts("h2") == names[1:2])
    listed.press("s")
    listed.reload()
    assert listed.wait_for("h2") == names[1:2]
    listed.back()
    assert listed.wait_for(".read .lit")
    listed.press("Escape")
    assert listed.run("document.activeElement.innerText") == names[0]
    listed.click("[name=starred]")
    assert listed.texts(".who a") == names[1:2]


def test_what_is_shown_is_exported_with_its_ranks(listed, ranked, tmp_path):
    listed.click("tr:nth-child(2) .star")
    listed.click("[name=starred]")
    workbook = openpyxl.load_workbook(listed.download("[data-export=workbook]", tmp_path, ".xlsx"))
    header, row = workbook["候选人名单"].values
    cells, second = dict(zip(header, row, strict=True)), ranked[1]
    assert (cells["排名"], cells["入选"], cells["文件"]) == (2, "★", f"{second['resume']}.txt")
    assert cells["相关度"] == round(second["score"], 3)
    assert "本科及以上" in cells
    assert "不是录用结论" in workbook["说明"]["A2"].value
    report = listed.download("[data-export=report]", tmp_path, ".html").read_text("utf-8")
    assert (report.count("<article"), "第 2 名" in report) == (1, True)


def test_the_list_and_a_candidate_print_alone_and_fit_a_phone(listed):
    (text,) = listed.printed_pages()
    assert text.startswith("总账会计")
    assert "选择文件" not in text
    assert "本科及以上" in text
    assert listed.fits_a_phone()
    assert min(box["width"] for box in listed.boxes("td.who, td.post, td.verdicts")) > 150
    open_first(listed)
    assert listed.fits_a_phone()
    listed.click(".evidence a")
    assert 0 < listed.boxes(".lit")[0]["top"] < 844
    text = "".join(listed.printed_pages())
    assert "从文件读到的文字" in text
    assert "总账会计·相关度只表示" in text


def test_a_career_is_split(opened):
    line = "2008.03-2012.11 深圳市A公司董事兼财务部经理"
    (told,) = records("split", "-", stdin=line)
    opened.click("#to-career")
    opened.type("#career-text", f"{line}\n{MARKUP}")
    opened.click("#split")
    assert opened.wait_for("section:first-child .posts b") == [
        a["position"] for a in told["appointments"]
    ]
    assert "职位" in opened.texts("rt")
    assert opened.run("document.querySelectorAll('img, u').length") == 0
    opened.reload()
    assert opened.wait_for(".spans")
    assert opened.fits_a_phone()
    opened.back()
    assert opened.texts("#welcome")


def test_markup_and_formulas_stay_text(opened, write, tmp_path):
    text = (FOLDER / "lin.txt").read_text("utf-8").replace("每月结账", f"每月结账{MARKUP}")
    paths = [write(f"=1+{MARKUP}.txt", text), write(f"{MARKUP}.pdf", "junk")]
    add(opened, paths, f"会计<u>\n负责每月结账{MARKUP}")
    assert opened.texts("#title") == ["会计<u>"]
    assert MARKUP in opened.texts("#unread b")[0]
    assert MARKUP in opened.texts(".who")[0]
    sheet = openpyxl.load_workbook(
        opened.download("[data-export=workbook]", tmp_path, ".xlsx")
    ).active
    assert (sheet[2][-1].value, sheet[2][-1].data_type) == (paths[0].name, "s")
    open_first(opened)
    assert MARKUP in opened.texts(".read .told")[0]
    assert opened.run("document.querySelectorAll('img, u').length") == 0
