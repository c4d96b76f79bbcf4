"""Gives each post of a line its rank and sector."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from resume_ner.careers.normalize.bodies import Body
from resume_ner.careers.normalize.career import Standing
from resume_ner.careers.normalize.readings import Place
from resume_ner.careers.ranks.levels import Level, level_of_place
from resume_ner.careers.ranks.offices import Offices, body_and_units
from resume_ner.careers.ranks.sectors import Sectors
from resume_ner.careers.ranks.stated import StatedRanks
from resume_ner.careers.ranks.tables import RANKS, STEP, Tables
from resume_ner.careers.ranks.titles import Title, UsualRanks, is_acting, read_title
from resume_ner.knowledge.firms import firm_key
from resume_ner.records import RankTables
from resume_ner.text.folding import tidy
from resume_ner.text.months import NOW, is_before, year_of

_UNRANKED = ("enterprise", "finance", "military", "other", None)
_CACHED = 50_000


class Code(NamedTuple):
    rank: str | None
    rank_stated: bool
    sector: str | None
    acting: bool


class Stage(NamedTuple):
    """The part of a post in which it had one rank."""

    since: str | None
    rank: str | None


class Coder:
    def __init__(self, own: RankTables) -> None:
        self._tables = tables = Tables(own)
        self._offices, self._usual = Offices(tables), UsualRanks(tables)
        self._sectors, self._stated = Sectors(tables), StatedRanks(tables)
        self.level = lru_cache(_CACHED)(self._level)
        self._code = lru_cache(_CACHED)(self._uncached_code)

    def codes(self, line: Sequence[Standing]) -> list[Code]:
        codes = [self._of_post(standing) for standing in line]
        return _agreed(line, codes) if len(line) > 1 else codes

    def stages(self, standing: Standing, code: Code) -> tuple[Stage, ...]:
        """In order. A post has several if a rank is stated from a date within it."""
        post = standing.post
        later: list[Stage] = []
        for index, date in reversed([*self._stated.dated(post.notes)] if code.rank_stated else ()):
            if post.start and not is_before(post.start, date):
                break
            later.insert(0, Stage(date, code.rank))
            before = self._of_post(standing._replace(post=replace(post, notes=post.notes[:index])))
            # The text says that they were not yet of that rank, whatever is usual in the post.
            is_lower = STEP.get(before.rank or "", -1) < STEP.get(code.rank or "", -1)
            code = before if before.rank_stated or is_lower else before._replace(rank=None)
        return Stage(post.start, code.rank), *later

    def _level(self, place: Place | None, year: int) -> Level:
        return level_of_place(place, year, self._tables)

    def _of_post(self, standing: Standing) -> Code:
        post = standing.post
        # A place that rose during the post has the level of the greater part of it.
        last = year_of(post.end) if post.start and post.end and post.end != NOW else standing.year
        level = self.level(standing.place, (standing.year + last + 1) // 2)
        listed = self._tables.posts.get(post.text)
        is_study = post.kind == "study"
        return self._code(level, standing.body, post.position or "", post.notes, is_study, listed)

    def _uncached_code(
        self,
        level: Level,
        body: Body,
        written: str,
        notes: tuple[str, ...],
        is_study: bool,
        listed: str | None,
    ) -> Code:
        title, names = tidy(written), (body.own_name or "", *body.units)
        sector = self._sectors.of_post(body.name, names, title, level, is_study)
        acting = is_acting(title, notes)
        if is_study:
            return Code(None, False, sector, acting)
        said = self._stated.is_in(title, map(tidy, notes))
        if said and (step := self._stated.step(said, level)) is not None:
            return Code(RANKS[step], True, sector, acting)
        listed = listed or self._tables.posts.get("".join((body.name or "", *body.units, title)))
        step = STEP.get(listed) if listed else self._usual_step(level, body, title, sector)
        return Code(None if step is None or step < 0 else RANKS[step], False, sector, acting)

    def _usual_step(self, level: Level, body: Body, written: str, sector: str | None) -> int | None:
        is_listed = firm_key(body.name or "") in self._tables.bodies
        if (sector in _UNRANKED and not is_listed) or level.kind == "abroad":
            return None
        title, name = read_title(written), body.own_name or ""
        if not name and level.kind == "town":
            name = "中共委员会" if sector == "party" else "人民政府"
        name, units = body_and_units(name, body.units)
        office = self._offices.of_body(body.name, name, units, level)
        if office is None and name and not units and (whole := _body_by_title(name, title)):
            office = self._offices.of_body(body.name, whole, units, level)
            name = whole
        fixed = self._usual.fixed_step(title)
        if fixed is None and office is None:
            is_school = sector == "education"
            return None if is_school else self._usual.last_resort(title, level)
        if fixed is None:
            return self._usual.step(office, name, units, title)
        # A county's 巡视员 or 调研员 is not the grade of that name.
        return fixed if office is None or fixed <= office.grade + 2 else None


def _body_by_title(name: str, title: Title) -> str | None:
    """农业 局长 leads the 农业局, and 科技 副县长 is of the government."""
    if name.endswith(("局", "厅")):
        return None
    if title.post in ("局长", "厅长"):
        return name + title.post[0]
    return "人民政府" if title.governs and title.post != "专员" and len(name) == 2 else None


def _agreed(line: Sequence[Standing], codes: list[Code]) -> list[Code]:
    """What the other posts of the line say of a post's usual rank."""
    for number, (standing, code) in enumerate(zip(line, codes, strict=True)):
        if code.rank and not code.rank_stated:
            ceiling = _ceiling(standing, number, line, codes)
            if ceiling and STEP[ceiling] < STEP[code.rank]:
                codes[number] = code._replace(rank=ceiling)
    return codes


def _ceiling(
    standing: Standing, number: int, line: Sequence[Standing], codes: Sequence[Code]
) -> str | None:
    post, last = standing.post, line[-1].post
    # 副秘书长、办公厅主任（副厅级）: a rank in brackets at the end is the person's.
    if codes[-1].rank_stated and last.notes and (last.start, last.end) == (post.start, post.end):
        return codes[-1].rank
    # 政府党组成员、秘书长: a seat in the party group comes with the job, and adds nothing to it.
    if post.position == "成员":
        near = range(max(0, number - 3), min(len(line), number + 4))
        jobs = [n for n in near if n != number and line[n].body.name == standing.body.name]
        return max(filter(None, (codes[n].rank for n in jobs)), key=STEP.__getitem__, default=None)
    return None


@cache
def shipped_coder() -> Coder:
    return Coder({})
