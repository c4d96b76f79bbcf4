"""What the first release saved and offered. tests/data/released was written by it."""

import json

import pytest

import resume_ner
from tests.conftest import ROOT
from tests.support import records
from tests.surface import surface

RELEASED = ROOT / "tests" / "data" / "released"
RESULTS = json.loads((RELEASED / "results.json").read_text("utf-8"))
PROMISED = json.loads((RELEASED / "surface.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def today():
    return surface()


@pytest.mark.parametrize("kind", ["hmm", "crf", "bilstm", "bilstm-crf"])
def test_a_tagger_gives_the_spans_that_it_gave(kind):
    found = records("tag", RELEASED / "lines.txt", "--model", RELEASED / kind, "--confidence")
    for line, expected in zip(found, RESULTS[kind], strict=True):
        assert line["spans"] == [pytest.approx(span, abs=0.02) for span in expected["spans"]]


def test_a_matcher_gives_the_scores_that_it_gave():
    files = RELEASED / "posting.txt", RELEASED / "parsed.jsonl"
    found = records("fit", *files, "--model", RELEASED / "apjfnn")
    assert {r["resume"]: r["score"] for r in found} == pytest.approx(RESULTS["apjfnn"], abs=1e-5)


def holds(new, old):
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_parsed_file_opens_whole():
    path = RELEASED / "parsed.jsonl"
    saved = list(map(json.loads, path.read_text("utf-8").splitlines()))
    assert holds(records("parse", path), saved)
    assert [resume.id for resume in resume_ner.parse(path)] == [record["id"] for record in saved]


@pytest.mark.parametrize(("name", "arguments"), PROMISED["names"].items())
def test_a_call_still_works(today, name, arguments):
    now = today["names"][name]
    in_order = [argument for argument in arguments if not argument.startswith("*")]
    assert now[: len(in_order)] == in_order
    assert set(arguments) <= set(now)
    assert all(argument.endswith("?") for argument in set(now) - set(arguments))


@pytest.mark.parametrize("part", ["flags", "keys"])
def test_flags_and_json_keys_remain(today, part):
    lost = {name: set(old) - set(today[part][name]) for name, old in PROMISED[part].items()}
    assert not any(lost.values()), lost


@pytest.mark.parametrize(("command", "columns"), PROMISED["columns"].items())
def test_csv_columns_keep_their_places(today, command, columns):
    assert today["columns"][command][: len(columns)] == columns


@pytest.mark.parametrize("kind", ["crf", "bilstm-crf"])
def test_a_tagger_still_tells_traditional_characters_from_simplified_ones(kind):
    tagger = resume_ner.Tagger.load(RELEASED / kind)
    found = (tagger(text, confidence=True) for text in ("财政局副局长", "財政局副局長"))
    simplified, traditional = ([span.confidence for span in spans] for spans in found)
    assert simplified != traditional
