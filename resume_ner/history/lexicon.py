"""The splitter's word lists, from lexicon.toml."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import TypeVar

Value = TypeVar("Value")

_DATA = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text(encoding="utf-8"))


def words(section: str, name: str) -> tuple[str, ...]:
    return tuple(_DATA[section][name].split())


def groups(section: str) -> dict[str, tuple[str, ...]]:
    """A section's lists by name."""
    return {name: words(section, name) for name in _DATA[section]}


def group_of(section: str) -> dict[str, str]:
    """Each word of a section, with the name of its list."""
    return {word: name for name, listed in groups(section).items() for word in listed}


def table(section: str) -> dict[str, tuple[str, ...]]:
    """A section whose keys are lists too: each word of a key, with the words of its value."""
    return {word: listed for key, listed in groups(section).items() for word in key.split()}


def by_ending(name: str, values: Mapping[str, Value]) -> Value | None:
    """The value for the longest ending of `name` that has one."""
    for first in range(max(0, len(name) - 8), len(name)):
        if name[first:] in values:
            return values[name[first:]]
    return None
