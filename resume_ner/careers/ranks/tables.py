"""The tables of knowledge/ranks.toml, with a user's own words laid over them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from resume_ner.errors import InputError
from resume_ner.knowledge.firms import firm_key
from resume_ner.knowledge.lexicon import Lexicon
from resume_ner.records import RankTables
from resume_ner.text.folding import tidy

RANKS = (
    *("科员", "副科级", "正科级", "副处级", "正处级", "副厅级"),
    *("正厅级", "副部级", "正部级", "副国级", "正国级"),
)
"""Lowest first. A rank's step is its index."""
STEP = {rank: step for step, rank in enumerate(RANKS)}
NONE = "none"

_SHIPPED = Lexicon("ranks")
_BY_RANK = ("posts", "titles", "last_resort", "bodies", "units", "stated")
_BY_SECTOR = ("sectors", "sector_words", "sector_titles")
_SECTIONS = (*_BY_RANK, *_BY_SECTOR, "roles", "levels", "places", "endings", "words")
_LONGEST = 40
_DATED_PLACE = re.compile("([^:]+)(?::([0-9]{4})?-([0-9]{4})?)?")


def by_ending(name: str, table: Mapping[str, str]) -> str:
    """The list that has the name's longest ending, or "". A user's ending may be of any length."""
    endings = (name[first:] for first in range(max(0, len(name) - _LONGEST), len(name)))
    return next((table[ending] for ending in endings if ending in table), "")


def sectors() -> tuple[str, ...]:
    return tuple(_SHIPPED.sections("sectors"))


def highest(ranks: Iterable[str | None]) -> str | None:
    return max(filter(None, ranks), key=STEP.__getitem__, default=None)


class Tables:
    """Each section as a mapping from a word to the name of its list."""

    def __init__(self, own: RankTables) -> None:
        self._own = own
        self.posts, self.titles, self.last_resort = map(self._merged, _BY_RANK[:3])
        self.units, self.stated = self._merged("units"), self._merged("stated")
        self.bodies = {firm_key(name): rank for name, rank in self._merged("bodies").items()}
        self.sectors, self.sector_words, self.sector_titles = map(self._merged, _BY_SECTOR)
        self.roles, self.endings = self._merged("roles"), self._merged("endings")
        levels = {**_SHIPPED.sections("levels"), **own.get("levels", {})}
        self.levels = {kind: [STEP[r] for r in ranks.split()] for kind, ranks in levels.items()}
        self._places: dict[str, list[tuple[range, str]]] = {}
        for word, kind in self._merged("places").items():
            name, years = _dated_place(word)
            self._places.setdefault(name, []).insert(0, (years, kind))

    def words(self, name: str) -> tuple[str, ...]:
        return (*_SHIPPED.words("words", name), *self._own.get("words", {}).get(name, "").split())

    def listed_kind(self, place: str, year: int) -> str | None:
        return next((kind for years, kind in self._places.get(place, ()) if year in years), None)

    def _merged(self, section: str) -> dict[str, str]:
        own = self._own.get(section, {})
        spelled = str if section == "places" else tidy
        added = {spelled(word): name for name, words in own.items() for word in words.split()}
        return {**_SHIPPED.group_of(section), **added}


def _dated_place(word: str) -> tuple[str, range]:
    found = _DATED_PLACE.fullmatch(word.replace("：", ":"))
    if not found:
        raise ValueError(f"{word} is not a place such as 义乌市, 义乌市:2006- or 义乌市:2006-2010")
    return found[1], range(int(found[2] or 0), int(found[3] or 9999) + 1)


def checked(own: Mapping[str, Any], source: str) -> RankTables:
    """A user's tables, if each section and list is one that the shipped file could have."""
    for section, lists in own.items():
        if section not in _SECTIONS or not isinstance(lists, Mapping):
            raise InputError(f"{source}: {section} is no section; use {', '.join(_SECTIONS)}")
        for name, words in lists.items():
            try:
                _check_list(section, name, words)
            except ValueError as error:
                raise InputError(f"{source}, [{section}]: {error}") from None
    return own


def _check_list(section: str, name: str, words: Any) -> None:
    names = list(_SHIPPED.sections("levels" if section == "places" else section))
    if section in _BY_RANK:
        names = list(dict.fromkeys((*RANKS, *names, NONE)))
    elif section in _BY_SECTOR:
        names = list(sectors())
    if name not in names:
        raise ValueError(f"{name} is not one of {', '.join(names)}")
    if not isinstance(words, str):
        raise ValueError(f"{name} must be one string, with spaces between its words")
    if section == "levels" and not (2 <= len(words.split()) <= 3 and {*words.split()} <= {*RANKS}):
        raise ValueError(f"{name} must be two or three ranks, such as 正处级 正科级 正科级")
    for word in words.split() if section == "places" else ():
        _dated_place(word)
