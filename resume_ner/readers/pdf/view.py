"""A page as it is shown: cropped and turned by /Rotate, with y growing downwards."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from resume_ner.records import Box

Picture = NDArray[np.uint8]


@dataclass(frozen=True, slots=True)
class View:
    crop: tuple[float, float, float, float]
    """Left, bottom, right and top, in the file's own coordinates."""
    turns: int
    """Quarter turns, clockwise."""

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        return (top - bottom, right - left) if self.turns % 2 else (right - left, top - bottom)

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        if self.turns == 0:
            return x - left, top - y
        if self.turns == 1:
            return y - bottom, x - left
        if self.turns == 2:
            return right - x, y - bottom
        return top - y, right - x

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x0, y0), (x1, y1) = self.point(left, top), self.point(right, bottom)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def scale_within(self, scale: float, pixels: int) -> float:
        """`scale` in pixels a point, or less if the picture would have more than `pixels`."""
        width, height = self.size
        # Each side is rounded up, so this solves (width * s + 1) * (height * s + 1) = pixels.
        area, half = width * height, (width + height) / 2
        return min(scale, (math.sqrt(half**2 + area * (pixels - 1)) - half) / area)


def stated_turns(page: Any) -> int:
    """Those of /Rotate. PDFium gives -1 for a damaged page."""
    from pypdfium2 import raw

    return max(0, int(raw.FPDFPage_GetRotation(page)))


def render(page: Any, view: View, scale: float, annotations: bool = False) -> Picture:
    """Rows, columns, RGB."""
    rotation = 90 * ((view.turns - stated_turns(page)) % 4)
    bitmap = page.render(
        scale, rotation, may_draw_forms=False, draw_annots=annotations, rev_byteorder=True
    )
    try:
        return np.array(bitmap.to_numpy()[:, :, :3])
    finally:
        bitmap.close()
