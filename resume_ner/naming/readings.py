"""The places that written names may mean, before the year and the career have chosen."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from resume_ner.history.gazetteer import COUNTY, PROVINCE, Division, called, ever_above, names_like
from resume_ner.history.lexicon import WORDS, by_ending
from resume_ner.naming.words import NAMES, is_anonymous

LEVEL_OF = WORDS.group_of("places")
"""The words that end a place's name, and that alone point back to a place."""

_LEVELS = NAMES.words("places", "levels")
_PEOPLES = "|".join(NAMES.words("places", "peoples"))
_STEM = re.compile(
    f"(.{{2,}}?)(?:(?:(?:{_PEOPLES})族?)+(?=自治)|(?:(?:{_PEOPLES})族)+)?({'|'.join(_LEVELS)})"
)
_NICKNAMES = NAMES.group_of("nicknames")
_ZONES = NAMES.group_of("zones")
_DOUBTFUL = frozenset(NAMES.words("places", "doubtful"))
_ZONE_OPENINGS = NAMES.words("places", "zone_openings")
_COMMON_TOWNS = NAMES.words("places", "common_towns")
_ABROAD = NAMES.words("places", "abroad")
_KINDS = {**LEVEL_OF, **dict.fromkeys(NAMES.words("places", "zones"), "zone")}
_HOST = re.compile("^中国（([^）]+)）")
_ASIDE = re.compile("（[^）]*）?|）")
_LONGEST_NAME = 15


class Place(NamedTuple):
    division: Division | None = None
    rest: tuple[str, ...] = ()
    """What the gazetteer lacks: towns and zones in the division, or a place abroad."""
    is_known: bool = True
    """Whether it is one certain place, which a bare 市 or 城关镇 is not."""

    @property
    def is_mainland(self) -> bool:
        return not self.name.startswith(_ABROAD)

    @property
    def name(self) -> str:
        """In full, with as much above it as tells it apart: 深圳市南山区, 清河县, 西安高新区."""
        division, rest = self.division, "".join(self.rest)
        if division is None:
            return rest
        if self.rest and by_ending(self.rest[0], _KINDS) == "zone":
            return (division.name if division.is_district else stem(division.name)) + rest
        city = division.parent() if division.is_district else None
        return (city.name if city and city.name.endswith("市") else "") + division.name + rest


class Readings(NamedTuple):
    divisions: tuple[Division, ...] = ()
    """What the innermost name in the gazetteer may mean."""
    written: str = ""
    """That name."""
    rest: tuple[str, ...] = ()
    is_doubtful: bool = False
    """It is short, stands alone, and may be no place at all."""
    is_weak: bool = False
    """It is a county's or district's short name alone, which towns elsewhere often share."""

    def place(self, division: Division | None) -> Place:
        return Place(division, self.rest, _is_certain(division, self.rest))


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


@lru_cache(maxsize=50_000)
def readings(names: tuple[str, ...], level: str = "") -> Readings:
    """`level` is what the post says of the last name, as 市 for the 苏州 of 苏州市长."""
    found = Readings()
    names = tuple(_whole_names(names))
    for number, name in enumerate(names, 1):
        leveled = f"{name}{level}" if number == len(names) and not name.endswith(level) else ""
        # A city is often named for the prefecture that it once was: 毕节市行署.
        if leveled and level == "地区":
            leveled = stem(name) + level
        if name in LEVEL_OF and not found.rest and found.written.endswith(name):
            continue
        found = (leveled and _descend(found, leveled, name)) or _add(found, name)
    return found


def _whole_names(names: tuple[str, ...]) -> list[str]:
    """Without other names in brackets, and joined where the tagger cut one: 巴中 市."""
    whole: list[str] = []
    for written in names:
        name = _ASIDE.sub("", _HOST.sub(r"\1", written))
        if whole and _meanings(whole[-1] + name):
            whole[-1] += name
        elif name:
            whole.append(name)
    return whole or list(names)


def leading_place(name: str, short: bool = False) -> Iterator[tuple[str, str]]:
    """Each way to cut a division's name, full unless `short`, from the front; longest first."""
    if names_like(name):
        for cut in range(min(len(name) - 1, _LONGEST_NAME), 1, -1):
            head = name[:cut]
            if (short or (cut > 2 and stem(head) != head)) and _meanings(head):
                yield head, name[cut:]


@lru_cache(maxsize=20_000)
def _meanings(name: str) -> tuple[Division, ...]:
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


def _add(found: Readings, name: str) -> Readings:
    """One more name, which may be several run together: 广东深圳, 西安高新区."""
    if deeper := _descend(found, name, name):
        return deeper
    for head, tail in leading_place(name, short=True) if len(found.rest) < 3 else ():
        deeper = _descend(found, head, head)
        if not deeper or len(tail) < 2:
            continue
        is_zone = by_ending(tail, _KINDS) == "zone" and (
            tail.startswith(_ZONE_OPENINGS) or any(d.level != COUNTY for d in deeper.divisions)
        )
        whole = _add(deeper, tail)
        if is_zone or not whole.rest or (len(head) > 2 and stem(head) != head):
            return whole
    return found._replace(rest=(*found.rest, _ZONES.get(name, name)))


def _descend(found: Readings, name: str, written: str) -> Readings | None:
    """The readings after one more name, if that is a division that can lie in them."""
    meanings = _meanings(name)
    is_short = bool(meanings) and all(stem(d.name) == name != d.name for d in meanings)
    # 唐山市 had a district called 新区, which the word alone does not mean.
    if not meanings or (is_short and found.rest) or (name in _KINDS and not found.divisions):
        return None
    if not found.divisions:
        is_doubtful = name in _DOUBTFUL
        likely = _best_known(meanings) if is_short and not is_doubtful else meanings
        is_weak = is_short and all(d.level == COUNTY and d.name[-1] != "市" for d in likely)
        return Readings(likely, written, (), is_doubtful, is_weak)
    above = set(found.divisions)
    within = [d for d in meanings if above & ever_above(d)]
    within = within or [d for d in meanings if d in above]
    if not within and not is_short:
        # A city often runs a county that the standard puts beside it, or under the province.
        provinces = set().union(*map(provinces_of, above))
        counties = [d for d in meanings if not d.is_district]
        within = [d for d in counties if provinces & provinces_of(d)]
        # Borders moved before the tables begin: 辽宁省巴林左旗.
        if not within and above == provinces and len(meanings) == 1:
            within = counties
    # After a province, another is where someone was sent: 浙江省 新疆 阿克苏地区.
    within = within or [d for d in meanings if d.level == PROVINCE and not found.rest]
    return Readings(tuple(within), written) if within else None


def _best_known(meanings: tuple[Division, ...]) -> tuple[Division, ...]:
    """吉林 alone is the province, and 西安 the city and no district elsewhere."""
    if provinces := tuple(d for d in meanings if d.level == PROVINCE):
        return provinces
    areas = {d.chain()[0] for d in meanings if d.level != COUNTY}
    return tuple(d for d in meanings if not areas or d.chain()[0] in areas)


def _is_certain(division: Division | None, rest: tuple[str, ...]) -> bool:
    if not rest:
        return division is not None
    first, kind = rest[0], by_ending(rest[0], _KINDS)
    if any(is_anonymous(name) or LEVEL_OF.get(name, "zone") != "zone" for name in rest):
        return False
    if division is None:
        is_generic = (
            first in LEVEL_OF or first in _ZONES.values() or first.startswith(_ZONE_OPENINGS)
        )
        return kind not in ("town", "village") and not is_generic and first not in _COMMON_TOWNS
    if division.level == COUNTY:
        return True
    return first not in _COMMON_TOWNS and not (is_wide(division) and kind in ("town", "village"))
