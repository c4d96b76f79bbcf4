"""Word 2003 XML and Flat OPC, which web sites export under the name .doc."""

import pytest

from resume_ner.errors import InputError
from resume_ner.readers.registry import read_bytes
from tests.docx_writer import cell, files, p, table
from tests.format_support import assert_read_or_refused, mutations, texts

PROLOGUE = '<?xml version="1.0"?>\n<?mso-application progid="Word.Document"?>\n'
BODY = p("工作经历", form='<w:pStyle w:val="H"/>') + table(
    ["2021.04-至今", cell("澄岳科技", '<w:vMerge w:val="restart"/>'), "经理"],
    ["2018.07-2021.03", cell("", "<w:vMerge/>"), "工程师"],
)
LINES = ["工作经历", "2021.04-至今\t澄岳科技\t经理", "2018.07-2021.03\t澄岳科技\t工程师"]
OF_2003 = f"""{PROLOGUE}<w:wordDocument xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml"
 xmlns:wx="http://schemas.microsoft.com/office/word/2003/auxHint">
<w:styles><w:style w:styleId="H"><w:rPr><w:b/></w:rPr></w:style></w:styles>
<w:body><wx:sect><wx:sub-section>{BODY.replace("vMerge", "vmerge")}
<w:p><w:r><w:pict><w:binData>AAAA</w:binData></w:pict></w:r></w:p>
<w:sectPr><w:hdr w:type="odd">{p("顾清禾")}</w:hdr></w:sectPr></wx:sub-section></wx:sect></w:body></w:wordDocument>"""
PARTS = "".join(
    f'<pkg:part pkg:name="/{path}"><pkg:xmlData>{xml}</pkg:xmlData></pkg:part>'
    for path, xml in files(BODY).items()
)
FLAT = f'{PROLOGUE}<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">{PARTS}</pkg:package>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("name", ["a.doc", "a.docx", "a.xml"])
def test_both_are_read_as_a_docx_is(encoding, name):
    assert texts(FLAT.encode(encoding), name) == LINES
    assert texts(OF_2003.encode(encoding), name) == ["顾清禾", *LINES]


def test_styles_are_followed():
    assert [line.bold for line in read_bytes(OF_2003.encode(), "a.doc").lines[:2]] == [False, True]


def test_damage_is_named():
    with pytest.raises(InputError, match=r"^a\.doc: damaged Word XML, at line 6$"):
        texts(OF_2003.replace("经理", "R&D"), "a.doc")


@pytest.mark.parametrize("xml", [OF_2003, FLAT], ids=["2003", "flat"])
def test_a_damaged_file_is_read_or_refused_in_one_line(xml):
    for content in mutations(xml.encode(), 150):
        assert_read_or_refused(content, "a.doc")
