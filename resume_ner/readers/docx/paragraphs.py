"""Where the text of a paragraph falls in a column, and how tall it is."""

import math
from typing import NamedTuple

from resume_ner.readers.docx import fonts
from resume_ner.readers.docx.formats import Format
from resume_ner.readers.docx.markup import Element, W, first
from resume_ner.readers.docx.model import Anchor, Block, Drawing, Fill, Run, Setting, Text
from resume_ner.readers.docx.runs import Break, Token, tokens_of
from resume_ner.readers.docx.styles import Look
from resume_ner.records import Box

_SHARE_BEFORE = {"center": 0.5, "right": 1.0, "end": 1.0}
_BULLET_POINTS = 21.0
# Word squeezes punctuation, or hangs it in the margin, before it starts another row.
_OVERHANG_EMS = 1.0
# Fields were spaced by eye to fit their row, so they do unless they seem this share too wide.
_SPACED_SLACK = 0.08
_GAP_EMS = 1.5
_EDGE_EMS = 1.5
_NARROWEST_POINTS = 10.0
# Of a line of the grid: text that is taller by no more than this still takes one.
_GRID_SLACK = 0.01


class Paragraph(NamedTuple):
    """One that has a page or column break in it is two of these."""

    form: Format
    mark: Look
    """That of its first text, or else of the paragraph mark. It gives an empty row its height."""
    tokens: list[Token]
    starts: str | None = None
    is_only_break: bool = False
    """It takes no room if it is empty, as it is there to end a page, a column or a section."""


def read_paragraph(element: Element, setting: Setting) -> list[Paragraph]:
    properties = first(element, W + "pPr")
    form, look = setting.styles.paragraph(properties, setting.table_style)
    if look.colour is None:
        look = look._replace(colour=setting.colour)
    tokens = tokens_of(element, look, setting)
    inked = next((t.look for t in tokens if isinstance(t, Run) and t.text.strip()), None)
    mark = inked or setting.styles.run(look, first(properties, W + "rPr"))
    parts = []
    part = Paragraph(form, mark, [], "page" if form.starts_page else None)
    for token in tokens:
        if not isinstance(token, Break) or token.kind == "line":
            part.tokens.append(token)
        elif token.kind != "seen":
            parts.append(part._replace(is_only_break=token.kind == "column"))
            part = Paragraph(form, mark, [], token.kind, is_only_break=token.kind == "page")
        elif not any(isinstance(earlier, Run) for earlier in part.tokens):
            part = part._replace(starts=part.starts or "seen")
    is_last = getattr(element.getnext(), "tag", W + "sectPr") == W + "sectPr"
    if part.is_only_break and not is_last and all(map(_floats, part.tokens)):
        # With no text after a page break, any paragraph but the last ends before the new page.
        parts[-1].tokens.extend(part.tokens)
        part.tokens.clear()
    if first(properties, W + "sectPr") is not None:
        part = part._replace(is_only_break=True)
    return [*parts, part]


def _floats(token: Token) -> bool:
    return isinstance(token, Drawing) and token.across is not None


def lay_out(paragraph: Paragraph, width: float, setting: Setting) -> Block:
    """Drawings that stand in the text are moved into place, so this can be done only once."""
    form = paragraph.form
    block = Block(before=form.before, after=form.after, starts=paragraph.starts)
    start = form.left + form.first_line
    if form.is_listed:
        start = form.left if form.first_line < 0 else start + _BULLET_POINTS
    line = _Line(form, start, width, setting)
    for token in paragraph.tokens:
        if isinstance(token, Run):
            line.add_text(token)
        elif isinstance(token, Break):
            line.finish(block, token.look)
            line = _Line(form, form.left, width, setting)
        elif token.across is None:
            line.add_drawing(token)
        else:
            block.marks.append(Anchor(Box(0.0, 0.0, width, 0.0), token))
    if paragraph.tokens or not (paragraph.is_only_break or paragraph.mark.vanished):
        line.finish(block, paragraph.mark)
    else:
        block.before = block.after = 0.0
    if form.shading is not None:
        block.marks.insert(0, Fill(Box(form.left, 0.0, width, block.height), form.shading))
    return block


class _Line:
    """The text up to a line break, laid along one endless row and wrapped at the end."""

    def __init__(self, form: Format, start: float, width: float, setting: Setting) -> None:
        self._form, self._setting = form, setting
        self._right = max(width - form.right, form.left + _NARROWEST_POINTS)
        self._x = self._ink_end = start
        self._ink_start: float | None = None
        self._text_height = self._size = 0.0
        self._runs: list[Run] = []
        self._drawings: list[tuple[Drawing, float]] = []
        # The share of the coming text that stands before the last tab stop.
        self._pull = 0.0
        self._has_gap = False

    def add_text(self, run: Run) -> None:
        if self._starts_next_row(run):
            self._runs.append(Run("\t", run.look))
        self._runs.append(run)
        text, look = run
        if look.vanished:
            return
        if text == "\t":
            self._tab()
            return
        inked = text.strip()
        if not inked:
            self._x += self._width(text, look)
            return
        lead = len(text) - len(text.lstrip())
        start = self._x + (self._width(text[:lead], look) if lead else 0.0)
        if self._ink_start is None:
            self._ink_start = start
        elif start - self._ink_end > _GAP_EMS * look.size:
            self._has_gap = True
        self._has_gap |= "   " in inked
        self._x += self._width(text, look) * (1 - self._pull)
        tail = text[lead + len(inked) :]
        self._ink_end = self._x - (self._width(tail, look) if tail else 0.0)
        font = look.latin_font if text.isascii() else look.asian_font
        self._text_height = max(self._text_height, look.size * fonts.line_height(font))
        self._size = max(self._size, look.size)

    def _starts_next_row(self, run: Run) -> bool:
        """After fields spaced to the very edge, text in another look is a field of its own."""
        if not self._has_gap or abs(self._right - self._x) > _EDGE_EMS * self._size:
            return False
        return run.look[:3] != self._runs[-1].look[:3]

    def add_drawing(self, drawing: Drawing) -> None:
        self._drawings.append((drawing, self._x))
        self._x += drawing.width

    def _width(self, text: str, look: Look) -> float:
        ems = fonts.text_width(text, look.latin_font, self._setting.has_wide_spaces)
        return max(ems * look.size * look.stretch + len(text) * look.spacing, 0.0)

    def _tab(self) -> None:
        usual = (self._x // self._setting.tab + 1) * self._setting.tab, "left"
        self._x, kind = next((stop for stop in self._form.tabs if stop[0] > self._x), usual)
        self._pull = _SHARE_BEFORE.get(kind, 0.0)

    def _row_height(self, mark: Look) -> float:
        form, grid = self._form, self._setting.grid if self._form.snaps else 0.0
        if form.line_rule == "exact":
            return form.line
        single = self._text_height or mark.size * fonts.line_height(mark.latin_font)
        snapped = math.ceil(single / grid - _GRID_SLACK) * grid if grid else single
        if form.line_rule == "atLeast":
            return max(snapped, form.line)
        return max(snapped, grid * form.line) if grid else single * form.line

    def finish(self, block: Block, mark: Look) -> None:
        """Adds it to the foot of the block."""
        height = self._row_height(mark)
        if self._drawings:
            height = self._place_drawings(block, height)
        top, rows, box = block.height, 1, Box(self._x, block.height, self._x, block.height + height)
        if self._ink_start is not None:
            left, right, blank, rows = self._wrapped(self._ink_start)
            # A row's spare room is shared above and below its letters.
            spare = max(height - self._size, 0.0) / 2
            box = Box(left, top + blank * height + spare, right, top + rows * height - spare)
        if any(run.text.strip() for run in self._runs):
            text = Text(box, self._runs)
            block.marks.append(text)
            block.items.append(text)
        block.first_row = block.first_row or height
        block.height += rows * height

    def _wrapped(self, start: float) -> tuple[float, float, int, int]:
        """The left and right of the ink, its first row, and the count of rows."""
        margin, end = self._form.left, self._ink_end
        room = self._right - margin
        slack = _SPACED_SLACK * room if self._has_gap else _OVERHANG_EMS * self._size
        if end <= self._right + slack:
            shift = self._shift(end)
            return start + shift, min(end + shift, max(self._right, start + self._size)), 0, 1
        # Half a character is lost at the end of each row, on average.
        room = max(room - self._size / 2, room / 2)
        rows = math.ceil((end - margin - _OVERHANG_EMS * self._size - self._size / 2) / room)
        rows = max(rows, 2)
        return min(margin, start), self._right, min(int(start >= self._right), rows - 1), rows

    def _shift(self, end: float) -> float:
        return max(self._right - end, 0.0) * _SHARE_BEFORE.get(self._form.align, 0.0)

    def _place_drawings(self, block: Block, height: float) -> float:
        """Gives the height of the row that the text is in."""
        shift, back, tallest = self._shift(self._x), 0.0, 0.0
        for drawing, x in self._drawings:
            if tallest and x - back + drawing.width > self._right + _NARROWEST_POINTS:
                block.height += tallest
                back, tallest = x - self._form.left, 0.0
            block.add(drawing.content, x - back + shift, block.height)
            tallest = max(tallest, drawing.height)
        if self._form.line_rule == "exact":
            return height
        grid = self._setting.grid if self._form.snaps else 0.0
        return max(height, math.ceil(tallest / grid) * grid if grid else tallest)
