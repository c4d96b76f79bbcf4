"""The places that written names may mean, before the year and the career have chosen."""

import re
from functools import lru_cache
from typing import NamedTuple

from resume_ner.knowledge.bodies import is_anonymous
from resume_ner.knowledge.gazetteer import (
    COUNTY,
    PROVINCE,
    Division,
    ever_above,
)
from resume_ner.knowledge.lexicon import (
    PLACES,
    by_ending,
)
from resume_ner.knowledge.places import (
    LEVEL_OF,
    is_wide,
    leading_place,
    meanings,
    provinces_of,
    stem,
)

Divisions = tuple[Division, ...]

_ZONES = PLACES.group_of("zones")
_DOUBTFUL = frozenset(PLACES.words("places", "doubtful"))
_ZONE_OPENINGS = PLACES.words("places", "zone_openings")
_COMMON_TOWNS = PLACES.words("places", "common_towns")
_ABROAD = PLACES.words("places", "abroad")
_KINDS = {**LEVEL_OF, **dict.fromkeys(PLACES.words("places", "zones"), "zone")}
_HOST = re.compile("^中国（([^）]+)）")
_ASIDE = re.compile("（[^）]*）?|）")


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
        if whole and meanings(whole[-1] + name):
            whole[-1] += name
        elif name:
            whole.append(name)
    return whole or list(names)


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
    meant = meanings(name)
    is_short = bool(meant) and all(stem(d.name) == name != d.name for d in meant)
    # 唐山市 had a district called 新区, which the word alone does not mean.
    if not meant or (is_short and found.rest) or (name in _KINDS and not found.divisions):
        return None
    if not found.divisions:
        return _first_name(meant, name, written, is_short)
    above = set(found.divisions)
    within = (
        _lying_in(meant, above)
        or _named_again(meant, above)
        or (() if is_short else _run_from(meant, above))
        or (() if found.rest else _sent_to(meant))
    )
    return Readings(within, written) if within else None


def _first_name(meant: Divisions, name: str, written: str, is_short: bool) -> Readings:
    is_doubtful = name in _DOUBTFUL
    likely = _best_known(meant) if is_short and not is_doubtful else meant
    is_weak = is_short and all(d.level == COUNTY and d.name[-1] != "市" for d in likely)
    return Readings(likely, written, (), is_doubtful, is_weak)


def _lying_in(meant: Divisions, above: set[Division]) -> Divisions:
    """深圳市 南山区"""
    return tuple(d for d in meant if above & ever_above(d))


def _named_again(meant: Divisions, above: set[Division]) -> Divisions:
    """深圳 深圳市"""
    return tuple(d for d in meant if d in above)


def _run_from(meant: Divisions, above: set[Division]) -> Divisions:
    """A city often runs a county that the standard puts beside it, or under the province."""
    provinces = set().union(*map(provinces_of, above))
    counties = tuple(d for d in meant if not d.is_district)
    near = tuple(d for d in counties if provinces & provinces_of(d))
    # Borders moved before the tables begin: 辽宁省巴林左旗.
    return near or (counties if above == provinces and len(meant) == 1 else ())


def _sent_to(meant: Divisions) -> Divisions:
    """After a province, another is where someone was sent: 浙江省 新疆 阿克苏地区."""
    return tuple(d for d in meant if d.level == PROVINCE)


def _best_known(meant: Divisions) -> Divisions:
    """吉林 alone is the province, and 西安 the city and no district elsewhere."""
    if provinces := tuple(d for d in meant if d.level == PROVINCE):
        return provinces
    areas = {d.chain()[0] for d in meant if d.level != COUNTY}
    return tuple(d for d in meant if not areas or d.chain()[0] in areas)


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
