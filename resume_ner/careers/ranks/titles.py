"""The usual rank of a title in an office."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.careers.ranks.offices import Office, Offices
from resume_ner.careers.ranks.tables import STEP, Tables, by_ending

_ACTING = re.compile(
    "^代理?(?=.{0,4}(?:长|书记|主任|主席|专员|总理|经理|总裁|总监|秘书|负责人)$)(?!表)"
)
_NOMINEE = re.compile("(?:候选人|提名|建议|人选)+$")
_MODIFIERS = re.compile(
    "^(?:常务(?!委员)|第[一二]|专职|兼职|执行|驻会|挂职|科技|分管.*的|主持.*的)+"
)
_ASIDE = re.compile("（[^）]*）?")
# A title may name a unit that is not written: 财政厅 处长, 市委 组织部长.
_OWN_UNIT = re.compile("(.*[处科局厅部庭])长|(.*[系室办])主任")


class Title(NamedTuple):
    plain: str
    """Less 代, 常务, 候选人 and the like."""
    post: str
    """Also less 副 and 助理."""
    is_deputy: bool
    is_assistant: bool
    is_executive: bool


def is_acting(title: str, notes: Sequence[str]) -> bool:
    return bool(_ACTING.match(title)) or "代理" in notes or "代" in notes


def without_acting(title: str) -> str:
    return _ACTING.sub("", title)


def read_title(written: str) -> Title:
    plain = _MODIFIERS.sub("", without_acting(_NOMINEE.sub("", _ASIDE.sub("", written))))
    post = plain.removesuffix("助理").replace("副", "")
    return Title(plain, post, "副" in plain, plain.endswith("助理"), "常务副" in written)


class UsualRanks:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._offices = tables, Offices(tables)
        self._inspectors, self._honorary = tables.words("inspectors"), tables.words("honorary")

    def fixed_step(self, title: Title) -> int | None:
        return STEP.get(by_ending(title.plain, self._tables.titles))

    def step(
        self, body: Office | None, name: str, units: Sequence[str], title: Title
    ) -> int | None:
        role = by_ending(title.post, self._tables.roles)
        if body is None or title.plain.startswith(self._honorary):
            return None
        if units and units[-1].endswith(self._inspectors) and body.kind != "leading":
            role, units = "inspector" if title.plain in ("书记", "组长") else "", units[:-1]
        if role == "head" and (named := _OWN_UNIT.fullmatch(title.post)):
            unit = named[1] or named[2]
            if len(unit) > 1 or not any(part.endswith(unit) for part in (name, *units)):
                units = (*units, unit)
        office = self._offices.within(body, units)
        if office is None:
            return None
        if role == "head":
            return None if _is_unclear(office, name, units, title) else _of_head(office, title)
        if role == "secretary_general":
            return _of_secretary_general(office, name, title)
        if role == "inspector":
            return office.deputy
        if role == "standing":
            return _of_standing_member(office, name, units)
        return office.deputy if role == "member" and _leads(office, name, units) else None


def _is_unclear(office: Office, name: str, units: Sequence[str], title: Title) -> bool:
    # 省纪委 主任 heads a unit that is not named.
    if name.startswith("中共") and office.kind in ("leading", "raised"):
        return title.post == "主任"
    # The vice-chairs of a congress's committees are mostly former heads, who keep their rank.
    is_assembly = "人民代表大会" in name or "政治协商会议" in name
    return is_assembly and title.is_deputy and any(unit.endswith("委员会") for unit in units[-1:])


def _of_head(office: Office, title: Title) -> int | None:
    if title.is_assistant:
        is_minister = office.grade == STEP["正部级"] and office.kind == "bureau"
        return office.deputy if is_minister else office.bureau or office.grade - 2
    if not title.is_deputy:
        return office.head
    # Where the head has a higher office too, the first deputy runs the body.
    return office.grade if title.is_executive and office.head != office.grade else office.deputy


def _of_secretary_general(office: Office, name: str, title: Title) -> int | None:
    if office.kind != "leading" or office.bureau is None or title.is_assistant:
        return None
    if title.is_deputy:
        return office.bureau - (not title.is_executive)
    return office.deputy if name.startswith("中共") else office.bureau


def _of_standing_member(office: Office, name: str, units: Sequence[str]) -> int | None:
    if office.kind == "raised" or (name.startswith("共青团") and not units):
        return office.grade - 2
    is_party = name.startswith("中共") and not units
    return office.deputy if is_party or "党委" in units[-1:] else None


def _leads(office: Office, name: str, units: Sequence[str]) -> bool:
    """Whether a plain member is one of the leaders, as in a party group, a 镇党委 or a 地委."""
    if units:
        return units[-1].endswith(("党组", "党委", "党工委"))
    return name.startswith("中共") and office.has_no_standing_committee
