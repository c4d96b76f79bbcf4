"""The one look-up from a written name, full or short, to the divisions that it may mean."""

import re
from collections.abc import Iterator
from functools import lru_cache

from resume_ner.knowledge.gazetteer import PROVINCE, Division, called, ever_above, names_like
from resume_ner.knowledge.lexicon import PEOPLE, PLACES

LEVEL_OF = PLACES.group_of("levels")
"""The words that end a place's name, and that alone point back to a place."""

_LEVELS = PLACES.words("places", "levels")
_PEOPLES = "|".join((*PEOPLE.words("person", "peoples"), *PLACES.words("places", "other_peoples")))
_STEM = re.compile(
    f"(.{{2,}}?)(?:(?:(?:{_PEOPLES})族?)+(?=自治)|(?:(?:{_PEOPLES})族)+)?({'|'.join(_LEVELS)})"
)
_NICKNAMES = PLACES.group_of("nicknames")
# These end in their level, as a full name does: 锡盟.
_NICKNAMED = tuple(name for name in _NICKNAMES if name.endswith(tuple(LEVEL_OF)))
_LONGEST_NAME = 15


@lru_cache(maxsize=20_000)
def stem(name: str) -> str:
    """A name without its level and its peoples: 恩施 for 恩施土家族苗族自治州."""
    match = _STEM.fullmatch(name)
    return match[1] if match else name


def is_wide(division: Division) -> bool:
    """Whether it is a province or a region, and no city."""
    return division.level == PROVINCE and not division.name.endswith("市")


def provinces_of(division: Division) -> set[Division]:
    return {d for d in (division, *ever_above(division)) if d.level == PROVINCE}


def leading_place(name: str, short: bool = False) -> Iterator[tuple[str, str]]:
    """Each way to cut a division's name, full unless `short`, from the front; longest first."""
    if names_like(name) or name.startswith(_NICKNAMED):
        for cut in range(min(len(name) - 1, _LONGEST_NAME), 1, -1):
            head = name[:cut]
            is_full = head in _NICKNAMED or (cut > 2 and stem(head) != head)
            if (short or is_full) and meanings(head):
                yield head, name[cut:]


@lru_cache(maxsize=20_000)
def meanings(name: str) -> tuple[Division, ...]:
    if name in _NICKNAMES:
        return (*called(name), *called(_NICKNAMES[name]))
    # 广州 and 林州 are short names, though they end like 怒江州.
    alike = [d for full in names_like(name) for d in called(full)]
    if short := [d for d in alike if stem(d.name) == name != d.name and not called(name)]:
        return tuple(short)
    own, is_prefecture = stem(name), name.endswith("地区")

    def matches(division: Division) -> bool:
        full = division.name
        if full == name:
            return True
        if own == name or stem(full) != own:
            return False
        # A province is one place under any level: 广西省, 香港地区.
        if division.level == PROVINCE and not name.endswith(("市", "州", "县")):
            return not called(name)
        # A 新区 is a zone, even where a district later took its name.
        if name.endswith("新区"):
            return False
        return full[-1] == name[-1] and full.endswith("地区") == is_prefecture

    return tuple(filter(matches, alike))


def full_names(name: str) -> set[str]:
    return {division.name for division in meanings(name)}


@lru_cache(maxsize=20_000)
def contains(upper: str, lower: str) -> bool:
    """Whether one name can mean a division that the other has lain in, and not the same one."""
    outer, inner = set(meanings(upper)), meanings(lower)
    return outer.isdisjoint(inner) and any(outer & ever_above(division) for division in inner)
