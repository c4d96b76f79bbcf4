"""The JSON Lines form of a parsed resume: what `parse` writes, and other commands read back."""

from collections.abc import Container, Mapping
from dataclasses import fields
from typing import Any, get_args

from resume_ner.errors import InputError
from resume_ner.records import Experience, Notice, Resume, Section
from resume_ner.text.months import NOW, is_date

_FAMILY = "resume-ner/parsed/"
FORMAT = f"{_FAMILY}1"
_PARTS = {"experiences": Experience, "sections": Section}
OWN_KEYS = ("format", "id", *_PARTS)
_ADDED = (
    "person",
    "education",
    "projects",
    "skills",
    "certificates",
    "languages",
    "months_worked",
    "ending",
)
_OWN_PREFIX = "parsed_"


def parsed_record(resume: Resume) -> dict[str, Any]:
    parts = {key: getattr(resume, key) for key in _PARTS}
    added = {own_key(key, resume.columns): getattr(resume, key) for key in (*_ADDED, "warnings")}
    return {"format": FORMAT, "id": resume.id, **resume.columns, **parts, **added}


def own_key(key: str, columns: Container[str]) -> str:
    """For a key that the first release lacked: a user's column of that name keeps it."""
    while key in columns or _OWN_PREFIX + key in columns:
        key = _OWN_PREFIX + key
    return key


def _written_key(key: str, record: Container[str]) -> str:
    return own_key(key, record).removeprefix(_OWN_PREFIX)


def pop_warnings(record: dict[str, Any]) -> tuple[Notice, ...]:
    """Takes out those that `read` or `parse` wrote. A user's own column has another shape."""
    key = _written_key("warnings", record)
    if not isinstance(record.get(key), list) or not all(map(_is_notice, record[key])):
        return ()
    return tuple(Notice(**item) for item in record.pop(key))


def _pop_added(record: dict[str, Any]) -> dict[str, Any]:
    """A line of the first release has no `person` of ours, so any such keys are the user's."""
    keys = {name: _written_key(name, record) for name in _ADDED}
    lists = (record.get(keys[name]) for name in ("education", "projects", "skills"))
    if not isinstance(record.get(keys["person"]), dict) or list not in map(type, lists):
        return {}
    values = {name: record.pop(key, None) for name, key in keys.items()}
    return {name: value for name, value in values.items() if value is not None}


def _is_notice(item: Any) -> bool:
    shape = {key: type(value) for key, value in item.items()} if isinstance(item, dict) else None
    return shape == {"code": str, "message": str}


def is_parsed(record: Mapping[str, Any]) -> bool:
    return str(record.get("format")).startswith(_FAMILY)


def pop_parsed(record: dict[str, Any], place: str) -> Resume:
    """Takes out the resume, and leaves its id and columns. The records are the schema."""
    if record["format"] != FORMAT:
        raise InputError(
            f"{place}: its format is {record['format']}, but this version reads {FORMAT}; "
            "upgrade resume-ner, or parse the resumes again"
        )
    import msgspec

    try:
        found = {key: _completed(record.get(key), kind) for key, kind in _PARTS.items()}
        resume = msgspec.convert({"id": "", **found, **_pop_added(record)}, Resume)
        _check_dates(resume)
    except (msgspec.ValidationError, ValueError) as error:
        raise InputError(
            f"{place}: a damaged parsed resume: {error}; parse the resume again"
        ) from None
    return resume


def _completed(items: Any, record: type) -> Any:
    """Tools that store JSON often drop the keys whose value is null, or fill others with null."""
    if not isinstance(items, list):
        return items
    nulls = {field.name: None for field in fields(record) if type(None) in get_args(field.type)}
    return [
        nulls | {key: value for key, value in item.items() if value is not None}
        if isinstance(item, dict)
        else item
        for item in items
    ]


def _check_dates(resume: Resume) -> None:
    for key in ("experiences", "education", "projects"):
        for number, item in enumerate(getattr(resume, key)):
            ends = (end for end in (item.end, getattr(item, "end_inferred", None)) if end != NOW)
            for date in (item.start, *ends):
                if date is not None and not is_date(date):
                    raise ValueError(
                        f'{date!r} is not a date such as "2011-12" - at `$.{key}[{number}]`'
                    )
