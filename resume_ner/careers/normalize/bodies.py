"""An organisation and its units under their full names."""

import re
from functools import lru_cache
from typing import NamedTuple

from resume_ner.careers.normalize.readings import Place, readings
from resume_ner.knowledge.bodies import is_anonymous, is_local
from resume_ner.knowledge.gazetteer import COUNTY
from resume_ner.knowledge.lexicon import (
    BODIES,
)
from resume_ner.knowledge.places import leading_place, stem

_BODIES = BODIES.groups("bodies")
PARTIES = {**BODIES.group_of("parties"), **{full: full for full in BODIES.groups("parties")}}
ORGANS = BODIES.group_of("organs") | {name: full + "{}委员会" for name, full in PARTIES.items()}
SHORT_FORMS = BODIES.group_of("short_forms")
NATIONAL = {**BODIES.group_of("national"), **{full: full for full in BODIES.groups("national")}}
NATIONAL |= {f"{full}中央": f"{full}中央委员会" for full in PARTIES.values()}
_OWN = (*_BODIES["own"], *_BODIES["own_group"])
_POINTERS = BODIES.table("pointers")
_UNNAMED = frozenset((*_OWN, *_POINTERS, *_BODIES["generic"], *ORGANS, *SHORT_FORMS))
_AGENCIES = frozenset(
    full for full in SHORT_FORMS.values() if full.endswith(("委员会", "厅", "局"))
)
COMMITTEE, _GOVERNMENT, _CONGRESS = (ORGANS[word] for word in ("委", "政府", "人大"))
_WITH_BRANCHES = [
    name for name, full in NATIONAL.items() if full.endswith(("大学", "银行", "党校"))
]
# A unit that the tagger left in the name: 北大经济学院, 工行深圳分行.
_BRANCH = re.compile(
    f"({'|'.join(sorted(_WITH_BRANCHES, key=len, reverse=True))})(..+(?:学院|系|分行|支行))"
)
_DEPARTMENT = re.compile("(团中央|共青团中央|全国政协|全国人大)((?!常).{2,}(?:部|委员会|办公厅))")
_ENDINGS = BODIES.group_of("endings")
_NUMBERED = re.compile("第?([一二三四五六七八九十]+)(中|中学|厂|分厂|医院|人民医院)")
_MINISTRY = re.compile(f"^国家(?=(?:{'|'.join(_BODIES['ministries'])})部$)")
_SESSION = re.compile("第?[一二三四五六七八九十0-9]+届")
_STATE_NAME = re.compile("(国家|中国|国务院|全国)(.+)")


class Body(NamedTuple):
    name: str | None
    """In full, with its place. None if the career does not say which body it is."""
    own_name: str | None
    """What tells it from the other bodies of its place."""
    units: tuple[str, ...]


def is_own_firm(name: str) -> bool:
    return name in _OWN


def pointed_endings(name: str) -> tuple[str, ...]:
    """The endings of the bodies that a word such as 局 or 该所 may stand for."""
    return _POINTERS.get(name.removeprefix("该"), ())


@lru_cache(maxsize=50_000)
def body(place: Place | None, written: str, name: str | None, units: tuple[str, ...]) -> Body:
    """`written` is the name of the place's division as it stood, which a company's name keeps."""
    if name is None:
        return Body(None, None, _full_units(units))
    if place is None or name in NATIONAL:
        return _without_place(name, units)
    name = _SESSION.sub("", name) or name
    template, units = _organ(place, name, units)
    if template:
        full = template.format(place.name)
        return Body(full if place.is_known else None, template.format(""), _full_units(units))
    if ORGANS.get(name) == _GOVERNMENT and units:
        name, units = units[0], units[1:]
    name = _spelled_out(SHORT_FORMS.get(name, name))
    if name == "法院" and place.division and place.division.level == COUNTY and not place.rest:
        name = "人民法院"
    is_vague = is_own_firm(name) or bool(pointed_endings(name)) or is_anonymous(name)
    is_organ = is_local(name) and not name.endswith(_BODIES["enterprises"])
    keeps_short = not is_organ and not place.rest and written and stem(written) == written
    full = (written if keeps_short else place.name) + name
    return Body(full if place.is_known and not is_vague else None, name, _full_units(units))


def _organ(place: Place, name: str, units: tuple[str, ...]) -> tuple[str | None, tuple[str, ...]]:
    """The pattern of the full name, if this is the place's party committee or the like."""
    if not place.is_mainland:
        return "{}政府" if name == "政府" else None, units
    if SHORT_FORMS.get(name, name) in _BODIES["party_departments"]:
        return COMMITTEE, (name, *units)
    if name == "工委" and place.rest:
        name = "党工委"
    template = ORGANS.get(name)
    if template is None:
        # The tagger may leave a department in the name: 政府办, 政协提案委员会.
        for organ in ("政府", "人民政府", "委", "政协", "人大常委会"):
            if name.startswith(organ) and name.endswith(("办", "办公室", "办公厅", "委员会")):
                return _organ(place, organ, (name.removeprefix(organ), *units))
        return None, units
    first = _SESSION.sub("", units[0]) if units else ""
    if template == _CONGRESS and first in ("常委会", "常务委员会"):
        return ORGANS["人大常委会"], units[1:]
    if template == _GOVERNMENT and SHORT_FORMS.get(first, first) in _AGENCIES:
        return None, units
    if template == _GOVERNMENT and place.name.endswith(("地区", "盟")):
        template = ORGANS["行署"]
    return template, units[1:] if first in _BODIES["own_name"] else units


def _without_place(name: str, units: tuple[str, ...]) -> Body:
    name = _SESSION.sub("", name.removeprefix("中华人民共和国")) or name
    name = _MINISTRY.sub("", name)
    # A body and its first unit may be one name: 中央 组织部, 国务院 国资委.
    for spelling in (units[0], SHORT_FORMS.get(units[0], units[0])) if units else ():
        if (joined := name + spelling) in NATIONAL:
            return _without_place(joined, units[1:])
    if name in NATIONAL:
        name = NATIONAL[name]
    elif (branch := _BRANCH.fullmatch(name)) and not name.startswith(_BODIES["namesakes"]):
        name, units = NATIONAL[branch[1]], (branch[2], *units)
    elif department := _DEPARTMENT.fullmatch(name):
        name, units = NATIONAL[department[1]], (department[2], *units)
    elif (state := _STATE_NAME.fullmatch(name)) and state[2] in SHORT_FORMS:
        name = state[1] + SHORT_FORMS[state[2]]
    elif _names_nobody(name):
        return Body(None, name, _full_units(units))
    else:
        name = _spelled_out(name)
    return Body(name, name, _full_units(units))


def _spelled_out(name: str) -> str:
    """东北师范大学 for 东北师大, and 第一中学 for 一中."""
    if (numbered := _NUMBERED.fullmatch(name)) and numbered[2] in ("中", "中学"):
        return f"第{numbered[1]}中学"
    return name[:-2] + _ENDINGS.get(name[-2:], name[-2:])


def _names_nobody(name: str) -> bool:
    """Whether many bodies go by this name, when it has no place."""
    if name in _UNNAMED or name.replace("总公司", "公司") in _UNNAMED:
        return True
    if name.startswith("该") or is_anonymous(name) or len(name) < 2:
        return True
    # 一中 is any town's, and 华师 and 山师大 are each short for several schools.
    if _NUMBERED.fullmatch(name) or (len(name) < 4 and name.endswith(("师", "大", *_ENDINGS))):
        return True
    is_firm = name.endswith(_BODIES["enterprises"]) and name not in _BODIES["enterprises"]
    is_firm = is_firm or name.startswith(_BODIES["state_firms"])
    has_place = any(not readings((head,)).is_doubtful for head, _ in leading_place(name, True))
    is_placed = is_firm or has_place or name.endswith(("总局", "总署"))
    is_common = name.endswith(_BODIES["schools_and_units"]) and "大学" not in name
    return (is_local(name) or is_common) and not is_placed


def _full_units(units: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(SHORT_FORMS.get(unit, unit) for unit in units)
