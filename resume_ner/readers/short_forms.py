"""A user's own short forms: a file with a short form and its full name in each row."""

import re
from collections.abc import Iterable, Iterator

from resume_ner.errors import InputError
from resume_ner.readers.delimited import delimited_rows
from resume_ner.readers.text import suffix_of
from resume_ner.readers.workbook import WORKBOOK_SUFFIXES, workbook_sheets
from resume_ner.text.folding import tidy

# A list that is typed, and not saved from a spreadsheet, has no one delimiter.
_TYPED_GAP = re.compile(r"\s*(?:[=＝，,；;\t→:：]|->)\s*")
_HEADERS = [
    re.compile(words, re.IGNORECASE)
    for words in ("简称|缩写|别名|别称|^short|^abbr|^alias", "全称|全名|标准名|规范名|^full")
]


def read_short_forms(path: str | None) -> dict[str, str]:
    """Full names by short form. An unknown header passes for a pair, and does no harm."""
    if not path:
        return {}
    found: dict[str, tuple[str, int]] = {}
    for number, short, full in _pairs(path):
        other, row_before = found.setdefault(short, (full, number))
        if other != full:
            raise InputError(
                f"{path}, row {number}: {short} is {full} here, but {other} in row {row_before}; "
                "keep one, or write each short form with its place"
            )
    if not found:
        raise InputError(f"{path}: no row has both a short form and its full name")
    return {short: full for short, (full, _) in found.items()}


def _pairs(path: str) -> Iterator[tuple[int, str, str]]:
    columns, has_begun = None, False
    for number, row in _rows(path):
        cells = _cells(row)
        filled = list(filter(None, cells))
        # A lone cell above the first pair is a title.
        if not filled or filled[0].startswith("#") or (len(filled) == 1 and not has_begun):
            continue
        if not has_begun:
            has_begun = True
            if columns := _named_columns(cells):
                continue
        if columns:
            filled = [cells[index] for index in columns if index < len(cells) and cells[index]]
        if len(filled) != 2:
            raise InputError(f"{path}, row {number}: {_expected(len(filled))}")
        yield number, filled[0], filled[1]


def _named_columns(header: list[str]) -> list[int] | None:
    """Where the short forms and the full names stand, if this is a header that says so."""
    found = [[i for i, cell in enumerate(header) if name.search(cell)] for name in _HEADERS]
    if all(len(indexes) == 1 for indexes in found) and found[0] != found[1]:
        return [indexes[0] for indexes in found]
    return None


def _expected(count: int) -> str:
    fix = "; to keep other columns, head these two 简称 and 全称" if count > 2 else ""
    return f"expected two cells, a short form and its full name, but found {count}{fix}"


def _rows(path: str) -> Iterable[tuple[int, list[str]]]:
    if suffix_of(path) not in WORKBOOK_SUFFIXES:
        return delimited_rows(path, ",", None)
    sheets = [list(sheet.rows) for sheet in workbook_sheets(path) if sheet.is_visible]

    def merit(rows: list[tuple[int, list[str]]]) -> tuple[bool, bool]:
        """A sheet of notes may come first."""
        headed = any(_named_columns(_cells(row)) for _, row in rows[:10])
        return headed, any(sum(map(bool, row)) > 1 for _, row in rows)

    return max(sheets, key=merit, default=[])


def _cells(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    if len(filled := list(filter(None, cells))) == 1:
        parts = _TYPED_GAP.split(filled[0])
        cells = parts if len(parts) > 1 else filled[0].split(maxsplit=1)
    return list(map(tidy, cells))
