import io
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from resume_ner.errors import InputError
from resume_ner.readers import ocr, pictures
from resume_ner.readers.page import Page
from resume_ner.readers.registry import read_bytes
from tests.format_support import assert_read_or_refused, mutations, texts

pytest.importorskip("rapidocr")
Image = pytest.importorskip("PIL.Image")

SCAN = (Path(__file__).parent / "data" / "scan.png").read_bytes()
LINES = ["工作经历", "2019.03-2022.06\t岚溪包装有限公司\t质量主管", "负责来料检验与供应商审核。"]


def scan():
    return Image.open(io.BytesIO(SCAN)).convert("RGB")


def saved(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def test_a_picture_is_read_quietly_and_with_no_network(monkeypatch, capfd):
    monkeypatch.delattr(socket, "socket")
    ocr._engine.cache_clear()
    lines, warnings = read_bytes(SCAN, "a.png")
    assert [line.text for line in lines] == LINES
    assert lines[0].size > 1.2 * lines[1].size and lines[0].box.bottom < lines[1].box.top
    assert [warning.code for warning in warnings] == ["ocr"]
    assert capfd.readouterr() == ("", "")


def test_exif_is_followed():
    exif = Image.Exif()
    exif[0x0112] = 5  # Mirrored and turned, which OCR could not undo.
    stored = scan().transpose(Image.Transpose.TRANSPOSE)
    assert texts(saved(stored, "JPEG", exif=exif, quality=90), "a.jpg") == LINES


@pytest.mark.parametrize("degrees", [3, 90, 180, 270])
def test_a_turned_page_is_set_upright(degrees):
    turned = scan().rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    assert texts(saved(turned), "a.png") == LINES


def test_transparency_is_white_paper():
    image = Image.new("RGBA", scan().size)
    image.putalpha(scan().convert("L").point(lambda value: 255 - value))
    assert texts(saved(image), "a.png") == LINES


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(texts, [SCAN, SCAN], "ab")) == [LINES, LINES]


@pytest.mark.parametrize(("seen", "expected"), [("O", "•"), ("o", "•"), ("O2O", "O2O")])
def test_a_lone_ring_is_a_bullet(monkeypatch, seen, expected):
    read = SimpleNamespace(txts=[seen], scores=[1.0])
    monkeypatch.setattr(ocr, "_engine", lambda: SimpleNamespace(recognize_txt=lambda crops: read))
    assert ocr._text(None) == expected


def test_rules_are_found():
    picture = np.array(scan())
    picture[170:172, 20:680] = 0
    rule = max(ocr.recognise(picture, 700, 190).shapes, key=lambda box: box.right - box.left)
    assert rule == pytest.approx((20, 170, 680, 172), abs=3)


def test_a_scanned_pdf_is_read():
    assert texts(saved(scan(), "PDF", resolution=150, quality=90), "a.pdf") == LINES


@pytest.mark.parametrize("size", [(1, 1), (64, 64), (16, 3000)])
def test_a_blank_picture_is_refused(size):
    with pytest.raises(InputError, match="OCR found no text"):
        read_bytes(saved(Image.new("L", size, "white")), "a.png")


def test_pixels_are_limited(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 1000)
    with pytest.raises(InputError, match="more than 1,000 pixels"):
        read_bytes(SCAN, "a.png")


def test_without_the_extra_the_error_gives_the_command(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with pytest.raises(InputError, match=r'pip install "\.\[ocr\]"'):
        read_bytes(SCAN, "a.png")


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_damaged_picture_is_refused_in_one_line(monkeypatch, kind):
    monkeypatch.setattr(ocr, "recognise", lambda *_: Page(1, 1, ()))
    noise = np.random.default_rng(0).integers(0, 255, (8, 8), np.uint8)
    for content in mutations(saved(Image.fromarray(noise), kind), 100):
        assert_read_or_refused(content, "a.png")


@pytest.mark.parametrize("height", [32, 256, 288, 1280])
def test_strips_join_into_the_whole_map(height):
    picture, heights = np.random.default_rng(0).random((1, 3, height, 32), np.float32), []

    def network(strip):
        heights.append(strip.shape[2])
        return strip[:, :1]

    assert np.array_equal(ocr._in_strips(network, picture), picture[:, :1])
    assert max(heights) <= 320
