"""Degrees, by any of their names."""

import re
from collections.abc import Iterable

from resume_ner.knowledge.lexicon import PEOPLE, any_of
from resume_ner.text.folding import folded

DEGREES = tuple(PEOPLE.groups("degrees"))
"""From the highest down."""

# A degree that someone teaches for, or that names a post, is not theirs.
_NOT_HELD = r"(?![a-z]|后|生?导师|点|工作站|[部班]|[一-鿿]{0,2}(?:教师|老师)|院?院长)"
_NAMED = {
    degree: re.compile(rf"(?<![a-z])(?<!scrum )(?<![带教])(?<!指导|培养){any_of(words)}{_NOT_HELD}")
    for degree, words in PEOPLE.groups("degrees").items()
}


def degree_in(text: str) -> str | None:
    """The highest degree that a text names: 本科 for 工学学士."""
    text = folded(text)
    return next((degree for degree, named in _NAMED.items() if named.search(text)), None)


def highest(degrees: Iterable[str | None]) -> str | None:
    return min(filter(None, degrees), key=DEGREES.index, default=None)
