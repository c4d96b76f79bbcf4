"""Fills in `normalized`, the rank and the sector, a career at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from resume_ner.careers.normalize.career import Standing, standings
from resume_ner.careers.ranks.coder import Code, Coder, shipped_coder
from resume_ner.knowledge.gazetteer import COUNTY, Division, level_of
from resume_ner.records import Appointment, Normalized, Resume, ShortForms, positional_values

Post = TypeVar("Post", bound=Appointment)


def normalize_career(
    lines: Sequence[Sequence[Post]],
    short_forms: ShortForms | None = None,
    coder: Coder | None = None,
) -> list[list[Post]]:
    """The appointments of each line of one career, filled in."""
    codes = (coder or shipped_coder()).codes
    return [
        list(map(_filled, line, found, codes(found)))
        for line, found in zip(lines, standings(lines, short_forms or {}), strict=True)
    ]


def normalize_resume(
    resume: Resume, short_forms: ShortForms | None = None, coder: Coder | None = None
) -> Resume:
    lines = normalize_career(by_line(resume.experiences), short_forms, coder)
    return replace(resume, experiences=tuple(post for line in lines for post in line))


def by_line(posts: Iterable[Post]) -> list[list[Post]]:
    lines: list[list[Post]] = []
    for post in posts:
        if not lines or post.number <= lines[-1][-1].number:
            lines.append([])
        lines[-1].append(post)
    return lines


def _filled(post: Post, standing: Standing, code: Code) -> Post:
    division = standing.place.division if standing.place else None
    normalized = _normalized(division, standing.year, standing.body.name)
    record: type = type(post)
    filled: Post = record(
        *positional_values(record)(post),
        number=post.number,
        normalized=normalized,
        rank=code.rank,
        rank_stated=code.rank_stated,
        sector=code.sector,
        acting=code.acting,
    )
    return filled


@lru_cache(maxsize=50_000)
def _normalized(division: Division | None, year: int, organization: str | None) -> Normalized:
    if division is None:
        return Normalized(organization=organization)
    term = division.term(year)
    chain = [d.name for d in division.chain(min(max(year, term.first), term.last))]
    county = chain.pop() if level_of(term.code) == COUNTY else None
    # A municipality is its own city, and a county that a province runs directly has none.
    city = chain[-1] if len(chain) > 1 or chain[0].endswith("市") else None
    return Normalized(chain[0], city, county, term.code, organization)
