import csv
import io
import json

import pytest

from resume_ner import Matcher
from resume_ner.training.matcher.applications import holds_applications, read_applications
from tests.matching_support import json_lines, toy_applications
from tests.support import error, invoke, records

ROWS = toy_applications()
UNSEEN = toy_applications(postings=12, seed=1)


def train(*arguments):
    result = invoke("train", "apjfnn", *arguments)
    assert result.exit_code == 0, result.stderr
    return result.stderr


def meta(folder):
    return json.loads((folder / "meta.json").read_text("utf-8"))


def test_train_from_scratch_then_evaluate_and_rank(write, tmp_path):
    table = io.StringIO()
    csv.writer(table).writerows([ROWS[0].keys(), *(row.values() for row in ROWS)])
    history, model = write("history.csv", table.getvalue(), "gbk"), tmp_path / "model"
    assert "130 / 14 pairs" in train("--train", history, "-o", model, "--epochs", 2)
    (result,) = records("evaluate", write("test.jsonl", json_lines(UNSEEN)), "--model", model)
    for metric in ("accuracy", "precision", "recall", "f1", "auc", "ndcg@10"):
        assert 0.8 < result[metric] <= 1
    fits = Matcher.load(model).rank(UNSEEN[0]["posting"], [row["resume"] for row in UNSEEN[:3]])
    assert fits[0].resume == "0"
    assert not (tmp_path / "model.checkpoint").exists()


def test_fine_tuning_learns_a_companys_own_taste(write, tmp_path):
    def history(rows):
        """This company hires those who know a tool that no posting names."""
        return json_lines(
            {**row, "resume": row["resume"] + ("会用青岚台。" if n % 2 else ""), "label": n % 2}
            for n, row in enumerate(rows)
        )

    own, dev = write("own.jsonl", history(ROWS)), write("dev.jsonl", history(UNSEEN))
    model = tmp_path / "model"
    train("--train", own, "--dev", dev, "-o", model, "--init", "matcher", "--epochs", 6)
    assert records("evaluate", dev)[0]["auc"] < 0.7
    assert records("evaluate", dev, "--model", model)[0]["auc"] > 0.9
    assert len(meta(model)["sources"]) > 1


def test_the_paper_preset_runs(write, tmp_path):
    history, model = write("history.jsonl", json_lines(ROWS[:60])), tmp_path / "model"
    said = train("--train", history, "-o", model, "--preset", "paper", "--epochs", 1)
    assert "36 / 4 pairs" in said
    assert meta(model)["settings"]["network"]["hidden_size"] == 200
    (fit,) = Matcher.load(model).rank(ROWS[0]["posting"], [ROWS[0]["resume"]], explain=True)
    assert 0 < fit.score < 1
    assert len(fit.explanation.requirements) == 5


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([{**row, "label": 1} for row in ROWS[:5]], "line 1 to line 5: every label is 1"),
        ([*ROWS[:2], {**ROWS[2], "label": "录用"}], "line 3: the label is '录用', not 0 or 1"),
        ([ROWS[0], {**ROWS[1], "label": 2}], "line 2: the label is 2"),
        ([ROWS[0], {"posting": "会计", "label": 0}], "line 2: no key 'resume'"),
        ([ROWS[0], {**ROWS[1], "posting": " "}], "line 2: the posting is empty"),
        ([ROWS[0], {**ROWS[1], "resume": "男，30岁"}], "line 2: the resume has nothing"),
        (ROWS[:6], "too small to split"),
    ],
)
def test_bad_data_names_the_cause_and_the_line(write, tmp_path, rows, cause):
    history = write("history.jsonl", json_lines(rows))
    assert cause in error("train", "apjfnn", "--train", history, "-o", tmp_path / "model")
    assert cause in error("compare", history)


def test_a_bad_label_in_a_table_names_its_row(write, tmp_path):
    history = write("history.csv", "posting,resume,label\n会计,做账,1\n会计,开车,也许\n")
    assert "row 3: the label is '也许'" in error("evaluate", history)


@pytest.mark.parametrize(("no", "yes"), [("0.00", "1.00"), ("0E+00", "1E+00"), ("０", "TRUE")])
def test_labels_are_read_as_spreadsheets_write_them(write, no, yes):
    history = write("history.csv", f"历史\nposting,resume,label\n会计,做账,{yes}\n会计,开车,{no}\n")
    assert [a.label for a in read_applications([str(history)])] == [1, 0]


def test_a_missing_column_blames_no_option(write):
    history = write("history.csv", "posting,label\n会计,1\n会计,0\n")
    assert "an application names 'resume', but the columns are" in error("evaluate", history)


def test_compare_measures_every_matcher(write):
    history = write("history.jsonl", json_lines(toy_applications(postings=40)))
    result = invoke("compare", history, "--epochs", 1, "--hidden-size", 8, "--by-posting")
    rows = {row["model"]: row for row in map(json.loads, result.stdout.splitlines())}
    assert len(rows) == 15
    assert {"apjfnn-paper", "bpjfnn", "gbdt-bow", "lr-mean-vector", "cosine"} < rows.keys()
    assert min(rows[name]["auc"] for name in ("apjfnn", "bm25")) > 0.9
    for row in rows.values():
        assert row["intervals"]["auc"][0] <= row["auc"] <= row["intervals"]["auc"][1]


def test_the_curve_and_the_chart(write):
    history = write("history.jsonl", json_lines(ROWS[:60]))
    result = invoke("compare", history, "--epochs", 1, "--hidden-size", 4, "--curve", "-f", "text")
    lines = result.stdout.splitlines()
    assert "█" in result.stdout
    assert lines[-16].split() == ["model", "40%", "50%", "60%", "70%", "80%"]
    assert len(lines[-1].split()) == 6


@pytest.mark.parametrize("indent", [None, 2])
def test_applications_as_a_json_array_with_keys_in_any_case(write, indent):
    rows = [
        {"Posting": "负责总账", "Resume": "做过总账", "Label": 1, "Title": " 会计 "},
        {"Posting": "负责总账", "Resume": "会做川菜", "Label": 0, "Title": ""},
    ]
    path = str(write("history.json", json.dumps(rows, indent=indent)))
    assert holds_applications(path)
    assert [(a.label, a.title) for a in read_applications([path])] == [(1, "会计"), (0, None)]
