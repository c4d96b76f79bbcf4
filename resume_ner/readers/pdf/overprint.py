"""Text that is seen but is not read: second copies and watermarks."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from resume_ner.readers.pdf.glyphs import Glyph, Style
from resume_ner.readers.pdf.runs import Run, overlaps, runs_of

# How far a shadow or a thickening copy lies from its glyph, as a share of the glyph's own size.
_COPY_OFFSET = 0.3
# Ink that covers less of white paper than this share is pale.
_PALE = 0.35
_STRIP_POINTS = 10
_WATERMARK_TIMES_BODY = 1.15


class Places:
    """Where each character has been drawn."""

    def __init__(self, glyphs: Iterable[Glyph] = ()) -> None:
        self._glyphs: dict[tuple[str, int], list[Glyph]] = defaultdict(list)
        for glyph in glyphs:
            self.add(glyph)

    def add(self, glyph: Glyph) -> None:
        self._glyphs[glyph.text, int(glyph.baseline // _STRIP_POINTS)].append(glyph)

    def has(self, glyph: Glyph) -> bool:
        down = _COPY_OFFSET * glyph.style.size
        first = int((glyph.baseline - down) // _STRIP_POINTS)
        last = int((glyph.baseline + down) // _STRIP_POINTS)
        for strip in {first, (first + last) // 2, last}:
            for other in self._glyphs.get((glyph.text, strip), ()):
                across = max(_COPY_OFFSET * (glyph.right - glyph.left), down / 2)
                if (
                    abs(other.left - glyph.left) < across
                    and abs(other.baseline - glyph.baseline) < down
                    # The two letters of the ligature ff share a place.
                    and (other.owner != glyph.owner or glyph.text != "f")
                ):
                    return True
        return False


def without_overprint(runs: Sequence[Run]) -> list[Run]:
    places, kept = Places(), []
    for run in runs:
        for glyph in run.glyphs:
            if not places.has(glyph):
                places.add(glyph)
                kept.append(glyph)
    return _without_watermarks(runs_of(kept))


def _without_watermarks(runs: list[Run]) -> list[Run]:
    """A watermark is pale and large, and it is tiled, see-through or laid over other text."""
    sizes = sorted(run.style.size for run in runs if not is_pale(run.style) for _ in run.glyphs)
    large = _WATERMARK_TIMES_BODY * sizes[len(sizes) // 2] if sizes else math.inf
    suspects = [
        (index, run)
        for index, run in enumerate(runs)
        if is_pale(run.style) and (run.style.size > large or run.style.opacity < _PALE)
    ]
    if not suspects:
        return runs
    others = overlaps(runs)
    in_row = Counter((run.text, _row(run)) for _, run in suspects)
    marks = {
        (run.text, run.style)
        for index, run in suspects
        if (len(run.text) > 2 and in_row[run.text, _row(run)] > 1)
        or (run.style.size > large and run.style.opacity < _PALE)
        or any(not is_pale(runs[other].style) for other in others[index])
    }
    # Its other words are in the same row, though they may be in another font.
    rows = {_row(run) for _, run in suspects if (run.text, run.style) in marks}
    return [run for run in runs if _row(run) not in rows]


def _row(run: Run) -> tuple[float, ...]:
    return round(run.box.top), run.style.size, run.style.colour, run.style.opacity


def is_pale(style: Style) -> bool:
    """Not white, which is seen only on a band, nor wholly clear, like the text of a scan."""
    darkness = 1 - sum(style.colour.to_bytes(3)) / (3 * 255)
    return 0 < darkness * style.opacity < _PALE
