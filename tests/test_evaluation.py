import json
import subprocess
import sys

import numpy as np
import pytest

from recipes.tagger.generate import parse_marked
from resume_ner import Tagger
from resume_ner.tagging.scheme import Scheme
from resume_ner.training.tagger.corpora import split_examples
from resume_ner.training.tagger.evaluation import entity_scores, evaluate, token_scores
from tests.support import error, invoke, records, toy_examples, write_corpus

QUICK = ("--hidden-size", 16, "--learning-rate", 0.02, "--epochs", 3)


def tags(parts, label="ORG"):
    return [part if part == "O" else f"{part}-{label}" for part in parts]


@pytest.mark.parametrize("predicted", ["MMMM", "BMMM", "MMME", "BMEO", "BEBE"])
def test_only_the_exact_well_formed_span_scores(predicted):
    assert entity_scores([tags("BMME")], [tags(predicted)])["f1"] == 0
    assert entity_scores([tags("BMME")], [tags("BMME")])["f1"] == 1


def test_entity_and_character_figures_by_hand():
    gold = [tags("BEO") + tags("S", "POS")]
    predicted = [tags("BES") + tags("S", "POS")]
    entity = entity_scores(gold, predicted)
    assert (entity["precision"], entity["recall"], entity["f1"]) == pytest.approx((2 / 3, 1, 0.8))
    assert entity["labels"]["ORG"] == pytest.approx(
        {"precision": 0.5, "recall": 1, "f1": 2 / 3, "support": 1}
    )
    token = token_scores(gold, predicted, Scheme(["ORG", "POS"]).tags)
    assert token["f1"] == 0.75
    assert list(token["tags"]) == ["O", "B-ORG", "E-ORG", "S-ORG", "S-POS"]
    assert token["confusion"]["O"] == {"S-ORG": 1}


def test_illegal_tags_count_by_character_but_give_no_span():
    class AlwaysMiddle:
        def emissions(self, lines):
            return np.tile(np.float32([0, 0, 9, 0, 0]), (len(lines.codes), 1))

    tagger = Tagger(
        Scheme(["ORG"]), AlwaysMiddle(), np.zeros((6, 6), np.float32), constrained=False
    )
    result = evaluate(tagger, [parse_marked("«O云杉公司»")])
    assert tagger("云杉公司") == []
    assert (result["entity"]["f1"], result["token"]["recall"], result["illegal_lines"]) == (
        0,
        0.5,
        1,
    )


def test_errors_and_appointments(write):
    right, wrong = "«L深圳市»«O统计局»«P局长»", "«O深圳市统计局»«P局长»"
    post = {
        "start": None,
        "end": None,
        "location": ["深圳市"],
        "organization": "统计局",
        "units": [],
        "position": "局长",
    }
    lines = []
    for marked, reference in (
        (right, post),
        (wrong, {**post, "location": [], "organization": "深圳市统计局"}),
    ):
        example = parse_marked(marked)
        spans = [{"start": s.start, "end": s.end, "label": s.label} for s in example.spans]
        lines.append(
            json.dumps({"text": example.text, "spans": spans, "appointments": [reference]})
        )
    path = write("gold.jsonl", "\n".join(lines))

    (result,) = records("evaluate", path, "--errors")
    assert result["appointments"] == {
        "f1": 1,
        "f1_with_dates": 1,
        "f1_fields": 0.5,
        "f1_joint": None,
    }
    (mistake,) = result["errors"]
    assert mistake["source"].endswith("gold.jsonl, line 2")
    assert [[span["text"] for span in mistake[side]] for side in ("missed", "extra")] == [
        ["深圳市统计局"],
        ["深圳市", "统计局"],
    ]
    shown = invoke("evaluate", path, "--errors", "-f", "text").stdout
    assert "all      66.67   80.00   72.73        5" in shown
    assert "missed  [深圳市统计局 ORG]" in shown


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (
            "张 B-NAME\n某 E-NAME\n",
            "line 1: the label NAME is not among the model's (LOC, ORG, POS, SUB)",
        ),
        ("局 B-POS\n长\n", "line 2"),
        ('{"text": "局", "spans": [], "appointments": [{}]}', 'line 1: "appointments" must be'),
    ],
)
def test_a_file_that_cannot_be_scored(write, content, cause):
    assert cause in error("evaluate", write("gold.txt", content))


def test_the_figures_are_those_of_the_reference_scorer(corpora, tmp_path):
    scorer, gold = corpora.parent / "score.py", corpora / "career-lines" / "dev.jsonl"
    if not scorer.exists():
        pytest.skip("needs score.py beside the corpora")

    def reference(task, command):
        records(command, gold, "-o", tmp_path / "found.jsonl")
        return json.loads(
            subprocess.check_output([sys.executable, scorer, task, gold, tmp_path / "found.jsonl"])
        )

    (result,) = records("evaluate", gold)
    assert round(100 * result["entity"]["f1"], 2) == reference("spans", "tag")["f1"]
    ours = {name: round(100 * score, 2) for name, score in result["appointments"].items()}
    assert ours.items() <= reference("appointments", "split").items()


def test_a_split_is_8_1_1_with_duplicates_on_one_side():
    texts = [f"{year}年«O{chr(0x4E00 + n)}局»" for n in range(100) for year in (2001, "２００２")]
    parts = split_examples([parse_marked(text) for text in texts], seed=0)
    assert [len(part) for part in parts] == [160, 20, 20]
    assert sum(len({example.spans[0].text for example in part}) for part in parts) == 100


def test_compare_scores_all_four_on_one_file(tmp_path):
    corpus = write_corpus(tmp_path / "all.jsonl", toy_examples(200))
    result = invoke("compare", corpus, *QUICK, "--save", tmp_path / "models")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [row["model"] for row in rows] == ["hmm", "crf", "bilstm", "bilstm-crf"]
    for row in rows:
        assert min(row["entity_f1"], row["token_f1"]) > 0.9
        assert row["characters_per_second"] > 0
        assert row["size_bytes"] == sum(
            p.stat().st_size for p in (tmp_path / "models" / row["model"]).iterdir()
        )


def test_compare_prints_a_table_and_a_chart_for_a_folder(tmp_path):
    for seed, (name, count) in enumerate({"train": 60, "dev": 10}.items()):
        write_corpus(tmp_path / f"{name}.jsonl", toy_examples(count, seed))
    assert "0 files named test.*" in error("compare", tmp_path)
    write_corpus(tmp_path / "test.jsonl", [parse_marked("«O白沙»«P统计»")])
    result = invoke("compare", tmp_path, *QUICK, "-f", "text")
    assert "60 / 10 / 1 lines" in result.stderr
    assert result.stdout.splitlines()[0].split()[:3] == ["model", "entity", "F1"]
    assert "█" * 40 in result.stdout


def test_a_corpus_too_small_to_split(tmp_path):
    assert "too few to split" in error(
        "compare", write_corpus(tmp_path / "a.jsonl", toy_examples(5) * 9)
    )
