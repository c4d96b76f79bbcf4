"""Drafts as lines, with or without the type and the geometry of a page."""

import random
from typing import NamedTuple

from recipes.parser.generated.drafts import FURTHER, HEADERS, Draft
from resume_ner.records import Box, Cell, Line
from resume_ner.resumes.model.labels import Marked

# In points, on an A4 page.
_PAGE_WIDTH = 595
_LAST_ROW = 790
_GREYS = (0x000000, 0x000000, 0x000000, 0x262626, 0x333333, 0x404040, 0x595959, 0x7F7F7F)
_ACCENTS = (
    0x1F4E79,
    0x2E74B5,
    0x4472C4,
    0x00B0F0,
    0x254665,
    0xC00000,
    0xED7D31,
    0x31849B,
    0x548235,
)
_WHITE = 0xFFFFFF
_SIDEBAR_ROLES = ("profile", "skills", "other")


class _Look(NamedTuple):
    size: float
    bold: bool
    colour: int
    indent: float


def as_text(drafts: list[Draft], rng: random.Random) -> list[Marked]:
    marked = []
    for draft, after_gap in zip(drafts, _gaps(drafts, rng), strict=True):
        text, fields = joined(draft)
        marked.append(Marked(Line(text, after_gap=after_gap), draft.role, fields))
    return marked


def as_page(drafts: list[Draft], rng: random.Random, is_form: bool) -> list[Marked]:
    looks = _looks(rng)
    in_table = rng.random() < (0.65 if is_form else 0.12)
    # Word and HTML files give the type but often no place; pictures give only the place.
    has_box = rng.random() < (0.2 if in_table else 0.75)
    has_type = not has_box or rng.random() < 0.93
    margin, leading = rng.uniform(25, 90), rng.uniform(1.3, 2)
    sidebar = rng.uniform(130, 200) if not is_form and rng.random() < 0.2 else 0
    sidebar_on_left = rng.random() < 0.8
    tables_by_section = rng.random() < 0.4

    marked = []
    page, top, table, row = 1, margin, 0, 0
    for index, (draft, after_gap) in enumerate(zip(drafts, _gaps(drafts, rng), strict=True)):
        text, fields = joined(draft)
        kind = _kind(drafts, index)
        look = looks[kind if rng.random() < 0.97 else "body"]
        left, right = margin + look.indent, _PAGE_WIDTH - margin
        if sidebar:
            owner = drafts[min(index + (draft.role == "heading"), len(drafts) - 1)]
            if (owner.role in _SIDEBAR_ROLES) == sidebar_on_left:
                right = margin + (sidebar if sidebar_on_left else 300)
            else:
                left += sidebar if sidebar_on_left else 320
        top += look.size * after_gap
        if top > _LAST_ROW:
            page, top = page + 1, margin
        box = _box(text, look.size, left, max(right, left + 80), top)
        top = box.bottom + look.size * (leading - 1)
        if kind == "heading" and tables_by_section:
            table, row = table + 1, 0
        row += kind not in ("description", "further") or is_form
        is_cell = in_table and not (kind == "heading" and tables_by_section)
        line = Line(
            text,
            page=page if has_box else 1,
            box=box if has_box else None,
            size=look.size if has_type else None,
            bold=look.bold and has_type,
            colour=look.colour if has_type else None,
            cell=Cell(table, max(row - 1, 0), int(look.indent > 30)) if is_cell else None,
            after_gap=after_gap,
        )
        marked.append(Marked(line, draft.role, fields))
    return marked


def joined(draft: Draft) -> tuple[str, tuple[tuple[int, int, str], ...]]:
    text, fields = "", []
    for piece, field in draft.pieces:
        piece = piece if text else piece.lstrip()
        if field and piece.strip():
            start = len(text) + len(piece) - len(piece.lstrip())
            fields.append((start, len(text) + len(piece.rstrip()), field))
        text += piece
    return text.rstrip(), tuple(fields)


def _gaps(drafts: list[Draft], rng: random.Random) -> list[bool]:
    """Some resumes have no gaps, some only before headings, and some before almost any line."""
    before_heading, before_entry, elsewhere = rng.choice(
        [(0, 0, 0)] * 2
        + [(1, 0, 0), (0.9, 0.3, 0.05), (1, 1, 0), (1, 0.9, 0.03)] * 2
        + [(0.9,) * 3]
    )
    shares = [
        (before_heading if d.role == "heading" else before_entry) if d.after_gap else elsewhere
        for d in drafts
    ]
    return [index > 0 and rng.random() < share for index, share in enumerate(shares)]


def _kind(drafts: list[Draft], index: int) -> str:
    """Which look the line has. Campus entries look like jobs."""
    draft = drafts[index]
    first = draft.pieces[0][1]
    if draft.role == "heading" or first.startswith("heading"):
        return "heading"
    if draft.role == "profile" and first == "name":
        return "name"
    if draft.role == "other" and index < 2:
        return "name"
    if draft.role in FURTHER:
        return "header"
    if draft.role == "campus":
        return "header" if draft.after_gap or drafts[index - 1].role != "campus" else "description"
    if draft.role in HEADERS:
        return "further"
    if first == "label" and len(draft.pieces) == 1:
        return "label"
    return "description" if draft.role.endswith(".") else "body"


def _looks(rng: random.Random) -> dict[str, _Look]:
    size = rng.choice([9, 9.5, 10, 10, 10.5, 10.5, 10.5, 11, 12, 12, 14])
    ink, accent = rng.choice(_GREYS), rng.choice(_ACCENTS)
    indent = rng.choice([0, 0, 0, 0, 8, 20, 80])
    body = _Look(size, False, ink, indent)
    header = _Look(
        size + rng.choice([0, 0, 0, 0.5, 1, 1.5]),
        rng.random() < 0.6,
        rng.choice([ink, ink, 0, accent]),
        indent,
    )
    description = body._replace(indent=indent + rng.choice([0, 0, 0, 10, 21, 100]))
    looks = {
        "body": body,
        "header": header,
        "further": rng.choice([header, header, body, description]),
        "description": description,
        "label": description._replace(bold=rng.random() < 0.4),
        "heading": _Look(
            size + rng.choice([0, 1, 1.5, 2, 3, 4, 6]),
            rng.random() < 0.75,
            rng.choice([ink, 0, accent, accent, _WHITE]),
            rng.choice([0, 0, 0, 0, 12, 28, 200]),
        ),
        "name": _Look(
            size + rng.choice([0, 4, 8, 12, 18]),
            rng.random() < 0.7,
            rng.choice([ink, accent, _WHITE]),
            rng.choice([0, 0, 110, 200]),
        ),
    }
    return dict.fromkeys(looks, body) if rng.random() < 0.15 else looks


def _box(text: str, size: float, left: float, right: float, top: float) -> Box:
    # A Chinese character has three bytes and is one em wide; an ASCII one is half as wide.
    width = size * (len(text) + len(text.encode())) / 4
    rows = int(width // (right - left)) + 1
    end = right if rows > 1 or "\t" in text else left + width
    return Box(left, top, end, top + size * (1.5 * rows - 0.5))
