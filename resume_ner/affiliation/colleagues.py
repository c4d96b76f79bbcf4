"""Who was in the same body at the same time."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from resume_ner.affiliation.seniority import Seat, Title, seat_at, senior_of, title_of
from resume_ner.affiliation.tree import Holder, Node, Tree
from resume_ner.careers.panel.posts import last_month_seen
from resume_ner.errors import InputError
from resume_ner.text.months import NOW, month_number

Level = Literal["unit", "organization", "place"]
_LABELS = {"unit": ("ORG", "SUB"), "organization": ("ORG",), "place": ("LOC",)}


class Edge(NamedTuple):
    a: str
    b: str
    body: str
    start: str | None
    end: str | None
    months: int | None
    position_a: str | None = None
    position_b: str | None = None
    rank_a: str | None = None
    rank_b: str | None = None
    senior: str | None = None
    """The id of the one who stood higher. Like the posts, it is as their time together began."""


class Rules(NamedTuple):
    now: str
    """The month up to which a post that lasts until "now" is counted."""
    level: Level = "organization"
    study: bool = False
    undated: bool = False


class _Stay(NamedTuple):
    first: float
    last: float
    person: int
    start: str | None
    end: str | None
    is_sure: bool
    seats: tuple[Seat, ...]


def colleague_edges(tree: Tree, rules: Rules, person: str | None = None) -> Iterator[Edge]:
    """An edge for each pair, body and unbroken time together. A given `person` is always `a`."""
    numbers = {name: number for number, name in enumerate(tree.ids)}
    if rules.level not in _LABELS:
        raise InputError(f"level is {rules.level!r}; use {', '.join(_LABELS)}")
    if person is not None and person not in numbers:
        raise InputError(f"no resume has the id {person!r}")
    only = None if person is None else numbers[person]
    for (_, name), stays in _stays_by_body(tree.root, rules, numbers).items():
        if only is not None and all(stay.person != only for stay in stays):
            continue
        dated = set()
        for a, b in _overlapping(_joined(s for s in stays if s.is_sure), only):
            later, sooner = (a if a.first > b.first else b), (a if a.last < b.last else b)
            months = max(0, int(sooner.last) - month_number(later.start or ""))
            months = 0 if later.start == sooner.end else months
            yield _edge(tree.ids, a, b, later.first, (name, later.start, sooner.end, months))
            if rules.undated:
                dated.add((a.person, b.person))
        for a, b in _overlapping(_joined(stays), only) if rules.undated else ():
            if (a.person, b.person) not in dated:
                dated.add((a.person, b.person))
                yield _edge(tree.ids, a, b, None, (name, None, None, None))


def _edge(
    ids: Sequence[str],
    a: _Stay,
    b: _Stay,
    moment: float | None,
    together: tuple[str, str | None, str | None, int | None],
) -> Edge:
    one, other = seat_at(a.seats, moment), seat_at(b.seats, moment)
    # With no dates, the two posts need not have been held at one time.
    higher = None if moment is None else senior_of(one, other)
    senior = None if higher is None else ids[(a if higher is one else b).person]
    posts = one.position, other.position, one.rank, other.rank
    return Edge(ids[a.person], ids[b.person], *together, *posts, senior)


def dated_stays(tree: Tree, rules: Rules) -> dict[Node, list[_Stay]]:
    """Each body's stays, of which two that overlap make an edge. They are far fewer than edges."""
    numbers = {name: number for number, name in enumerate(tree.ids)}
    found = _stays_by_body(tree.root, rules, numbers)
    return {node: _joined(s for s in stays if s.is_sure) for (node, _), stays in found.items()}


def _stays_by_body(
    root: Node, rules: Rules, numbers: dict[str, int]
) -> dict[tuple[Node, str], list[_Stay]]:
    placed = [
        (
            _body(path, rules.level),
            title_of(path),
            [h for h in path[-1].people if rules.study or h.kind == "work"],
        )
        for path in root.walk()
        if path[-1].people
    ]
    # The period of a 历任 list is a post's own only if the whole list is in one body.
    listed = defaultdict(set)
    for body, _, holders in placed:
        for holder in holders:
            if holder.sequential:
                listed[holder.id, holder.start, holder.end].add(body)
    found = defaultdict(list)
    for body, title, holders in placed:
        if body is None:
            continue
        for h in holders:
            is_own = not h.sequential or len(listed[h.id, h.start, h.end]) == 1
            found[body].append(_stay(h, title, numbers[h.id], rules.now, is_own))
    return found


def _body(path: Sequence[Node], level: str) -> tuple[Node, str] | None:
    nodes = [node for node in path if node.label in _LABELS[level]]
    if not nodes or nodes[-1].owner is not None:
        return None
    return nodes[-1], "/".join(node.name for node in nodes)


def _stay(holder: Holder, title: Title, person: int, now: str, is_own: bool) -> _Stay:
    start, end = holder.start, holder.end or holder.end_inferred
    seen = holder.first_seen or (now if end == NOW else None)
    first = month_number(start) if start else -math.inf
    last = month_number(now if end == NOW else end) if end else math.inf
    if end and end != NOW and holder.first_seen:
        last = last_month_seen(end)
    # All who hold a post on one date are colleagues then, however little else is known.
    if seen and (not start or first == last):
        start, first = start or seen, month_number(start or seen) - 1
    seat = Seat(first, last, holder.rank, *title)
    return _Stay(first, last, person, start, end, bool(start and end and is_own), (seat,))


def _joined(stays: Iterable[_Stay]) -> list[_Stay]:
    """Each person's stays as unbroken stretches, in order. May then June is no break."""
    joined: list[_Stay] = []
    latest: dict[int, int] = {}
    for stay in sorted(stays, key=lambda stay: stay[:3]):
        index = latest.get(stay.person)
        if index is None or stay.first > joined[index].last + 1:
            latest[stay.person] = len(joined)
            joined.append(stay)
        else:
            before = joined[index]
            longer = stay if stay.last > before.last else before
            seats = (*before.seats, *stay.seats)
            joined[index] = before._replace(last=longer.last, end=longer.end, seats=seats)
    return [stay for stay in joined if stay.last > stay.first]


def _overlapping(stays: Sequence[_Stay], only: int | None) -> Iterator[tuple[_Stay, _Stay]]:
    """Someone who leaves in the month when another comes is a predecessor, and no colleague."""
    if only is not None:
        for own in (stay for stay in stays if stay.person == only):
            others = (stay for stay in stays if stay.person != only)
            yield from ((own, s) for s in others if s.first < own.last and own.first < s.last)
        return
    present: list[_Stay] = []
    for stay in stays:
        present = [other for other in present if other.last > stay.first]
        yield from ((o, stay) if o.person < stay.person else (stay, o) for o in present)
        present.append(stay)
