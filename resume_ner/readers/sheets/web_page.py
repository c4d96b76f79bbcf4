"""The tables of a web page, which many systems export under the name .xls."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from resume_ner.readers.sheets.sheet import Row, Sheet, merged_down, put

_BREAK = "\u2028"


def page_sheets(page: str) -> Iterator[Sheet]:
    tree = LexborHTMLParser(page)
    for node in tree.css("td br, td p, td div, td li"):
        node.insert_before(_BREAK)
    # A table that holds another only lays out the page.
    tables = [table for table in tree.css("table") if not table.css_first("td table")]
    for number, table in enumerate(tables, 1):
        yield Sheet(f"Sheet{number}", True, _rows(table))


def _rows(table: Any) -> Iterator[Row]:
    merges: dict[int, dict[int, int]] = defaultdict(dict)
    covered_until: dict[int, int] = {}
    rows = []
    for number, row in enumerate(table.css("tr"), 1):
        cells: list[str] = []
        column = 0
        for cell in row.css("td, th"):
            while covered_until.get(column, 0) >= number:
                column += 1
            lines = (" ".join(line.split()) for line in cell.text().split(_BREAK))
            put(cells, column, "\n".join(lines).strip("\n"))
            width, last_row = _span(cell, "colspan"), number + _span(cell, "rowspan") - 1
            if last_row > number:
                merges[number][column] = last_row
                covered_until |= dict.fromkeys(range(column, column + width), last_row)
            column += width
        rows.append((number, cells))
    yield from merged_down(rows, merges)


def _span(cell: Any, name: str) -> int:
    found = re.match(r"[1-9]\d{0,2}", cell.attributes.get(name) or "")
    return int(found[0]) if found else 1
