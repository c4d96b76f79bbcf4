"""The body of a document poured into its columns and pages."""

from collections.abc import Iterable
from itertools import compress
from operator import not_

from resume_ner.limits import MAX_RESUME_PAGES
from resume_ner.readers.docx.model import Anchor, Block, Drawing, Item, Mark, Setting
from resume_ner.readers.docx.paragraphs import Paragraph
from resume_ner.readers.docx.sections import Section, place_of
from resume_ner.readers.docx.stories import block_of, mark_gap, parts_in
from resume_ner.records import Box

# Text does not go beside a drawing that leaves it less room than this.
_NARROWEST_POINTS = 30.0
# How far the estimate of the flow may run over the foot of a page without turning it.
_SLACK_POINTS = 8.0
# Where Word recorded its own page breaks, the estimate gives way by this share of a page.
_RECORDED_SLACK = 0.3
_WRAP_GAP_POINTS = 9.0
_USUAL_ROW_POINTS = 12.0


class Flow:
    def __init__(self, has_recorded_breaks: bool) -> None:
        self.items: list[Item] = []
        """The text of the flow itself, in its order."""
        self.floating: list[Item] = []
        self.marks: list[Mark] = []
        self.pages: list[Section] = []
        self.sections_in_columns = 0
        self._has_recorded_breaks = has_recorded_breaks
        self._obstacles: list[tuple[Box, str]] = []
        self._previous: Block | None = None
        self._column = 0
        self._y = self._top = self._lowest = self._row = 0.0

    def pour(self, section: Section, setting: Setting, is_balanced: bool) -> None:
        """Columns are balanced where the next section goes on below them."""
        self._section = section
        self.sections_in_columns += len(section.columns) > 1
        if section.is_continuous and self.pages:
            self._column, self._top = 0, max(self._y, self._lowest)
            self._y = self._top
        else:
            self._turn_page()
        left, right = section.columns[0]
        parts = list(parts_in(section.elements, right - left, setting))
        self._bottom = section.body.bottom
        is_broken = any(part.starts == "column" for part in parts)
        if is_balanced and len(section.columns) > 1 and not is_broken:
            blocks = [block_of(part, right - left, setting) for part in parts]
            share = sum(block.height + block.after for block in blocks) / len(section.columns)
            self._bottom, parts = min(self._top + share, self._bottom), list(blocks)
        for part in parts:
            self._add(part, setting)

    def _turn_page(self) -> None:
        self.pages.append(self._section)
        self._column, self._obstacles, self._bottom = 0, [], self._section.body.bottom
        self._y = self._top = self._lowest = self._section.body.top

    def _turn_column(self) -> None:
        self._lowest = max(self._lowest, self._y)
        if self._column + 1 < len(self._section.columns):
            self._column, self._y = self._column + 1, self._top
        else:
            self._turn_page()

    def _foot(self) -> float:
        body = self._section.body
        if self._column + 1 < len(self._section.columns):
            return self._bottom + _SLACK_POINTS
        slack = _RECORDED_SLACK * (body.bottom - body.top) if self._has_recorded_breaks else 0.0
        return body.bottom + max(slack, _SLACK_POINTS)

    def _break(self, kind: str | None) -> None:
        body = self._section.body
        if kind == "column":
            self._turn_column()
        elif kind == "page" and (self._y > body.top or self._column):
            self._turn_page()
        elif kind == "seen" and self._y > (body.top + body.bottom) / 2:
            self._turn_column()

    def _add(self, part: Paragraph | Block, setting: Setting) -> None:
        self._break(part.starts)
        before = part.before if isinstance(part, Block) else part.form.before
        gap = max(before - (self._previous.after if self._previous else 0.0), 0.0)
        self._row = part.mark.size if isinstance(part, Paragraph) else _USUAL_ROW_POINTS
        is_first = self._y <= self._top
        start = self._start(part, setting.is_old_layout)
        self._y += gap
        left, right = self._room(is_table=isinstance(part, Block))
        block = block_of(part, right - left, setting)
        if self._y + block.first_row > self._foot() and not is_first:
            self._turn_column()
            left = self._section.columns[self._column][0]
            start = left, self._y
        mark_gap(block, self._previous)
        self._put(block, left, start)
        self._previous = block

    def _start(self, part: Paragraph | Block, is_old_layout: bool) -> tuple[float, float]:
        """The left and top from which its anchors count. It gives way to their drawings, too."""
        tokens = part.tokens if isinstance(part, Paragraph) else ()
        own = [token for token in tokens if isinstance(token, Drawing) and token.wrap != "none"]
        # Before 2013, a drawing that pushed its own paragraph aside took the others along.
        fixed = [is_old_layout and drawing.down.base in ("page", "margin") for drawing in own]
        self._avoid(compress(own, fixed))
        before = self._y
        left, _ = self._room(is_table=not is_old_layout or isinstance(part, Block))
        self._y = min(self._y, max(before, self._section.body.bottom))
        self._avoid(compress(own, map(not_, fixed)))
        return left, self._y

    def _avoid(self, drawings: Iterable[Drawing]) -> None:
        left, right = self._section.columns[self._column]
        for drawing in drawings:
            box = place_of(Anchor(Box(left, self._y, right, self._y), drawing), self._section)
            self._obstacles.append((box, drawing.wrap))

    def _room(self, is_table: bool) -> tuple[float, float]:
        """The left and right of the next row. Goes down past drawings that leave it no room."""
        left, right = column = self._section.columns[self._column]
        for box, wrap in sorted(self._obstacles, key=lambda obstacle: obstacle[0].top):
            is_level = box.top < self._y + self._row and self._y < box.bottom
            if not is_level or box.right <= left or box.left >= right:
                continue
            if wrap == "below" or max(box.left - left, right - box.right) < _NARROWEST_POINTS:
                self._y, (left, right) = box.bottom, column
            elif not is_table and box.left - left >= right - box.right:
                right = box.left - _WRAP_GAP_POINTS
            elif not is_table and box.left - left < _NARROWEST_POINTS:
                left = box.right + _WRAP_GAP_POINTS
        return left, right

    def _put(self, block: Block, left: float, start: tuple[float, float]) -> None:
        body, foot, page = self._section.body, self._foot(), len(self.pages)
        is_cut = len(self._section.columns) == 1 and self._y + block.height > foot
        depth = body.bottom - body.top
        for mark in block.marks:
            mark.move(left, self._y)
            mark.page = page
            if isinstance(mark, Anchor) and not mark.is_in_cell:
                mark.box = Box(*start, self._section.columns[self._column][1], start[1])
            elif is_cut and mark.box.top > foot:
                turns = int((mark.box.top - body.top) // depth)
                mark.move(0.0, -turns * depth)
                mark.page += turns
        self.items += block.items
        self._keep(block.marks)
        self._y += block.height
        if is_cut:
            self._run_over(self._y - body.top, depth)
        self._y += block.after

    def _run_over(self, filled: float, depth: float) -> None:
        for _ in range(min(int(filled // depth), MAX_RESUME_PAGES + 1)):
            self._turn_page()
        self._y = self._section.body.top + filled % depth

    def _keep(self, marks: list[Mark]) -> None:
        for mark in marks:
            if not isinstance(mark, Anchor):
                self.marks.append(mark)
                continue
            box, content = place_of(mark, self._section), mark.drawing.content
            if mark.drawing.wrap != "none" and not mark.is_in_cell:
                self._obstacles.append((box, mark.drawing.wrap))
            for inner in content.marks:
                inner.move(box.left, box.top)
                inner.page, inner.layer = mark.page, mark.drawing.layer
            self.floating += content.items
            self._keep(content.marks)
