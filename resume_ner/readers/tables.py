"""A table as people save it: finding its header, and the column that holds the histories."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from resume_ner.errors import InputError
from resume_ner.readers.delimited import delimited_rows
from resume_ner.readers.text import display_name
from resume_ner.readers.workbook import workbook_sheets

Row = tuple[int, list[str]]
HistoryTest = Callable[[Sequence[str]], list[bool]]
"""Says of each text whether it reads as a job history."""

_HEAD_ROWS = 60
_HISTORY_NAMES = ("经历", "履历", "简历", "简介", "text", "history", "resume", "experience", "bio")


@dataclass(frozen=True)
class TableOptions:
    column: str | None = None
    sheet: str | None = None
    skip_rows: int = 0
    asked_by: str = "--column"
    """What names `column`, as errors should call it."""
    holds: str = "histories"
    """What is in that column, as errors should call it."""


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _pick(names: Sequence[str], wanted: str) -> int | None:
    """An exact name wins; then one that differs in case or spaces, a number from 1, a letter."""

    def loose(name: str) -> str:
        return "".join(name.split()).casefold()

    for keys, key in (
        (names, wanted),
        ([loose(name) for name in names], loose(wanted)),
        ([str(index + 1) for index in range(len(names))], wanted),
        ([_letters(index) for index in range(len(names))], wanted),
    ):
        if key in keys:
            return keys.index(key)
    return None


class Table:
    def __init__(
        self,
        name: str,
        rows: Iterable[Row],
        options: TableOptions,
        is_history: HistoryTest,
        ragged: bool,
    ) -> None:
        """In a `ragged` table a row may be wider than the header, as in a sheet but not in CSV."""
        self.name = name
        filled = (row for row in rows if row[0] > options.skip_rows and "".join(row[1]).strip())
        head = list(islice(filled, _HEAD_ROWS))
        verdicts = iter(is_history([cell[:300] for _, cells in head for cell in cells]))
        histories = [[next(verdicts) for _ in cells] for _, cells in head]
        first = _first_data_row(head, histories, options.column)
        header = head[first - 1][1] if first else []
        self._ragged = ragged
        self.named = {index for index, title in enumerate(header) if title.strip()}
        """The columns that have a title; the others go by their letters."""
        width = max((len(cells) for _, cells in head), default=0) if ragged or not first else 0
        self.columns: list[str] = []
        for title in [*header, *[""] * (width - len(header))]:
            self._add_column(title)
        self.is_empty = not head
        self._rows = chain(head[first:], filled)
        if self.is_empty:
            self.history = 0
        elif options.column:
            self.history = self.index(options.column, options.asked_by)
        else:
            self.history = self._find_history(head[first:], histories[first:], options)
        self.has_histories = any(any(row[self.history : self.history + 1]) for row in histories)

    def _add_column(self, title: str) -> None:
        name = base = " ".join(title.split()) or _letters(len(self.columns))
        copy = 1
        while name in self.columns:
            copy += 1
            name = f"{base}_{copy}"
        self.columns.append(name)

    def index(self, wanted: str, option: str) -> int:
        found = _pick(self.columns, wanted)
        if found is None:
            raise InputError(
                f"{self.name}: {option} names {wanted!r}, but the columns are "
                f"{', '.join(self.columns)}"
            )
        return found

    def _find_history(
        self, rows: Sequence[Row], histories: Sequence[Sequence[bool]], options: TableOptions
    ) -> int:
        everything = range(len(self.columns))
        named = [i for i in everything if any(n in self.columns[i].lower() for n in _HISTORY_NAMES)]

        def reads_as_history(index: int) -> bool:
            verdicts = [
                row_verdicts[index]
                for (_, cells), row_verdicts in zip(rows, histories, strict=True)
                if index < len(cells) and cells[index].strip()
            ]
            return any(verdicts) and (index in named or 3 * sum(verdicts) >= len(verdicts))

        candidates = list(filter(reads_as_history, everything)) or named or list(everything)
        if len(candidates) > 1:
            raise InputError(
                f"{self.name}: cannot tell which column holds the {options.holds}; name one of "
                f"{', '.join(self.columns)} with {options.asked_by}"
            )
        return candidates[0]

    def __iter__(self) -> Iterator[Row]:
        """The rows below the header that are not empty, each with a cell for every column."""
        for number, cells in self._rows:
            extra = cells[len(self.columns) :]
            if "".join(extra).strip():
                if not self._ragged:
                    raise InputError(
                        f"{self.name}, row {number}: {len(cells)} cells under a header of "
                        f"{len(self.columns)}; put a cell that holds the delimiter in quotation "
                        "marks, or pass over lines above the header with --skip-rows"
                    )
                for _ in extra:
                    self._add_column("")
            yield number, [*cells, *[""] * len(self.columns)][: len(self.columns)]


def _first_data_row(
    head: Sequence[Row], histories: Sequence[Sequence[bool]], column: str | None
) -> int:
    """The header is the fullest row above the first history; 0 means that there is none."""
    sizes = [sum(bool(cell.strip()) for cell in cells) for _, cells in head]
    # A title may read as a history, but it stands alone in its row.
    least = min(2, max(sizes, default=0))
    above = next(
        (i for i, row in enumerate(histories) if any(row) and sizes[i] >= least), len(head)
    )

    def merit(index: int) -> tuple[bool, int, bool]:
        cells = [cell.strip() for cell in head[index][1]]
        return (
            column in cells and sizes[index] >= least,
            sizes[index],
            any(
                cell.lower() in _HISTORY_NAMES or cell in ("工作经历", "任职经历") for cell in cells
            ),
        )

    best = max(range(above), key=merit, default=-1)
    # Rows of histories alone, before the first with a name beside it, are no header.
    return 0 if best < 0 or (any(histories[best]) and above < len(head)) else best + 1


def open_table(
    path: str, kind: str, options: TableOptions, is_history: HistoryTest, encoding: str | None
) -> Table:
    """`kind` is csv, tsv or xlsx. Of a workbook, the one sheet that holds histories is taken."""
    name = display_name(path)
    if kind != "xlsx":
        rows = delimited_rows(path, "," if kind == "csv" else "\t", encoding)
        return Table(name, rows, options, is_history, ragged=False)

    sheets = workbook_sheets(path, hidden=options.sheet is not None)
    titles = list(sheets)
    if options.sheet is not None:
        chosen = _pick(titles, options.sheet)
        if chosen is None:
            raise InputError(
                f"{name}: no sheet is called {options.sheet!r}; it has {', '.join(titles)}"
            )
        titles = [titles[chosen]]
    tables: dict[str, Table] = {}
    errors = []
    for title in titles:
        place = f"{name}, sheet {title}" if len(sheets) > 1 else name
        try:
            tables[title] = Table(place, sheets[title], options, is_history, ragged=True)
        except InputError as error:
            errors.append(error)
    holding = [title for title, table in tables.items() if table.has_histories]
    if len(holding) > 1:
        raise InputError(
            f"{name}: the sheets {', '.join(holding)} all hold {options.holds}; "
            "choose one with --sheet"
        )
    if errors and not holding:
        raise errors[0]
    filled = [table for table in tables.values() if not table.is_empty]
    return tables[holding[0]] if holding else next(iter(filled or tables.values()))
