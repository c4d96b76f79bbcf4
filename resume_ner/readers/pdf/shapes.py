"""What a page draws beside its text."""

import ctypes
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from resume_ner.readers.pdf.view import View
from resume_ner.records import Box

_MOST_OBJECTS = 50_000
_DEEPEST_FORM = 15


class Artwork(NamedTuple):
    paths: list[Box]
    pictures: list[Box]
    covers: list[tuple[int, Box]]
    """Filled paths and pictures, each with its place in the order of drawing."""
    order: dict[int, int]
    """The same place for each text object, by its address."""
    opacities: dict[int, float]
    """For each text object, that of the faintest form around it."""


def artwork_of(page: Any, view: View) -> Artwork:
    from pypdfium2 import PdfMatrix, raw

    artwork = Artwork([], [], [], {}, {})
    bounds = [ctypes.c_float() for _ in range(4)]
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    count = raw.FPDFPage_CountObjects(page)
    top_level = (raw.FPDFPage_GetObject(page, index) for index in range(count))
    objects = islice(_leaves(top_level, PdfMatrix(), 1.0, 0), _MOST_OBJECTS)
    for place, (item, kind, matrix, opacity) in enumerate(objects):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            address = ctypes.addressof(item.contents)
            artwork.order[address], artwork.opacities[address] = place, opacity
        elif raw.FPDFPageObj_GetBounds(item, *bounds):
            box = view.box(*matrix.on_rect(*(bound.value for bound in bounds)))
            is_picture = kind == raw.FPDF_PAGEOBJ_IMAGE
            (artwork.pictures if is_picture else artwork.paths).append(box)
            if is_picture or (raw.FPDFPath_GetDrawMode(item, fill, stroke) and fill.value):
                artwork.covers.append((place, box))
    return artwork


def _leaves(
    objects: Iterator[Any], matrix: Any, opacity: float, depth: int
) -> Iterator[tuple[Any, int, Any, float]]:
    """Each object outside or inside a form XObject, its kind, and its forms' matrix and opacity."""
    from pypdfium2 import PdfMatrix, raw

    for item in objects:
        kind = raw.FPDFPageObj_GetType(item)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield item, kind, matrix, opacity
        elif depth < _DEEPEST_FORM:
            own = raw.FS_MATRIX()
            raw.FPDFPageObj_GetMatrix(item, own)
            count = raw.FPDFFormObj_CountObjects(item)
            inner = iter([raw.FPDFFormObj_GetObject(item, index) for index in range(count)])
            to_page = PdfMatrix.from_raw(own).multiply(matrix)
            yield from _leaves(inner, to_page, min(opacity, _opacity(item)), depth + 1)


def _opacity(form: Any) -> float:
    from pypdfium2 import raw

    unused, alpha = ctypes.c_uint(), ctypes.c_uint(255)
    raw.FPDFPageObj_GetFillColor(form, unused, unused, unused, alpha)
    return alpha.value / 255
