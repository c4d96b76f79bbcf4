"""An OpenDocument text's lines, in the order that they are stored."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from resume_ner.errors import InputError
from resume_ner.readers.archives import ZIP_ERRORS, unpacked
from resume_ner.readers.grid import GridCell
from resume_ner.readers.markup.flow import BOXES_UNPLACED, Flow, Look, Run
from resume_ner.readers.page import Reading
from resume_ner.records import Line

_OFFICE, _TEXT, _TABLE, _DRAW, _STYLE, _FO, _SVG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in "office text table drawing style xsl-fo-compatible svg-compatible".split()
)
_PARAGRAPHS = (_TEXT + "p", _TEXT + "h")
_NOT_SHOWN = (
    *(_OFFICE + name for name in ("annotation", "binary-data", "forms")),
    *(_TEXT + name for name in ("tracked-changes", "note", "ruby-text")),
    *(_SVG + name for name in ("title", "desc")),
    _TABLE + "covered-table-cell",
)
# Shapes are not placed, so any white text may be lying on one.
_SHAPES = tuple(_DRAW + name for name in ("custom-shape", "rect", "ellipse", "polygon", "path"))
_CHARACTERS = {_TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_MOST_PARENT_STYLES = 20


def read_odt(content: bytes, name: str) -> Reading:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        paths = archive.namelist()
        if "META-INF/manifest.xml" in paths and b":encryption-data" in unpacked(
            archive, archive.getinfo("META-INF/manifest.xml"), name
        ):
            raise InputError(f"{name}: encrypted; save a copy without the password")
        # LibreOffice itself gives two lists the same id.
        parser = etree.XMLParser(
            resolve_entities=False, remove_comments=True, remove_pis=True, collect_ids=False
        )
        parts = [
            etree.fromstring(unpacked(archive, archive.getinfo(path), name), parser)
            for path in ["styles.xml"] * ("styles.xml" in paths) + ["content.xml"]
        ]
    except (*ZIP_ERRORS, KeyError, etree.XMLSyntaxError):
        raise InputError(f"{name}: damaged, or not an ODT file") from None
    walk = _Walk(parts)
    shown = [*parts[0].iter(_STYLE + "header"), *parts[-1].iter(_OFFICE + "text")]
    has_bands = any(next(part.iter(*_SHAPES), None) is not None for part in parts)
    paper = Look(background=None) if has_bands else Look()
    lines = [line for part in shown for line in walk.blocks(part, paper)]
    return walk.flow.reading(lines, [BOXES_UNPLACED] * walk.has_boxes)


class _Walk:
    def __init__(self, parts: list[Any]) -> None:
        styles = (style for part in parts for style in part.iter(_STYLE + "style"))
        self._styles = {style.get(_STYLE + "name"): style for style in styles}
        self.flow = Flow()
        self.has_boxes = False

    def blocks(self, parent: Any, look: Look) -> list[Line]:
        lines: list[Line] = []
        for node in _shown_children(parent):
            own = self._look(node, look)
            if node.tag in _PARAGRAPHS:
                lines += self._paragraph(node, own)
            elif node.tag == _TABLE + "table":
                lines += self.flow.table(list(self._rows(node, own)))
            elif node.tag.startswith(_DRAW):
                lines += self._box(node, own)
            else:
                lines += self.blocks(node, own)
        return lines

    def _box(self, node: Any, look: Look) -> list[Line]:
        lines = self.blocks(node, look._replace(background=None))
        self.has_boxes |= any(line.text for line in lines)
        return lines

    def _rows(self, parent: Any, look: Look) -> Iterator[list[GridCell]]:
        for node in _shown_children(parent):
            if node.tag == _TABLE + "table-row":
                in_row = self._look(node, look)
                yield [self._cell(cell, in_row) for cell in _shown_children(node)]
            else:
                yield from self._rows(node, look)

    def _cell(self, cell: Any, look: Look) -> GridCell:
        spans = (_count(cell, f"{_TABLE}number-{axis}-spanned") for axis in ("rows", "columns"))
        return GridCell(self.blocks(cell, self._look(cell, look)), *spans)

    def _paragraph(self, paragraph: Any, look: Look) -> list[Line]:
        rows: list[list[Run]] = [[]]
        boxes: list[Line] = []
        for run in self._runs(paragraph, look, boxes):
            if run.text == "\n":
                rows.append([])
            else:
                rows[-1].append(run)
        return [*map(self.flow.line, rows), *boxes]

    def _runs(self, parent: Any, look: Look, boxes: list[Line]) -> Iterator[Run]:
        yield _run(parent.text, look)
        for node in parent:
            if node.tag == _TEXT + "s":
                yield Run(" " * _count(node, _TEXT + "c"), look)
            elif node.tag in _CHARACTERS:
                yield Run(_CHARACTERS[node.tag], look)
            elif _is_shown(node) and node.tag.startswith(_DRAW):
                boxes += self._box(node, look)
            elif _is_shown(node):
                yield from self._runs(node, self._look(node, look), boxes)
            yield _run(node.tail, look)

    def _look(self, node: Any, look: Look) -> Look:
        name = node.get(_TEXT + "style-name") or node.get(_TABLE + "style-name")
        given: dict[str, str] = {}
        for _ in range(_MOST_PARENT_STYLES):
            if name is None or (style := self._styles.get(name)) is None:
                break
            given = {key: value for part in style for key, value in part.items()} | given
            name = style.get(_STYLE + "parent-style-name")
        size = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]+)?)(pt|%)", given.get(_FO + "font-size", ""))
        weight = given.get(_FO + "font-weight")
        fill = given.get(_FO + "background-color") or given.get(_DRAW + "fill-color")
        return Look(
            float(size[1]) * (look.size / 100 if size[2] == "%" else 1) if size else look.size,
            weight in ("bold", "600", "700", "800", "900") if weight else look.bold,
            None
            if given.get(_STYLE + "use-window-font-color") == "true"
            else _colour(given.get(_FO + "color"), look.colour),
            _colour(fill, look.background),
            look.is_hidden or "none" in (given.get(_TEXT + "display"), node.get(_TEXT + "display")),
        )


def _is_shown(node: Any) -> bool:
    return isinstance(node.tag, str) and node.tag not in _NOT_SHOWN


def _shown_children(parent: Any) -> Iterator[Any]:
    return filter(_is_shown, parent)


def _run(text: str | None, look: Look) -> Run:
    return Run(re.sub(r"[ \t\r\n]+", " ", text or ""), look)


def _count(node: Any, attribute: str) -> int:
    digits = re.match(r"[0-9]{1,3}", node.get(attribute, ""))
    return int(digits[0]) if digits else 1


def _colour(value: str | None, inherited: int | None) -> int | None:
    return int(value[1:], 16) if value and re.fullmatch("#[0-9a-fA-F]{6}", value) else inherited
