"""The one loader of word lists. Each is in a TOML file of this folder."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cached_property
from importlib.resources import files
from typing import Any, TypeVar

Value = TypeVar("Value")


class Lexicon:
    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _data(self) -> dict[str, Any]:
        return tomllib.loads(files(__package__).joinpath(f"{self._name}.toml").read_text("utf-8"))

    def sections(self, section: str) -> dict[str, Any]:
        """What a section holds. A dot leads into an inner one."""
        found = self._data
        for name in section.split("."):
            found = found[name]
        return found

    def words(self, section: str, name: str) -> tuple[str, ...]:
        return tuple(self.sections(section)[name].split())

    def groups(self, section: str) -> dict[str, tuple[str, ...]]:
        """A section's lists by name."""
        return {name: self.words(section, name) for name in self.sections(section)}

    def group_of(self, section: str) -> dict[str, str]:
        """Each word of a section, with the name of its list."""
        return {word: name for name, listed in self.groups(section).items() for word in listed}

    def table(self, section: str) -> dict[str, tuple[str, ...]]:
        """A section whose keys are lists too: each word of a key, with the words of its value."""
        groups = self.groups(section)
        return {word: listed for key, listed in groups.items() for word in key.split()}


BIOGRAPHY = Lexicon("biography")
BODIES = Lexicon("bodies")
CONDITIONS = Lexicon("conditions")
CUES = Lexicon("cues")
PAGES = Lexicon("pages")
PEOPLE = Lexicon("people")
PLACES = Lexicon("places")
POSTINGS = Lexicon("postings")
SKILLS = Lexicon("skills")
TABLES = Lexicon("tables")
TITLES = Lexicon("titles")


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def by_ending(name: str, values: Mapping[str, Value]) -> Value | None:
    """The value for the longest ending of `name` that has one."""
    for first in range(max(0, len(name) - 8), len(name)):
        if name[first:] in values:
            return values[name[first:]]
    return None
