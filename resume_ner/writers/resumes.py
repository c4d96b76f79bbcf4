"""A parsed resume for people to read."""

import click

from resume_ner.records import Resume
from resume_ner.writers.appointments import cells
from resume_ner.writers.documents import warning_lines
from resume_ner.writers.terminal import aligned, printable

_SHOWN_CHARACTERS = 44


def _opening(text: str) -> str:
    flat = printable(" ".join(text.split()))
    return flat if len(flat) <= _SHOWN_CHARACTERS else flat[:_SHOWN_CHARACTERS] + "…"


def resume_view(resume: Resume, colour: bool) -> str:
    """The experiences as a table, with the first words of each description and section."""

    def styled(text: str, **style: bool) -> str:
        return click.style(text, **style) if colour else text

    experiences = resume.experiences
    lines = [styled(printable(resume.id), bold=True)]
    rows = aligned([cells(e, e.end_inferred) for e in experiences]) or ["(no experience found)"]
    for index, row in enumerate(rows):
        lines.append(f"    {row}")
        # Joint posts share a description, which is shown under the last of them.
        description, following = (
            "".join(e.description for e in experiences[i : i + 1]) for i in (index, index + 1)
        )
        if description and description != following:
            lines.append(styled(f"        {_opening(description)}", dim=True))
    sections = aligned([[section.kind, _opening(section.text)] for section in resume.sections])
    lines += [styled(f"    {row}", dim=True) for row in sections]
    return "\n".join([*lines, *warning_lines(resume.warnings, colour), ""])
