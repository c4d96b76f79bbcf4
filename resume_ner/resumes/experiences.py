"""From a resume's outline to its experiences and sections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace

from resume_ner.knowledge.lexicon import (
    BODIES,
)
from resume_ner.records import Appointment, Experience, Kind, Section
from resume_ner.resumes.outline import Block, Stay
from resume_ner.resumes.timeline import Timeline
from resume_ner.text.months import NOW

_SCHOOLS = BODIES.words("bodies", "schools")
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
    timeline = Timeline(
        item.appointment for item in found if item.leads and item.stay.header.opens_with_date
    )
    experiences = tuple(
        Experience(
            **{name: getattr(item.appointment, name) for name in _FIELDS},
            description=item.description,
            end_inferred=timeline.end_of(item.appointment)
            if item.stay.header.opens_with_date
            else None,
        )
        for item in found
    )
    return experiences, _sections(blocks, found)


def _found(stay: Stay, owner: Appointment | None) -> Iterator[_Found]:
    entries = list(stay.header.entries())
    for number, (appointments, rest) in enumerate(entries, 1):
        below = stay.description if number == len(entries) else []
        description = "\n".join(filter(None, [rest, *below]))
        for index, written in enumerate(appointments):
            a = _at(owner, written) if owner and not written.employer else written
            is_school = any(name.endswith(_SCHOOLS) for name in (a.organization or "", *a.units))
            a = replace(a, kind=_kind(a, stay, is_school))
            if a.kind == "study" and not a.end and "毕业" in a.notes:
                a = replace(a, start=None, end=a.start)
            # With no date and no school in its name, a body beside a degree is likely the writer.
            is_stray = a.kind == "study" and not (a.start or a.end or is_school)
            if a.status != "mentioned" and (not is_stray or stay.section == "education"):
                yield _Found(a, description, stay, number == 1 and index == 0)


def _kind(post: Appointment, stay: Stay, is_school: bool) -> Kind:
    """The heading knows better than the splitter, but jobs may follow 教育背景 with none."""
    header = stay.header
    if post.position:
        # A class monitor has no job.
        is_loose = not (post.start or post.end or (post.employer or "").endswith("公司"))
        in_school = is_school or is_loose or "学生会" in post.text
        return "study" if stay.section == "education" and in_school else post.kind
    if stay.section == "education" or (header.is_bare and header.statements[0].studied):
        return "study"
    return "work" if stay.section == "work" and header.is_bare else post.kind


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
        if aside and listed and not a.start and not a.end and a.kind == "work" and is_loose:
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
        and (a.end != NOW or b.end in (NOW, None))
        and alike(a.organization, b.organization)
        and (a.kind == "study" or not a.position or a.position == b.position)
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
            if "work" in own and not stay.header.has_preamble:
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
