"""A table as people save it, with its header and the column that holds the histories found."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from resume_ner.errors import InputError
from resume_ner.readers.column_names import customary, key_for, listed, pick, some_of
from resume_ner.readers.delimited import delimited_rows
from resume_ner.readers.sheets.sheet import Row, Sheet, letters
from resume_ner.readers.table_columns import Candidate, candidates, clear_choice
from resume_ner.readers.table_header import Header, HeadRow, find_header
from resume_ner.readers.text import display_name, suffix_of
from resume_ner.readers.workbook import WORKBOOK_SUFFIXES, workbook_sheets

HistoryTest = Callable[[Sequence[str]], list[bool]]
"""Says of each text whether it reads as a job history."""

_KINDS = {".csv": "csv", ".tsv": "tsv", **dict.fromkeys(WORKBOOK_SUFFIXES, "xlsx")}
_HEAD_ROWS = 60
_TESTED_CHARACTERS = 300
_MOST_SAMPLES = 8
# An id or a link, in which a tagger may see anything.
_CODE = re.compile(r"(?=.*[A-Za-z])(?=.*\d)[!-~]+")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TableOptions:
    column: str | None = None
    sheet: str | None = None
    skip_rows: int = 0
    asked_by: str = "--column"
    """What names `column`, as errors should call it."""
    holds: str = "histories"
    """What is in that column: a section of knowledge/tables.toml."""
    sheet_asked_by: str = "--sheet"
    has_header: bool = True
    """False where the user says that there is none."""
    more_columns: Sequence[str] = ()
    """Those that hold the rest of a history that begins in `column`."""


def table_kind(path: str) -> str | None:
    """csv, tsv, or xlsx for a workbook of any format."""
    return _KINDS.get(suffix_of(path))


class Table:
    def __init__(
        self,
        name: str,
        rows: Iterable[Row],
        options: TableOptions,
        is_history: HistoryTest,
        given: Collection[str] = (),
        ragged: bool = True,
    ) -> None:
        """`given` are the user's names for other columns.

        In a `ragged` table a row may be wider than the header, as in a sheet but not in CSV.
        """
        self.name, self._options, self._ragged = name, options, ragged
        filled = (row for row in rows if row[0] > options.skip_rows and "".join(row[1]).strip())
        head = _judged(list(islice(filled, _HEAD_ROWS)), is_history)
        given = [*given, *filter(None, [options.column]), *options.more_columns]
        self._header = find_header(head, options.holds, given) if options.has_header else Header()
        self._above, self._body = head[: self._header.first_data], head[self._header.first_data :]
        self._rows = chain(((row.number, row.cells) for row in self._body), filled)
        self.is_empty = not head
        self.columns: list[str] = []
        self.named: set[int] = set()
        """The columns that have a title; the others go by their letters."""
        self._labels: list[list[str]] = []
        self._copies: Counter[str] = Counter()
        for column in range(self._width(head)):
            cells = (row.cells[column] for row in self._header.rows if column < len(row.cells))
            self._add_column([" ".join(cell.split()) for cell in cells if cell.strip()])
        self._candidates = candidates(self._labels, self._body, options.holds)

    def _width(self, head: Sequence[HeadRow]) -> int:
        widths = [len(row.cells) for row in head]
        if self._ragged or not head:
            return max(widths, default=0)
        if self._header.rows:
            return max(len(row.cells) for row in self._header.rows)
        # In a list of lines, a comma in a few of them must not cut those short.
        return 1 if 2 * widths.count(1) > len(widths) else max(widths)

    def _add_column(self, labels: list[str]) -> None:
        name = base = labels[0] if labels else letters(len(self.columns))
        while self._copies[name]:
            self._copies[base] += 1
            name = f"{base}_{self._copies[base]}"
        self._copies[name] += 1
        self.named.update([len(self.columns)] if labels else [])
        self.columns.append(name)
        self._labels.append(labels)

    def find(self, wanted: str) -> int | None:
        """A column by its name, a label under its name, its number from 1 or its letter."""
        if key_for(self.columns, wanted) is None:
            for column, labels in enumerate(self._labels):
                if key_for(labels, wanted) is not None:
                    return column
        return pick(self.columns, wanted)

    def index(self, wanted: str, option: str) -> int:
        found = self.find(wanted)
        if found is None:
            raise InputError(
                f"{self.name}: {option} names {wanted!r}, but the columns are "
                f"{some_of(self.columns)}"
            )
        return found

    @property
    def has_histories(self) -> bool:
        if not self._options.column:
            return any(c.reads_so or (c.is_named and c.size) for c in self._candidates)
        column = self.find(self._options.column)
        return column is not None and any(any(r.verdicts[column : column + 1]) for r in self._body)

    @property
    def is_notes(self) -> bool:
        """A column of text with no name, such as a workbook's "Read me"."""
        return not self.named and all(row.filled == 1 for row in self._body)

    def history_columns(self) -> list[int]:
        """One column, or those of a posting whose duties and requirements stand apart."""
        options, found = self._options, self._candidates
        if options.column:
            names = (options.column, *options.more_columns)
            return list(dict.fromkeys(self.index(name, options.asked_by) for name in names))
        if options.holds == "postings":
            usual = listed("postings", "names")
            if parts := [i for i, name in enumerate(self.columns) if customary(name) in usual]:
                return parts
        choice = clear_choice(found)
        if choice is None:
            raise self._undecided(found)
        if len(found) > 1 or not (choice.reads_so or choice.is_named or len(self.columns) == 1):
            others = [self.columns[c.column] for c in found if c is not choice]
            _log.warning(
                "%s: the %s are read from column %s, which has the most text%s; %s names another",
                self.name,
                options.holds,
                self.columns[choice.column],
                f", and not from {some_of(others)}" if others else "",
                options.asked_by,
            )
        return [choice.column]

    def _undecided(self, found: Sequence[Candidate]) -> InputError:
        names = [self.columns[candidate.column] for candidate in found]
        samples = [f"{self.columns[c.column]}: “{c.sample}”" for c in found[:_MOST_SAMPLES]]
        return InputError(
            f"{self.name}: cannot tell which column holds the {self._options.holds}; name one of "
            f"{some_of(names)} with {self._options.asked_by} ({'; '.join(samples)})"
        )

    def __iter__(self) -> Iterator[Row]:
        """The rows below the header that are not empty, each with a cell for every column."""
        self._say_what_is_passed_over()
        # Files that were joined end to end repeat their header.
        headers = [row.cells for row in self._header.rows if not self._header.is_guess]
        for number, cells in self._rows:
            if cells in headers:
                continue
            extra = cells[len(self.columns) :]
            if "".join(extra).strip():
                if not self._ragged:
                    raise InputError(
                        f"{self.name}, row {number}: {len(cells)} cells under "
                        f"{'a header' if self.named else 'rows'} of "
                        f"{len(self.columns)}; put a cell that holds the delimiter in quotation "
                        "marks, or pass over lines above the header with --skip-rows"
                    )
                for _ in extra:
                    self._add_column([])
            yield number, [*cells, *[""] * len(self.columns)][: len(self.columns)]

    def _say_what_is_passed_over(self) -> None:
        """A title is plainly no data. Of any other row, the user should hear."""
        if not self._header.rows:
            return
        names, *labels = self._header.rows
        numbers = {row.number for row in labels}
        full = (row for row in self._above if row.filled >= names.filled and row is not names)
        numbers.update(row.number for row in full)
        if self._header.is_guess:
            _log.warning(
                "%s: row %d is taken for the header; if it is data, add --no-header",
                self.name,
                names.number,
            )
        elif numbers:
            _log.warning(
                "%s: row %d is the header, and %s %s passed over as titles, labels or units",
                self.name,
                names.number,
                ("rows " if len(numbers) > 1 else "row ") + ", ".join(map(str, sorted(numbers))),
                "are" if len(numbers) > 1 else "is",
            )


def _judged(rows: Sequence[Row], is_history: HistoryTest) -> list[HeadRow]:
    texts = list({cell[:_TESTED_CHARACTERS]: None for _, cells in rows for cell in cells})
    texts = [text for text in texts if not _CODE.fullmatch(text)]
    verdicts = dict(zip(texts, is_history(texts), strict=True))
    return [
        HeadRow(number, cells, [verdicts.get(cell[:_TESTED_CHARACTERS], False) for cell in cells])
        for number, cells in rows
    ]


def open_table(
    path: str,
    kind: str,
    options: TableOptions,
    is_history: HistoryTest,
    encoding: str | None,
    given: Collection[str] = (),
) -> Table:
    """`kind` is as `table_kind` gives it. Of a workbook, the one sheet with histories is taken."""
    name = display_name(path)
    if kind != "xlsx":
        rows = delimited_rows(path, "," if kind == "csv" else "\t", encoding)
        return Table(name, rows, options, is_history, given, ragged=False)
    sheets = workbook_sheets(path, encoding)
    tables = {
        sheet.title: Table(
            f"{name}, sheet {sheet.title}" if len(sheets) > 1 else name,
            sheet.rows,
            options,
            is_history,
            given,
        )
        for sheet in _open_to_choice(sheets, name, options)
    }
    hidden = [sheet.title for sheet in sheets if sheet.title not in tables and not options.sheet]
    return _main_table(tables, hidden, name, options)


def _open_to_choice(sheets: Sequence[Sheet], name: str, options: TableOptions) -> list[Sheet]:
    if options.sheet is None:
        return [sheet for sheet in sheets if sheet.is_visible]
    titles = [sheet.title for sheet in sheets]
    chosen = pick(titles, options.sheet)
    if chosen is None:
        raise InputError(f"{name}: no sheet is called {options.sheet!r}; it has {some_of(titles)}")
    return [sheets[chosen]]


def _main_table(
    tables: dict[str, Table], hidden: Sequence[str], name: str, options: TableOptions
) -> Table:
    """A sheet is never taken because another is hard to read."""
    filled = {title: table for title, table in tables.items() if not table.is_empty}
    holding = {title: table for title, table in filled.items() if table.has_histories}
    if options.column and not holding:
        holding = {
            t: table for t, table in filled.items() if key_for(table.columns, options.column)
        }
    choose = f"choose one with {options.sheet_asked_by}"
    main = [title for title, table in holding.items() if not table.is_notes] or list(holding)
    if len(main) > 1 or (len(holding) > 1 and options.holds != "postings"):
        raise InputError(
            f"{name}: the sheets {some_of(holding)} all hold {options.holds}; {choose}"
        )
    if main:
        if len(holding) > 1 or (holding[main[0]].is_notes and len(filled) > 1):
            _log.warning("%s: only sheet %s is read; %s", name, main[0], choose)
        return holding[main[0]]
    if len(filled) <= 1 and not hidden:
        return next(iter((filled or tables).values()))
    titles = [*filled, *(f"{title} (hidden)" for title in hidden)]
    which = f"has a column {options.column!r}" if options.column else f"shows {options.holds}"
    raise InputError(f"{name}: no visible sheet {which}; it has {some_of(titles)}; {choose}")
