"""Where each post of one career stands. What a line leaves out comes from the lines around it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from resume_ner.careers.normalize.bodies import PARTIES, Body, body, is_own_firm, pointed_endings
from resume_ner.careers.normalize.choice import Surroundings, Years, plain_place, settled_place
from resume_ner.careers.normalize.mentions import Mention, mention
from resume_ner.careers.normalize.readings import Place, Readings, readings
from resume_ner.knowledge.gazetteer import LAST_YEAR
from resume_ner.knowledge.lexicon import BODIES
from resume_ner.knowledge.places import LEVEL_OF, stem
from resume_ner.records import Appointment, ShortForms
from resume_ner.text.folding import tidy
from resume_ner.text.months import NOW, year_of

# Keeps the work in proportion to a line's length, however many posts it lists.
_MOST_LOOKED_BACK = 40
_HEAD = re.compile("(?:常务)?副?([局厅])长(?:助理)?")
_BODIES = BODIES.groups("bodies")
# Anonymous, so that the committees of two parties are never taken for one.
_SOME_PARTY = "某民主党派"


class Standing(NamedTuple):
    post: Appointment
    place: Place | None
    body: Body
    year: int
    """The year by which its place is named and coded."""


class _Draft(NamedTuple):
    post: Appointment
    written: Mention
    found: Readings
    years: Years
    place: Place | None
    """Set where the name alone decides it."""
    full_name: str | None
    """From the user's short forms."""


def standings(
    lines: Iterable[Sequence[Appointment]], short_forms: ShortForms
) -> list[list[Standing]]:
    drafts = [[_draft(post, short_forms) for post in line] for line in lines]
    career: Surroundings | None = None
    found: list[list[Standing]] = []
    before: list[Standing] = []
    for line in drafts:
        own: list[Standing] = []
        around: list[Surroundings] = []
        for number, draft in enumerate(line):
            place = draft.place
            if place is None and draft.written.location:
                career = career or Surroundings(d.place for other in drafts for d in other)
                around = around or [Surroundings(d.place for d in line), career]
                place = settled_place(draft.found, draft.years, around)
            own.append(_standing(draft, place, _Context(own, before, line, number)))
        found.append(own)
        # Study goes on beside a job, and is seldom what the next line goes on from.
        before = [s for s in own[:_MOST_LOOKED_BACK] if s.post.kind == "work"] or before
    return found


def _draft(post: Appointment, short_forms: ShortForms) -> _Draft:
    location, name, units, full_name = post.location, post.organization, post.units, None
    if short_forms:
        units = tuple(short_forms.get(tidy(unit), unit) for unit in units)
        if location and name and (full_name := short_forms.get(tidy(post.employer or ""))):
            name = full_name
        elif name and (name := short_forms.get(tidy(name), name)) != post.organization:
            full_name = None if location and mention((), name, (), None).location == () else name
    written = mention(location, name, units, post.position)
    found = readings(written.location, written.level)
    years = _years(post.start, post.end)
    place = plain_place(found, years) if written.location else None
    return _Draft(post, written, found, years, place, full_name)


@lru_cache(maxsize=20_000)
def _years(start: str | None, end: str | None) -> Years:
    years = [LAST_YEAR if date == NOW else year_of(date) for date in (start, end) if date]
    return (years[0], max(years)) if years else None


class _Context(NamedTuple):
    earlier: Sequence[Standing]
    """The posts so far in this line."""
    before: Sequence[Standing]
    """The jobs of the line before."""
    line: Sequence[_Draft]
    number: int

    def place_called(self, word: str) -> Place | None:
        """The one place that a bare 市 or 省 can stand for."""
        found = _places_called(word, self.earlier[-_MOST_LOOKED_BACK:])
        if not found and (found := _places_called(word, self.before)):
            # A line that goes on to name another such place may mean that one.
            for later in self.line[self.number + 1 : self.number + _MOST_LOOKED_BACK]:
                if later.place and later.place.is_known and later.post.kind == "work":
                    found |= _levels(later.place, word, _year(later.years), later.post.location)
        return found.pop() if len(found) == 1 else None

    def body_called(self, word: str, place: Place | None) -> Standing | None:
        """The one body that a bare 局 or 厂 can stand for, in the `place` if one is written."""
        endings = pointed_endings(word)
        for posts in (self.earlier[-_MOST_LOOKED_BACK:], self.before):
            found = {}
            for other in posts:
                names = (other.body.own_name or "", *other.body.units)
                depth = next((i for i, name in enumerate(names) if name.endswith(endings)), None)
                if depth is not None and place in (None, other.place):
                    cut = other.body._replace(units=other.body.units[:depth])
                    found[other.place, cut] = other._replace(body=cut)
            if found:
                return found.popitem()[1] if len(found) == 1 else None
        return None


def _year(years: Years) -> int:
    return years[0] if years else LAST_YEAR


def _standing(draft: _Draft, place: Place | None, context: _Context) -> Standing:
    place = _at_level(draft, _pointed_place(draft, place, context))
    name = _other_party(draft, context) or draft.written.name or _body_of_bare_head(draft, context)
    found = (
        _pointed_body(draft, name, place, context) if name else _party_group(draft, place, context)
    )
    if found:
        return Standing(draft.post, *found, _year(draft.years))
    is_as_written = not place or place.division in draft.found.divisions
    named = body(place, draft.found.written if is_as_written else "", name, draft.written.units)
    if draft.full_name:
        named = named._replace(name=draft.full_name)
    return Standing(draft.post, place, named, _year(draft.years))


def _pointed_place(draft: _Draft, place: Place | None, context: _Context) -> Place | None:
    """市 教育局, and 团省委 with no place, are of a place that was named before."""
    location, level = draft.written.location, draft.written.level
    if location and location[0] in LEVEL_OF and not draft.found.divisions:
        return _below(context.place_called(location[0]), location[1:], draft.years) or place
    if level and not location:
        return context.place_called(level) or Place(None, (level,), is_known=False)
    return place


def _at_level(draft: _Draft, place: Place | None) -> Place | None:
    """A 省长 beside a city is of the province above it."""
    level = draft.written.level
    if not (level and place and place.is_known) or _innermost(place).endswith(level):
        return place
    above = _levels(place, level, _year(draft.years), draft.written.location)
    return above.pop() if len(above) == 1 else place._replace(is_known=False)


def _other_party(draft: _Draft, context: _Context) -> str | None:
    """民建中央常委、浙江省委主委: this 省委 is not the Communist Party's."""
    written = draft.written
    is_committee = written.name in _BODIES["own_name"] and (written.location or written.level)
    if not is_committee or written.units:
        return None
    parties = [_party_of(other.body) for other in context.earlier[-_MOST_LOOKED_BACK:]]
    if written.title.endswith(_BODIES["other_parties_heads"]):
        return next(filter(None, reversed(parties)), _SOME_PARTY)
    return parties[-1] if parties and written.title.endswith(_BODIES["committee_seats"]) else None


@lru_cache(maxsize=20_000)
def _party_of(found: Body) -> str | None:
    return next(filter((found.own_name or "").startswith, (*PARTIES.values(), _SOME_PARTY)), None)


def _body_of_bare_head(draft: _Draft, context: _Context) -> str | None:
    """A line that is only 副局长 goes on from a 局 just as 局党组书记 does."""
    if draft.written.location or draft.written.units or context.earlier:
        return None
    head = _HEAD.fullmatch(draft.post.position or "")
    return head[1] if head and context.body_called(head[1], None) else None


def _pointed_body(
    draft: _Draft, name: str, place: Place | None, context: _Context
) -> tuple[Place | None, Body] | None:
    """局 党组 is of the bureau that was named before."""
    if not pointed_endings(name) or is_own_firm(name) or (place and name == "委"):
        return None
    if other := context.body_called(name, place):
        inner = body(None, "", None, draft.written.units).units
        return other.place, other.body._replace(units=(*other.body.units, *inner))
    return None


def _party_group(
    draft: _Draft, place: Place | None, context: _Context
) -> tuple[Place | None, Body] | None:
    """市长、党组书记: the party group is that of the body just named."""
    if draft.written.units[:1] == ("党组",) and context.earlier:
        last = context.earlier[-1]
        if last.place == place and last.post.organization is None and last.body.name:
            return place, last.body._replace(units=draft.written.units)
    return None


def _innermost(place: Place) -> str:
    return place.rest[-1] if place.rest or not place.division else place.division.name


def _places_called(word: str, posts: Sequence[Standing]) -> set[Place]:
    return {
        place
        for other in posts
        if other.place and other.post.kind == "work"
        for place in _levels(other.place, word, other.year, other.post.location)
    }


def _levels(place: Place, word: str, year: int, location: Sequence[str]) -> set[Place]:
    """The place, or those above it, whose name ends with `word`."""
    chain = place.division.chain(year) if place.division else ()
    levels = [Place(division) for division in chain]
    levels += [place._replace(rest=place.rest[:depth]) for depth in range(1, len(place.rest) + 1)]
    found = [level for level in levels if _is_called(level, word)]
    # 昆山市 lies in 苏州市, but 市 means the latter only if it was written.
    above = [p for p in found[:-1] if stem(_innermost(p)) in map(stem, location)]
    return {*above, *found[-1:]}


def _is_called(place: Place, word: str) -> bool:
    name = _innermost(place)
    is_other_kind = word == "区" and name.endswith(("地区", "开发区")) and not place.rest
    return name.endswith(word) and not is_other_kind


def _below(above: Place | None, names: tuple[str, ...], years: Years) -> Place | None:
    """The place that `names` mean after a pointer to `above`."""
    if above is None or not names:
        return above
    if above.division is None or above.rest:
        return above._replace(rest=(*above.rest, *names))
    found = readings((*(division.name for division in above.division.chain()), *names))
    return plain_place(found, years)
