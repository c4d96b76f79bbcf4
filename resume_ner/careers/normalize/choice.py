"""Which of a name's readings is meant, by the year and by the places named around it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from resume_ner.careers.normalize.readings import Place, Readings
from resume_ner.knowledge.gazetteer import FIRST_YEAR, LAST_YEAR, Division, ever_above
from resume_ner.knowledge.places import is_wide, provinces_of, stem

Years = tuple[int, int] | None


class Surroundings:
    """The divisions that a line or a career names beyond doubt, with all that lie above them."""

    def __init__(self, places: Iterable[Place | None]) -> None:
        named = {place.division for place in places if place and place.division}
        self.divisions = named.union(*map(ever_above, named))

    def has_province_of(self, division: Division) -> bool:
        return not self.divisions.isdisjoint(provinces_of(division))

    def has_area_of(self, division: Division) -> bool:
        """Every city has districts, and alike ones, so for these a province is too little."""
        if not division.is_district:
            return self.has_province_of(division)
        return any(d in self.divisions for d in (division, *ever_above(division)) if not is_wide(d))


@lru_cache(maxsize=50_000)
def plain_place(found: Readings, years: Years) -> Place | None:
    """The place, where the name leaves no doubt of it."""
    if not found.divisions:
        return found.place(None)
    if found.is_doubtful or found.is_weak or not _are_neighbours(found.divisions):
        return None
    return found.place(_by_year(found, found.divisions, years))


def settled_place(found: Readings, years: Years, around: Sequence[Surroundings]) -> Place:
    """The place that the nearest of the surroundings bears out, or else what the readings share."""
    divisions = found.divisions
    # Some date their service by a later name, so a place that did not yet exist is still heard.
    alive = [d for d in divisions if years and years[1] >= FIRST_YEAR and _existed(d, years)]
    for surroundings in around:
        near = [d for d in divisions if surroundings.has_area_of(d)]
        for chosen in (near, [d for d in near if d in alive]):
            if chosen and _are_neighbours(chosen):
                return found.place(_by_year(found, chosen, years))
    if found.is_weak:
        # With no other place in the career, nothing speaks against the county.
        is_alone = not around[-1].divisions and _are_neighbours(divisions)
        if found.is_doubtful or not is_alone:
            return Place(None, (found.written, *found.rest), is_known=False)
        return found.place(_by_year(found, divisions, years))
    others = [d for d in divisions if d not in alive]
    rivalled = any(around[-1].has_province_of(d) for d in others)
    if alive and _are_neighbours(alive) and not rivalled and not found.is_doubtful:
        return found.place(_by_year(found, alive, years))
    shared = set.intersection(*(set(d.chain()[:-1]) for d in divisions))
    above = None if found.is_doubtful else max(shared, key=lambda d: d.level, default=None)
    return Place(above, (found.written, *found.rest), is_known=False)


def _are_neighbours(divisions: Sequence[Division]) -> bool:
    """Whether they are one area under its successive names and levels, as 宜春地区 and 宜春市."""
    if len(divisions) == 1:
        return True
    cities = {stem(d.chain()[-2].name) for d in divisions if d.is_district}
    return bool(set.intersection(*map(provinces_of, divisions))) and len(cities) <= 1


def _existed(division: Division, years: tuple[int, int]) -> bool:
    # A place that was abolished during a year is missing from that year's table.
    first, last = (min(year, LAST_YEAR) for year in years)
    return any(term.first <= last and first <= term.last + 1 for term in division.terms)


def _by_year(found: Readings, divisions: Sequence[Division], years: Years) -> Division:
    """The one that lasted for most of the period, or came nearest; of equals, the highest."""
    first, last = (min(max(year, FIRST_YEAR), LAST_YEAR) for year in years or (LAST_YEAR,) * 2)

    def merit(division: Division) -> tuple[int, int, bool, bool]:
        shared = [min(last, term.last) - max(first, term.first) + 1 for term in division.terms]
        overlap = sum(count for count in shared if count > 0) or max(shared)
        # A city and the prefecture around it could share a name, which alone means the city.
        return overlap, -division.level, division.name == found.written, division.name[-1] == "市"

    # A short name means the prefecture, whatever it was then called, and not its seat.
    if all(division.name != found.written for division in divisions):
        alive = [d for d in divisions if _existed(d, (first, last))] or divisions
        divisions = [d for d in alive if d.level == min(other.level for other in alive)]
    return max(divisions, key=merit)
