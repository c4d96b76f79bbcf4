"""Which occupation a title names, and which occupations are neighbours."""

import re
from pathlib import Path
from typing import NamedTuple

from resume_ner.matching.tokens import comparable

# How near a job is to the one that is offered.
FAR, NEAR, SAME = range(3)
# People move between these so freely that they are neither the same nor only neighbours.
_ALIKE = [
    {"java", "go", "fullstack"},
    {"frontend", "fullstack"},
    {"go", "python"},
    {"quality", "supplier_quality"},
    {"supply", "buyer", "planner"},
    {"b2b", "channel"},
    {"ecommerce", "crossborder"},
    {"algorithm", "vision"},
    {"algorithm", "language"},
    {"algorithm", "recommender"},
]


class Occupation(NamedTuple):
    name: str
    pattern: re.Pattern[str]
    titles: list[str]
    neighbours: list[str]
    employers: list[str]
    doings: list[str]


def _rows(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split(" ; ") for line in lines if not line.startswith("#")]


def _read() -> dict[str, Occupation]:
    places = {name: (at.split(), done.split(" / ")) for name, at, done in _rows("workplaces.txt")}
    return {
        name: Occupation(
            name, re.compile(pattern), titles.split(), near.split(), *places.get(name, ([], []))
        )
        for name, pattern, titles, near in _rows("occupations.txt")
    }


OCCUPATIONS = _read()


def occupation_of(title: str) -> str | None:
    """What stands after a dash or a bracket is mostly a team or a perk, and is tried last."""
    title = comparable(title)
    for part in (re.split(r"[-—(]", title)[0], title):
        for occupation in OCCUPATIONS.values():
            if occupation.pattern.search(part):
                return occupation.name
    return None


def kinship(offered: str, held: str) -> int | None:
    """None where it could be called either way."""
    if offered == held:
        return SAME
    if any({offered, held} <= group for group in _ALIKE):
        return None
    own, other = OCCUPATIONS[offered].neighbours, OCCUPATIONS[held].neighbours
    if held in own or offered in other:
        return NEAR
    return None if len(set(own) & set(other)) > 1 else FAR
