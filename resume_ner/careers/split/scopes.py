"""Scopes: the place, organisation and units that are open, and which of them a title belongs to."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from resume_ner.careers.split import places
from resume_ner.careers.split.places import Places
from resume_ner.knowledge.bodies import is_local
from resume_ner.knowledge.lexicon import BODIES, TITLES, by_ending

_BODIES = BODIES.groups("bodies")
_RANKS = {ending: int(rank) for ending, rank in BODIES.group_of("unit_ranks").items()}
_POINTERS = BODIES.table("pointers")
_HEADS = TITLES.table("heads")
_KINDS_OF_BODY = tuple({ending for endings in _HEADS.values() for ending in endings})
_TOP_TITLES = TITLES.words("titles", "top")
_ORGAN_TITLES = TITLES.words("titles", "of_organs")
_MANAGERS = TITLES.words("titles", "managers")
_ORGANS = _BODIES["organs"] + _BODIES["cells"]
_TRAILING = re.compile(f"(?<=..)(?:{'|'.join(TITLES.words('titles', 'trailing'))})+$")
_MODIFIERS = re.compile("^(?:常务|代理|代|第[一二]|专职|挂职|名誉|荣誉|执行|高级|副|助理)+(?=..)")
_GOVERNOR = re.compile("(?:科技)?副?([省市县区州镇乡盟旗])(?:[（(].[）)])?长")
# A title that names its own unit: 技术科长.
_FUSED = re.compile("([^副级]{2,})副?([科处部])长")
_LEAGUE = re.compile("团([省市县州])委")
_CAMPUS = re.compile("(?<=大学)[（(].*")
# A notice of a coming appointment leaves the place open: 县（市、区）长.
_ANY_COUNTY = re.compile("副?[省市县区州镇乡][（(](?:.{1,2}、.{1,8}[）)]|.[）)].*[选人]$)")


class Scope(NamedTuple):
    location: Places = ()
    organization: str | None = None
    units: tuple[str, ...] = ()
    place_follows: bool = False
    """The place is written after the organisation, as in 共青团北京市委."""

    def cut(self, depth: int, *more: str) -> "Scope":
        units = (*self.units[:depth], *more)
        return Scope(self.location, self.organization, units, self.place_follows)


def enter(written: Scope, earlier: Sequence[Scope], may_point: bool) -> Scope:
    """What a body as written means, after the `earlier` scopes of its line."""
    if not earlier:
        return written
    current = earlier[-1]
    name = written.organization
    if written.location:
        inherits = name is None or is_local(name)
        chains = [scope.location for scope in earlier if scope.location]
        location = places.complete(written.location, chains, inherits)
        if name is None and written.units and current.place_follows:
            return current._replace(location=location, units=written.units)
        return written._replace(location=location)
    if name is None:
        return _enter_units(written.units, earlier)
    if name in _ORGANS and current.organization and not _is_office(current):
        return _enter_units((name, *written.units), earlier)
    if may_point and (pointed := _pointed_to(name, earlier)):
        return pointed.cut(len(pointed.units), *written.units)
    if league := _LEAGUE.fullmatch(name):
        chains = [scope.location for scope in earlier if scope.location]
        return written._replace(location=places.pointed_to(league[1], chains) or ())
    if written.units and written.units[0].startswith("中央"):
        return written
    for scope in reversed(earlier):
        if scope.organization == name and scope.location == current.location:
            return scope.cut(0, *written.units)
    return written._replace(location=current.location) if is_local(name) else written


def _is_office(scope: Scope) -> bool:
    """After a place's own body, a bare 纪委 is the place's. After any other it is that body's."""
    return bool(scope.location) and is_local(scope.organization or "")


def has_outgrown(scope: Scope, title: str, unit: str) -> bool:
    """Whoever has led a unit does not go on to a post inside it: 炼铁厂厂长、安全处处长."""
    if len(scope.units) <= scope.place_follows or _is_umbrella(scope):
        return False
    if unit.removeprefix("该") in _POINTERS or unit.endswith(_ORGANS + _BODIES["panels"]):
        return False
    post = bare_post(title)
    leads_it = post.endswith(("长", "主任")) and scope.units[-1].endswith(
        by_ending(post, _HEADS) or ()
    )
    return leads_it or post in _MANAGERS


def _pointed_to(word: str, earlier: Sequence[Scope]) -> Scope | None:
    """The latest body that a word such as 局, 公司 or 该所 can stand for."""
    endings = _POINTERS.get(word.removeprefix("该"), ())
    for scope in reversed(earlier if endings else ()):
        if scope.organization and _CAMPUS.sub("", scope.organization).endswith(endings):
            return scope.cut(0)
        for depth, unit in enumerate(scope.units, 1):
            if unit.endswith(endings) and word != "公司":
                return scope.cut(depth)
    # A name need not say what it is: 加入云杉，任公司副总裁.
    unnamed = word.startswith("该") or (word == "公司" and not earlier[-1].location)
    return earlier[-1].cut(0) if unnamed and earlier[-1].organization else None


@lru_cache(maxsize=20_000)
def _rank(unit: str) -> int:
    rank = by_ending(unit, _RANKS)
    return 2 if rank is None else rank


def _ranks(scope: Scope) -> list[int]:
    ranks = [_rank(unit) for unit in scope.units]
    if ranks and _is_umbrella(scope):
        ranks[0] = min(ranks[0], 1) if ranks[0] < 3 else ranks[0]
    # The 委 of 共青团北京市委 is the organisation's own name, and never closes.
    if ranks and scope.place_follows:
        ranks[0] = -1
    return ranks


def _is_umbrella(scope: Scope) -> bool:
    name = scope.organization or ""
    return name.endswith(_BODIES["umbrella"]) and (len(name) <= 2 or not name.endswith("委"))


def _enter_units(units: tuple[str, ...], earlier: Sequence[Scope]) -> Scope:
    """Units written with no organisation go under the innermost open body that can hold them."""
    scope, first = earlier[-1], units[0]
    if first.removeprefix("该") in _POINTERS and (pointed := _pointed_to(first, earlier[-3:])):
        return pointed.cut(len(pointed.units), *units[1:])
    if first == "中央" and not (scope.organization or "").endswith(_BODIES["place_follows"]):
        return Scope((), first, units[1:])
    if first == scope.organization:
        return scope.cut(0, *units[1:])
    if first in scope.units:
        return scope.cut(scope.units.index(first), *units)
    if first.endswith(_BODIES["party_departments"]):
        for other in reversed(earlier):
            if other.units[:1] == ("党委",) and other.organization == scope.organization:
                return other.cut(1, *units)
            if (
                other.organization in _BODIES["party_committee"]
                and other.location == scope.location
            ):
                return other.cut(0, *units)
    if first == "党组" and scope.organization in _BODIES["party_committee"] and not scope.units:
        # A party committee has no party group: this is the government's.
        governments = [other for other in earlier if (other.organization or "").endswith("政府")]
        named = governments and governments[-1].location == scope.location
        return (governments[-1] if named else Scope(scope.location)).cut(0, *units)

    # How high a body must rank to hold the new unit.
    limit = _rank(first)
    if first.endswith(_BODIES["cells"]):
        limit = 5
    elif first.endswith(_BODIES["organs"]):
        is_own_host = bool(scope.units) and _has_own_organs(scope)
        limit = 5 if is_own_host else 2
    elif first.endswith(_BODIES["key_laboratories"]) or (
        _is_umbrella(scope) and first.endswith(("部", "委", "委员会", "办", "局", "研究室"))
    ):
        limit = 0
    depth = 0
    for unit, rank in zip(scope.units, _ranks(scope), strict=True):
        is_closed = rank > 1 and _holds_no_departments(unit, first)
        is_closed = is_closed or (unit.endswith("科技委") and limit < 4)
        is_closed = is_closed or (unit == "办公厅" and first.endswith("部"))
        if rank >= limit or is_closed or (rank >= 0 and unit.endswith(_ORGANS)):
            break
        depth += 1
    return scope.cut(depth, *units)


def _has_own_organs(scope: Scope) -> bool:
    """A ministry's centre has a party committee of its own, and a leading group's office too."""
    name, unit = scope.organization or "", scope.units[-1]
    if unit == "办公室":
        return "".join([name, *scope.units[:-1]]).endswith(_BODIES["leading_groups"])
    return unit.endswith(("中心", "站")) and not name.endswith(("公司", "集团", "银行"))


def _holds_no_departments(unit: str, inner: str) -> bool:
    """A general office has sections (科), but a 处 or another 室 stands beside it."""
    is_workshop = unit.endswith("车间") and inner.endswith("科")
    return is_workshop or (unit.endswith(("办", "办公室")) and inner.endswith(("处", "室")))


@lru_cache(maxsize=20_000)
def bare_post(title: str) -> str:
    """The post that a title is a grade of: 常务副市长 and 市长助理 are both of 市长."""
    return _MODIFIERS.sub("", _TRAILING.sub("", title))


def governed_level(title: str) -> str | None:
    """What a head of government, or a deputy, governs: 市 for 常务副市长."""
    governor = _GOVERNOR.fullmatch(bare_post(title))
    return governor[1] if governor else None


def governed_place(title: str, earlier: Sequence[Scope], beside: bool) -> Scope | None:
    """For a head of government, the place alone, unless the government is written `beside` it."""
    scope = earlier[-1]
    if beside and scope.organization:
        return None
    if not beside and _ANY_COUNTY.match(title):
        return Scope()
    if level := governed_level(title):
        chains = [other.location for other in earlier if other.location]
        pointed = None if beside else places.pointed_to(level, chains)
        return Scope(pointed or scope.location)
    in_party = (scope.organization or "").endswith("委") and not scope.units
    in_party |= (scope.organization or "").endswith("政府") and not scope.units
    if in_party and scope.location and bare_post(title) in ("主席", "专员"):
        return Scope(scope.location)
    return None


def scope_of_title(title: str, scope: Scope, title_before: str) -> Scope:
    """The level of a title that follows another with no body written between them."""
    post = bare_post(title)
    depth = len(scope.units)
    floor = int(scope.place_follows and depth > 0)
    if depth == floor:
        return scope
    if scope.place_follows and (title_before, scope.units[-1]) == ("成员", "党组"):
        return scope.cut(depth - 1)
    if depth > 1 and scope.units[-1].endswith(_BODIES["cells"]) and post == "总经理":
        return scope.cut(depth - 1)
    if (fused := _FUSED.fullmatch(post)) and fused[1] not in scope.units[-1]:
        return _enter_units((fused[1] + fused[2],), [scope]).cut(-1)
    if post == bare_post(title_before):
        # Nobody heads a unit and is then its deputy: 办公室主任、副主任 has gone up a level.
        if not (title_before == post and title == f"副{post}"):
            return scope
        outer = _innermost(post, scope.cut(depth - 1), floor)
        return scope if outer is None else scope.cut(outer)
    if (found := _innermost(post, scope, floor)) is not None:
        return scope.cut(found)
    if post.endswith(_TOP_TITLES):
        return scope.cut(floor)
    if post.endswith(_ORGAN_TITLES):
        return scope
    while depth > floor and scope.units[depth - 1].endswith(_ORGANS + _BODIES["panels"]):
        depth -= 1
    return scope.cut(depth)


def _innermost(post: str, scope: Scope, floor: int) -> int | None:
    """How many units lead to the innermost body that can have this post."""
    endings = by_ending(post, _HEADS)
    if endings is None:
        return None
    for depth in range(len(scope.units), floor, -1):
        unit = scope.units[depth - 1]
        if unit.endswith(endings) and (post.endswith(_ORGAN_TITLES) or not unit.endswith(_ORGANS)):
            return depth
    return floor if floor or (scope.organization or "").endswith(endings) else None


def can_have(scope: Scope, title: str) -> bool:
    """False where the body's name says what it is, and such a body has no such post."""
    names = (scope.organization or "", *scope.units)
    endings = by_ending(bare_post(title), _HEADS)
    if endings is None or not names[-1].endswith(_KINDS_OF_BODY):
        return True
    return any(name.endswith(endings) for name in names)
