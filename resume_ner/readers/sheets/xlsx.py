"""xlsx, transitional or strict, streamed.

The libraries for it either drop number formats, so that A0123 is 123, or refuse a workbook for a
part that holds no text, such as a fill.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any
from zipfile import ZipFile

from lxml import etree

from resume_ner.readers.sheets.number_formats import BUILT_IN, shown, stored_number
from resume_ner.readers.sheets.sheet import Merges, Row, Sheet, Uncalculated, merged_down, put

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]+(\d+)["']""")
# How xlsx spells a control character, such as the carriage return of a pasted line.
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
_YES = ("1", "true")


def elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Any]:
    """A part's elements of these names in any namespace. Each is dropped once it is used."""
    with archive.open(part) as source:
        wanted = [f"{{*}}{tag}" for tag in tags]
        for _, element in etree.iterparse(source, tag=wanted, resolve_entities=False):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


class Xlsx:
    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        self._paths = {path.replace("\\", "/").lower(): path for path in archive.namelist()}
        main = dict(self._related("").values())["officeDocument"]
        self._parts = self._related(main)
        self._book = self._whole(main)
        self._from_1904 = self._is_set("workbookPr", "date1904")
        # A program that cannot calculate stores 0 for each formula, and asks for this.
        self._is_uncalculated = self._is_set("calcPr", "fullCalcOnLoad")
        by_kind = dict(self._parts.values())
        strings = by_kind.get("sharedStrings")
        self._strings = list(map(_text, elements(archive, strings, "si"))) if strings else []
        self._formats = _formats(self._whole(by_kind["styles"])) if "styles" in by_kind else {}

    def sheets(self) -> Iterator[Sheet]:
        for sheet in self._book.iterfind("{*}sheets/{*}sheet"):
            (link,) = (value for key, value in sheet.items() if key.endswith("}id"))
            kind, part = self._parts.get(link, ("", ""))
            title, is_visible = sheet.attrib["name"], sheet.get("state", "visible") == "visible"
            if kind == "worksheet":
                yield Sheet(title, is_visible, self._rows(part, title))
            elif not kind and is_visible:
                raise ValueError(f"the sheet {title} is missing")

    def _whole(self, part: str) -> Any:
        return etree.fromstring(self._archive.read(part), etree.XMLParser(resolve_entities=False))

    def _is_set(self, element: str, attribute: str) -> bool:
        return any(e.get(attribute) in _YES for e in self._book.iterfind(f"{{*}}{element}"))

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that this one links to, by the link's id."""
        folder, file = posixpath.split(part.replace("\\", "/").lower())
        found = {}
        for link in self._whole(self._paths[posixpath.join(folder, "_rels", f"{file}.rels")]):
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
            if path := self._paths.get(target.lstrip("/").lower()):
                found[link.get("Id")] = link.get("Type", "").rpartition("/")[2], path
        return found

    def _rows(self, part: str, title: str) -> Iterator[Row]:
        formulas = Uncalculated(self._name, title)
        rows = merged_down(self._unmerged(part, formulas), self._merges(part))
        yield from formulas.named_after(rows)

    def _unmerged(self, part: str, formulas: Uncalculated) -> Iterator[Row]:
        number = 0
        for row in elements(self._archive, part, "row"):
            number = int(row.get("r", number + 1))
            cells: list[str] = []
            column = -1
            for cell in row.iterchildren("{*}c"):
                place = cell.get("r")
                column = _column(place.rstrip("0123456789")) if place else column + 1
                text = self._shown(cell) if len(cell) else ""
                if text is None:
                    formulas.add(number, column)
                elif text:
                    put(cells, column, text)
            yield number, cells

    def _shown(self, cell: Any) -> str | None:
        """None for a formula with no stored value."""
        parts = {str(child.tag).rpartition("}")[2]: child for child in cell}
        kind, value = cell.get("t", "n"), parts["v"].text if "v" in parts else None
        if "is" in parts:
            return _text(parts["is"])
        if "f" in parts and kind == "n" and value == "0" and self._is_uncalculated:
            return None
        if not value:
            return None if "f" in parts and not (kind == "str" and "v" in parts) else ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "n":
            code = self._formats.get(cell.get("s", "0"), "")
            return shown(stored_number(value), code, self._from_1904)
        if kind == "b":
            return "TRUE" if value in _YES else "FALSE"
        if kind == "d":
            return str(re.sub(r"T00:00:00(\.0+)?Z?$", "", value).replace("T", " "))
        return _unescaped(value)

    def _merges(self, part: str) -> Merges:
        """They are listed after the rows, and a search is far quicker than parsing twice."""
        merges: dict[int, dict[int, int]] = defaultdict(dict)
        with self._archive.open(part) as source:
            block = b""
            while more := source.read(1 << 20):
                block = block[-64:] + more
                for column, first_row, last_row in _MERGE.findall(block):
                    merges[int(first_row)][_column(column.decode())] = int(last_row)
        return merges


def _formats(styles: Any) -> dict[str, str]:
    """The number format of each style, by the style's index as a cell writes it."""
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = BUILT_IN | {int(code.attrib["numFmtId"]): code.get("formatCode", "") for code in own}
    return {
        str(index): codes.get(int(style.get("numFmtId", 0)), "")
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


def _text(item: Any) -> str:
    """Without the pronunciation that may be stored above it."""
    runs = (run for run in item.iter("{*}t") if not run.getparent().tag.endswith("rPh"))
    return _unescaped("".join(run.text or "" for run in runs))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)


@cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("a cell lies outside the sheet")
    return sum((ord(c) - 64) * 26**power for power, c in enumerate(reversed(letters))) - 1
