"""The values that pass between the stages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, Literal, NamedTuple

Kind = Literal["work", "study"]
Status = Literal["held", "left", "mentioned"]
ShortForms = Mapping[str, str]
"""A user's own full names, by short form. Both are `tidy`."""
RankTables = Mapping[str, Mapping[str, str]]
"""A user's own sections, in the shape of knowledge/ranks.toml."""
ADDED = {"added": True}
"""Marks a field that the first release lacked: its column goes last, and yields its name."""


@dataclass(frozen=True, slots=True)
class Span:
    """A labelled stretch of a text. Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    label: str
    text: str
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Normalized:
    """An appointment's place and organisation by their full names. None is unknown."""

    province: str | None = None
    city: str | None = None
    county: str | None = None
    division_code: str | None = None
    organization: str | None = None


@dataclass(frozen=True, slots=True)
class Appointment:
    """One post that a line means. docs/splitting.md describes the fields."""

    start: str | None
    end: str | None
    location: tuple[str, ...]
    organization: str | None
    units: tuple[str, ...]
    position: str | None
    employer: str | None
    text: str
    kind: Kind
    status: Status
    concurrent: bool
    sequential: bool
    notes: tuple[str, ...]
    number: int = field(default=1, kw_only=True)
    normalized: Normalized = field(default=Normalized(), kw_only=True)
    rank: str | None = field(default=None, kw_only=True, metadata=ADDED)
    rank_stated: bool = field(default=False, kw_only=True, metadata=ADDED)
    sector: str | None = field(default=None, kw_only=True, metadata=ADDED)
    acting: bool = field(default=False, kw_only=True, metadata=ADDED)


@dataclass(frozen=True, slots=True)
class Experience(Appointment):
    """An appointment in a resume. docs/parsing.md describes the added fields."""

    description: str
    end_inferred: str | None
    internship: bool = field(default=False, metadata=ADDED)
    source: str = field(default="", metadata=ADDED)
    first_seen: str | None = field(default=None, metadata=ADDED)


@cache
def positional_values(record: type) -> Callable[[Appointment], tuple[Any, ...]]:
    """For copying a post with changes, several times faster than `dataclasses.replace`."""
    return attrgetter(*(field.name for field in fields(record) if not field.kw_only))


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning: something that a person should look at. `code` is for programs."""

    code: str
    message: str


class Box(NamedTuple):
    """In points, from the top left corner of the page as it is shown."""

    left: float
    top: float
    right: float
    bottom: float


class Cell(NamedTuple):
    """A place in a table. Each number counts from 0."""

    table: int
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class Line:
    """A line as the eye reads it. A format gives what it knows, and the rest is left as is."""

    text: str
    """Wrapped rows are joined, and fields that stand apart in one row have a tab between them."""
    page: int = 1
    box: Box | None = None
    size: float | None = None
    """In points. With `bold` and `colour`, it is that of most of the first field's characters."""
    bold: bool = False
    colour: int | None = None
    """As 0xRRGGBB."""
    cell: Cell | None = None
    """That of its first field."""
    after_gap: bool = False
    """A blank line, or clearly more space than usual, stands before it."""


@dataclass(frozen=True, slots=True)
class Section:
    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class Person:
    """Who a resume is of. What it does not say is None. docs/parsing.md describes the fields."""

    name: str | None = None
    gender: str | None = None
    birth: str | None = None
    age: int | None = None
    phone: str | None = None
    email: str | None = None
    city: str | None = None
    native_place: str | None = None
    native_province: str | None = None
    ethnicity: str | None = None
    political_status: str | None = None
    party_joined: str | None = None
    work_started: str | None = None
    target_position: str | None = None
    highest_degree: str | None = None


@dataclass(frozen=True, slots=True)
class Education:
    """One stay at a school."""

    start: str | None = None
    end: str | None = None
    school: str | None = None
    major: str | None = None
    degree: str | None = None


@dataclass(frozen=True, slots=True)
class Project:
    start: str | None = None
    end: str | None = None
    name: str | None = None
    role: str | None = None
    description: str = ""


@dataclass(frozen=True, slots=True)
class Ending:
    """How a career ended, where its text says so."""

    how: str
    date: str
    source: str


@dataclass(frozen=True, slots=True)
class Resume:
    id: str
    experiences: tuple[Experience, ...]
    sections: tuple[Section, ...]
    columns: Mapping[str, Any] = field(default_factory=dict)
    """What stood beside it in a table or in JSON Lines."""
    person: Person = Person()
    education: tuple[Education, ...] = ()
    projects: tuple[Project, ...] = ()
    skills: tuple[str, ...] = ()
    certificates: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    months_worked: int | None = None
    warnings: tuple[Notice, ...] = ()
    """What its reader left out or read by OCR, and what a person should check."""
    ending: Ending | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A resume's text, as read."""

    id: str
    text: str
    columns: Mapping[str, Any] = field(default_factory=dict)
    is_list: bool = False
    """Each line is an entry of a career, so there is no layout to work out."""
    file: str = ""
    """Its path, if it is a file of its own."""
    lines: tuple[Line, ...] = ()
    warnings: tuple[Notice, ...] = ()


@dataclass(frozen=True, slots=True)
class Example:
    """A text with its reference spans, and where it was read, for error messages."""

    text: str
    spans: tuple[Span, ...]
    source: str = ""
    appointments: tuple[dict[str, Any], ...] | None = None
    """The reference appointments, as JSON objects, where a corpus has them."""
