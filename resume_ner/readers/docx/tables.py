"""Where the rows and cells of a table fall."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from resume_ner.readers.docx import colours
from resume_ner.readers.docx.markup import (
    Element,
    W,
    attribute,
    nearest,
    number,
    parts_of,
    points,
)
from resume_ner.readers.docx.model import Anchor, Block, Fill, Setting, Table, TableCell, Text
from resume_ner.readers.docx.shapes import stand_upright
from resume_ner.records import Box

_USUAL_MARGINS = Box(5.4, 0.0, 5.4, 0.0)
_SIDES = (("left", "start"), ("top",), ("right", "end"), ("bottom",))
_SHARE_BEFORE = {"center": 0.5, "bottom": 1.0, "right": 1.0, "end": 1.0}
_INNER_RULE = f"{W}tblPr/{W}tblBorders/{W}insideV"
_RULE_POINTS = 0.5
_MOST_COLUMNS = 63


@dataclass(slots=True)
class _Cell:
    content: Block
    properties: dict[str, Element]
    left: float
    right: float
    margins: Box
    column: int
    column_span: int
    row: int
    row_span: int = 1

    @property
    def is_vertical(self) -> bool:
        return attribute(self.properties.get("textDirection")) not in (None, "lrTb", "lrTbV", "tb")

    @property
    def height(self) -> float:
        inner = self.content.first_row if self.is_vertical else self.content.height
        return inner + self.margins.top + self.margins.bottom


def lay_out_table(table: Element, width: float, setting: Setting) -> tuple[list[Block], float]:
    """A block for each row, and the table's width. The first block holds the table's item."""
    properties = parts_of(table.find(W + "tblPr"))
    style = attribute(properties.get("tblStyle"))
    styles = setting.styles.chain(style)
    margins = _USUAL_MARGINS
    for holder in (*styles, table):
        margins = _margins(holder.find(f"{W}tblPr/{W}tblCellMar"), margins)
    grid = setting.grid if setting.has_grid_in_tables else 0.0
    rows = [row for row in nearest(table, (W + "tr",)) if row.find(f"{W}trPr/{W}del") is None]
    edges = _edges(table, rows, width)
    cells = _cells(rows, edges, margins, setting._replace(table_style=style, grid=grid))
    heights = _heights(rows, cells)
    left = points(attribute(properties.get("tblInd"), "w"))
    left -= margins.left if setting.is_old_layout else 0.0
    if share := _SHARE_BEFORE.get(attribute(properties.get("jc")) or ""):
        left = (width - edges[-1]) * share
    # A style may shade some rows and not others. It is enough to know that it shades any.
    shades = [colours.shading(shade) for holder in styles for shade in holder.iter(W + "shd")]
    shade = colours.shading(properties.get("shd"))
    if shade is None and any(s is not None and not colours.is_white(s) for s in shades):
        shade = colours.MIXED
    blocks = []
    for index, row in enumerate(cells):
        block = Block(heights[index], first_row=_least_height(rows[index]), starts=_start(row))
        for cell in row:
            height = sum(heights[index : index + cell.row_span])
            _place(cell, block, Box(left + cell.left, 0.0, left + cell.right, height), shade)
        blocks.append(block)
    if blocks:
        spans = [
            [TableCell(c.content.items, c.column, c.row_span, c.column_span) for c in r]
            for r in cells
        ]
        blocks[0].items.append(Table(spans, _is_ruled((*styles, table))))
    return blocks, edges[-1]


def _is_ruled(holders: Iterable[Element]) -> bool:
    """Whether the table, or its styles, draw lines between its columns."""
    rules = [rule for holder in holders for rule in holder.iterfind(_INNER_RULE)]
    return bool(rules) and attribute(rules[-1]) not in ("none", "nil")


def _margins(element: Element | None, usual: Box) -> Box:
    if element is None:
        return usual
    given = {name: attribute(side, "w") for name, side in parts_of(element).items()}
    values = (next((given[name] for name in names if name in given), None) for names in _SIDES)
    return Box(*(points(value, default=side) for value, side in zip(values, usual, strict=True)))


def _edges(table: Element, rows: list[Element], width: float) -> list[float]:
    widths = [points(column.get(W + "w")) for column in table.iterfind(f"{W}tblGrid/{W}gridCol")]
    if not any(widths):
        count = max((len(nearest(row, (W + "tc",))) for row in rows), default=0) or 1
        widths = [width / count] * count
    return [0.0, *accumulate(widths)]


def _count(element: Element | None, least: int) -> int:
    return min(max(int(number(attribute(element))), least), _MOST_COLUMNS)


def _cells(
    rows: list[Element], edges: list[float], margins: Box, setting: Setting
) -> list[list[_Cell]]:
    """Each row's cells, without those that only carry on the cell above."""
    cells: list[list[_Cell]] = []
    above: dict[int, _Cell] = {}
    for index, row in enumerate(rows):
        column = _count(row.find(f"{W}trPr/{W}gridBefore"), 0)
        cells.append([_Cell(Block(), {}, 0.0, 0.0, margins, 0, column, index)] if column else [])
        reached = {}
        for element in nearest(row, (W + "tc",)):
            properties = parts_of(element.find(W + "tcPr"))
            span = _count(properties.get("gridSpan"), 1)
            is_merged = "vMerge" in properties and attribute(properties["vMerge"]) != "restart"
            if is_merged and column in above:
                cell = above[column]
                cell.row_span += 1
            else:
                left, right = (edges[min(at, len(edges) - 1)] for at in (column, column + span))
                right = right if right > left else left + edges[-1] / (len(edges) - 1)
                own = _margins(properties.get("tcMar"), margins)
                content = setting.story(element, right - left - own.left - own.right, setting)
                cell = _Cell(content, properties, left, right, own, column, span, index)
                _frame(content, next(setting.frames))
                cells[-1].append(cell)
            reached[column] = cell
            column += span
        above = reached
    return cells


def _frame(content: Block, frame: int) -> None:
    for mark in content.marks:
        if isinstance(mark, Text) and mark.frame is None:
            mark.frame = frame
        elif isinstance(mark, Anchor):
            mark.is_in_cell = True


def _least_height(row: Element) -> float:
    return max(points(attribute(row.find(f"{W}trPr/{W}trHeight"))), 0.0)


def _heights(rows: list[Element], cells: list[list[_Cell]]) -> list[float]:
    heights = [_least_height(row) for row in rows]
    is_exact = [attribute(row.find(f"{W}trPr/{W}trHeight"), "hRule") == "exact" for row in rows]
    for cell in sorted((cell for row in cells for cell in row), key=lambda cell: cell.row_span):
        last = cell.row + cell.row_span - 1
        if not is_exact[last]:
            heights[last] = max(heights[last], cell.height - sum(heights[cell.row : last]))
    return [height + _RULE_POINTS for height in heights]


def _start(row: list[_Cell]) -> str | None:
    return row[0].content.starts if row else None


def _place(cell: _Cell, row: Block, box: Box, table_shade: int | None) -> None:
    shade = colours.shading(cell.properties.get("shd"))
    shade = table_shade if shade is None else shade
    if shade is not None:
        row.marks.append(Fill(box, shade))
    spare = max(box.bottom - cell.height, 0.0)
    if cell.is_vertical:
        texts = [mark for mark in cell.content.marks if isinstance(mark, Text)]
        stand_upright(texts, box.right - box.left - cell.margins.left, box.bottom)
        spare = 0.0
    top = cell.margins.top + spare * _SHARE_BEFORE.get(
        attribute(cell.properties.get("vAlign")) or "", 0.0
    )
    row.add(Block(marks=cell.content.marks), box.left + cell.margins.left, top)
