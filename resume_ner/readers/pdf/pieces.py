"""Runs put together by where they lie, whatever the order in which they were drawn."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from resume_ner.readers.page import Piece
from resume_ner.readers.pdf.runs import SQUEEZE_EMS, WORD_GAP_EMS, Run
from resume_ner.records import Box

_SAME_ROW_EMS = 0.3
_FIELD_GAP_EMS = 0.9
# Word and TeX leave a quarter of an em between Chinese and Latin characters, which is no space.
_MIXED_GAP_EMS = 0.45
_OPEN_PIECES = 3


def pieces_of(runs: Sequence[Run]) -> list[Piece]:
    pieces = []
    for row in _rows(runs):
        groups: list[list[Run]] = []
        for run in sorted(row, key=lambda run: run.box.left):
            # Text boxes may overlap, so the run to go on from is not always the latest.
            before = [group for group in groups[-_OPEN_PIECES:] if _goes_on(group[-1], run)]
            if before:
                min(before, key=lambda group: abs(_gap(group[-1], run))).append(run)
            else:
                groups.append([run])
        pieces += map(_piece, groups)
    return pieces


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


def _piece(runs: Sequence[Run]) -> Piece:
    gaps = [_gap(last, run) for last, run in pairwise(runs)]
    tracking = _tracking(runs, gaps)
    text = runs[0].text
    for run, gap in zip(runs[1:], gaps, strict=True):
        is_latin = text[-1] < "\u2000" and run.text[0] < "\u2000"
        is_apart = gap - tracking >= (WORD_GAP_EMS if is_latin else _MIXED_GAP_EMS)
        has_space = run.glyphs[0].after_space and gap >= WORD_GAP_EMS / 2
        text += " " * (is_apart or has_space) + run.text

    looks: Counter[tuple[float, bool, int]] = Counter()
    for run in runs:
        looks[round(run.style.size, 1), run.style.bold, run.style.colour] += len(run.text)
    size, bold, colour = looks.most_common(1)[0][0]
    main = min(runs, key=lambda run: abs(run.style.size - size)).box
    box = Box(runs[0].box.left, main.top, runs[-1].box.right, main.bottom)
    return Piece(text, box, size, bold, colour)


def _tracking(runs: Sequence[Run], gaps: Sequence[float]) -> float:
    """The gap between all the letters of letter-spaced text, in ems."""
    between_letters = sorted(
        gap
        for (last, run), gap in zip(pairwise(runs), gaps, strict=True)
        if len(last.glyphs) == len(run.glyphs) == 1 and not run.glyphs[0].after_space
    )
    is_spaced = len(between_letters) >= max(2, len(gaps) / 2)
    return max(0.0, between_letters[len(between_letters) // 2]) if is_spaced else 0.0
