"""What is read from a PDF, what is left out, and what is said about it."""

import random
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from resume_ner import limits
from resume_ner.errors import InputError
from resume_ner.readers.page import Piece
from resume_ner.readers.pdf import document
from resume_ner.readers.pdf.document import read_pdf
from resume_ner.records import Box
from resume_ner.text.radicals import RADICALS
from tests.pdf_support import Pdf, band

HEADER = "2019.03-2022.06 临溪纸业有限公司 质量主管"
STUFFING = "首席技术官"


@pytest.fixture
def pdf():
    return Pdf()


def read(pdf, recognise=None):
    reading = read_pdf(pdf.bytes(), "a.pdf", recognise)
    return [line.text for line in reading.lines], [notice.code for notice in reading.warnings]


def refusal(content, recognise=None):
    with pytest.raises(InputError) as caught:
        read_pdf(content, "a.pdf", recognise)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_a_line_has_its_place_and_its_style(pdf):
    pdf.page(
        pdf.text("工作经历", 50, 100, 20, "1 0 0 rg 2 Tr"), pdf.text("Analyst", 50, 130, font="B")
    )
    pdf.page(pdf.text(HEADER, y=300))
    heading, title, header = read_pdf(pdf.bytes(), "a.pdf", None).lines
    assert (heading.size, heading.bold, heading.colour) == (20, True, 0xFF0000)
    assert heading.box == pytest.approx((50, 83, 130, 103))
    assert (title.text, title.bold) == ("Analyst", True)
    assert (header.text, header.page, header.bold, header.colour) == (HEADER, 2, False, 0)


UNSEEN = {
    "white": lambda pdf: pdf.text(STUFFING, y=200, state="1 g"),
    "nearly white": lambda pdf: pdf.text(STUFFING, y=200, state=".98 g"),
    "black on black": lambda pdf: band(40, 180, 200, 30, 0) + pdf.text(STUFFING, y=200),
    "under other text": lambda pdf: pdf.text(STUFFING, 140, state="1 g"),
    "across a rule": lambda pdf: band(40, 196, 200, 1, 0) + pdf.text(STUFFING, y=200, state="3 Tr"),
    "tiny": lambda pdf: pdf.text(STUFFING, y=200, size=1),
    "off the page": lambda pdf: pdf.text(STUFFING, 700),
    "covered": lambda pdf: pdf.text(STUFFING, y=200) + band(40, 180, 200, 30, 1),
    "covered, then written over": lambda pdf: pdf.text(STUFFING, 140) + band(40, 80, 300, 30, 1),
    "clipped": lambda pdf: pdf.text(STUFFING, y=200, state="0 0 9 9 re W n"),
    "invisible": lambda pdf: pdf.text(STUFFING, y=200, state="3 Tr"),
    "transparent": lambda pdf: pdf.text(STUFFING, y=200, state="/Clear gs"),
    "white in a form": lambda pdf: pdf.form(pdf.text(STUFFING, y=200, state="1 g")),
    "white, font not embedded": lambda pdf: pdf.text("Kafka", y=200, state="1 g", font="H"),
    "covered, font not embedded": lambda pdf: (
        pdf.text("Kafka", y=200, font="H") + band(40, 180, 200, 30, 1)
    ),
}


@pytest.mark.parametrize("kind", UNSEEN)
def test_unseen_text_is_left_out_with_a_warning(pdf, kind):
    is_scrap = kind.startswith(("black on black", "off the page", "covered", "clipped"))
    code = "hidden_scrap" if is_scrap else "hidden_text"
    assert read(pdf.page(UNSEEN[kind](pdf), pdf.text(HEADER))) == ([HEADER], [code])


SEEN = {
    "white on a band": lambda pdf: band(40, 80, 300, 30, 0.3) + pdf.text(HEADER, state="1 g"),
    "grey": lambda pdf: pdf.text(HEADER, state=".75 g"),
    "layer over a scan": lambda pdf: pdf.scan(90, 104) + pdf.text(HEADER, state="3 Tr"),
    "layer under a scan": lambda pdf: pdf.text(HEADER) + pdf.scan(90, 104),
    "with a shadow": lambda pdf: "".join(
        pdf.text(part, x + shift, 100 + shift, state=state)
        for shift, state in ((0.7, ".6 g"), (0, ""))
        for part, x in (
            (HEADER[: 20 - int(shift * 3)], 50),
            (HEADER[20 - int(shift * 3) :], 170 - 10 * int(shift * 3)),
        )
    ),
    "in a scaled form": lambda pdf: (
        "q .5 0 0 .5 0 0 cm " + pdf.form(pdf.text(HEADER, size=20)) + "Q"
    ),
    "under a watermark": lambda pdf: pdf.text(HEADER) + pdf.text("内部资料", 120, 102, 16, ".85 g"),
    "beside a tiled one": lambda pdf: (
        pdf.text(HEADER) + "".join(pdf.text("内部资料", x, 400, 16, ".85 g") for x in (100, 300))
    ),
    "under a slanted one": lambda pdf: (
        pdf.text(HEADER) + pdf.text("内部资料", 400, 500, 40, ".85 g .7 .7 -.7 .7 0 0 cm")
    ),
    "beside one in a see-through form": lambda pdf: (
        pdf.text(HEADER) + "/Faint gs " + pdf.form(pdf.text("内部资料", 120, 400, 30))
    ),
    "beside icons": lambda pdf: pdf.text("\ue60a", 30) + pdf.text(HEADER) + pdf.text("\uf095", 400),
}


@pytest.mark.parametrize("kind", SEEN)
def test_seen_text_is_read_once_with_no_warning(pdf, kind):
    assert read(pdf.page(SEEN[kind](pdf))) == ([HEADER], [])


def test_a_font_that_this_machine_lacks_is_not_hidden_text(pdf):
    codes = "质量主管".encode("utf-16-be").decode("latin-1")
    assert read(pdf.page(pdf.text(codes, font="A"))) == (["质量主管"], [])


def test_sideways_text_is_reported(pdf):
    pdf.page(pdf.text(HEADER), pdf.text("简历", 400, 900, state="0 1 -1 0 0 0 cm"))
    assert read(pdf) == ([HEADER], ["turned_text"])


def test_characters_drawn_one_font_at_a_time(pdf):
    pdf.page(
        *(
            pdf.text(text, x)
            for text, x in (("临", 50), ("纸", 70), ("公司", 90), ("溪", 60), ("业", 80))
        )
    )
    assert read(pdf)[0] == ["临溪纸业公司"]


@pytest.mark.parametrize("scale", [1, 0.4])
def test_gaps_between_latin_words_are_spaces(pdf, scale):
    words = f"BT /H {10 / scale} Tf 50 700 Td [(Built) -220 (W) 80 (eb) -220 (tools) -220 (in) -220 (Go)] TJ ET"
    pdf.page(f"{scale} 0 0 {scale} 0 0 cm ", pdf.form(words))
    assert read(pdf)[0] == ["Built Web tools in Go"]


def test_gaps_in_chinese_text(pdf):
    pdf.page(
        *(pdf.text(text, x) for text, x in (("熟悉", 50), ("Java", 72.5), ("开发", 95))),
        *(pdf.text(text, x, 200) for text, x in (("临溪纸业", 50), ("主管", 92.3), ("杭州", 150))),
        pdf.text("工作经历", y=300, state="4 Tc"),
    )
    assert read(pdf)[0] == ["熟悉Java开发", "临溪纸业 主管\t杭州", "工作经历"]


def test_a_rule_parts_two_full_cells(pdf):
    pdf.page(pdf.text("临溪纸业", 50), band(93, 86, 0.5, 20, 0), pdf.text("质量主管", 96))
    assert read(pdf)[0] == ["临溪纸业\t质量主管"]


def test_look_alikes_become_ordinary_characters(pdf):
    assert read(pdf.page(pdf.text("客\u2f3e部\u2ed3 \uf98e度 oﬃce 𠮷田")))[0] == [
        "客户部长 年度 office 𠮷田"
    ]


def test_every_radical_is_one_ordinary_character():
    assert set(range(0x2E81, 0x2EF4)) - set(RADICALS) == {0x2E9A}  # Which is unassigned.
    assert all(unicodedata.name(plain).startswith("CJK UNIFIED") for plain in RADICALS.values())
    assert (
        "\u2ea0\u2ec4\u2ecb\u2ed4\u2ee2\u2ee9\u2ef0\u2f00\u2fad".translate(RADICALS)
        == "民西车门马黄龙一青"
    )


def test_a_bullet_that_is_a_shape(pdf):
    pdf.page(band(40, 95, 3, 3, 0), pdf.text("负责来料检验"))
    assert read(pdf)[0] == ["• 负责来料检验"]


@pytest.mark.parametrize(
    ("rotate", "matrix"),
    [
        (90, "0 1 -1 0 842 0"),
        (180, "-1 0 0 -1 842 842"),
        (270, "0 -1 1 0 0 842"),
        (90, "1 0 0 1 0 0"),
    ],
)
def test_a_turned_page_is_read_upright(pdf, rotate, matrix):
    text = pdf.text("主管", 400) + pdf.text("临溪纸业") + pdf.text("工作经历", y=60)
    pdf.page(f"{matrix} cm ", text, extra=f"/Rotate {rotate}", size=(842, 842))
    assert read(pdf) == (["工作经历", "临溪纸业\t主管"], [])


def test_text_outside_the_crop_box_is_hidden(pdf):
    pdf.page(pdf.text(HEADER), pdf.text(STUFFING * 4, y=700), extra="/CropBox [20 400 595 800]")
    assert read(pdf) == ([HEADER], ["hidden_text"])


def test_a_filled_in_field_is_read(pdf):
    look = pdf.stream(
        pdf.text("许知遥", 2, 838), "/Subtype /Form /BBox [0 0 100 16] /Resources 4 0 R"
    )
    field = pdf.add(
        f"<< /Subtype /Widget /F 4 /Rect [100 738 200 754] /AP << /N {look} 0 R >> >>".encode()
    )
    pdf.page(pdf.text("姓名"), extra=f"/Annots [{field} 0 R]")
    assert read(pdf) == (["姓名\t许知遥"], [])


class Ocr:
    def __init__(self, text="扫描的一页"):
        self.text, self.shapes = text, []

    def __call__(self, picture, width, height):
        assert not document._PDFIUM.locked()
        assert (width, height) == (595, 842)
        self.shapes.append(picture.shape)
        return [Piece(self.text, Box(50, 300, 100, 310), 10)] if self.text else []


def test_only_a_scanned_page_goes_to_ocr(pdf, monkeypatch):
    cover = pdf.scan(0, 0) + pdf.text("求职简历", y=400)
    pdf.page(cover).page(pdf.text(HEADER)).page(pdf.scan()).page()
    assert read(pdf) == (["求职简历", HEADER], ["page_skipped"])
    (notice,) = read_pdf(pdf.bytes(), "a.pdf", None).warnings
    assert notice.message.startswith("page 3:")
    assert read(pdf, Ocr("")) == (["求职简历", HEADER], ["page_unreadable"])

    monkeypatch.setattr(limits, "MAX_PIXELS", 100_000)
    ocr = Ocr()
    assert read(pdf, ocr) == (["求职简历", HEADER, "扫描的一页"], ["ocr"])
    ((rows, columns, channels),) = ocr.shapes
    assert 98_000 < rows * columns <= 100_000
    assert channels == 3


def test_a_scan_alone_names_the_extra(pdf):
    assert 'pip install ".[ocr]"' in refusal(pdf.page(pdf.scan()).bytes())


def test_a_font_with_no_map_needs_ocr():
    pdf = Pdf(mapped=False)
    pdf.page(pdf.text("负责来料检验和客户投诉处理"))
    assert 'pip install ".[ocr]"' in refusal(pdf.bytes())
    assert read(pdf, Ocr()) == (["扫描的一页"], ["ocr"])
    pdf.page(pdf.text("Quality manager", font="H"))
    assert read(pdf) == (["Quality manager"], ["unreadable_font", "page_skipped"])


def test_files_that_cannot_be_read_say_why(pdf):
    assert refusal(b"") == refusal(b"%PDF-1.7\ncut short") == "a.pdf: damaged, or not a PDF file"
    assert "has no text" in refusal(pdf.page().bytes())
    key = "00" * 32
    lock = pdf.add(f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >>".encode())
    assert "encrypted" in refusal(pdf.bytes(f"/Encrypt {lock} 0 R /ID [<00> <00>]"))


def test_a_damaged_page_is_reported(pdf):
    pdf.page(pdf.text(HEADER)).pages.append(99)
    assert read(pdf) == ([HEADER], ["page_unreadable"])


def test_the_limits(pdf, monkeypatch):
    content = pdf.page(pdf.text(HEADER)).page(pdf.text(HEADER)).bytes()
    monkeypatch.setattr(limits, "MAX_RESUME_CHARACTERS", 40)
    assert "more than 40 characters" in refusal(content)
    monkeypatch.setattr(limits, "MAX_RESUME_PAGES", 1)
    assert "more than 1 pages" in refusal(content)


@pytest.mark.parametrize("size", [(10**6, 10**6), (10**7, 842), (0.01, 0.01)])
def test_a_page_of_any_size_is_read_or_refused(pdf, size):
    pdf.page(pdf.text(HEADER), size=size).page(pdf.text("工作经历"))
    assert read(pdf)[0][-1] == "工作经历"


def test_a_mutated_file_is_read_or_refused_in_one_line(pdf):
    pdf.page(
        band(0, 0, 99, 99, 0.5),
        pdf.form(pdf.text(HEADER)),
        pdf.text("Go", y=120, font="H"),
        size=(300, 842),
    )
    content, rng, refused = pdf.bytes(), random.Random(0), 0
    for _ in range(200):
        mutant = bytearray(
            content[: rng.choice([len(content)] * 9 + [rng.randrange(1, len(content))])]
        )
        for _ in range(rng.randint(1, 12)):
            mutant[rng.randrange(len(mutant))] = rng.choice(b"0123456789-. /<[(\x00\xff")
        try:
            for line in read_pdf(bytes(mutant), "a.pdf", None).lines:
                line.text.encode()
        except InputError as error:
            assert "\n" not in str(error)
            refused += 1
    assert 0 < refused < 200
    assert not document._PDFIUM.locked()


def test_threads_read_what_one_does(pdf):
    content = pdf.page(pdf.text(HEADER), pdf.text(STUFFING, y=200, state="1 g")).bytes()
    with ThreadPoolExecutor(4) as pool:
        readings = list(pool.map(lambda _: read_pdf(content, "a.pdf", None), range(24)))
    assert readings == [read_pdf(content, "a.pdf", None)] * 24
