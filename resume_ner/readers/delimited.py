"""The rows of a CSV or TSV file."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RECORD_CHARACTERS
from resume_ner.readers.text import display_name, read_lines

_HEAD_LINES = 200
_SHORT_CELL = 18
_MOST_TITLES = 3


def delimited_rows(path: str, usual: str, encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number that a spreadsheet gives it. `usual` is the expected delimiter."""
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    lines = (line + "\n" for _, line in read_lines(path, encoding))
    head = list(islice(lines, _HEAD_LINES))
    # Excel's own way to name the delimiter.
    named = bool(head) and head[0].startswith("sep=") and len(head[0]) == len("sep=;\n")
    delimiter = head.pop(0)[4] if named else max([usual, *",;\t|"], key=lambda d: _fit(head, d))
    # Programs that write TSV often quote nothing, and then a cell may begin with a quotation mark.
    quoted = delimiter != "\t" or _is_quoted(head)
    reader = csv.reader(
        chain(head, lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        raise InputError(
            f"{display_name(path)}, row {number + 1}: a quotation mark is not closed or not "
            f"doubled ({error}); save the table again from a spreadsheet"
        ) from None


def _fit(head: Sequence[str], delimiter: str) -> int:
    """How many rows this delimiter cuts into the same number of cells, under a likely header."""
    rows = list(csv.reader(head, delimiter=delimiter, skipinitialspace=True))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    # Histories hold commas and semicolons too. A table begins with a row of short cells.
    headed = any(
        sum(map(bool, row)) > 1 and sorted(map(len, row))[(width - 1) // 2] <= _SHORT_CELL
        for row in [row for row in rows if len(row) == width][:3]
    )
    # Nor is it a table where most lines are not cut at all, but for a few titles.
    uncut = sum(len(row) == 1 for row in rows[_MOST_TITLES:] or rows[-1:])
    return count if headed and count > uncut else 0


def _is_quoted(head: Sequence[str]) -> bool:
    try:
        list(csv.reader(head, delimiter="\t", strict=True))
    except csv.Error:
        # A quoted cell may just run on past the head.
        return len(head) == _HEAD_LINES and any('"\t' in s or '"\n' in s for s in head)
    return True
