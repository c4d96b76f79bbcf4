"""Demands on age, gender, marriage and ethnicity, which are reported and never checked."""

import re
from collections.abc import Iterable

from resume_ner.knowledge.lexicon import CONDITIONS, POSTINGS, any_of
from resume_ner.matching.conditions.clauses import SHORT_CLAUSE, Clause, Sentence, clauses_of
from resume_ner.matching.conditions.names import cue

_ADULT = r"(?<!\d)(?:1[6-9]|[2-5]\d)"
_AGES = rf"{_ADULT} ?岁? ?[-~—–到至]+ ?\d\d ?周?岁|\d\d years? (?:old|of age)"
_SHAPES = {
    "age": rf"{_AGES}|\d ?周?岁|[一二三四五六]十[一-九]?周?岁|(?<!\d)\d[05]后(?:优先|以|$)"
    r"|\d\d ?年.{0,12}出生|出生.{0,6}\d\d ?年|\baged? \D{0,8}\d\d",
    "gender": r"^\W*[男女](?:优先)?\W*$|(?<!男)[男女] ?:? ?1\d\d",
}
_KINDS = {
    kind: re.compile(
        rf"(?<![a-z]){cue('personal', kind).pattern}(?!(?<=[a-z])[a-z])|{_SHAPES.get(kind, '(?!)')}"
    )
    for kind in CONDITIONS.groups("personal")
}
_DEMANDED, _RANGE = cue("demand", "cues"), re.compile(_AGES)
_WORK = re.compile(any_of(POSTINGS.words("posting", "work")))


def _is_demand(text: str, clause: Clause) -> bool:
    """女性 in a duty, or after 熟悉, is the customer."""
    is_plain = len(text) <= SHORT_CLAUSE or (_RANGE.search(text) and not clause.sentence.is_duty)
    is_demanded = _DEMANDED.search(text) and not clause.sentence.is_duty
    return bool("年龄" in text or is_demanded or (is_plain and not _WORK.search(text)))


def ignored_in(sentences: Iterable[Sentence]) -> dict[str, str]:
    """Each such demand as written, with a warning of it."""
    warnings = {}
    for clause in (clause for sentence in sentences for clause in clauses_of(sentence)):
        heading, written = clause.sentence.heading, clause.written
        text = f"{heading}:{clause.text}" if heading else clause.text
        kinds = [kind for kind, pattern in _KINDS.items() if pattern.search(text)]
        if kinds and clause.text and clause.can_demand and _is_demand(text, clause):
            warnings[written] = f"a condition on {' and '.join(kinds)} was ignored: {written}"
    return warnings
