"""An HTML page's lines, as a browser would show them. Nothing that it links to is fetched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from resume_ner.errors import InputError
from resume_ner.limits import MAX_HTML_TAGS
from resume_ner.readers.grid import GridCell
from resume_ner.readers.markup import css
from resume_ner.readers.markup.blocks import Beside, Block, Item, block_lines, side_by_side
from resume_ner.readers.markup.cascade import Cascade, Declared
from resume_ner.readers.markup.flow import BLANK, Flow, Look, Run
from resume_ner.readers.page import Reading
from resume_ner.records import Line

_NOT_TEXT = frozenset(
    "head title script style template xml svg iframe object audio video canvas button "
    "datalist rt rp noembed noframes".split()
)
_TYPED_INPUTS = (None, "", "text", "email", "tel", "number", "date", "month")
_SPACES = re.compile(r"[ \t\r\n\f]+")
# Deeper elements give only their text, since each level takes several of Python's frames.
_MOST_DEPTH = 100


class _Inherited(NamedTuple):
    look: Look
    keeps_breaks: bool = False
    list_style: str = "disc"
    depth: int = 0


def read_html(markup: str, name: str, linked_sheets: Sequence[str] = ()) -> Reading:
    if markup.count("<") > MAX_HTML_TAGS:
        raise InputError(f"{name}: more than {MAX_HTML_TAGS:,} tags, too many for one resume")
    tree = LexborHTMLParser(markup)
    own_sheets = [node.text() for node in tree.css('style:not([media="print"])')]
    walk = _Walk(Cascade(tree, [*linked_sheets, *own_sheets]))
    # A sheet that is not at hand may put a coloured band behind white text.
    lacks_sheet = len(tree.css('link[rel~="stylesheet"]')) > len(linked_sheets)
    look = Look(background=None) if lacks_sheet else Look()
    items = walk.element(tree.root, _Inherited(look)) if tree.root else ()
    return walk.flow.reading(block_lines(items, walk.flow))


class _Walk:
    def __init__(self, cascade: Cascade) -> None:
        self._cascade = cascade
        self._numbers: dict[int, int] = {}
        self.flow = Flow()

    def element(self, node: LexborNode, parent: _Inherited) -> Iterator[Item]:
        if node.tag in _NOT_TEXT:
            return
        declared, own = self._styled(node, parent)
        display, side = declared.get("display", "inline"), declared.get("float")
        if own.look.is_hidden:
            self._lines(node, own)  # Only to count it: it takes no room.
            return
        if declared.get("clear", "none") != "none":
            yield "clear"
        if node.tag == "br":
            yield "break"
        elif side in ("left", "right"):
            lines, percent = self._box(node, declared, own), css.width_percent(declared)
            yield Beside(lines, "left" if side == "left" else "right", percent)
        elif display == "table-cell" or _is_inline_box(node, display):
            yield Beside(self._box(node, declared, own), "inline", css.width_percent(declared))
        elif display.startswith("inline") or display == "contents":
            edge = [Run("\t", own.look)] * css.stands_apart(declared, own.look.size)
            yield from (*edge, *self._children(node, own), *edge)
        else:
            yield Block(self._box(node, declared, own))

    def _styled(self, node: LexborNode, parent: _Inherited) -> tuple[Declared, _Inherited]:
        declared = self._cascade.declared(node)
        spacing = declared.get("white-space")
        return declared, _Inherited(
            css.look_of(declared, parent.look),
            spacing.startswith(("pre", "break")) if spacing else parent.keeps_breaks,
            declared.get("list-style", parent.list_style),
            parent.depth + 1,
        )

    def _children(self, node: LexborNode, own: _Inherited) -> Iterator[Item]:
        if own.depth > _MOST_DEPTH:
            yield from _text(node.text(separator="\n"), own._replace(keeps_breaks=True))
        elif node.tag in ("input", "select"):
            yield Run(_filled_in(node), own.look)
        else:
            for child in node.iter(include_text=True):
                yield from self._child(child, own)

    def _child(self, node: LexborNode, parent: _Inherited) -> Iterator[Item]:
        if node.is_text_node:
            yield from _text(node.text_content or "", parent)
        elif node.is_element_node:
            yield from self.element(node, parent)

    def _lines(self, node: LexborNode, own: _Inherited) -> list[Line]:
        return block_lines(self._children(node, own), self.flow)

    def _box(self, node: LexborNode, declared: Declared, own: _Inherited) -> list[Line]:
        display = declared.get("display", "")
        if own.depth > _MOST_DEPTH:
            return self._lines(node, own)
        if node.tag == "table":
            return self._table(node, own)
        if display.endswith(("flex", "grid")):
            return self._flexed(node, declared, own)
        lines = self._lines(node, own)
        if display == "list-item" and lines and "float" not in declared:
            lines[0] = replace(
                lines[0], text=lines[0].text and self._mark(node, own) + lines[0].text
            )
        is_gap = node.tag in ("hr", "h1", "h2") or (node.tag == "p" and not lines and node.text())
        return [BLANK, *lines] if is_gap else lines

    def _mark(self, item: LexborNode, own: _Inherited) -> str:
        if "none" in own.list_style or item.parent is None:
            return ""
        if "decimal" not in own.list_style:
            return "• "
        number = self._numbers.get(item.parent.mem_id, _number(item.parent, "start"))
        self._numbers[item.parent.mem_id] = number + 1
        return f"{number}. "

    def _flexed(self, node: LexborNode, declared: Declared, own: _Inherited) -> list[Line]:
        boxes = []
        for child in node.iter(include_text=True):
            lines = block_lines(self._child(child, own), self.flow)
            if child.is_element_node or lines:
                sized = self._cascade.declared(child) if child.is_element_node else {}
                boxes.append(Beside(lines, "inline", css.width_percent(sized)))
        direction = declared.get("flex-direction", "row")
        if "reverse" in direction:
            boxes.reverse()
        if declared["display"].endswith("flex") and "column" not in direction:
            return block_lines(boxes, self.flow)
        across = css.column_count(declared)
        rows = (boxes[start : start + across] for start in range(0, len(boxes), across))
        return [line for row in rows for line in side_by_side([box.lines for box in row])]

    def _table(self, table: LexborNode, own: _Inherited) -> list[Line]:
        captions, rows = [], []
        for part, in_part in self._parts(table, own, "caption", "thead", "tbody", "tfoot"):
            if part.tag == "caption":
                captions += self._lines(part, in_part)
            for row, in_row in self._parts(part, in_part, "tr"):
                rows.append([self._cell(*cell) for cell in self._parts(row, in_row, "td", "th")])
        return captions + self.flow.table(rows)

    def _parts(
        self, node: LexborNode, own: _Inherited, *tags: str
    ) -> list[tuple[LexborNode, _Inherited]]:
        return [(part, self._styled(part, own)[1]) for part in node.iter() if part.tag in tags]

    def _cell(self, cell: LexborNode, own: _Inherited) -> GridCell:
        return GridCell(self._lines(cell, own), _number(cell, "rowspan"), _number(cell, "colspan"))


def _text(text: str, parent: _Inherited) -> Iterator[Item]:
    if not parent.keeps_breaks:
        yield Run(_SPACES.sub(" ", text), parent.look)
        return
    for number, line in enumerate(text.split("\n")):
        if number:
            yield "break"
        yield Run(line, parent.look)


def _is_inline_box(node: LexborNode, display: str) -> bool:
    """An inline block that holds only text is read as part of its line."""
    return display.startswith("inline-") and (
        node.tag in ("div", "li", "table") or any(child.is_element_node for child in node.iter())
    )


def _filled_in(field: LexborNode) -> str:
    if field.tag == "select":
        chosen = field.css_first("option[selected]") or field.css_first("option")
        return chosen.text() if chosen else ""
    attributes = field.attributes
    return attributes.get("value") or "" if attributes.get("type") in _TYPED_INPUTS else ""


def _number(node: LexborNode, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", node.attributes.get(attribute) or "")
    return int(digits[1]) if digits else 1
