"""What the bodies of one list have in common."""

from resume_ner.careers.split.scopes import Scope, can_have
from resume_ner.knowledge.bodies import is_local
from resume_ner.knowledge.lexicon import BODIES

_BODIES = BODIES.groups("bodies")


def like_last(scope: Scope, last: Scope) -> Scope:
    """A listed body, with what is written once after the last: 甲区、乙区教育局, 甲局和乙局党组."""
    if scope.units:
        return scope
    if not scope.organization:
        return last._replace(location=scope.location)
    if _are_twins(scope, last):
        return scope.cut(0, *last.units)
    if last.units and last.units[-1] in _BODIES["organs"]:
        return scope.cut(0, last.units[-1])
    return scope


def for_title(scope: Scope, last: Scope, title: str) -> Scope:
    """A firm has no 主任, so in 甲公司、乙公司审计室主任 each has the unit."""
    is_firm = (scope.organization or "").endswith(_BODIES["firms"])
    if is_firm and not scope.units and not can_have(scope, title):
        return scope.cut(0, *last.units[-1:])
    return scope


def of_same_party(before: Scope, scope: Scope) -> Scope:
    """The second of 共青团宜春地委、宜春市委 is the league's committee too."""
    is_league = before.place_follows or (before.organization or "").endswith("共青团")
    if is_league and scope.location and scope.organization in ("委", "地委"):
        return Scope(scope.location, before.organization, (scope.organization, *scope.units), True)
    return scope


def are_joint(first: Scope, second: Scope) -> bool:
    """省委、省政府机关事务管理局 is one body, which the two share."""
    is_party = first.organization in _BODIES["party_committee"] and not first.units
    has_office = bool(second.units) and second.units[0] not in _BODIES["organs"]
    return is_party and has_office and (second.organization or "").endswith("政府")


def is_company(scope: Scope) -> bool:
    """Whether a body that is written as a unit has the name of a firm, and not of a branch."""
    name = scope.units[0] if scope.units and not scope.location else ""
    return name.endswith("公司") and not name.endswith(("分公司", "支公司", "子公司"))


def _are_twins(first: Scope, second: Scope) -> bool:
    """Two offices of one place, which a unit after them belongs to both of: 省纪委、省监察厅."""
    is_office = all(is_local(scope.organization or "") for scope in (first, second))
    return is_office and first.location == second.location
