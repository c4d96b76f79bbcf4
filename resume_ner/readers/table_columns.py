"""Which of a table's columns holds the histories, or the postings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.readers.column_names import is_named_for
from resume_ner.readers.table_header import HeadRow

_PROSE_CHARACTERS = 20
_SAMPLE_CHARACTERS = 24
# How many times the next one's text a column must have, to be chosen without asking.
_CLEAR_LEAD, _CLEAR_LEAD_BY_NAME = 2.0, 1.2
_CHINESE = re.compile("[\u4e00-\u9fff]")


class Candidate(NamedTuple):
    column: int
    is_named: bool
    """Its name says that it holds what is wanted."""
    reads_so: bool
    """Enough of its cells read as what is wanted."""
    is_prose: bool
    size: int
    sample: str


def candidates(
    names: Sequence[Sequence[str]], rows: Sequence[HeadRow], holds: str
) -> list[Candidate]:
    """The likely columns in order, or else all that are filled. Each may have several names."""
    filled: list[list[tuple[str, bool]]] = [[] for _ in names]
    for row in rows:
        for column, cell, verdict in zip(filled, row.cells, row.verdicts, strict=False):
            if cell.strip():
                column.append((cell.strip(), verdict))
    every = [
        _candidate(index, any(is_named_for(holds, name) for name in names[index]), cells)
        for index, cells in enumerate(filled)
    ]
    likely = [c for c in every if c.reads_so or (c.is_named and c.is_prose)]
    return (
        likely
        or [c for c in every if c.is_named]
        or [c for c in every if c.is_prose]
        or [c for c in every if c.size]
        or every
    )


def _candidate(column: int, is_named: bool, cells: Sequence[tuple[str, bool]]) -> Candidate:
    size, hits = sum(len(cell) for cell, _ in cells), sum(verdict for _, verdict in cells)
    is_long = size >= _PROSE_CHARACTERS * len(cells)
    is_prose = is_long and any(_CHINESE.search(cell) or " " in cell for cell, _ in cells)
    reads_so = hits > 0 and (is_named or is_prose or 3 * hits >= len(cells))
    shown = " ".join(max(cells, key=lambda cell: cell[1], default=("", False))[0].split())
    sample = shown[:_SAMPLE_CHARACTERS] + "…" * (len(shown) > _SAMPLE_CHARACTERS)
    return Candidate(column, is_named, reads_so, is_prose, size, sample)


def clear_choice(found: Sequence[Candidate]) -> Candidate | None:
    """The only one, or the one with far the most text, unless another's name speaks against it."""
    best, *others = sorted(found, key=lambda candidate: -candidate.size)
    is_text = best.reads_so or best.is_prose or (best.is_named and best.size > 0)
    for other in others:
        lead = _CLEAR_LEAD_BY_NAME if best.is_named > other.is_named else _CLEAR_LEAD
        if not is_text or other.is_named > best.is_named or best.size < lead * other.size:
            return None
    return best
