"""Which post each of two colleagues held, and which of them stood higher."""

from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.affiliation.tree import Node
from resume_ner.careers.ranks.tables import STEP, by_ending
from resume_ner.knowledge.lexicon import BODIES, Lexicon

_TIERS = Lexicon("firms").group_of("seniority")
_ORGANS = BODIES.words("bodies", "organs")
_PRECEDENCE = {"书记": 2, "副书记": 1}
_FIRST_OF_UNITS = int(_TIERS["经理"])


class Title(NamedTuple):
    position: str | None
    tier: int | None
    """Its place among a firm's titles, from 1 at the top."""
    precedence: int
    """Within one rank, a party secretary comes first, and then a deputy secretary."""


class Seat(NamedTuple):
    """One post within a stay."""

    first: float
    last: float
    rank: str | None
    position: str | None
    tier: int | None
    precedence: int


def title_of(path: Sequence[Node]) -> Title:
    if path[-1].label != "POS":
        return Title(None, None, 0)
    name, units = path[-1].name, [node.name for node in path if node.label == "SUB"]
    tier = int(by_ending(name, _TIERS) or 0) or None
    # The 总经理 of a branch is no chief of the firm.
    if tier and any(unit not in _ORGANS for unit in units):
        tier = max(tier, _FIRST_OF_UNITS + ("副" in name))
    is_committee = path[-2].name.startswith("中共") and "纪律" not in path[-2].name
    return Title("".join([*units, name]), tier, _PRECEDENCE.get(name, 0) if is_committee else 0)


def seat_at(seats: Sequence[Seat], moment: float | None) -> Seat:
    """The highest of those that are held at the moment, or that come nearest to it."""
    if len(seats) == 1:
        return seats[0]

    def order(seat: Seat) -> tuple[float, int, int, bool]:
        away = 0 if moment is None else max(seat.first - moment, moment + 1 - seat.last, 0)
        is_party_group = (seat.position or "").startswith(("党组", "党委"))
        return away, -STEP.get(seat.rank or "", -1), seat.tier or len(_TIERS), is_party_group

    return min(seats, key=order)


def senior_of(one: Seat, other: Seat) -> Seat | None:
    """None for equals, and where it is not known."""
    if one.rank and other.rank:
        ahead = (STEP[one.rank] - STEP[other.rank]) or (one.precedence - other.precedence)
    elif one.tier and other.tier:
        ahead = other.tier - one.tier
    else:
        return None
    return None if not ahead else one if ahead > 0 else other
