"""The binary workbooks of Excel 97 to 2003, and of WPS."""

import io
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import xlrd

from resume_ner.readers.sheets.number_formats import BUILT_IN, shown, stored_number
from resume_ner.readers.sheets.sheet import Row, Sheet, merged_down

_FIRST_OWN_FORMAT = 164


def xls_sheets(content: bytes) -> Iterator[Sheet]:
    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:
        # xlrd meets damage with any exception at all, its own assertions among them.
        raise ValueError(str(error)) from None
    for sheet in book.sheets():
        merges: dict[int, dict[int, int]] = defaultdict(dict)
        for first_row, last_row, column, _ in sheet.merged_cells:
            merges[first_row + 1][column] = last_row
        yield Sheet(sheet.name, not sheet.visibility, merged_down(_rows(book, sheet), merges))


def _rows(book: Any, sheet: Any) -> Iterator[Row]:
    for number, row in enumerate(sheet.get_rows(), 1):
        cells = [_shown(book, cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        yield number, cells


def _shown(book: Any, cell: Any) -> str:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        key = book.xf_list[cell.xf_index].format_key
        code = book.format_map[key].format_str if key >= _FIRST_OWN_FORMAT else BUILT_IN.get(key)
        return shown(stored_number(repr(cell.value)), code or "", bool(book.datemode))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    return str(
        xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value
    )
