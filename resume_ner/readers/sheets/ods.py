"""OpenDocument workbooks, which store beside each value the text that its cell shows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from resume_ner.limits import MAX_RECORD_CHARACTERS
from resume_ner.readers.sheets.number_formats import shown, stored_number
from resume_ner.readers.sheets.sheet import MOST_ROWS, Row, Sheet, Uncalculated, merged_down, put
from resume_ner.readers.sheets.xlsx import elements

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_PLAIN_DATE = re.compile(r"\d{4}[^:]*|[^:]*月[^:]*")


class _Table:
    def __init__(self, element: Any, name: str) -> None:
        self.element = element
        self.title: str = element.attrib[f"{_TABLE}name"]
        self._style = element.get(f"{_TABLE}style-name")
        self._formulas = Uncalculated(name, self.title)
        self._merges: dict[int, dict[int, int]] = defaultdict(dict)
        self._rows: list[tuple[range, list[str]]] = []
        self._next = 1

    def add(self, row: Any) -> None:
        cells: list[str] = []
        column = 0
        for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
            repeats, text = _count(cell, "columns-repeated"), _shown(cell)
            if (span := _count(cell, "rows-spanned")) > 1:
                self._merges[self._next][column] = self._next + span - 1
            if not len(cell) and not text and cell.get(f"{_TABLE}formula"):
                self._formulas.add(self._next, column)
            for offset in range(repeats if text else 0):
                put(cells, column + offset, text)
            column += repeats
        numbers = range(self._next, self._next + _count(row, "rows-repeated"))
        self._next = numbers.stop
        if cells:
            if numbers.stop > MOST_ROWS + 1:
                raise ValueError("a cell lies outside the sheet")
            self._rows.append((numbers, cells))

    def sheet(self, hidden_styles: set[str]) -> Sheet:
        rows: Iterator[Row] = ((n, list(cells)) for numbers, cells in self._rows for n in numbers)
        rows = self._formulas.named_after(merged_down(rows, self._merges))
        return Sheet(self.title, self._style not in hidden_styles, rows)


def ods_sheets(archive: ZipFile, name: str) -> Iterator[Sheet]:
    hidden: set[str] = set()
    tables: list[_Table] = []
    for element in elements(archive, "content.xml", "table-properties", "table-row"):
        if element.get(f"{_TABLE}display") == "false":
            hidden.add(element.getparent().get(f"{_STYLE}name"))
        for table in element.iterancestors(f"{_TABLE}table"):
            if not tables or tables[-1].element is not table:
                tables.append(_Table(table, name))
            tables[-1].add(element)
            break
    return (table.sheet(hidden) for table in tables)


def _count(element: Any, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _shown(cell: Any) -> str:
    """As for xlsx, the value stands in for a text that rounds it or leaves its date in doubt."""
    text = "\n".join(map(_text, cell.iterchildren(f"{_TEXT}p")))
    if (date := cell.get(f"{_OFFICE}date-value")) and not _PLAIN_DATE.fullmatch(text):
        return str(date.removesuffix("T00:00:00").replace("T", " "))
    if written := cell.get(f"{_OFFICE}value"):
        value = stored_number(written)
        digits = re.sub(r"\D", "", f"{value:f}").strip("0")
        if not text or "E+" in text or digits not in re.sub(r"\D", "", text):
            return shown(value, "0%" if text.endswith("%") else "")
    return text or cell.get(f"{_OFFICE}string-value", "")


def _text(element: Any) -> str:
    if element.tag in _SPACES:
        count = int(element.get(f"{_TEXT}c", 1))
        if count > MAX_RECORD_CHARACTERS:
            raise ValueError("a cell is too long")
        return _SPACES[element.tag] * count
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
