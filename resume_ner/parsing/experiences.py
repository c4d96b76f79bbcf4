"""From a resume's outline to its experiences and sections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace

from resume_ner.history.lexicon import WORDS
from resume_ner.parsing.outline import Block, Stay
from resume_ner.records import Appointment, Experience, Section

_SCHOOLS = WORDS.words("bodies", "schools")
_FIELDS = [field.name for field in fields(Appointment)]


@dataclass(slots=True)
class _Found:
    appointment: Appointment
    description: str
    stay: Stay
    leads: bool
    """It is the first post of its header."""


def experiences_and_sections(
    blocks: Sequence[Block],
) -> tuple[tuple[Experience, ...], tuple[Section, ...]]:
    by_stay: dict[int, list[_Found]] = {}
    for block in blocks:
        if stay := block.stay:
            owner = by_stay[id(stay.employer)] if stay.employer else []
            by_stay[id(stay)] = list(_found(stay, owner[-1].appointment if owner else None))
    found = _without_repeats([item for items in by_stay.values() for item in items])
    entries = [
        item.appointment for item in found if item.leads and item.stay.header.opens_with_date
    ]
    experiences = tuple(
        Experience(
            **{name: getattr(item.appointment, name) for name in _FIELDS},
            description=item.description,
            end_inferred=_next_start(item.appointment, entries)
            if item.stay.header.opens_with_date
            else None,
        )
        for item in found
    )
    return experiences, _sections(blocks, found)


def _found(stay: Stay, owner: Appointment | None) -> Iterator[_Found]:
    entries = list(stay.header.entries())
    studied = stay.header.is_bare and stay.header.statements[0].studied
    for number, (appointments, rest) in enumerate(entries, 1):
        below = stay.description if number == len(entries) else []
        description = "\n".join(filter(None, [rest, *below]))
        for index, a in enumerate(appointments):
            if owner and not a.employer:
                a = _at(owner, a)
            if not a.position and (stay.section == "education" or studied):
                a = replace(a, kind="study")
            elif not a.position and stay.section == "work" and stay.header.is_bare:
                a = a if stay.header.statements[0].studied else replace(a, kind="work")
            if a.kind == "study" and not a.end and "毕业" in a.notes:
                a = replace(a, start=None, end=a.start)
            # With no date and no school in its name, a body beside a degree is likely the writer.
            is_school = any(name.endswith(_SCHOOLS) for name in (a.organization or "", *a.units))
            if a.kind == "study" and not (
                a.start or a.end or is_school or stay.section == "education"
            ):
                continue
            # A class monitor is no job.
            is_role = stay.section == "education" and a.kind == "work"
            if is_role and index == 0 and a.organization:
                a = replace(a, kind="study")
            elif is_role:
                continue
            if a.status != "mentioned":
                yield _Found(a, description, stay, number == 1 and index == 0)


def _at(owner: Appointment, post: Appointment) -> Appointment:
    """A title listed under a company's line, or under an earlier title there."""
    units = (*(() if owner.position else owner.units), *post.units)
    return replace(
        post,
        location=owner.location,
        organization=owner.organization,
        employer=owner.employer,
        units=units,
        text="".join([owner.employer or "", *units, post.position or ""]),
    )


def _without_repeats(found: Sequence[_Found]) -> list[_Found]:
    """Leave out what a summary says again, and a company's line above the titles held there."""
    owners = {id(item.stay.employer) for item in found}
    listed = [item for item in found if item.stay.header.is_bare and item.appointment.start]
    dated = [item for item in found if item.appointment.start]

    def repeats(item: _Found) -> bool:
        a = item.appointment
        if id(item.stay) in owners and not a.position:
            return True
        aside = (
            item.stay.section not in ("work", "education") and not item.stay.header.opens_with_date
        )
        # At the top of a resume with dated jobs, a bare title is the one being sought.
        is_loose = item.stay.header.is_bare or not a.employer
        if aside and dated and not a.start and not a.end and a.kind == "work" and is_loose:
            return True
        others = dated if not a.start else listed if aside and not item.stay.header.is_bare else []
        return a.status == "held" and any(
            other.stay is not item.stay and _same_post(a, other.appointment)
            for other in others[:500]
        )

    return [item for item in found if not repeats(item)]


def _same_post(a: Appointment, b: Appointment) -> bool:
    def alike(first: str | None, second: str | None) -> bool:
        return not first or bool(second and (first in second or second in first))

    return (
        a.kind == b.kind
        and alike(a.organization, b.organization)
        and (a.kind == "study" or not a.position or a.position == b.position)
    )


def _next_start(post: Appointment, entries: Sequence[Appointment]) -> str | None:
    """In a dated list, when the next main entry begins or the post is given up."""
    if post.status != "held" or not post.start or post.end:
        return None
    dates = [
        entry.end if entry.status == "left" else entry.start
        for entry in entries
        if (entry.status == "left" and entry.position == post.position and _same_post(entry, post))
        # Study and joint posts go on beside a job, and do not end it.
        or (
            entry.status == "held"
            and not entry.concurrent
            and "work" in (entry.kind, "work" if post.kind == "study" else "")
        )
    ]
    return min(
        (date for date in dates if date and date[: len(post.start)] > post.start[: len(date)]),
        default=None,
    )


def _sections(blocks: Sequence[Block], found: Sequence[_Found]) -> tuple[Section, ...]:
    """All text but headings and the work experiences."""
    kinds: dict[int, set[str]] = {}
    for item in found:
        kinds.setdefault(id(item.stay), set()).add(item.appointment.kind)
    parts: list[tuple[str, list[str]]] = []
    for block in blocks:
        kind, lines = block.kind, block.lines
        if stay := block.stay:
            own = kinds.get(id(stay), set())
            # A biography's opening words are no part of any post, so its paragraph is kept whole.
            if "work" in own and stay.header.statements[0].start == 0:
                continue
            if own == {"study"} and stay.header.is_bare:
                kind = "education"
            lines = [
                *stay.written,
                *(line for line in stay.description if line not in stay.written),
            ]
        if not parts or block.opens_section or parts[-1][0] != kind:
            parts.append((kind, []))
        parts[-1][1].extend(lines)
    return tuple(Section(kind, "\n".join(lines)) for kind, lines in parts if lines)
