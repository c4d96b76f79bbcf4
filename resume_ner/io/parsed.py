"""The JSON Lines form of a parsed resume: what `parse` writes, and other commands read back."""

import re
from collections.abc import Callable, Mapping
from typing import Any, get_args

from resume_ner.errors import InputError
from resume_ner.records import Experience, Kind, Resume, Section, Status

_FAMILY = "resume-ner/parsed/"
FORMAT = f"{_FAMILY}1"
OWN_KEYS = ("format", "id", "experiences", "sections")

_DATE = re.compile(r"[0-9]{4}(-(0[1-9]|1[0-2]))?")
# What a value must be, in words, and the test of it.
_Rule = tuple[str, Callable[[Any], bool]]


def _one_of(words: tuple[str, ...]) -> _Rule:
    return " or ".join(words), lambda value: value in words


def _is_date(value: Any) -> bool:
    return value is None or (isinstance(value, str) and bool(_DATE.fullmatch(value)))


_TEXT: _Rule = "a string", lambda value: isinstance(value, str)
_NAME: _Rule = "a string or null", lambda value: value is None or isinstance(value, str)
_FLAG: _Rule = "true or false", lambda value: isinstance(value, bool)
_START: _Rule = 'a date such as "2011-12", or null', _is_date
_TEXTS: _Rule = (
    "a list of strings",
    lambda value: isinstance(value, list) and all(isinstance(item, str) for item in value),
)
_SECTION = {"kind": _TEXT, "text": _TEXT}
_EXPERIENCE = {
    "start": _START,
    "end": ('a date such as "2011-12", "now" or null', lambda v: v == "now" or _is_date(v)),
    "location": _TEXTS,
    "organization": _NAME,
    "units": _TEXTS,
    "position": _NAME,
    "employer": _NAME,
    "text": _TEXT,
    "kind": _one_of(get_args(Kind)),
    "status": _one_of(get_args(Status)),
    "concurrent": _FLAG,
    "sequential": _FLAG,
    "notes": _TEXTS,
    "number": ("a whole number", lambda value: value is None or type(value) is int),
    "description": _TEXT,
    "end_inferred": _START,
}


def parsed_record(resume: Resume) -> dict[str, Any]:
    parts = {"experiences": resume.experiences, "sections": resume.sections}
    return {"format": FORMAT, "id": resume.id, **resume.columns, **parts}


def is_parsed(record: Mapping[str, Any]) -> bool:
    return str(record.get("format")).startswith(_FAMILY)


def read_parsed(
    record: Mapping[str, Any], place: str
) -> tuple[tuple[Experience, ...], tuple[Section, ...]]:
    """The experiences, without their normalised names, and the sections."""
    if record["format"] != FORMAT:
        raise InputError(
            f"{place}: its format is {record['format']}, but this version reads {FORMAT}; "
            "upgrade resume-ner, or parse the resumes again"
        )
    return (
        tuple(Experience(**item) for item in _items(record, "experiences", _EXPERIENCE, place)),
        tuple(Section(**item) for item in _items(record, "sections", _SECTION, place)),
    )


def _items(
    record: Mapping[str, Any], key: str, rules: Mapping[str, _Rule], place: str
) -> list[dict[str, Any]]:
    def damaged(cause: str) -> InputError:
        return InputError(f"{place}: a damaged parsed resume: {cause}; parse the resume again")

    items = record.get(key)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise damaged(f"{key!r} must be a list of objects")
    for number, item in enumerate(items, 1):
        for name, (wanted, holds) in rules.items():
            # Tools that store JSON often drop the keys whose value is null.
            if not holds(item.get(name)):
                raise damaged(f"{name!r} in item {number} of {key!r} must be {wanted}")
    return [{name: _stored(name, item.get(name)) for name in rules} for item in items]


def _stored(name: str, value: Any) -> Any:
    if name == "number":
        return value or 1
    return tuple(value) if isinstance(value, list) else value
