"""Marked text as lines with roles and fields.

¶              ends a line; empty lines are dropped
↧              a gap before this line
§job;          the role from here on. After its first line, job becomes job+
§.;            the description of the entry that is open
«title=…»      a field. It is dropped in a line whose role cannot have it
¦  ⇥           the resume's separator, and its wide space; dropped beside a missing field
№              the line's number in its list
▦              anywhere: the resume is a form, and so probably a table
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

MARKS = "{}¶↧§«»¦⇥№▦"
FURTHER = {"job": "job+", "post": "job+", "study": "study+", "project": "project+"}
HEADERS = {*FURTHER, *FURTHER.values()}

_OF_A_JOB = {"job", "job+", "post"}
_ROLES_OF_A_FIELD = {
    "period": HEADERS,
    "text": HEADERS,
    "employer": _OF_A_JOB,
    "department": _OF_A_JOB,
    "title": _OF_A_JOB,
    "project": {"project", "project+"},
    "role": {"project", "project+"},
    "label": {"job.", "study.", "project."},
    "school": {"study", "study+", "profile"},
    "major": {"study", "study+", "study.", "profile"},
    "skill": {"skills"},
    "language": {"skills"},
    "certificate": {"skills", "awards", "profile"},
}
_ROLE = re.compile("§([^;]+);")
_PIECE = re.compile("«([^=]+)=([^«»]*)»|([^«»]+)")
_SEPARATORS = re.compile("[¦⇥][¦⇥ ]*")


@dataclass(slots=True)
class Draft:
    role: str
    pieces: list[tuple[str, str]]
    """Each stretch of text, with its field or ""."""
    after_gap: bool = False


def read_drafts(marked: str, separator: Callable[[str], str]) -> list[Draft]:
    """`separator` gives the text that stands for ¦ or ⇥."""
    drafts = []
    role, after_gap = "other", False
    numbers: Counter[str] = Counter()
    for row in marked.replace("▦", "").split("¶"):
        after_gap |= "↧" in row
        # The line takes the last role under which something was written.
        text, taken = "", ""
        for number, part in enumerate(_ROLE.split(row.replace("↧", ""))):
            if number % 2:
                role = _description(role) if part == "." else part
            else:
                text += part
                taken = role if part.strip("¦⇥ ") else taken
        if not taken:
            continue
        text = _SEPARATORS.sub(lambda run: separator(run[0][0]), text.strip("¦⇥ "))
        text = _numbered(text, taken, numbers)
        drafts.append(Draft(taken, _pieces(text, taken), after_gap))
        after_gap = False
        if taken == role:
            role = FURTHER.get(role, role)
    return drafts


def _numbered(text: str, role: str, numbers: Counter[str]) -> str:
    """A heading starts every other list afresh, and a header that of its description."""
    if role == "heading":
        for other in numbers.keys() - {role}:
            del numbers[other]
    elif role in HEADERS:
        del numbers[_description(role)]
    numbers[role] += "№" in text
    return text.replace("№", str(numbers[role]))


def _description(role: str) -> str:
    return FURTHER.get(role, role).replace("+", ".")


def _pieces(text: str, role: str) -> list[tuple[str, str]]:
    return [
        (value or outside, field if role in _ROLES_OF_A_FIELD.get(field, (role,)) else "")
        for field, value, outside in _PIECE.findall(text)
        if value or outside
    ]
