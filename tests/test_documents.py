"""docx and PDF files that LibreOffice wrote."""

import shutil
import zipfile
from dataclasses import replace

import pypdfium2
import pytest

from benchmarks import office
from resume_ner import parse, parse_text
from resume_ner.readers import ocr
from tests.support import error

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")

TEXT = """林某 女 29岁
工作经历
2021.03-至今\t杭州云杉澄川网络科技有限公司\t高级产品经理
负责会员体系从零到一的建设，覆盖积分、等级和付费会员三条业务线，带领六人小组完成四次大版本迭代，次月留存率由百分之三十一提高到百分之四十四。
2018.07-2021.02\t云 杉 出 行\t数据分析师
搭建司机端经营看板。
教育背景
2014.09-2018.06\t青禾大学\t统计学\t本科"""

FLAT_ODT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
 xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles><style:style style:name="wrapped" style:family="graphic">
<style:graphic-properties fo:wrap-option="wrap" draw:fill="none"/></style:style></office:automatic-styles>
<office:body><office:text><text:p>{}</text:p></office:text></office:body></office:document>"""
BOX = """<draw:custom-shape draw:style-name="wrapped" text:anchor-type="paragraph" svg:x="0cm" svg:y="{}cm" svg:width="17cm" svg:height="{}cm">{}
<draw:enhanced-geometry draw:type="rectangle"/></draw:custom-shape>"""


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")
    lines = TEXT.splitlines()
    for layout in office.LAYOUTS:
        layout(lines).save(folder / f"{layout.__name__}.docx")
    # The lower box is drawn first.
    boxes = [
        BOX.format(top, height, "".join(f"<text:p>{line.expandtabs(1)}</text:p>" for line in part))
        for top, height, part in ((5, 3, lines[4:]), (1, 4, lines[:4]))
    ]
    (folder / "boxes.fodt").write_text(FLAT_ODT.format("".join(boxes)), "utf-8")
    sources = sorted(folder.iterdir())
    for kind in ("docx", "pdf"):
        office.convert(sources, kind, folder / kind)
    locked = 'pdf:writer_pdf_Export:{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"x"}}'
    office.convert([folder / "plain.docx"], locked, folder / "locked")
    return folder


def unspaced(resume):
    """A layout changes the gaps and the line breaks of a header."""
    return [replace(e, source="".join(e.source.split())) for e in resume.experiences]


@pytest.mark.parametrize("kind", ["docx", "pdf"])
@pytest.mark.parametrize("name", [*(layout.__name__ for layout in office.LAYOUTS), "boxes"])
def test_a_file_reads_as_its_text_does(written, name, kind):
    (resume,) = parse(written / kind / f"{name}.{kind}")
    assert len(resume.experiences) == 3
    assert unspaced(resume) == unspaced(parse_text(TEXT))


def test_files_that_cannot_be_read_say_why(written, tmp_path, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    assert "encrypted" in error("parse", written / "locked")

    for pages, cause in ((1, "needs OCR"), (101, "more than 100 pages")):
        scan = pypdfium2.PdfDocument.new()
        for _ in range(pages):
            page = scan.new_page(595, 842)
        image = pypdfium2.PdfImage.new(scan)
        image.set_bitmap(pypdfium2.PdfDocument(written / "pdf" / "plain.pdf")[0].render())
        image.set_matrix(pypdfium2.PdfMatrix().scale(595, 842))
        page.insert_obj(image)
        page.gen_content()
        scan.save(tmp_path / "scan.pdf")
        assert cause in error("parse", tmp_path / "scan.pdf")


def test_a_docx_that_is_broken_inside(written, tmp_path):
    with (
        zipfile.ZipFile(written / "plain.docx") as source,
        zipfile.ZipFile(tmp_path / "a.docx", "w") as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, source.read(name)[: 500 if name == "word/document.xml" else None])
    assert "damaged" in error("parse", tmp_path / "a.docx")
