"""The one model of a page, which every reader fills."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from resume_ner.records import Box, Cell, Line, Notice


@dataclass(slots=True)
class Piece:
    """Text that has a place on a page, and no wide gap in it. Pieces come in no order."""

    text: str
    box: Box
    size: float
    bold: bool = False
    colour: int | None = None
    cell: Cell | None = None
    frame: int | None = None
    """A number for the text box or cell that holds it, where the format says so."""
    is_whole: bool = False
    """The format says where its paragraph ends, so it is never the first half of a wrapped line."""


class Page(NamedTuple):
    width: float
    height: float
    pieces: Sequence[Piece]
    shapes: Sequence[Box] = ()
    """Rules, borders and filled bands, which show where columns and sections part."""


class Reading(NamedTuple):
    """What a reader gives for one document."""

    lines: Sequence[Line]
    warnings: Sequence[Notice] = ()


def text_of(lines: Iterable[Line]) -> str:
    return "\n".join("\n" * line.after_gap + line.text for line in lines).lstrip("\n")
