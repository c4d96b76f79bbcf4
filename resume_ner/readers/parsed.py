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
_OWN_PREFIX = "parsed_"


def parsed_record(resume: Resume) -> dict[str, Any]:
    parts = {key: getattr(resume, key) for key in _PARTS}
    added = {own_key("warnings", resume.columns): resume.warnings}
    return {"format": FORMAT, "id": resume.id, **resume.columns, **parts, **added}


def own_key(key: str, columns: Container[str]) -> str:
    """For a key that the first release lacked: a user's column of that name keeps it."""
    while key in columns:
        key = _OWN_PREFIX + key
    return key


def pop_warnings(record: dict[str, Any]) -> tuple[Notice, ...]:
    """Takes out those that `read` or `parse` wrote. A user's own column has another shape."""
    key = own_key("warnings", record).removeprefix(_OWN_PREFIX)
    if not isinstance(record.get(key), list) or not all(map(_is_notice, record[key])):
        return ()
    return tuple(Notice(**item) for item in record.pop(key))


def _is_notice(item: Any) -> bool:
    shape = {key: type(value) for key, value in item.items()} if isinstance(item, dict) else None
    return shape == {"code": str, "message": str}


def is_parsed(record: Mapping[str, Any]) -> bool:
    return str(record.get("format")).startswith(_FAMILY)


def read_parsed(record: Mapping[str, Any], place: str) -> Resume:
    """The resume without its id and columns. The records themselves are the schema."""
    if record["format"] != FORMAT:
        raise InputError(
            f"{place}: its format is {record['format']}, but this version reads {FORMAT}; "
            "upgrade resume-ner, or parse the resumes again"
        )
    import msgspec

    try:
        found = {key: _completed(record.get(key), kind) for key, kind in _PARTS.items()}
        resume = msgspec.convert({"id": "", **found}, Resume)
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
    for number, post in enumerate(resume.experiences):
        ends = (end for end in (post.end, post.end_inferred) if end != NOW)
        for date in (post.start, *ends):
            if date is not None and not is_date(date):
                raise ValueError(
                    f'{date!r} is not a date such as "2011-12" - at `$.experiences[{number}]`'
                )
