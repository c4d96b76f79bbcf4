"""What a shortlist says of a candidate beside the score. None of it reaches the model."""

import re
from datetime import date
from typing import NamedTuple

from resume_ner.knowledge.lexicon import (
    PEOPLE,
    any_of,
)
from resume_ner.matching.passages import jobs
from resume_ner.records import Experience, Resume
from resume_ner.text.folding import folded
from resume_ner.text.months import NOW, months_of

# A degree that someone teaches for, or that names a post, is not theirs.
_NOT_HELD = r"(?![a-z]|生?导师|点|工作站|[部班]|[一-鿿]{0,2}(?:教师|老师)|院?院长)"
_DEGREES = {
    degree: re.compile(rf"(?<![a-z])(?<!scrum )(?<![带教])(?<!指导|培养){any_of(words)}{_NOT_HELD}")
    for degree, words in PEOPLE.groups("degrees").items()
}
_SAYING_DEGREES = ("education", "profile", "summary", "other")


class Facts(NamedTuple):
    latest_post: str | None
    months_worked: int | None
    highest_degree: str | None


def facts_of(resume: Resume, today: date) -> Facts:
    held, now = jobs(resume), f"{today:%Y-%m}"
    return Facts(_latest(held, now), _months(held, now), _degree(resume))


def _end(post: Experience, now: str) -> str | None:
    end = post.end or post.end_inferred
    return now if end == NOW else end


def _latest(held: list[Experience], now: str) -> str | None:
    """Of joint posts, and of undated ones, the first that is written."""

    def lateness(post: Experience) -> tuple[str, str]:
        return _end(post, now) or post.start or "", post.start or ""

    return max(held, key=lateness).text if held else None


def _months(held: list[Experience], now: str) -> int | None:
    """Months in which any dated post was held, so that joint posts count once."""
    periods = [months_of(p.start, end, now) for p in held if p.start and (end := _end(p, now))]
    return len(set[int]().union(*periods)) if periods else None


def _degree(resume: Resume) -> str | None:
    studies = [e for e in resume.experiences if e.kind == "study"]
    texts = [text for e in studies for text in (e.text, *e.notes, e.description)]
    texts += [section.text for section in resume.sections if section.kind in _SAYING_DEGREES]
    text = folded("\n".join(texts))
    return next((degree for degree, named in _DEGREES.items() if named.search(text)), None)
