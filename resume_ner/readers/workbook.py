"""The sheets of an xlsx file, as the text that each cell shows."""

import datetime
import io
import re
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from resume_ner.errors import InputError
from resume_ner.limits import MAX_WORKBOOK_UNPACKED_BYTES
from resume_ner.readers.text import display_name, open_bytes

_MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        SyntaxError,
        LookupError,
        ValueError,
        TypeError,
        OSError,
        EOFError,
    ) as error:
        raise InputError(
            f"{name}: not an xlsx workbook, or a damaged one ({error}); save it again as .xlsx"
        ) from None


def workbook_sheets(path: str, hidden: bool) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """Each sheet's numbered rows, read when they are asked for."""
    import openpyxl

    name = display_name(path)
    with open_bytes(path) as file:
        content = io.BytesIO(file.read())
    if content.read(4) == OLE_SIGNATURE:
        raise InputError(
            f"{name}: an old .xls or a password-protected workbook; save it as a plain .xlsx"
        )
    with _reading(name), warnings.catch_warnings(action="ignore"):
        if (
            sum(item.file_size for item in zipfile.ZipFile(content).infolist())
            > MAX_WORKBOOK_UNPACKED_BYTES
        ):
            raise InputError(
                f"{name}: unpacks to more than {MAX_WORKBOOK_UNPACKED_BYTES >> 30} GB; "
                "save it as CSV"
            )
        workbook = openpyxl.load_workbook(content, read_only=True, data_only=True)
    return {
        sheet.title: _rows(name, sheet)
        for sheet in workbook.worksheets
        if hidden or sheet.sheet_state == "visible"
    }


def _rows(name: str, sheet: Any) -> Iterator[tuple[int, list[str]]]:
    """A cell merged downwards, as a name is beside several posts, stands in each of its rows."""
    with _reading(name):
        merges = _downward_merges(sheet)
        # The size that a sheet claims is often wrong.
        sheet.reset_dimensions()
        carried: dict[int, tuple[int, str]] = {}
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = [_shown(cell) for cell in row]
            carried = {column: held for column, held in carried.items() if held[0] >= number}
            if any(cells):
                for column, (_, text) in carried.items():
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = text
            for column, last_row in merges.get(number, ()):
                carried[column] = last_row, cells[column] if column < len(cells) else ""
            yield number, cells


def _downward_merges(sheet: Any) -> dict[int, set[tuple[int, int]]]:
    """By first row: the column and last row. openpyxl has these only for a sheet held whole."""
    from openpyxl.utils import range_boundaries

    merges = defaultdict(set)
    with sheet._get_source() as source:
        block = b""
        while more := source.read(1 << 20):
            block = block[-64:] + more
            for match in _MERGE.finditer(block):
                if match.end() < len(block):
                    column, first_row, _, last_row = range_boundaries(match[1].decode())
                    merges[first_row].add((column - 1, last_row))
    return merges


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        # How xlsx spells a control character, such as the carriage return of a pasted line.
        return re.sub("_x(00[01][0-9A-F])_", lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        # 000123 and 2019.10 are stored as 123 and 2019.1, with a format that restores the zeros.
        padding = re.fullmatch(r"(0+)(?:\.(0+))?_?[ )]?", cell.number_format or "")
        decimals = len(padding[2] or "") if padding else 0
        if round(value, decimals) == value:
            width = len(padding[1]) + decimals + bool(decimals) if padding else 0
            return f"{value:0{width}.{decimals}f}" if decimals else f"{int(value):0{width}}"
    return str(value)
