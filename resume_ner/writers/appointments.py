"""A line's appointments for people to read."""

from collections.abc import Sequence

import click

from resume_ner.records import Appointment
from resume_ner.writers.terminal import aligned, printable


def cells(appointment: Appointment, end_inferred: str | None = None) -> list[str]:
    a = appointment
    remarks = [
        a.kind if a.kind != "work" else "",
        a.status if a.status != "held" else "",
        "concurrent" if a.concurrent else "",
        "sequential" if a.sequential else "",
        f"until about {end_inferred}" if end_inferred else "",
        *a.notes,
    ]
    return [
        f"{a.start or '':7} ~ {a.end or '':7}" if a.start or a.end else "-",
        a.employer or "-",
        "/".join(a.units) or "-",
        a.position or "-",
        ", ".join(filter(None, remarks)),
    ]


def appointment_table(
    place: str, text: str, appointments: Sequence[Appointment], colour: bool
) -> str:
    """The line, and under it a row for each post: period, employer, units, position, remarks."""
    heading = f"{printable(place)}  {printable(text.strip())}"
    rows = aligned([cells(appointment) for appointment in appointments]) or ["(no post)"]
    return "\n    ".join([click.style(heading, dim=True) if colour else heading, *rows])
