"""The generated resumes that the parser is trained on."""

import os
import random
import re
from collections import Counter
from itertools import islice, pairwise
from pathlib import Path

import pytest

from recipes.parser import generated
from recipes.parser.generated.drafts import MARKS, read_drafts
from recipes.parser.generated.notation import Grammar, Writer
from recipes.parser.generated.resumes import generate, load_grammar
from resume_ner.resumes.model.labels import Marked

ROLES = """heading job job+ job. post study study+ study. project project+ project. campus profile
skills awards summary other prose""".split()
HEADINGS = """profile work internship education projects campus skills certificates languages awards
summary other""".split()
FIELDS = """period employer department title school major degree project role text label name gender
birth age phone email city native_place ethnicity political_status party_joined work_started target
graduated skill certificate language""".split()


@pytest.fixture(scope="module")
def corpora() -> Path:
    if not os.environ.get("RESUME_NER_DATA"):
        pytest.skip("RESUME_NER_DATA does not name the corpora")
    return Path(os.environ["RESUME_NER_DATA"])


@pytest.fixture(scope="module")
def resumes(corpora: Path) -> list[list[Marked]]:
    return list(islice(generate(corpora, 0), 1000))


def test_notation(tmp_path: Path) -> None:
    file = tmp_path / "rules.toml"
    file.write_text(
        'all = ["{kept}{kept} {word}{^word} {word/inner} {%x|y}{word?0}"]\n'
        'kept = "= a b"\nword = "c d"\n[inner]\nword = "e_f"\n'
    )
    grammar = Grammar([file], {})
    texts = {Writer(grammar, random.Random(seed)).write("all") for seed in range(100)}
    assert texts == {
        f"{a} {b} e f {c}" for a in ("aa", "bb") for b in ("cc", "dd") for c in ("xy", "yx")
    }


def test_every_rule_that_is_used_is_defined(corpora: Path) -> None:
    folder = Path(generated.__file__).parent
    text = "".join(file.read_text(encoding="utf-8") for file in folder.glob("*/*.toml"))
    scoped = re.findall(r"^(\w+) = ", text, re.MULTILINE)
    used = set(re.findall(r"\{\^?(\w+)[/?+\w]*}", text))
    assert used <= {*load_grammar(corpora).rules(()), *scoped}


def test_marks_give_roles_and_fields() -> None:
    marked = "§heading;经历¶↧§job;¦¶«employer=甲»¦¦«title=乙»¦¶丙¶§.;丁¶§campus;«title=戊»¶"
    drafts = read_drafts(marked, lambda mark: "|")
    assert [(draft.role, draft.pieces, draft.after_gap) for draft in drafts] == [
        ("heading", [("经历", "")], False),
        ("job", [("甲", "employer"), ("|", ""), ("乙", "title")], True),
        ("job+", [("丙", "")], False),
        ("job.", [("丁", "")], False),
        ("campus", [("戊", "")], False),
    ]


def test_the_seed_decides(corpora: Path, resumes: list[list[Marked]]) -> None:
    assert list(islice(generate(corpora, 0), 20)) == resumes[:20]
    assert list(islice(generate(corpora, 1), 20)) != resumes[:20]


def test_every_role_and_field_occurs_and_no_other(resumes: list[list[Marked]]) -> None:
    lines = [marked for resume in resumes for marked in resume]
    assert {marked.role for marked in lines} == set(ROLES)
    fields = {field for marked in lines for _, _, field in marked.fields}
    assert fields == {*FIELDS, *(f"heading:{kind}" for kind in HEADINGS)}


def test_lines_are_clean_and_fields_are_in_order(resumes: list[list[Marked]]) -> None:
    for line, _, fields, *_ in (marked for resume in resumes for marked in resume):
        assert line.text == line.text.strip() != ""
        assert not re.search(f"[{MARKS}\n]", line.text)
        assert all(left[1] <= right[0] for left, right in pairwise(fields))
        for start, end, _ in fields:
            assert 0 <= start < end <= len(line.text)
            assert line.text[start:end] == line.text[start:end].strip()


def test_the_mix_of_documents(resumes: list[list[Marked]]) -> None:
    kinds: Counter[str] = Counter()
    for resume in resumes:
        kinds["plain"] += all(m.line.size is None and m.line.box is None for m in resume)
        kinds["prose"] += any(m.role == "prose" for m in resume)
    assert 0.38 < kinds["plain"] / len(resumes) < 0.52
    assert 0.06 < kinds["prose"] / len(resumes) < 0.14
