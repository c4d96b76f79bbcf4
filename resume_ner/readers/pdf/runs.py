"""Glyphs that were drawn one after another, touching, in one style."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from resume_ner.readers.pdf.glyphs import Glyph, Style
from resume_ner.records import Box

ASCENT_EMS = 0.85
# TeX and Chromium draw no spaces, and leave about 0.22 em between words.
WORD_GAP_EMS = 0.14
# A full-width mark of punctuation may be squeezed to half its width.
SQUEEZE_EMS = 0.6
_SAME_BASELINE_EMS = 0.03
# The share of the smaller box that two boxes have in common, when one is drawn over the other.
_OVERLAP = 0.3
_RUNS_AT_ONCE = 256


@dataclass(slots=True)
class Run:
    glyphs: list[Glyph]
    text: str
    style: Style
    box: Box


def runs_of(glyphs: Iterable[Glyph]) -> list[Run]:
    groups: list[list[Glyph]] = []
    for glyph in glyphs:
        if groups and _touches(groups[-1][-1], glyph):
            groups[-1].append(glyph)
        else:
            groups.append([glyph])
    return [_run(group) for group in groups]


def overlaps(runs: Sequence[Run]) -> list[NDArray[np.intp]]:
    """For each run, the indexes of the others that it is drawn over or under."""
    left, top, right, bottom = np.array([run.box for run in runs]).reshape(-1, 4).T
    area = (right - left) * (bottom - top)
    found = []
    for start in range(0, len(runs), _RUNS_AT_ONCE):
        # Shapes are [some runs, all runs]; taking a few at a time bounds the memory.
        some = np.s_[start : start + _RUNS_AT_ONCE, None]
        width = (np.minimum(right[some], right) - np.maximum(left[some], left)).clip(0)
        height = (np.minimum(bottom[some], bottom) - np.maximum(top[some], top)).clip(0)
        is_over = width * height > _OVERLAP * np.minimum(area[some], area)
        np.fill_diagonal(is_over[:, start:], False)
        found += [row.nonzero()[0] for row in is_over]
    return found


def _touches(last: Glyph, glyph: Glyph) -> bool:
    size = glyph.style.size
    # The letters of a ligature share one place.
    is_ligature = last.owner == glyph.owner and last.left == glyph.left
    return (
        last.style == glyph.style
        and abs(glyph.baseline - last.baseline) <= _SAME_BASELINE_EMS * size
        and glyph.left - last.right < WORD_GAP_EMS * size
        and (is_ligature or glyph.left - last.left > (1 - SQUEEZE_EMS) * (last.right - last.left))
    )


def _run(glyphs: list[Glyph]) -> Run:
    first, size = glyphs[0], glyphs[0].style.size
    text = first.text + "".join(" " * glyph.after_space + glyph.text for glyph in glyphs[1:])
    top = first.baseline - ASCENT_EMS * size
    return Run(glyphs, text, first.style, Box(first.left, top, glyphs[-1].right, top + size))
