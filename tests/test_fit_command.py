import csv
import io
import json
import shutil
from datetime import date
from html.parser import HTMLParser

import openpyxl
import pytest

import resume_ner
from resume_ner.matching.facts import facts_of
from resume_ner.runtime.model_folder import shipped_model
from tests.conftest import ROOT
from tests.matching_support import job, json_lines, record
from tests.support import error, invoke, records, run

JOB, RESUMES = ROOT / "data" / "job.txt", ROOT / "data" / "resumes"
POSTING = JOB.read_text("utf-8")
TEXTS = {path.stem: path.read_text("utf-8") for path in sorted(RESUMES.iterdir())}


@pytest.fixture(scope="module")
def ranked():
    return records("fit", JOB, RESUMES, "--explain")


def scores(rows):
    return {row["resume"]: row["score"] for row in rows}


def test_the_accountant_leads_and_the_cashier_follows(ranked):
    assert [(row["job"], row["resume"], row["rank"]) for row in ranked[:2]] == [
        ("job", "lin", 1),
        ("job", "zhao", 2),
    ]
    assert 1 > ranked[0]["score"] > 0.8
    assert 0.4 > ranked[2]["score"] >= ranked[3]["score"] > 0
    assert ranked[0]["latest_post"] == "青川市禾丰饮料有限公司财务部总账会计"
    assert [row["highest_degree"] for row in ranked[:2]] == ["本科", "大专"]


def test_each_requirement_has_a_weight_key_words_and_its_evidence(ranked):
    asked = {r["text"]: r for r in ranked[0]["requirements"]}
    assert sum(r["weight"] for r in asked.values()) == pytest.approx(1, abs=0.01)
    software = asked["熟练使用金蝶或用友软件"]
    assert "金蝶" in software["key_words"]
    assert "金蝶K3" in software["evidence"]["text"]
    assert asked["核算生产成本，组织存货盘点"]["evidence"]["source"].endswith("成本会计")
    assert asked["能用英语与海外股东沟通"]["evidence"] is None
    (programmer,) = (row for row in ranked if row["resume"] == "fang")
    assert not any(r["evidence"] for r in programmer["requirements"])


def test_a_light_verb_is_neither_a_key_word_nor_evidence(matcher):
    resume = "2019.03-至今 云帆科技有限公司 程序员\n用C写驱动，做代码评审"
    posting = "1. 能用英语交谈\n2. 会做川菜\n3. 会用C"
    (fit,) = matcher.rank(posting, [resume], title="助理", explain=True)
    _, english, cooking, language = fit.explanation.requirements
    assert (english.evidence, cooking.evidence) == (None, None)
    assert "用" not in english.key_words
    assert "C" in language.evidence.key_words


def test_accents_change_no_score_however_they_are_stored(matcher):
    brands = ("Nestle", "Nestl\u00e9", "Nestle\u0301")
    found = {matcher.score(f"熟悉{b}s的账务", record(job("会计", f"核算{b}s往来"))) for b in brands}
    assert len(found) == 1


def test_the_api_gives_what_the_command_does(ranked, matcher):
    fits = matcher.rank(POSTING, TEXTS)
    assert {fit.resume: fit.score for fit in fits} == scores(ranked)
    assert matcher.score(POSTING, resume_ner.parse_text(TEXTS["lin"])) == ranked[0]["score"]
    (best,) = matcher.rank(POSTING, [TEXTS["fang"], TEXTS["lin"]], top=1, explain=True)
    assert (best.resume, len(best.explanation.requirements)) == ("1", 8)
    assert matcher.rank(POSTING, []) == []
    with pytest.raises(TypeError, match="call score"):
        matcher.rank(POSTING, TEXTS["lin"])


def test_parsed_resumes_rank_as_their_text_does(ranked, tmp_path):
    invoke("parse", RESUMES, "-o", tmp_path / "parsed.jsonl")
    assert records("fit", JOB, tmp_path / "parsed.jsonl", "--explain") == ranked


def test_tables_json_lines_and_old_encodings_score_alike(ranked, write):
    table = io.StringIO()
    csv.writer(table).writerows([("编号", "简历", "score"), *((*row, 9) for row in TEXTS.items())])
    job = write("job.txt", POSTING.replace("\n", "\r\n"), "gbk")
    rows = records("fit", job, write("r.csv", table.getvalue(), "gbk"), "--id", "编号")
    assert scores(rows) == scores(ranked)
    assert rows[0]["source_score"] == "9"
    lines = json_lines({"id": name, "text": text, "rank": 0} for name, text in TEXTS.items())
    assert records("fit", JOB, "-", "--explain", stdin=lines) == ranked
    assert records("fit", JOB, "-", "--keep", "rank", stdin=lines)[0]["source_rank"] == 0


def test_many_postings_are_each_ranked(ranked, write):
    jobs = [
        {"id": "books", "title": "总账会计", "text": POSTING},
        {"id": "code", "title": "后端工程师", "text": "熟悉Java和数据库"},
    ]
    rows = records("fit", write("jobs.jsonl", json_lines(jobs)), RESUMES, "--top", 1)
    assert [(row["job"], row["resume"]) for row in rows] == [("books", "lin"), ("code", "fang")]
    assert rows[0]["score"] == pytest.approx(ranked[0]["score"], abs=1e-5)
    table = write("jobs.csv", "id,职位名称,描述\ncode,后端工程师,熟悉Java和数据库\n")
    (row,) = records("fit", table, RESUMES, "--top", 1)
    assert (row["job"], row["score"]) == ("code", pytest.approx(rows[1]["score"], abs=1e-5))


def test_the_title_counts(write):
    job = write("job.txt", "做事认真，有责任心；能适应倒班。")
    assert records("fit", job, RESUMES, "--title", "酒店前台")[0]["resume"] == "chang"
    assert records("fit", job, RESUMES, "--title", "Java开发")[0]["resume"] == "fang"


def test_the_shortlist_as_a_table(tmp_path):
    text = invoke("fit", JOB, RESUMES, "--top", 2, "-f", "text", "--explain").stdout
    for part in ("2 of 4", "lin.txt", "✗ no evidence", "without hiring outcomes", "not a decision"):
        assert part in text
    invoke("fit", JOB, RESUMES, "--explain", "-o", tmp_path / "list.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "list.xlsx").active.values
    (row,) = (dict(zip(header, row, strict=True)) for row in rows if "chang" in row)
    assert (row["file"], row["months_worked"]) == (str(RESUMES / "chang.txt"), 127)
    assert "金蝶" in row["no_evidence"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}

    def handle_data(self, data):
        self.text += data


def test_markup_stays_text_in_the_report(write, tmp_path):
    markup = '<script>alert("x")</script><img src=x onerror=y>'
    resume = TEXTS["lin"].replace("每月结账", f"每月结账{markup}").replace("禾丰", "<u>禾丰")
    lines = json_lines([{"id": markup, "text": resume}])
    job = write("job.txt", f"{POSTING}\n任职要求：懂{markup}")
    invoke("fit", job, "-", "--title", markup, "-o", tmp_path / "r.html", stdin=lines)
    page = Page((tmp_path / "r.html").read_text("utf-8"))
    assert "mark" in page.tags
    assert not page.tags & {"script", "img", "u", "src", "onerror"}
    assert f"每月结账{markup}" in page.text
    assert "not a decision" in page.text
    assert "林晚舟" in page.text


def test_an_unreadable_resume_is_named_and_the_rest_are_ranked(ranked, tmp_path, write):
    shutil.copytree(RESUMES, tmp_path, dirs_exist_ok=True)
    write("broken.docx", b"not a document")
    write("plain.txt", "会做账，能报税，用过金蝶。")
    write("blank.txt", "")
    result = invoke("fit", write("job.txt", POSTING), tmp_path)
    rows = {row["resume"]: row for row in map(json.loads, result.stdout.splitlines())}
    assert result.exit_code == 1
    assert "broken.docx" in result.stderr
    assert rows.keys() == {*TEXTS, "plain", "blank"}
    assert scores(rows.values()).items() >= scores(ranked).items()
    assert rows["plain"]["score"] > rows["fang"]["score"]
    assert "no work experience found" in rows["plain"]["warnings"][0]
    assert (rows["blank"]["score"], rows["blank"]["warnings"][0]) == (0, "no text to score")


def test_a_resume_past_the_limits_says_so(matcher):
    stays = [
        f"{year}.01-{year}.12 青川市云杉有限公司 会计\n第{year}册账" for year in range(1960, 2020)
    ]
    (fit,) = matcher.rank(POSTING, ["\n".join([*stays, "核对账目，" * 700])], explain=True)
    assert "the earliest 10 experience(s) not read" in fit.warnings[0]
    assert "words not read" in fit.warnings[1]
    assert fit.months_worked == 720


def test_bad_input(write, tmp_path):
    assert "the posting is empty" in error("fit", write("job.txt", " \n"), RESUMES)
    assert "missing.txt" in error("fit", tmp_path / "missing.txt", RESUMES)
    (tmp_path / "none").mkdir()
    assert "holds no resumes" in error("fit", JOB, tmp_path / "none")
    assert "--title names one" in error("fit", RESUMES, RESUMES, "--title", "会计")
    assert "not a matcher" in error("fit", JOB, RESUMES, "--model", shipped_model("tagger"))
    assert "not a tagger" in error("tag", JOB, "--model", shipped_model("matcher"))


def test_cuda_without_a_gpu_is_a_clear_error(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    assert "finds no GPU" in error("fit", JOB, RESUMES, "--device", "cuda")


def test_the_torch_back_end_scores_alike(ranked, monkeypatch):
    import torch

    monkeypatch.setattr("resume_ner.training.trainer.choose_device", lambda _: torch.device("cpu"))
    rows = records("fit", JOB, RESUMES, "--device", "cuda")
    assert scores(rows) == pytest.approx(scores(ranked), abs=1e-4)


def test_ranking_needs_no_torch(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = run("fit", JOB, RESUMES, "--explain", text=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, "onnxruntime" in imported) == (0, True)
    assert not imported & {"torch", "sklearn", "gensim"}


@pytest.mark.parametrize(
    ("text", "months", "degree"),
    [
        ("2020.01-2020.12 云杉公司 会计\n2020.07-2021.03 白沙公司 顾问", 15, None),
        ("2023.01-至今 云杉公司 董事兼财务部经理", 18, None),
        ("2018-2021 云杉中学 高中数学教师\n教育背景\n岚山大学 数学 本科", 36, "本科"),
        ("曾任岚山大学教授。\n自我评价\n博士生导师，工学硕士", None, "硕士"),
    ],
)
def test_months_worked_and_the_highest_degree(text, months, degree):
    assert facts_of(resume_ner.parse_text(text), date(2024, 6, 15))[1:3] == (months, degree)
