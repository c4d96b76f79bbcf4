import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import resume_ner
from resume_ner import Edge, Fit, Node, Pipeline, ResumeNerError
from tests.conftest import ROOT
from tests.support import COMMAND, records
from tests.test_released import RELEASED

DATA = ROOT / "data"
CAREER = "2010.03-2014.05 青川市统计局财务部主任"


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline()


@pytest.mark.parametrize("own", [RELEASED / "hmm", resume_ner.Tagger.load(RELEASED / "hmm")])
def test_a_users_tagger_reads_the_resumes(write, own):
    mine = Pipeline(own)
    path = write("a.txt", "2010年任岚山大学副经理")
    assert mine.tag("云杉公司主任") == resume_ner.Tagger.load(RELEASED / "hmm")("云杉公司主任")
    (expected,) = records("parse", path, "--model", RELEASED / "hmm")
    (resume,) = mine.parse(path)
    assert [e.text for e in resume.experiences] == [e["text"] for e in expected["experiences"]]
    (fit,) = mine.rank("经理\n负责管理", [path.read_text("utf-8")])
    assert fit.latest_post == resume.experiences[0].text


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_bytes_give_what_the_file_gives(pipeline, encoding):
    path = DATA / "resumes" / "lin.txt"
    content = path.read_text("utf-8").encode(encoding)
    assert [pipeline.parse_bytes(content, "lin.txt")] == pipeline.parse(path)


def test_bad_bytes_are_named(pipeline):
    with pytest.raises(ResumeNerError, match=r"a\.pdf: damaged"):
        pipeline.parse_bytes(b"%PDF-1.7 cut short", "a.pdf")


def test_several_postings_give_what_each_gives(pipeline):
    postings = {"a": (DATA / "job.txt").read_text("utf-8"), "b": "厨师\n负责热菜"}
    resumes = pipeline.parse(DATA / "resumes")
    together = pipeline.rank_many(postings, iter(resumes))
    for name, text in postings.items():
        alone = pipeline.rank(text, resumes)
        assert isinstance(alone[0], Fit)
        assert [(f.job, f.resume) for f in together[name]] == [(name, f.resume) for f in alone]
        assert [f.score for f in together[name]] == pytest.approx(
            [f.score for f in alone], abs=2e-6
        )
    assert pipeline.rank_many({}, resumes) == {}


def test_a_parsed_resume_has_its_key_its_own_id_or_its_place(pipeline):
    unnamed = pipeline.parse_text(CAREER)
    named = replace(unnamed, id="lin")

    def ids(resumes):
        return [fit.resume for fit in pipeline.rank("主任\n负责财务", resumes)]

    assert ids({"a": unnamed, "b": named}) == ["a", "b"]
    assert ids([unnamed, named, unnamed]) == ["0", "lin", "2"]
    assert [row["id"] for row in pipeline.people({"a": unnamed})] == ["a"]


class NAType:
    """As pandas.NA behaves."""

    def __bool__(self):
        raise TypeError("boolean value of NA is ambiguous")


@pytest.mark.parametrize("gap", [None, float("nan"), NAType()], ids=["None", "nan", "NA"])
def test_a_missing_option_is_not_given(pipeline, gap):
    posting, both, path = "主任\n负责财务", [CAREER, CAREER], DATA / "resumes" / "lin.txt"
    assert Pipeline(gap, gap, gap, gap, ranks=gap).tag(CAREER, confidence=gap) == pipeline.tag(CAREER)  # fmt: skip
    fits = resume_ner.Matcher.load(gap, device=gap).rank(posting, both, explain=gap, require=[gap])
    assert fits == pipeline.rank(posting, both)
    assert pipeline.panel(both, on=gap) == pipeline.panel(both)
    edges = pipeline.colleagues(both, gap, level=gap, study=gap, undated=gap)
    assert edges == pipeline.colleagues(both)
    assert pipeline.parse(path, on_error=gap) == pipeline.parse(path)
    with pytest.raises(ResumeNerError, match="cannot be read"):
        pipeline.read(DATA / "absent.txt", on_error=gap)


def test_the_tree_and_colleagues_are_the_commands(pipeline):
    path = DATA / "careers.jsonl"
    resumes = pipeline.parse(path)
    root, (expected,) = pipeline.tree(resumes), records("tree", path)
    assert isinstance(root, Node)
    assert [(n.name, n.count) for n in root.children] == [
        (n["name"], n["count"]) for n in expected["children"]
    ]
    person = pipeline.colleagues(resumes, as_of="2024-06")[0].a
    (listed,) = records("tree", path, "--colleagues", person, "--as-of", "2024-06")
    assert set(pipeline.colleagues(resumes, person, as_of="2024-06")) == {
        Edge(**edge) for edge in listed["colleagues"]
    }
    with pytest.raises(ResumeNerError, match="no resume has the id 'nobody'"):
        pipeline.colleagues(resumes, "nobody")


def test_short_forms_reach_every_stage():
    mine = Pipeline(short_forms={"云杉": "云杉科技有限公司"})
    text = "2010年至2012年任云杉总经理"
    (post,), (parsed,) = mine.split(text), mine.parse_text(text).experiences
    assert post.normalized.organization == parsed.normalized.organization == "云杉科技有限公司"
    assert mine.tree([text]).children[0].name == "云杉科技有限公司"


def test_threads_get_what_one_gets(pipeline):
    files = [
        path for path in (ROOT / "tests" / "data").rglob("*.pdf") if "unmapped" not in path.name
    ]
    files = [*files[:4], *(DATA / "resumes").iterdir()]

    def parse(path):
        return replace(pipeline.parse_bytes(path.read_bytes(), path.name), id="")

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(parse, files * 8)) == list(map(parse, files)) * 8


@pytest.mark.parametrize(
    "command",
    [
        [*COMMAND, "tag", DATA / "sample.txt"],
        [*COMMAND, "fit", DATA / "job.txt", DATA / "resumes"],
        [sys.executable, "-c", "import resume_ner; resume_ner.tag('局长')"],
    ],
    ids=["tag", "fit", "python"],
)
def test_an_empty_home_stays_empty(tmp_path, command):
    # ONNX Runtime also keeps quiet where it sees the marks of a CI service.
    kept = {
        key: os.environ[key] for key in ("PATH", "PYTHONPATH", "SYSTEMROOT") if key in os.environ
    }
    home = {**kept, "HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    subprocess.run(command, env=home, cwd=ROOT, check=True, capture_output=True)
    assert list(tmp_path.iterdir()) == []
