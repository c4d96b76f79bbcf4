"""The text in a picture of a page, by RapidOCR's models. It needs the extra `ocr`."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from resume_ner.errors import ModelError
from resume_ner.readers.ink import Picture, fields_of, font_size, ruled_lines, settle_styles
from resume_ner.readers.page import Page, Piece
from resume_ner.records import Box
from resume_ner.runtime.onnx import onnx_runtime
from resume_ner.text.radicals import RADICALS

INSTALL = 'in the resume-ner folder, run pip install ".[ocr]"'

Corners = NDArray[np.float32]
"""(lines, 4, 2): x and y, clockwise from the top left."""

# A model that is named is never downloaded.
_MODELS = {
    "Det": "PP-OCRv6_det_small.onnx",
    "Cls": "ch_ppocr_mobile_v2.0_cls_mobile.onnx",
    "Rec": "PP-OCRv6_rec_small.onnx",
}
_SETTINGS = {
    "Global.log_level": "critical",
    "Global.use_vertical_padding": False,
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    "EngineConfig.onnxruntime.inter_op_num_threads": 1,
    "Det.limit_side_len": 32,
    # A line that touches an icon scores low. What is not text is dropped when it is read.
    "Det.box_thresh": 0.3,
    # One line at a time and unpadded: it is quicker, and no line depends on its neighbours.
    "Rec.rec_batch_num": 1,
    "Rec.rec_img_shape": [3, 48, 48],
}
# Lines are found in a smaller copy, and then read at full size.
_FINDING_WIDTH_PIXELS = 900
_MOST_FINDING_PIXELS = 6_000_000
# Finding them takes 340 bytes a pixel, so it is done in strips. Both are multiples of 32.
_STRIP_PIXELS, _OVERLAP_PIXELS = 256, 32
_LEAST_SIDE_PIXELS = 16
_LEAST_CONFIDENCE = 0.5
# Times as long as it is high: a shorter box does not show which way its text runs.
_LINE_SHAPE = 3.0
_LINES_THAT_VOTE = 8
# A round bullet is read as the letter that it looks like.
_RING = re.compile(r"^[oO。〇]$")
_ENGINE = threading.Lock()


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def recognise(picture: Picture, width: float, height: float) -> Page:
    """From an RGB picture of a page of that size in points, which may be askew or on its side."""
    if min(picture.shape[:2]) < _LEAST_SIDE_PIXELS:
        return Page(width, height, ())
    points_a_pixel = max(width, height) / max(picture.shape[:2])
    with _ENGINE:
        picture, corners = _upright(np.ascontiguousarray(picture[..., ::-1]))
        crops = _engine().crop_text_regions(picture, corners)
        levelling = _levelling(corners)
        boxes = _levelled(corners, levelling) * points_a_pixel
        found = [pair for line in zip(crops, boxes, strict=True) for pair in _pieces(*line)]
    pieces = [piece for piece, _ in found]
    settle_styles(pieces, [stroke for _, stroke in found])
    height, width = (side * points_a_pixel for side in picture.shape[:2])
    return Page(width, height, pieces, ruled_lines(picture, levelling, points_a_pixel))


@cache
def _engine() -> Any:
    onnx_runtime()  # Before RapidOCR imports it with its telemetry on.
    import cv2
    import rapidocr

    folder = Path(rapidocr.__file__).parent / "models"
    paths = {f"{stage}.model_path": str(folder / file) for stage, file in _MODELS.items()}
    if not all(map(os.path.isfile, paths.values())):
        raise ModelError(f"{folder}: lacks the OCR models; {INSTALL}")
    cv2.setNumThreads(1)
    engine = rapidocr.RapidOCR(params=_SETTINGS | paths)
    finder = engine._load_det_model()
    finder.session = partial(_in_strips, finder.session)
    return engine


def _in_strips(network: Callable[[Any], Any], picture: NDArray[np.float32]) -> Any:
    """The network's map of where text is, for a picture of (1, colours, height, width)."""
    strips = []
    for top in range(0, picture.shape[2], _STRIP_PIXELS):
        first, bottom = max(top - _OVERLAP_PIXELS, 0), top + _STRIP_PIXELS
        found = network(picture[:, :, first : bottom + _OVERLAP_PIXELS].copy())
        strips.append(found[:, :, top - first : bottom - first])
    return np.concatenate(strips, axis=2)


def _upright(picture: Picture) -> tuple[Picture, Corners]:
    corners = _found_lines(picture)
    across, down = _sides(corners)
    if np.sum(down > _LINE_SHAPE * across) > np.sum(across > _LINE_SHAPE * down):
        picture, corners = _turned(picture, corners)
    if _is_upside_down(picture, corners):
        picture, corners = _turned(*_turned(picture, corners))
    return picture, corners


def _found_lines(picture: Picture) -> Corners:
    import cv2
    from rapidocr.main import RapidOCRError

    size = np.array(picture.shape[1::-1])
    scale = min(1, _FINDING_WIDTH_PIXELS / size.min(), (_MOST_FINDING_PIXELS / size.prod()) ** 0.5)
    smaller = np.maximum(size * scale, _LEAST_SIDE_PIXELS).astype(int)
    copy = cv2.resize(picture, smaller.tolist(), interpolation=cv2.INTER_AREA)
    try:
        boxes = _engine().detect_and_crop(copy, {})[1].boxes
    except RapidOCRError:
        boxes = np.empty((0, 4, 2))
    return np.asarray(boxes * size / smaller, np.float32)


def _sides(corners: Corners) -> tuple[Any, Any]:
    across, down = (np.linalg.norm(corners[:, end] - corners[:, 0], axis=1) for end in (1, 3))
    return across, down


def _turned(picture: Picture, corners: Corners) -> tuple[Picture, Corners]:
    """A quarter turn to the left."""
    moved = np.stack([corners[..., 1], picture.shape[1] - corners[..., 0]], axis=-1)
    return np.ascontiguousarray(np.rot90(picture)), np.roll(moved, -1, axis=1)


def _is_upside_down(picture: Picture, corners: Corners) -> bool:
    """Asked of the page as a whole, since the classifier now and then turns a good line over."""
    across, down = _sides(corners)
    lines = corners[across > _LINE_SHAPE * down]
    voters = lines[:: max(len(lines) // _LINES_THAT_VOTE, 1)]
    if not len(voters):
        return False
    # The classifier squeezes a line to four times its height.
    starts = [crop[:, : 4 * len(crop)] for crop in _engine().crop_text_regions(picture, voters)]
    votes = _engine().cls_and_rotate(starts)[1].cls_res
    return bool(sum(score if label == "180" else -score for label, score in votes) > 0)


def _levelling(corners: Corners) -> NDArray[np.float64]:
    """(2, 2): the rotation that takes out the page's slant."""
    across, down = _sides(corners)
    runs = (corners[:, 1] - corners[:, 0])[across > _LINE_SHAPE * down]
    slant = 0.0
    if len(runs):
        longer = runs[runs[:, 0] >= np.median(runs[:, 0])]
        slant = np.median(np.arctan2(longer[:, 1], longer[:, 0]))
    cos, sin = np.cos(slant), np.sin(slant)
    return np.array([[cos, sin], [-sin, cos]])


def _levelled(corners: Corners, levelling: NDArray[np.float64]) -> NDArray[np.float64]:
    """(lines, 4): each line's left, top, right and bottom."""
    centres = corners.mean(axis=1) @ levelling.T
    halves = np.stack(_sides(corners), axis=1) / 2
    return np.hstack([centres - halves, centres + halves], dtype=np.float64)


def _pieces(crop: Picture, edges: NDArray[np.float64]) -> Iterator[tuple[Piece, float]]:
    """Each with the thickness of its strokes."""
    whole = Box(*edges.tolist())
    width, height = whole.right - whole.left, whole.bottom - whole.top
    if height > width and crop.shape[1] > crop.shape[0]:
        # RapidOCR has laid a line that runs downwards on its side.
        if text := _text(crop):
            yield Piece(text, whole, min(width, height / len(text))), 0.0
        return
    scale = width / crop.shape[1]
    for field in fields_of(crop):
        if text := _text(field.picture):
            left, top, right, bottom = (edge * scale for edge in field.ink)
            size, middle = font_size(text, bottom - top), whole.top + (top + bottom) / 2
            box = Box(whole.left + left, middle - size / 2, whole.left + right, middle + size / 2)
            yield Piece(text, box, size, colour=field.colour), field.stroke * scale


def _text(crop: Picture) -> str:
    read = _engine().recognize_txt([crop])
    text = str(read.txts[0]) if read.scores[0] >= _LEAST_CONFIDENCE else ""
    return _RING.sub("•", text.strip().translate(RADICALS))
