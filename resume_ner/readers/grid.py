"""A table's cells as lines, row by row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile, zip_longest
from typing import NamedTuple

from resume_ner.readers.layout import cues
from resume_ner.records import Cell, Line

# A longer text is a description, and gets a line of its own.
_FIELD_CHARACTERS = 40
# Word allows 63 columns. Cells beyond this are still read, but not spanned.
_MOST_COLUMNS = 100
# A period, an employer, a title and a place.
_HEADER_LINES = 4


class GridCell(NamedTuple):
    lines: Sequence[Line]
    row_span: int = 1
    column_span: int = 1


class _Placed(NamedTuple):
    lines: list[Line]
    row: int
    column: int
    last_row: int


def read_grid(rows: Sequence[Sequence[GridCell]], table: int) -> list[Line]:
    """A merged cell is listed once, in its first row, as in HTML. `table` numbers the table.

    The lines of a nested table are passed in as read, and keep their own `cell`.
    """
    placed = _with_columns_gathered(_placed(rows, table))
    lines: list[Line] = []
    merged: list[_Placed] = []
    headed: set[tuple[int, ...]] = set()
    for number, own in enumerate(placed):
        merged = [cell for cell in merged if cell.last_row >= number]
        is_headed = _columns(sorted(own + merged, key=_column)) in headed
        again = [cell for cell in merged if _stands_again(cell, own, placed[cell.row], is_headed)]
        merged += [cell for cell in own if cell.last_row > number]
        shown = [cell for cell in own if not _is_sidebar(cell)]
        lines += _row_lines(sorted(shown + [_in_row(cell, number) for cell in again], key=_column))
        for cell in merged:
            if cell.last_row == number and _is_sidebar(cell):
                lines += cell.lines
        if _is_header(own):
            headed.add(_columns(own))
    return lines


def _placed(rows: Sequence[Sequence[GridCell]], table: int) -> list[list[_Placed]]:
    """Each row's cells that have text, with their columns."""
    taken_until: dict[int, int] = {}
    placed: list[list[_Placed]] = []
    for number, row in enumerate(rows):
        placed.append([])
        column = 0
        for cell in row:
            while taken_until.get(column, -1) >= number:
                column += 1
            row_span = max(cell.row_span, 1) if column < _MOST_COLUMNS else 1
            last_row = min(number + row_span, len(rows)) - 1
            place = Cell(table, number, column)
            lines = [replace(line, cell=line.cell or place) for line in _unbroken(cell.lines)]
            if lines:
                placed[-1].append(_Placed(lines, number, column, last_row))
            end = column + max(cell.column_span, 1)
            taken_until.update(dict.fromkeys(range(column, min(end, _MOST_COLUMNS)), last_row))
            column = end
    return placed


def _with_columns_gathered(placed: list[list[_Placed]]) -> list[list[_Placed]]:
    """Entries or sections that stand side by side become one cell, a whole column at a time."""
    for number, row in enumerate(placed):
        if rows := _rows_of_columns(placed, number):
            placed[number + 1 : number + len(rows)] = [[] for _ in rows[1:]]
            cells = (cell for column in zip(*rows, strict=True) for cell in column)
            lines = [line for cell in cells for line in cell.lines]
            placed[number] = [row[0]._replace(lines=lines, last_row=number)]
    return placed


def _rows_of_columns(placed: Sequence[list[_Placed]], number: int) -> list[list[_Placed]]:
    """This row and those that go on under it, if each of its cells opens a column."""
    row = placed[number]
    if len(row) < 2:
        return []
    below = (placed[index] for index in range(number + 1, len(placed)))
    if _opens_entries(row):
        columns = _columns(row)
        return [row, *takewhile(lambda r: _columns(r) == columns and not _opens_entries(r), below)]
    texts = next(below, [])
    are_headings = all(_is_field(cell) and _is_label(cell.lines[0]) for cell in row)
    is_headed = are_headings and len(texts) == len(row) and not any(map(_is_field, texts))
    return [row, texts] if is_headed else []


def _opens_entries(row: Sequence[_Placed]) -> bool:
    return all(cues.PERIOD.match(cell.lines[0].text) for cell in row)


def _unbroken(lines: Sequence[Line]) -> list[Line]:
    """A label typed downwards, or a period broken to fit a narrow cell, is one line."""
    lines = [line for line in lines if line.text.strip()]
    texts = [line.text.strip() for line in lines]
    is_downwards = all(len(text.replace(" ", "")) <= 2 for text in texts) and (
        cues.SECTION_LABEL.fullmatch("".join(texts).replace(" ", ""))
        or all(len(text) == 1 and text.isalpha() for text in texts)
    )
    if len(lines) > 1 and (is_downwards or cues.PERIOD.fullmatch("".join(texts))):
        return [replace(lines[0], text="".join(texts))]
    return lines


def _column(cell: _Placed) -> int:
    return cell.column


def _columns(cells: Sequence[_Placed]) -> tuple[int, ...]:
    return tuple(map(_column, cells))


def _is_short(line: Line) -> bool:
    return all(len(field) <= _FIELD_CHARACTERS for field in line.text.split("\t"))


def _is_label(line: Line) -> bool:
    return bool(cues.SECTION_LABEL.fullmatch("".join(line.text.split())))


def _is_field(cell: _Placed) -> bool:
    return len(cell.lines) == 1 and _is_short(cell.lines[0])


def _is_dated(cell: _Placed) -> bool:
    return _is_field(cell) and bool(cues.DATE.search(cell.lines[0].text))


def _is_header(row: Sequence[_Placed]) -> bool:
    """Such as 时间 | 单位 | 职务."""
    return len(row) >= 3 and all(_is_field(cell) and not _is_dated(cell) for cell in row)


def _is_merged_label(cell: _Placed) -> bool:
    return cell.last_row > cell.row and _is_field(cell) and _is_label(cell.lines[0])


def _is_sidebar(cell: _Placed) -> bool:
    """A long merged cell on the right waits for the rows beside it, so as not to part them."""
    return cell.last_row > cell.row and cell.column > 0 and not _is_field(cell)


def _stands_again(
    cell: _Placed, row: Sequence[_Placed], first_row: Sequence[_Placed], is_headed: bool
) -> bool:
    """Whether a later row is another record that shares the merged field, as posts an employer."""
    if not row or not _is_field(cell) or _is_merged_label(cell):
        return False
    dated = {other.column for other in first_row if _is_dated(other)}
    has_own_date = any(_is_dated(other) and other.column in dated for other in row)
    return has_own_date or (is_headed and bool(dated) and all(map(_is_field, row)))


def _in_row(cell: _Placed, row: int) -> _Placed:
    line = cell.lines[0]
    return cell._replace(lines=[replace(line, cell=line.cell and line.cell._replace(row=row))])


def _stack_height(cell: _Placed) -> int:
    """How many lines it has to pair with its neighbours'. A column of a page has none."""
    if _is_field(cell):
        return 0 if _is_merged_label(cell) else 1
    is_stack = all(
        _is_short(line) and not _is_label(line) and line.cell == cell.lines[0].cell
        for line in cell.lines
    )
    return len(cell.lines) if is_stack else 0


def _row_lines(row: Sequence[_Placed]) -> Iterator[Line]:
    if len(row) == 2 and (entry := _entry_with_margin(row[0].lines, row[1].lines)):
        yield from entry
        return
    runs: list[list[Line]] = []
    for height, group in groupby(row, _stack_height):
        stacks = [cell.lines for cell in group]
        runs += [list(map(_joined, zip(*stacks, strict=True)))] if height else stacks
    if len(runs) == 2 and _is_date_in_margin(*sorted(runs, key=len)):
        yield _joined([runs[0][0], runs[1][0]])
        runs = [run[1:] for run in runs]
    for run in runs:
        yield from run


def _entry_with_margin(left: list[Line], right: list[Line]) -> list[Line]:
    """A header that is stacked beside its description comes before it, on either side."""
    if _is_stacked_header(left, right):
        return left + right
    if not _is_stacked_header(right, left):
        return []
    fields = list(takewhile(lambda line: not cues.is_prose(line.text), left))
    header = [_joined(list(filter(None, pair))) for pair in zip_longest(fields, right)]
    return header + left[len(fields) :]


def _is_stacked_header(margin: Sequence[Line], beside: Sequence[Line]) -> bool:
    """A few fields with one period, beside a description that has no period of its own."""
    fields = [line for line in beside if not cues.is_prose(line.text)]
    return (
        1 < len(margin) <= _HEADER_LINES
        and sum(bool(cues.PERIOD.search(line.text)) for line in margin) == 1
        and not any(cues.is_prose(line.text) or _is_label(line) for line in margin)
        and len(fields) < len(beside)
        and not any(cues.PERIOD.search(line.text) or _is_label(line) for line in fields)
    )


def _is_date_in_margin(margin: Sequence[Line], entry: Sequence[Line]) -> bool:
    """A date beside a cell of several lines belongs to the first of them."""
    return (
        len(margin) == 1 < len(entry)
        and bool(cues.DATE.search(margin[0].text))
        and all(_is_short(line) and not _is_label(line) for line in (margin[0], entry[0]))
    )


def _joined(fields: Sequence[Line]) -> Line:
    return replace(fields[0], text="\t".join(field.text.strip() for field in fields))
