"""What the line model can say. The order of each list is part of its folder."""

from typing import NamedTuple

import numpy as np

from resume_ner.records import Line

ENTRIES = ("job", "study", "project")
"""Each names the first line of a header; with + a further one, and with . a description's."""
TEXTS = ("profile", "campus", "skills", "awards", "summary", "other")
ROLES = (
    "heading",
    *(entry + part for entry in ENTRIES for part in ("", "+", ".")),
    "post",
    "prose",
    *TEXTS,
)
"""`post` begins one of several posts under an employer's line. `prose` tells a career."""

HEADINGS = tuple(
    f"heading:{kind}"
    for kind in """profile work internship education projects campus skills certificates languages
    awards summary other""".split()
)
DETAILS = tuple(
    """name gender birth age phone email city native_place ethnicity political_status party_joined
    work_started target""".split()
)
ABILITIES = ("skill", "certificate", "language")
_JOB = ("period", "employer", "department", "title")
_STUDY = ("school", "major", "degree")
_PROJECT = ("project", "role")
FIELDS = (
    "",
    *HEADINGS,
    *DETAILS,
    *ABILITIES,
    *_JOB,
    *_STUDY,
    *_PROJECT,
    "graduated",
    "label",
    "text",
)
"""`label` is a description's own name, and `text` a description in a header's line."""

_FIELDS_OF = {
    "job job+ post": (*_JOB, "label", "text"),
    "study study+": ("period", *_STUDY, "label", "text"),
    "project project+": ("period", *_PROJECT, "label", "text"),
    "job. project.": ("label",),
    "study.": ("label", "major", "degree"),
    "profile": (*DETAILS, *ABILITIES, *_STUDY, "graduated"),
    "prose": (*DETAILS, "degree"),
    "skills awards": ABILITIES,
    "heading campus summary other": (),
}
ALLOWED_FIELDS = np.array(
    [
        [field in ("", *HEADINGS, *own) for field in FIELDS]
        for role in ROLES
        for roles, own in _FIELDS_OF.items()
        if role in roles.split()
    ]
)
"""Roles × fields."""

Field = tuple[int, int, str]
"""Start, end and name."""


class Marked(NamedTuple):
    line: Line
    role: str
    fields: tuple[Field, ...]
    """In order, and never overlapping."""
    confidence: float = 1.0
    """The probability that it begins a job just if marked so, and of a job's least sure field."""
    sureness: tuple[float, ...] = ()
    """The mean probability of each field's characters, where a model marked them."""

    @property
    def kind(self) -> str:
        """Its role, with every line of one entry alike."""
        return self.role.rstrip("+.").replace("post", "job")

    def values(self, name: str) -> list[str]:
        return [self.line.text[start:end] for start, end, field in self.fields if field == name]
