"""A program's arguments, which often come straight from a pandas table, gaps and all."""

import os
from collections.abc import Iterable
from numbers import Real
from typing import Any, TypeVar

from resume_ner.errors import InputError
from resume_ner.limits import check_length

Value = TypeVar("Value")


class ArgumentError(InputError, TypeError):
    """An argument is missing or of the wrong type."""


def given(value: Value) -> Value | None:
    """None for each of the ways that pandas spells a missing value."""
    is_nan = isinstance(value, Real) and value != value
    return None if is_nan or type(value).__name__ in ("NAType", "NaTType") else value


def flag(value: object) -> bool:
    return bool(given(value))


def wrong(what: str, value: object, expected: str) -> ArgumentError:
    if given(value) is None:
        return ArgumentError(f"{what} is missing ({value}), and must be {expected}")
    return ArgumentError(f"{what} is {type(value).__name__}, not {expected}")


def text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise wrong(what, value, "str")
    check_length(value, what)
    return value


def optional_text(value: object, what: str) -> str | None:
    return None if given(value) is None else text(value, what)


def texts(values: object, what: str) -> list[str]:
    """From one or from many, less any that is missing."""
    many = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    return [text(value, what) for value in many if given(value) is not None]


def years(value: object) -> str | None:
    """As "2000-2020", also from one year, from the first and the last, or from a range."""
    if given(value) is None or isinstance(value, str):
        return optional_text(value, "years")
    listed: list[Any] = list(value) if isinstance(value, Iterable) else [value]
    if not listed or (len(listed) > 2 and listed != list(range(listed[0], listed[-1] + 1))):
        raise InputError(f"years is {value!r}; give the first and the last, as in (2000, 2020)")
    return f"{listed[0]}-{listed[-1]}"


def path(value: object, what: str) -> str:
    if not isinstance(value, str | os.PathLike):
        raise wrong(what, value, "str or Path")
    return os.fsdecode(value)


def count(value: object, what: str) -> int | None:
    if given(value) is None:
        return None
    if not isinstance(value, Real) or value % 1:
        raise wrong(what, value, "a whole number")
    if value < 1:
        raise InputError(f"{what} is {value}; it must be 1 or more")
    return int(float(value))


def date(value: object, what: str) -> str | None:
    """From text, a year, a date or a Timestamp."""
    from resume_ner.text.dates import read_date

    if given(value) is None:
        return None
    found = read_date(str(value).removesuffix(".0") if isinstance(value, Real) else str(value))
    if found is None:
        raise InputError(f"{what} is {value!r}, which is not a date such as 2024-06")
    return found


def has_keys(values: object) -> bool:
    """As a mapping and a Series have."""
    return hasattr(values, "items")


def named(values: Any, what: str) -> Iterable[tuple[Any, Any]]:
    """Each value with its key in a mapping, its index in a Series, or else its place."""
    if hasattr(values, "columns"):
        raise ArgumentError(f"{what} is a whole table; pass the one column that has the texts")
    if has_keys(values):
        return list(values.items())
    if not isinstance(values, Iterable):
        raise wrong(what, values, "a list, a mapping or a Series")
    return enumerate(values)
