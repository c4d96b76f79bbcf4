"""A document as it was read, for programs and for people."""

from collections.abc import Iterable
from typing import Any

import click

from resume_ner.readers.parsed import own_key
from resume_ner.records import Document, Line, Notice
from resume_ner.writers.terminal import aligned, printable

_FIELD_MARK = " │ "
_HEADER = ("page", "box", "size", "weight", "colour", "cell", "text")


def document_record(document: Document, with_lines: bool) -> dict[str, Any]:
    record = {"id": document.id, **document.columns, "text": document.text}
    record[own_key("warnings", record)] = document.warnings
    if with_lines:
        record[own_key("lines", record)] = list(map(_line_record, document.lines))
    return record


def document_view(document: Document, with_lines: bool, colour: bool) -> str:
    rows = list(map(_shown_text, document.lines))
    if with_lines:
        header, *rows = aligned([_HEADER, *map(_line_cells, document.lines)])
    name = printable(document.id)
    shown = [click.style(name, bold=True) if colour else name]
    shown += [f"    {header}"] if with_lines else []
    for line, row in zip(document.lines, rows, strict=True):
        shown += [""] * line.after_gap + [f"    {row}"]
    shown += [] if rows else ["    (no text)"]
    return "\n".join([*shown, *warning_lines(document.warnings, colour), ""])


def warning_lines(warnings: Iterable[Notice], colour: bool) -> list[str]:
    lines = (f"    Warning: {printable(warning.message)}" for warning in warnings)
    return [click.style(line, fg="yellow") if colour else line for line in lines]


def _line_record(line: Line) -> dict[str, Any]:
    return {
        "text": line.text,
        "page": line.page,
        "box": line.box and [round(float(edge), 1) for edge in line.box],
        "size": line.size and round(float(line.size), 1),
        "bold": line.bold,
        "colour": _hex(line.colour),
        "cell": line.cell and line.cell._asdict(),
        "after_gap": line.after_gap,
    }


def _line_cells(line: Line) -> list[str]:
    return [
        str(line.page),
        " ".join(f"{edge:3.0f}" for edge in line.box or ()) or "-",
        f"{line.size:.1f}" if line.size else "-",
        "bold" if line.bold else "-",
        _hex(line.colour) or "-",
        ",".join(map(str, line.cell or ())) or "-",
        _shown_text(line),
    ]


def _shown_text(line: Line) -> str:
    return printable(line.text.strip().replace("\t", _FIELD_MARK))


def _hex(colour: int | None) -> str | None:
    return None if colour is None else f"#{colour:06x}"
