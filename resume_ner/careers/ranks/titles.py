"""The usual rank of a title in an office."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.careers.ranks.levels import Level
from resume_ner.careers.ranks.offices import Office, Offices, without_aside
from resume_ner.careers.ranks.tables import STEP, Tables, by_ending
from resume_ner.careers.split.scopes import governed_level

_ACTING = re.compile(
    "^代理?(?=.{0,4}(?:长|书记|主任|主席|专员|总理|经理|总裁|总监|秘书|负责人)$)(?!表)"
)
_NOMINEE = re.compile("(?:候选人|提名|建议|人选)+$")
_MODIFIERS = re.compile(
    "^(?:常务(?!委员)|第[一二]|专职|兼职|执行|驻会|挂职|见习|科技|分管.*的|主持.*的)+"
)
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

    @property
    def governs(self) -> bool:
        return self.post == "专员" or bool(governed_level(self.post))


def is_acting(title: str, notes: Sequence[str]) -> bool:
    return bool(_ACTING.match(title)) or "代理" in notes or "代" in notes


def without_acting(title: str) -> str:
    return _ACTING.sub("", title)


def read_title(written: str) -> Title:
    plain = _MODIFIERS.sub("", without_acting(_NOMINEE.sub("", without_aside(written))))
    post = plain.removesuffix("助理").replace("副", "")
    return Title(plain, post, "副" in plain, plain.endswith("助理"), "常务副" in written)


class UsualRanks:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._offices = tables, Offices(tables)
        self._inspectors, self._honorary = tables.words("inspectors"), tables.words("honorary")

    def fixed_step(self, title: Title) -> int | None:
        return STEP.get(by_ending(title.plain, self._tables.titles))

    def last_resort(self, title: Title, level: Level) -> int | None:
        """Below a province a 处 may be a 科, and below a prefecture a 科 may be a 股."""
        step = STEP.get(self._tables.last_resort.get(title.plain, ""))
        is_high_enough = step is not None and (not level.kind or step <= (level.bureau or 0) - 1)
        return step if is_high_enough else None

    def step(
        self, body: Office | None, name: str, units: Sequence[str], title: Title
    ) -> int | None:
        role = by_ending(title.post, self._tables.roles)
        if body is None or title.plain.startswith(self._honorary):
            return None
        if role == "clerk":
            is_low = (body.bureau or body.grade) <= STEP["正处级"]
            return STEP["科员"] if is_low and body.kind not in ("institute", "college") else None
        # A place's own 纪委 is a body. Any other watches the body that it is in.
        if units[body.kind == "leading" :] and units[-1].endswith(self._inspectors):
            role, units = "inspector" if title.plain in ("书记", "组长") else "", units[:-1]
        # 政府 科技 副县长, where the tagger took the charge for a unit.
        if body.kind == "leading" and title.governs:
            units = ()
        if role == "head" and title.post.endswith("组长") and not "".join(units).endswith("巡视组"):
            return None
        if role == "head" and (named := _OWN_UNIT.fullmatch(title.post)):
            unit = named[1] or named[2]
            if len(unit) > 1 or not any(part.endswith(unit) for part in (name, *units)):
                units = (*units, unit)
        office = self._offices.within(body, units)
        if office is None:
            return None
        if role == "head" and office.grade >= STEP["正厅级"] and _is_of_assembly(name, units):
            return office.head
        if role == "head":
            return None if _lacks_its_unit(office, name, title) else _of_head(office, title)
        if role == "secretary_general":
            return _of_secretary_general(office, name, title)
        if role == "chief":
            is_plain = office.kind == "bureau" and not (title.is_deputy or title.is_assistant)
            return office.deputy - (office.grade == STEP["正部级"]) if is_plain else None
        if role == "inspector":
            return _bureau_deputy(office)
        if role == "standing":
            return _of_standing_member(office, name, units)
        return office.deputy if role == "member" and _leads(office, name, units) else None


def _lacks_its_unit(office: Office, name: str, title: Title) -> bool:
    """省纪委 主任"""
    return name.startswith("中共") and office.kind in ("leading", "raised") and title.post == "主任"


def _is_of_assembly(name: str, units: Sequence[str]) -> bool:
    """The vice-chairs of such a committee are mostly former heads, who keep their rank."""
    is_assembly = "人民代表大会" in name or "政治协商会议" in name
    return is_assembly and any(unit.endswith("委员会") for unit in units[-1:])


def _of_head(office: Office, title: Title) -> int | None:
    if title.is_assistant:
        is_minister = office.grade == STEP["正部级"] and office.kind == "bureau"
        return office.deputy if is_minister else office.bureau or office.grade - 2
    if not title.is_deputy:
        return office.head
    # Where the head has a higher office too, the first deputy runs the body.
    return office.grade if title.is_executive and office.head != office.grade else office.deputy


def _bureau_deputy(office: Office) -> int:
    """As `deputy`, but for a body that stands above its place's bureaus."""
    return office.deputy if office.bureau is None else office.bureau - 1


def _of_secretary_general(office: Office, name: str, title: Title) -> int | None:
    if office.kind in ("raised", "party_department") and not title.is_assistant:
        return max(_bureau_deputy(office) - title.is_deputy, 0)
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
