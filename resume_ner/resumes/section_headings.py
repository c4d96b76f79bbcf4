"""Section headings: which lines are one, and of what kind."""

import re
from typing import NamedTuple

from resume_ner.knowledge.lexicon import (
    LAYOUT,
)

_KINDS = LAYOUT.group_of("headings")
_HISTORIES = LAYOUT.words("heading_parts", "histories")
_PARTS = sorted(
    {*_KINDS, *_HISTORIES, *LAYOUT.words("heading_parts", "fillers")}, key=len, reverse=True
)
_PART = re.compile("|".join(_PARTS))
_FIELD_NAMES = LAYOUT.group_of("keys")
# Where a heading has words of several kinds: 在校实践 is on campus, and 项目实践 is no job.
_PRECEDENCE = (
    "campus",
    "projects",
    "work",
    "education",
    "skills",
    "awards",
    "summary",
    "profile",
    "other",
)

_ORNAMENT = r"[\W_]*(?:(?:part ?)?(?:\d{1,2}|[一二三四五六七八九十])[\W_]+)?"
_ALONE = re.compile(
    rf"({_ORNAMENT})([^\W\d_][^\d，。,;；]{{0,32}}?)(?:(?![，。；,;])[\W_])*", re.IGNORECASE
)
_LEADING = re.compile(
    rf"({_ORNAMENT})([^\W\d_]{{2,8}})([】〗\]］：:\t]| {{2}}| (?=\d))[\s：:]*(?=\S)"
)


class Heading(NamedTuple):
    kind: str
    ornament: str
    """What stands before the words, with any number as 0."""
    rest: str
    """The text after the heading on its line."""


def _kind(title: str) -> str | None:
    letters = re.sub(r"[\W_]", "", title).lower()
    parts = _PART.findall(letters)
    if not parts or "".join(parts) != letters:
        return None
    kinds = {_KINDS[part] for part in parts if part in _KINDS}
    if not kinds:
        return "work" if any(part in _HISTORIES for part in parts) else None
    # 专业技能 and Professional Skills, 工作技能, 实习项目: the last word is the noun.
    if "work" in kinds and _KINDS.get(parts[-1]) in ("skills", "summary"):
        return _KINDS[parts[-1]]
    # A heading that joins work with something else must not hide the jobs under it.
    if "work" in kinds and re.search("[与及和&/、]|and", title.lower()) and "campus" not in kinds:
        return "work"
    return min(kinds, key=_PRECEDENCE.index)


def _shape(ornament: str) -> str:
    return re.sub(r"[\d一二三四五六七八九十]+", "0", ornament).strip()


def find_heading(line: str) -> Heading | None:
    """The heading that a line is, or begins with."""
    if len(line) < 60 and (alone := _ALONE.fullmatch(line)):
        is_field = _FIELD_NAMES.get(alone[2]) == "description" and line.rstrip()[-1] in ":："
        if (
            not is_field
            and alone[2] not in ("工作成果", "工作描述", "成果")
            and (kind := _kind(alone[2]))
        ):
            return Heading(kind, _shape(alone[1]), "")
    if leading := _LEADING.match(line[:60]):
        is_field = leading[2] in _FIELD_NAMES and leading[3] not in "】〗]］"
        if not is_field and (kind := _kind(leading[2])):
            return Heading(kind, _shape(leading[1]), line[leading.end() :])
    return None


def unknown_heading(line: str) -> str | None:
    """The ornament of a line that is shaped like a heading, whatever its words."""
    alone = _ALONE.fullmatch(line) if len(line) < 30 else None
    if alone and re.fullmatch("[一-鿿]{2,7}", alone[2]) and alone[2] not in _FIELD_NAMES:
        return _shape(alone[1])
    return None
