"""The degrees that a clause says its subject has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from resume_ner.knowledge.degrees import degree_in
from resume_ner.knowledge.lexicon import BIOGRAPHY, PEOPLE, any_of
from resume_ner.resumes.told.sentences import Clause

_NAMES = any_of(word for words in PEOPLE.groups("degrees").values() for word in words)
# 研究生 after 博士 is one degree, and so is 专科 after 大学.
_DEGREE = re.compile(
    rf"(?<![a-z])(?:(?:大学)?{_NAMES}(?:硕士)?(?:研究生|生)?|(?P<university>大学(?:普通班)?|大普))(?![a-z])",
    re.IGNORECASE,
)
# What may follow a degree that is held, and not one that is taught or counted.
_HELD = re.compile(
    r" *(?:$|[、和及与/均]|(?:双|专业)?学位|学历|文化|程度|毕业|同等|衔|学习|学生|学员|证书"
    r"|(?:班|专业)(?!.*(?:课程|进修))|班?(?:在职|脱产|函授)?学习|\d{4})"
)
_UNIVERSITY = re.compile(
    r"(?:^|在职|党校|函授|全日制)(?:大学(?:普通班)?|大普)(?:$|毕业|学历|文化|学习)|大普"
)
_NOT_EARNED = re.compile(f"{any_of(BIOGRAPHY.words('study', 'not_earned'))}.{{0,8}}$")


class Degree(NamedTuple):
    start: int
    end: int
    level: str
    is_named: bool
    """False for 研究生, which a 博士 that follows makes more exact."""


def degrees_in(clause: Clause) -> Iterator[Degree]:
    text = clause.text
    in_posts = [
        range(phrase.spans[0].start, phrase.spans[-1].end)
        for phrase, role in clause.phrases
        if role in ("post", "mention") and not phrase.spans[-1].text.endswith(("生", "士"))
    ]
    for match in _DEGREE.finditer(text):
        start, end = match.span()
        if match["university"]:
            level = "本科" if _UNIVERSITY.search(text[max(0, start - 3) : end + 3]) else None
            level = level if start < 3 or not text.startswith("大学", start - 3) else None
        else:
            level = degree_in(match[0]) if _HELD.match(text, end) else None
        is_own = not _NOT_EARNED.search(text, max(0, start - 12), start)
        if level and is_own and not any(clause.start + start in post for post in in_posts):
            is_named = match[0].removeprefix("大学") != "研究生"
            yield Degree(clause.start + start, clause.start + end, level, is_named)
