"""A post's body with each part in its proper field, wherever the tagger left it."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from resume_ner.careers.normalize.bodies import COMMITTEE, NATIONAL, ORGANS, PARTIES, SHORT_FORMS
from resume_ner.careers.normalize.readings import readings
from resume_ner.careers.split.scopes import governed_level
from resume_ner.knowledge.bodies import is_local
from resume_ner.knowledge.lexicon import BODIES, PLACES, any_of
from resume_ner.knowledge.places import is_wide, leading_place, meanings
from resume_ner.text.folding import tidy

_BODIES = BODIES.groups("bodies")
_LEVELED = re.compile("(中共|共青团|团)?(自治区|地区|街道|[省市县区州盟旗镇乡])(.+)")
_SEAT = re.compile("(.{2,7})?([省市县区州地盟旗])委(?:员会)?")
_SECOND_NAME = re.compile("(?<=..)（[^）]*）?$")
_SCHOOL = re.compile("(?:[党地]?委|委员会)?党校(?:（[^）]*）?)?(.*)")
_PARTY = re.compile("^(?:中国共产党|中共)(?=.)")
_OTHER_PARTY = re.compile(f"({any_of(PARTIES)})(.*)")
_AFTER_PARTY = re.compile("中央.*|[省市县区州]?(?:委.*)?")
_CENTRE = re.compile("^中央(?:委员会)?")
_ZONES = (*PLACES.words("levels", "zone"), *PLACES.words("places", "zones"))


class Mention(NamedTuple):
    location: tuple[str, ...]
    level: str
    """The level of place that the body or the title implies: 省 for 团省委 and for 省长."""
    name: str
    units: tuple[str, ...]
    title: str


def _former_name(m: Mention) -> Mention | None:
    """江西省 原粮食局"""
    name = m.name.removeprefix("原")
    is_former = name != m.name and not m.name.startswith(_BODIES["not_former"])
    return m._replace(name=name) if is_former and len(name) > 1 else None


def _party_in_place(m: Mention) -> Mention | None:
    """致公党厦门市 委, with the party tagged as a place or as part of one."""
    for depth, place in enumerate(m.location):
        if party := _party_and_rest(place):
            location = (*m.location[:depth], party[1], *m.location[depth + 1 :])
            units = tuple(filter(None, (m.name, *m.units)))
            return m._replace(location=tuple(filter(None, location)), name=party[0], units=units)
    return None


def _party_in_name(m: Mention) -> Mention | None:
    """民进中央, 民盟河北省委"""
    if not (party := _party_and_rest(m.name)):
        return None
    units = tuple(filter(None, (party[1], *m.units)))
    # The branch at a school or a firm is the party's, and not theirs: 民盟 北京大学 支部.
    is_branch = units and units[-1].endswith(_BODIES["cells"])
    return m._replace(name=party[0], units=("".join(units),) if is_branch else units)


def _party_and_rest(name: str) -> tuple[str, str] | None:
    """民建乡, 民进党 and 民进实业公司 only begin like one of the parties."""
    found = _OTHER_PARTY.fullmatch(name)
    if found and (_AFTER_PARTY.fullmatch(found[2]) or _opens_with_place(found[2])):
        return PARTIES[found[1]], found[2]
    return None


def _opens_with_place(name: str) -> bool:
    return bool(meanings(name)) or any(leading_place(name, short=True))


def _party_centre(m: Mention) -> Mention | None:
    """民盟 中央组织部, 民建 中央委员"""
    if m.name in PARTIES and (m.units[0] if m.units else m.title).startswith("中央"):
        units = (_CENTRE.sub("", unit) for unit in m.units if unit not in _BODIES["own_name"])
        return m._replace(location=(), name=f"{m.name}中央", units=tuple(filter(None, units)))
    return None


def _national_as_unit(m: Mention) -> Mention | None:
    """十九届 中央纪委, with the body tagged as a unit."""
    if not m.name and not m.location and m.units and m.units[0] in NATIONAL:
        return m._replace(name=m.units[0], units=m.units[1:])
    return None


def _zone_as_body(m: Mention) -> Mention | None:
    """绵阳科技城 党工委, with the zone tagged as the body."""
    if m.name.endswith(_ZONES) and m.units and m.units[0] in _BODIES["of_zones"]:
        return m._replace(location=(*m.location, m.name), name=m.units[0], units=m.units[1:])
    return None


def _organ_as_unit(m: Mention) -> Mention | None:
    """深圳市 教育局, with the bureau tagged as a unit."""
    if not m.name and m.location and m.units and m.units[0] != "党组" and is_local(m.units[0]):
        return m._replace(name=m.units[0], units=m.units[1:])
    return None


def _place_in_unit(m: Mention) -> Mention | None:
    """共青团 黄冈地委"""
    if m.name in ORGANS and m.units and not m.location and (seat := _SEAT.fullmatch(m.units[0])):
        level = seat[2].replace("地", "地区")
        return m._replace(location=(seat[1] or seat[2],), level=level, units=m.units[1:])
    return None


def _prefecture_in_unit(m: Mention) -> Mention | None:
    """共青团 黄冈 地委"""
    return m._replace(level="地区") if m.name in ORGANS and m.units[:1] == ("地委",) else None


def _place_in_name(m: Mention) -> Mention | None:
    """深圳市发改委"""
    location, name = _with_leading_places(m.location, m.name)
    return None if name == m.name else m._replace(location=location, name=name)


def _level_in_name(m: Mention) -> Mention | None:
    """团省委, 市教育局"""
    leveled = _LEVELED.fullmatch(m.name)
    if not leveled or m.name.startswith(_BODIES["not_pointers"]) or m.name in SHORT_FORMS:
        return None
    prefix, level, rest = leveled.groups()
    if rest in ORGANS or rest in SHORT_FORMS or is_local(rest):
        return m._replace(level=level, name="共青团" if prefix in ("共青团", "团") else rest)
    return None


def _organ_of_prefecture(m: Mention) -> Mention | None:
    """菏泽 行署"""
    in_league = m.location and m.location[-1].endswith("盟")
    is_organ = m.name in ("地委", "团地委", "行署")
    return m._replace(level="地区") if is_organ and not in_league else None


def _standing_committee(m: Mention) -> Mention | None:
    """人大 主任: a congress has no chair or offices of its own."""
    if m.name == "人大" and (m.units[0] if m.units else m.title).endswith(_BODIES["standing"]):
        return m._replace(name="人大常委会")
    return None


def _discipline_commission(m: Mention) -> Mention | None:
    """深圳市 委 纪委: it stands beside the party committee, and not under it."""
    if m.location and ORGANS.get(m.name) == COMMITTEE and m.units[:1] == ("纪委",):
        return m._replace(name=m.units[0], units=m.units[1:])
    return None


def _party_school(m: Mention) -> Mention | None:
    """深圳市 委 党校 is a school, and no office of the committee."""
    first = m.units[0] if m.units and ORGANS.get(m.name) == COMMITTEE else ""
    if first.endswith("党校") and first != "党校" and first in ORGANS:
        return m._replace(name=first, units=m.units[1:])
    if school := _SCHOOL.fullmatch(first):
        units = m.units[1:]
    elif (m.location or m.level) and (school := _SCHOOL.fullmatch(m.name)):
        units = m.units
    else:
        return None
    level = "地区" if m.name.startswith("地委") else m.level
    return m._replace(name="党校", level=level, units=(*filter(None, [school[1]]), *units))


def _place_in_title(m: Mention) -> Mention | None:
    """泰安市长"""
    if m.location or m.name or m.units:
        return None
    cuts = [cut for cut in leading_place(m.title, short=True) if governed_level(cut[1])]
    return m._replace(location=(cuts[-1][0],), title=cuts[-1][1]) if cuts else None


def _head_of_government(m: Mention) -> Mention | None:
    """苏州 市长"""
    if not m.units and m.name in ("", "政府", "人民政府"):
        level = governed_level(m.title)
        return m._replace(level=level, name=m.name or "政府") if level else None
    return None


def _head_of_region(m: Mention) -> Mention | None:
    """广西 主席, 菏泽 专员"""
    if m.name or m.units or not m.location:
        return None
    if not m.title.endswith(("主席", "主席助理", "专员", "专员助理")):
        return None
    level, name = ("自治区", "政府") if "主席" in m.title else ("地区", "行署")
    return m._replace(level=level, name=name)


# In order. Each gives the mention as it should be, or None where it does not apply.
_RULES: tuple[Callable[[Mention], Mention | None], ...] = (
    _former_name,
    _party_in_place,
    _party_in_name,
    _party_centre,
    _national_as_unit,
    _zone_as_body,
    _organ_as_unit,
    _place_in_unit,
    _prefecture_in_unit,
    _place_in_name,
    _level_in_name,
    _organ_of_prefecture,
    _standing_committee,
    _discipline_commission,
    _party_school,
    _place_in_title,
    _head_of_government,
    _head_of_region,
)


@lru_cache(maxsize=50_000)
def mention(
    location: tuple[str, ...], organization: str | None, units: tuple[str, ...], title: str | None
) -> Mention:
    location, units = (tuple(filter(None, map(tidy, names))) for names in (location, units))
    name = _without_second_name(tidy(organization or ""))
    found = Mention(location, "", name, units, tidy(title or ""))
    for rule in _RULES:
        found = rule(found) or found
    return found


def _without_second_name(name: str) -> str:
    """An organ may have a second name in brackets, where a firm has its city or its kind."""
    if "（" not in name:
        return name.removesuffix("）")
    first = _SECOND_NAME.sub("", name)
    return first if is_local(first) else name


@lru_cache(maxsize=20_000)
def _with_leading_places(location: tuple[str, ...], name: str) -> tuple[tuple[str, ...], str]:
    """A place that the tagger left inside the name goes to the location: 深圳市发改委."""
    bare = _PARTY.sub("", name)
    if name not in NATIONAL:
        for head, rest in leading_place(bare):
            if len(rest) > 1 or rest == "委":
                return _with_leading_places((*location, head), rest)
        for head, rest in leading_place(bare, short=True):
            if len(rest) > 1 and (rest in ORGANS or rest in SHORT_FORMS):
                return (*location, head), rest
            if rest in _BODIES["garrisons"] and not any(map(is_wide, readings((head,)).divisions)):
                return (*location, head), rest
    return location, name
