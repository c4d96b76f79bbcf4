"""How high a place stands in a year."""

from typing import NamedTuple

from resume_ner.careers.normalize.readings import Place
from resume_ner.careers.ranks.tables import Tables
from resume_ner.knowledge.gazetteer import PREFECTURE, PROVINCE, Division, level_of
from resume_ner.knowledge.lexicon import PLACES, by_ending
from resume_ner.knowledge.places import LEVEL_OF

_KINDS = {**LEVEL_OF, **dict.fromkeys(PLACES.words("places", "zones"), "zone")}
# A 市 or a 区 that the gazetteer cannot identify may stand at any of three levels.
_UNCLEAR = ("市", "区")


class Level(NamedTuple):
    """Steps on the scale of ranks. None is unknown, or off the scale."""

    kind: str = ""
    head: int | None = None
    bureau: int | None = None
    city: int | None = None
    """The head of the city that it is or lies in, for a stated 副市级."""
    is_outpost: bool = False
    """A 地区 or a 盟, which the province runs through its own agencies."""


def level_of_place(place: Place | None, year: int, tables: Tables) -> Level:
    if place is None:
        return Level()
    if not place.is_mainland:
        return Level("abroad")
    kind = _kind(place.division, year, tables) if place.division else ""
    is_outpost = bool(place.division and place.division.name.endswith(("地区", "盟")))
    city = _city(place.division, year, tables)
    level = _level(kind, tables)._replace(city=city, is_outpost=is_outpost)
    for name in place.rest:
        level = _below(level, name, year, tables)
    return level


def _level(kind: str, tables: Tables) -> Level:
    head, bureau = tables.levels.get(kind, (None, None))[:2]
    return Level(kind, head, bureau)


def _kind(division: Division, year: int, tables: Tables) -> str:
    if listed := tables.listed_kind(division.name, year):
        return listed
    code = division.term(year).code
    if level_of(code) == PROVINCE:
        return "province"
    parent = division.parent(year)
    above = _kind(parent, year, tables) if parent else ""
    if parent and above == "province" and parent.name.endswith("市"):
        return "under_municipality"
    if level_of(code) == PREFECTURE:
        return "prefecture"
    is_raised = above == "sub_provincial" and division.is_district
    return "sub_provincial_district" if is_raised else "county"


def _city(division: Division | None, year: int, tables: Tables) -> int | None:
    cities = [d for d in division.chain(year) if d.name.endswith("市")] if division else []
    return _level(_kind(cities[-1], year, tables), tables).head if cities else None


def _below(above: Level, name: str, year: int, tables: Tables) -> Level:
    """A place that the gazetteer lacks, by its ending."""
    listed, kind = tables.listed_kind(name, year), by_ending(name, _KINDS)
    # A 区 of a county is a group of its townships.
    is_town = (
        kind == "town"
        or name.endswith("街")
        or (kind == above.kind == "county" and name.endswith("区"))
    )
    if is_town and not listed:
        towns = tables.levels.get(above.kind, ())[2:] or tables.levels["county"][2:]
        is_clear = above.kind != "zone" and towns
        return Level("town", towns[0] if is_clear else None, None, above.city)
    is_outpost = kind == "prefecture" and name.endswith(("地区", "盟"))
    if kind in ("prefecture", "county") and name.endswith(_UNCLEAR) and not is_outpost:
        kind = ""
    kind = listed or kind or "unclear"
    return _level(kind, tables)._replace(city=above.city, is_outpost=is_outpost)
