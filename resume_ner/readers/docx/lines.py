"""Placed text as lines: spaces tidied, tables read row by row, and each line's look."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from resume_ner.readers.docx.model import Chunk, Item, Run, Text
from resume_ner.readers.docx.styles import Look
from resume_ner.readers.grid import GridCell, read_grid
from resume_ner.records import Line
from resume_ner.text.radicals import RADICALS

_HAN = "\u3400-\u9fff"
_ICONS = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
_TRANSLATION = RADICALS | dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff\xad\ufffc"), "")
_TRANSLATION |= dict.fromkeys(map(ord, "\xa0\u2002\u2009\u202f\r\n\u2028"), " ")
_TRANSLATION |= dict.fromkeys(map(ord, "\u3000\u2003"), "  ")
# Single characters with spaces between them, as in a heading or a key that is spread to a width.
_SPREAD = re.compile(rf"(?<![^\s:：|/•●■◆【\[(（])[{_HAN}](?: +[{_HAN}](?![{_HAN}\d]))+")
_SPREAD_KEY = re.compile(rf"(?<!\S)[{_HAN}](?: +[{_HAN}]){{1,3}} *(?=[:：])")
_SPREAD_LATIN = re.compile(r"(?<!\S)[A-Z](?: [A-Z]){3,}(?!\S)")
_GAP = re.compile(r" *\t\s*| {2,}")
_GAP_AT_COLON = re.compile(r"\t(?=[:：])|(?<=[:：])\t(?![^\t]*[:：])")


def tidy(text: str) -> str:
    text = _ICONS.sub(" ", text).translate(_TRANSLATION).strip()
    if " " in text or "\t" in text:
        text = _SPREAD_KEY.sub(_closed, text)
        text = _SPREAD.sub(_closed_heading, text)
        text = _SPREAD_LATIN.sub(_closed, text)
        text = _GAP_AT_COLON.sub(" ", _GAP.sub("\t", text))
    return text


def _closed(match: re.Match[str]) -> str:
    return match[0].replace(" ", "")


def _closed_heading(match: re.Match[str]) -> str:
    """After a key, a lone character is its value, and what follows is the next field."""
    is_value = match.string[: match.start()].rstrip().endswith((":", "："))
    return match[0] if is_value and len(match[0]) > 4 and "   " in match[0] else _closed(match)


def line_of(text: Text) -> Line | None:
    words = tidy("".join(run.text for run in text.runs))
    if not words:
        return None
    look = _commonest_look(text.runs, len("".join(words.partition("\t")[0].split())))
    return Line(words, text.page, text.box, look.size, look.bold, look.colour, None, text.after_gap)


def _commonest_look(runs: Sequence[Run], characters: int) -> Look:
    """Among the first so many characters."""
    if len(runs) == 1:
        return runs[0].look
    counts: Counter[tuple[float, bool, int | None]] = Counter()
    for text, look in runs:
        length = min(len("".join(_ICONS.sub("", text).split())), characters)
        counts[look.size, look.bold, look.colour] += length
        characters -= length
        if not characters:
            break
    return Look(*max(counts, key=counts.__getitem__))


class LineReader:
    """Numbers the tables of one document as it reads them."""

    def __init__(self, read_chunk: Callable[[Chunk], Sequence[Line]]) -> None:
        self._read_chunk = read_chunk
        self._tables = count()

    def lines(self, items: Iterable[Item]) -> Iterator[Line]:
        for item in items:
            if isinstance(item, Text):
                if line := line_of(item):
                    yield line
            elif isinstance(item, Chunk):
                yield from self._embedded(item)
            else:
                number = next(self._tables)
                rows = [
                    [GridCell(list(self.lines(c.items)), c.row_span, c.column_span) for c in row]
                    for row in item.rows
                ]
                yield from read_grid(rows, number)

    def _embedded(self, chunk: Chunk) -> Iterator[Line]:
        numbers: dict[int, int] = {}
        for line in self._read_chunk(chunk):
            cell = line.cell
            if cell is not None:
                if cell.table not in numbers:
                    numbers[cell.table] = next(self._tables)
                cell = cell._replace(table=numbers[cell.table])
            yield replace(line, page=chunk.page, box=None, cell=cell)
