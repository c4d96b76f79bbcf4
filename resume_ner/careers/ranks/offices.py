"""How high a body or a unit stands, from its place down."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.careers.ranks.levels import Level
from resume_ner.careers.ranks.tables import NONE, STEP, Tables, by_ending
from resume_ner.knowledge.firms import firm_key
from resume_ner.knowledge.lexicon import BODIES
from resume_ner.knowledge.places import leading_place

_NATION, _MINISTRY, _DEPARTMENT = (STEP[rank] for rank in ("正国级", "正部级", "正厅级"))
_MINISTRIES = frozenset(f"{name}部" for name in BODIES.words("bodies", "ministries"))
_WITH_UNIT = re.compile("(.{2,}厅|.{2,}[^政机]委|.{2,}局)(.{2,}[局处科])")
_ASIDE = re.compile("（[^）]*）?|）")
_PANEL = re.compile(".*(?:小组|领导组)|中央.*委员会")


class Office(NamedTuple):
    kind: str
    """A list of [endings], or `unit`."""
    head: int | None
    grade: int
    """The body's own. Its deputies stand a step below this, and its units a whole grade.

    The units of a county's bureau are 股级, which is no rank: their heads are 科员.
    """
    bureau: int | None = None
    """For a place's leading bodies, the grade of their departments."""
    has_no_standing_committee: bool = False

    @property
    def deputy(self) -> int:
        return max(self.grade - 1, 0)


class Offices:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._state, self._regions = tables.words("state"), tables.words("regions")
        self._ministries, self._groups = tables.words("ministries"), tables.words("party_groups")

    def of_body(
        self, full_name: str | None, name: str, units: Sequence[str], level: Level
    ) -> Office | None:
        kind = by_ending(name, self._tables.endings)
        if listed := self._tables.bodies.get(firm_key(full_name or "")):
            return _listed(STEP[listed], kind) if listed in STEP else None
        if level.kind == "abroad":
            return None
        # A prefecture's own offices were called 处: 公安处.
        if level.is_outpost and name.endswith("处") and not kind:
            kind = "bureau"
        if kind in ("university", "college"):
            return self._school(full_name or "", kind)
        if level.kind:
            return self._local(kind, level)
        # Only a ministry has a 司.
        is_ministry = name.endswith(("部", "委", "委员会")) and any(map(_is_department, units[:1]))
        return Office("bureau", _MINISTRY, _MINISTRY) if is_ministry else self._national(name, kind)

    def within(self, office: Office | None, units: Sequence[str]) -> Office | None:
        for unit in units:
            if office is not None and unit not in self._groups:
                office = self._unit(office, unit)
        return office

    def _school(self, name: str, kind: str) -> Office | None:
        if not name.startswith(self._regions) and not any(leading_place(name, short=True)):
            return None
        step = _DEPARTMENT - (kind == "college")
        return Office(kind, step, step)

    def _national(self, name: str, kind: str) -> Office | None:
        if name in _MINISTRIES or name.endswith((*self._ministries, "总署")):
            return Office("bureau", _MINISTRY, _MINISTRY)
        if name.startswith(self._state) and kind not in ("", NONE):
            step = _MINISTRY - (name.endswith("局") and not name.endswith("总局"))
            return Office("bureau", step, step)
        return None

    def _local(self, kind: str, level: Level) -> Office | None:
        if level.head is None:
            return None
        if kind == "leading" or (kind == "leading_in_town" and level.kind == "town"):
            is_small = level.kind == "town" or level.is_outpost
            return Office("leading", level.head, level.head, level.bureau, is_small)
        if kind == "raised":
            return Office(kind, level.head - 1, level.head - 1, level.bureau)
        if level.bureau is None:
            return None
        if kind == "institute":
            return Office(kind, _below(level.bureau), _below(level.bureau))
        heads = {"bureau": level.bureau, "party_department": level.head - 1, "party_school": None}
        return Office(kind, heads[kind], level.bureau) if kind in heads else None

    def _unit(self, office: Office, unit: str) -> Office | None:
        if office.kind == "leading":
            kind = by_ending(unit, self._tables.endings)
            if kind in ("bureau", "party_department", "party_school", "raised"):
                return self._local(kind, Level("place", office.grade, office.bureau))
            # 省政府 综合处 leaves out the general office between them.
            office = Office("bureau", office.bureau, office.bureau or 0)
        most = STEP.get(by_ending(unit, self._tables.units))
        grade = office.grade if office.bureau is None else office.bureau
        below = _below(grade)
        if office.kind in ("university", "college"):
            most = None if unit.endswith(("所", "中心", "站")) else most
            below = min(below, STEP["正处级"])
        if most is None or below < 0:
            return None
        return Office("unit", min(most, below), min(most, below))


def without_aside(name: str) -> str:
    """综合处（人事处）, of which a name may have only one bracket."""
    return _ASIDE.sub("", name)


def body_and_units(name: str, units: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The body that has a grade of its own, wherever the tagger cut the names."""
    name, units = without_aside(name), tuple(map(without_aside, units))
    # A leading group meets now and then, and its office is the standing body.
    if units and units[0] == "办公室" and _PANEL.fullmatch(name):
        return name + units[0], units[1:]
    if joined := _WITH_UNIT.fullmatch(name):
        return joined[1], (joined[2], *units)
    return name, units


def _below(grade: int) -> int:
    """Units have whole grades: those of a 副厅级 bureau are 正处级, as a 正厅级 one's are."""
    return (grade - 1) // 2 * 2


def _is_department(unit: str) -> bool:
    return unit.endswith("司") and not unit.endswith("公司")


def _listed(step: int, kind: str) -> Office:
    if step == _NATION:
        return Office("leading", step, step, _MINISTRY)
    if step > _MINISTRY:
        return Office("raised", step, step, _MINISTRY)
    return Office("university" if kind == "university" else "bureau", step, step)
