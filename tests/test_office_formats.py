"""RTF, ODT, and binary .doc through LibreOffice."""

import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from resume_ner.errors import InputError
from resume_ner.readers import libreoffice
from resume_ner.readers.registry import read_bytes
from resume_ner.readers.workbook import OLE_SIGNATURE
from tests.format_support import (
    LINES,
    ODT_BODY,
    RTF,
    SAMPLES,
    codes,
    needs_libreoffice,
    odt,
    rtf,
    texts,
)

ROW = r"\trowd\cellx1\{}\cellx2\cellx3\pard\intbl {}\cell {}\cell {}\cell\row "


def box(top, words):
    return (
        f'<draw:frame draw:style-name="F" text:anchor-type="paragraph" svg:x="1cm" svg:y="{top}cm" svg:width="8cm" svg:height="1cm">'
        f"<draw:text-box><text:p>{words}</text:p></draw:text-box></draw:frame>"
    )


BOXES = odt(f"<text:p>{box(8, '质量主管')}{box(2, '工作经历')}</text:p>")


@pytest.fixture
def without_libreoffice(monkeypatch):
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: None)


@pytest.mark.parametrize("name", ["a.rtf", "a.odt"])
def test_a_line_has_its_style_and_cell(name):
    heading, row, _ = read_bytes(SAMPLES[name], name).lines
    assert (heading.size, heading.bold, row.bold, row.cell) == (14, True, False, (0, 0, 0))


@pytest.mark.parametrize(
    ("body", "expected", "warnings"),
    [
        (r"\u24352?\uc2\u19977\'c8\'fd\uc0\u-10174\u-8265 \{1\}", ["张三𠮷{1}"], []),
        (r"甲\tab 乙\line 丙{\pict\bin2 }}}丁", ["甲\t乙", "丙丁"], []),
        (r'{\field{\*\fldinst HYPERLINK "a"}{\fldrslt 甲公司}}', ["甲公司"], []),
        (r"会计{\v 算法}{\cf1 算法}{\fs2 算法}", ["会计"], ["hidden_text"]),
        (r"\trowd\clcbpat2\cellx1\pard\intbl\cf1 会计\cell\row", ["会计"], []),
        (
            ROW.format("clvmgf", "2019", "甲公司", "主管")
            + ROW.format("clvmrg", "2017", "", "会计"),
            ["2019\t甲公司\t主管", "2017\t甲公司\t会计"],
            [],
        ),
        (r"{\shp{\*\shpinst{\sp{\sn shapeType}{\sv 1}}}}{\cf1 会计}", ["会计"], []),
        (
            r"{\shp{\*\shpinst{\sp{\sn shapeType}{\sv 75}}}}会计{\cf1 算法}",
            ["会计"],
            ["hidden_text"],
        ),
        (r"会计{\b", ["会计"], ["damaged"]),
    ],
)
def test_rtf(body, expected, warnings):
    assert (texts(rtf(body), "a.rtf"), codes(rtf(body), "a.rtf")) == (expected, warnings)


@pytest.mark.parametrize(
    ("body", "expected", "warnings"),
    [
        (
            '<text:p>甲<text:s text:c="2"/>乙<text:tab/>丙<text:line-break/>丁</text:p>',
            ["甲  乙\t丙", "丁"],
            [],
        ),
        (
            '<text:p>会<office:annotation><text:p>注</text:p></office:annotation>计<text:span text:style-name="W">算法</text:span></text:p>',
            ["会计"],
            ["hidden_text"],
        ),
        (
            '<table:table><table:table-row><table:table-cell table:style-name="D"><text:p text:style-name="W">会计</text:p></table:table-cell></table:table-row></table:table>',
            ["会计"],
            [],
        ),
        ('<text:p text:style-name="W"><draw:rect/>会计</text:p>', ["会计"], []),
        ('<text:list xml:id="a"><text:p>会计</text:p></text:list>' * 2, ["会计"] * 2, []),
    ],
)
def test_odt(body, expected, warnings):
    assert (texts(odt(body), "a.odt"), codes(odt(body), "a.odt")) == (expected, warnings)


def test_boxes_are_read_as_stored_with_a_warning(without_libreoffice):
    assert texts(BOXES, "a.odt") == ["质量主管", "工作经历"]
    assert codes(BOXES, "a.odt") == ["text_box_order"]


@needs_libreoffice
def test_libreoffice_places_boxes():
    reading = read_bytes(BOXES, "a.odt")
    assert [line.text for line in reading.lines] == ["工作经历", "质量主管"]
    assert not reading.warnings


@needs_libreoffice
def test_a_binary_doc_is_read(tmp_path):
    (tmp_path / "a.rtf").write_bytes(RTF)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        libreoffice.find_libreoffice(),
        profile,
        "--headless",
        "--convert-to",
        "doc",
        "a.rtf",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert texts((tmp_path / "a.doc").read_bytes(), "a.wps") == LINES


@needs_libreoffice
def test_a_damaged_doc_is_refused():
    with pytest.raises(InputError, match=r"a\.doc: LibreOffice cannot open it"):
        read_bytes(OLE_SIGNATURE + bytes(1000), "a.doc")


def test_without_libreoffice_the_error_says_how_to_convert(without_libreoffice):
    with pytest.raises(InputError, match=r"install LibreOffice, or .* save it as \.docx"):
        read_bytes(OLE_SIGNATURE + bytes(1000), "a.doc")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_a_conversion_that_hangs_is_ended(monkeypatch, write):
    program = write("soffice", "#!/bin/sh\nsleep 600\n")
    program.chmod(0o700)
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: str(program))
    monkeypatch.setattr(libreoffice, "MAX_CONVERSION_SECONDS", 0.1)
    with pytest.raises(InputError, match="did not convert it in"):
        read_bytes(OLE_SIGNATURE, "a.doc")


@pytest.fixture
def server():
    """The address of a local server, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            return False

    with HTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{listening.server_port}", asked
        listening.shutdown()


def test_a_page_s_links_are_not_fetched(server):
    address, asked = server
    page = f"<link rel=stylesheet href={address}/a><style>@import '{address}/b';</style><img src={address}/c>会计"
    assert (texts(page, "a.html"), asked) == (["会计"], [])


@needs_libreoffice
def test_libreoffice_fetches_no_links(server):
    address, asked = server
    link = f'xmlns:xlink="http://www.w3.org/1999/xlink" xlink:type="simple" xlink:href="{address}'
    body = (
        f'{ODT_BODY}<text:p><draw:frame svg:width="2cm" svg:height="2cm"><draw:image {link}/a.png"/></draw:frame></text:p>'
        f'<text:section text:name="S"><text:section-source {link}/b.odt"/><text:p/></text:section>'
    )
    assert texts(libreoffice.to_docx(odt(body), "a.odt", "odt"), "a.docx") == LINES
    assert asked == []
