"""Runs put together by where they lie, whatever the order in which they were drawn."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.rules import Rules
from resume_ner.readers.page import Piece
from resume_ner.readers.pdf.runs import SQUEEZE_EMS, WORD_GAP_EMS, Run
from resume_ner.records import Box

_SAME_ROW_EMS = 0.3
_FIELD_GAP_EMS = 0.9
# Word and TeX leave a quarter of an em between Chinese and Latin characters, which is no space.
_MIXED_GAP_EMS = 0.45
_HANZI_GAP_EMS = 0.19
_OPEN_PIECES = 3
# The size of a bullet that is drawn as a shape, and its greatest distance from its item.
_DOT_EMS = (0.2, 0.55)
_DOT_GAP_EMS = 1.8
_MOST_DOTS = 300


def pieces_of(runs: Sequence[Run], rules: Rules) -> list[Piece]:
    pieces: list[Piece] = []
    for row in _rows(runs):
        groups: list[list[Run]] = []
        for run in sorted(row, key=lambda run: run.box.left):
            # Text boxes may overlap, so the run to go on from is not always the latest.
            before = [group for group in groups[-_OPEN_PIECES:] if _goes_on(group[-1], run)]
            before = [group for group in before if not _is_walled(group[-1], run, rules)]
            if before:
                min(before, key=lambda group: abs(_gap(group[-1], run))).append(run)
            else:
                groups.append([run])
        pieces += map(_piece, groups)
    return pieces


def mark_bullets(pieces: Sequence[Piece], shapes: Sequence[Box]) -> None:
    """Bullets that are small shapes or pictures, as Chromium's are, become characters."""
    dots = [box for box in shapes if abs(box.right - box.left - box.bottom + box.top) < 0.5]
    for piece in pieces:
        left, top, right, bottom = piece.box
        for dot in dots[:_MOST_DOTS]:
            if (
                top < dot.top
                and dot.bottom < bottom
                and 0 < left - dot.right < _DOT_GAP_EMS * piece.size
                and _DOT_EMS[0] < (dot.right - dot.left) / piece.size < _DOT_EMS[1]
            ):
                piece.text, piece.box = f"• {piece.text}", Box(dot.left, top, right, bottom)
                break


def _rows(runs: Sequence[Run]) -> list[list[Run]]:
    rows: list[list[Run]] = []
    last = 0.0
    for run in sorted(runs, key=_baseline):
        if not rows or _baseline(run) - last > _SAME_ROW_EMS * run.style.size:
            rows.append([])
        rows[-1].append(run)
        last = _baseline(run)
    return rows


def _baseline(run: Run) -> float:
    return run.glyphs[0].baseline


def _gap(last: Run, run: Run) -> float:
    """In ems."""
    return (run.box.left - last.box.right) / min(last.style.size, run.style.size)


def _goes_on(last: Run, run: Run) -> bool:
    drop = abs(_baseline(run) - _baseline(last))
    return -SQUEEZE_EMS <= _gap(last, run) < _FIELD_GAP_EMS and drop <= _SAME_ROW_EMS * max(
        last.style.size, run.style.size
    )


def _is_walled(last: Run, run: Run, rules: Rules) -> bool:
    """The texts of two full cells may be no further apart than two words."""
    gap = run.box._replace(left=last.box.right, right=run.box.left)
    return _gap(last, run) > _HANZI_GAP_EMS and rules.stand_in(gap)


def _piece(runs: Sequence[Run]) -> Piece:
    gaps = [_gap(last, run) for last, run in pairwise(runs)]
    tracking = _tracking(runs, gaps)
    text = runs[0].text
    for run, gap in zip(runs[1:], gaps, strict=True):
        has_space = run.glyphs[0].after_space and gap >= WORD_GAP_EMS / 2
        text += " " * (has_space or gap - tracking >= _least_space(text, run.text)) + run.text

    looks: Counter[tuple[float, bool, int]] = Counter()
    for run in runs:
        looks[round(run.style.size, 1), run.style.bold, run.style.colour] += len(run.text)
    size, bold, colour = looks.most_common(1)[0][0]
    main = min(runs, key=lambda run: abs(run.style.size - size)).box
    box = Box(runs[0].box.left, main.top, runs[-1].box.right, main.bottom)
    return Piece(text, box, size, bold, colour)


def _least_space(before: str, after: str) -> float:
    """The narrowest gap between two texts that is a space, in ems."""
    last, first = before[-1], after[0]
    if last < "\u2000" and first < "\u2000":
        return WORD_GAP_EMS
    ends_period = cues.ENDS_IN_PERIOD.search(before[-30:]) and not cues.DATE_UNIT.match(first)
    if "|" in (last, first) or ends_period:
        return _HANZI_GAP_EMS
    return _HANZI_GAP_EMS if cues.hanzi_in(last + first) == 2 else _MIXED_GAP_EMS


def _tracking(runs: Sequence[Run], gaps: Sequence[float]) -> float:
    """The gap between all the letters of letter-spaced text, in ems."""
    between_letters = sorted(
        gap
        for (last, run), gap in zip(pairwise(runs), gaps, strict=True)
        if len(last.glyphs) == len(run.glyphs) == 1 and not run.glyphs[0].after_space
    )
    is_spaced = len(between_letters) >= max(2, len(gaps) / 2)
    return max(0.0, between_letters[len(between_letters) // 2]) if is_spaced else 0.0
