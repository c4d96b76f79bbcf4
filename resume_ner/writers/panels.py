"""The rows of people and panel, for a sheet or for a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

from resume_ner.writers.terminal import aligned

Row = Mapping[str, Any]

PEOPLE_SHOWN = (
    *("id", "name", "phone", "email", "highest_degree", "school", "latest_employer"),
    *("latest_position", "months_worked", "highest_rank", "ended_by", "warnings"),
)
YEARS_SHOWN = ("id", "year", "text", "rank", "sector", "division_code", "acting")
OFFICES_SHOWN = (
    "office",
    "place",
    "division_code",
    "year",
    "id",
    "start",
    "end",
    "acting",
    "conflict",
)


def as_cells(row: Row) -> Row:
    """A cell has the warnings' messages."""
    if not isinstance(row.get("warnings"), list):
        return row
    return {**row, "warnings": "; ".join(warning["message"] for warning in row["warnings"])}


def table_view(rows: Iterable[Row], columns: Sequence[str], colour: bool) -> list[str]:
    """Less the columns that no row fills, but for the first two."""
    cells = [[_shown(row[column]) for column in columns] for row in rows]
    filled = [n for n in range(len(columns)) if n < 2 or any(row[n] for row in cells)]
    body = [[row[n] or "-" for n in filled] for row in cells]
    header, *lines = aligned([[columns[n] for n in filled], *body])
    return [click.style(header, bold=True) if colour else header, *lines]


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(dict.fromkeys(warning["code"] for warning in value))
    if isinstance(value, bool):
        return "yes" if value else ""
    return "" if value is None else str(value)
