"""A parsed resume for people to read."""

from dataclasses import asdict

import click

from resume_ner.records import Person, Resume
from resume_ner.writers.appointments import cells
from resume_ner.writers.documents import warning_lines
from resume_ner.writers.terminal import aligned, printable

_SHOWN_CHARACTERS = 44
# For the details that do not say what they are.
_KEYS = {
    "birth": "born ",
    "age": "aged ",
    "city": "lives in ",
    "native_place": "from ",
    "party_joined": "joined the party ",
    "work_started": "began work ",
    "target_position": "seeks ",
}


def _opening(text: str) -> str:
    flat = printable(" ".join(text.split()))
    return flat if len(flat) <= _SHOWN_CHARACTERS else flat[:_SHOWN_CHARACTERS] + "…"


def _listed(*values: object) -> str:
    return ", ".join(str(value) for value in values if value)


def _period(start: str | None, end: str | None) -> str:
    return f"{start or ''} ~ {end or ''}".strip() if start or end else ""


def _person(person: Person) -> str:
    details = asdict(person)
    del details["native_province"]
    return _listed(*(value and f"{_KEYS.get(key, '')}{value}" for key, value in details.items()))


def _facts(resume: Resume) -> list[list[str]]:
    rows = [
        ["worked", f"{resume.months_worked} months" if resume.months_worked else ""],
        *(
            ["education", _listed(_period(e.start, e.end), e.school, e.major, e.degree)]
            for e in resume.education
        ),
        *(["project", _listed(_period(p.start, p.end), p.name, p.role)] for p in resume.projects),
        *([key, _listed(*getattr(resume, key))] for key in ("skills", "certificates", "languages")),
    ]
    return [row for row in rows if row[1]]


def resume_view(resume: Resume, colour: bool) -> str:
    """The person, the experiences as a table, the other facts, and each section's first words."""

    def styled(text: str, **style: bool) -> str:
        return click.style(text, **style) if colour else text

    experiences = resume.experiences
    lines = [styled(printable(resume.id), bold=True)]
    if person := _person(resume.person):
        lines.append(f"    person  {printable(person)}")
    rows = aligned([cells(e, e.end_inferred) for e in experiences]) or ["(no experience found)"]
    for index, row in enumerate(rows):
        lines.append(f"    {row}")
        # Joint posts share a description, which is shown under the last of them.
        description, following = (
            "".join(e.description for e in experiences[i : i + 1]) for i in (index, index + 1)
        )
        if description and description != following:
            lines.append(styled(f"        {_opening(description)}", dim=True))
    lines += [f"    {row}" for row in aligned(_facts(resume))]
    sections = aligned([[f"[{s.kind}]", _opening(s.text)] for s in resume.sections])
    lines += [styled(f"    {row}", dim=True) for row in sections]
    return "\n".join([*lines, *warning_lines(resume.warnings, colour), ""])
