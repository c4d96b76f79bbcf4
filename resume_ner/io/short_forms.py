"""A user's own short forms: a file with a short form and its full name in each row."""

import re
from collections.abc import Iterable
from pathlib import Path

from resume_ner.errors import InputError
from resume_ner.io.delimited import delimited_rows
from resume_ner.io.workbook import workbook_sheets
from resume_ner.naming.words import tidy

# A list that is typed, and not saved from a spreadsheet, has no one delimiter.
_TYPED_GAP = re.compile(r"\s*(?:[=＝，,；;\t→:：]|->)\s*")


def read_short_forms(path: str | None) -> dict[str, str]:
    """Full names by short form. A header does no harm, since nobody works at 简称."""
    found: dict[str, tuple[str, int]] = {}
    title = None
    for number, row in _rows(path) if path else ():
        cells = _cells(row)
        if not cells or cells[0].startswith("#"):
            continue
        if len(cells) == 1 and not found:
            title = title or number
            continue
        if len(cells) != 2:
            raise InputError(f"{path}, row {number}: {_expected(len(cells))}")
        short, full = cells
        other, row_before = found.setdefault(short, (full, number))
        if other != full:
            raise InputError(
                f"{path}, row {number}: {short} is {full} here, but {other} in row {row_before}; "
                "keep one, or write each short form with its place"
            )
    if title and not found:
        raise InputError(f"{path}, row {title}: {_expected(1)}")
    return {short: full for short, (full, _) in found.items()}


def _expected(count: int) -> str:
    return f"expected two cells, a short form and its full name, but found {count}"


def _rows(path: str) -> Iterable[tuple[int, list[str]]]:
    if Path(path).suffix.lower() in (".xlsx", ".xlsm", ".xls"):
        return next(iter(workbook_sheets(path, hidden=False).values()))
    return delimited_rows(path, ",", None)


def _cells(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row if cell.strip()]
    if len(cells) == 1:
        parts = _TYPED_GAP.split(cells[0], maxsplit=1)
        cells = parts if len(parts) == 2 else cells[0].split(maxsplit=1)
    return [tidy(cell) for cell in cells if cell]
