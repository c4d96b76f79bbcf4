"""Text that is seen but is not read: second copies and watermarks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from resume_ner.readers.pdf.glyphs import Glyph, Style
from resume_ner.readers.pdf.runs import Run, overlaps, runs_of

# How far a shadow or a thickening copy lies from its glyph, as a share of the glyph's own size.
_COPY_OFFSET = 0.3
# Ink that covers less of white paper than this share is pale.
_PALE = 0.35
_WATERMARK_CHARACTERS = 2
_WATERMARK_TIMES_BODY = 1.3


class Places:
    """Where each character has been drawn."""

    def __init__(self, glyphs: Iterable[Glyph] = ()) -> None:
        self._glyphs: dict[tuple[str, int], list[Glyph]] = defaultdict(list)
        for glyph in glyphs:
            self.add(glyph)

    def add(self, glyph: Glyph) -> None:
        self._glyphs[glyph.text, int(glyph.baseline // 20)].append(glyph)

    def has(self, glyph: Glyph) -> bool:
        across, down = _COPY_OFFSET * (glyph.right - glyph.left), _COPY_OFFSET * glyph.style.size
        across = max(across, down / 2)
        strips = {int((glyph.baseline + offset) // 20) for offset in (-min(down, 9), min(down, 9))}
        return any(
            abs(other.left - glyph.left) < across
            and abs(other.baseline - glyph.baseline) < down
            # The two letters of the ligature ff share a place.
            and (other.owner != glyph.owner or glyph.text != "f")
            for strip in strips
            for other in self._glyphs.get((glyph.text, strip), ())
        )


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
    sizes = sorted(
        glyph.style.size for run in runs for glyph in run.glyphs if not _is_pale(run.style)
    )
    if not sizes:
        return runs
    large = _WATERMARK_TIMES_BODY * sizes[len(sizes) // 2]
    suspects = [
        index
        for index, run in enumerate(runs)
        if _is_pale(run.style) and (run.style.size > large or run.style.opacity < 1)
    ]
    if not suspects:
        return runs
    others = overlaps(runs)
    copies = Counter((runs[index].text, runs[index].style) for index in suspects)
    marks = {
        runs[index].style
        for index in suspects
        if len(runs[index].text) >= _WATERMARK_CHARACTERS
        and (
            copies[runs[index].text, runs[index].style] > 2
            or any(not _is_pale(runs[other].style) for other in others[index])
        )
    }
    return [run for run in runs if run.style not in marks]


def _is_pale(style: Style) -> bool:
    """White is left out: it is seen only on a coloured band, where it is not pale at all."""
    darkness = 1 - sum(style.colour.to_bytes(3)) / (3 * 255)
    return 0 < darkness * style.opacity < _PALE or style.opacity < _PALE and style.opacity > 0
