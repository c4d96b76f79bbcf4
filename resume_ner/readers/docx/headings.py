"""A heading in a margin belongs before the whole text box beside it."""

from collections import defaultdict
from collections.abc import Sequence

from resume_ner.readers.layout import cues
from resume_ner.readers.page import Piece

# How far under the top of its text box, and how far to the left of it, a heading may stand.
_BELOW_EMS = 2.5
_BESIDE_EMS = 6.0


def lift_headings(pieces: Sequence[Piece]) -> None:
    """Moves each that stands a little low up to the first row of the box."""
    frames = defaultdict(list)
    for piece in pieces:
        if piece.frame is not None:
            frames[piece.frame].append(piece)
    headings = [own[0] for own in frames.values() if len(own) == 1 and cues.is_label(own[0].text)]
    for heading in headings:
        beside = (own[0] for own in frames.values() if _heads(heading, own))
        first = min(beside, key=lambda piece: piece.box.left, default=None)
        if first is not None and _has_room(heading, first.box.top, pieces):
            rise = heading.box.top - first.box.top
            heading.box = heading.box._replace(top=first.box.top, bottom=heading.box.bottom - rise)


def _heads(heading: Piece, frame: Sequence[Piece]) -> bool:
    first, box = frame[0], heading.box
    return (
        0 < box.top - first.box.top < _BELOW_EMS * heading.size
        and box.top < frame[-1].box.bottom
        and 0 < first.box.left - box.right < _BESIDE_EMS * heading.size
        and heading.size > first.size
    )


def _has_room(heading: Piece, top: float, pieces: Sequence[Piece]) -> bool:
    box = heading.box
    return not any(
        other.left < box.right and box.left < other.right and top < other.bottom <= box.top
        for other in (piece.box for piece in pieces)
    )
