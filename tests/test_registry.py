import zipfile

import pytest

from resume_ner.errors import InputError
from resume_ner.readers import archives, registry
from resume_ner.readers.archives import Member, members
from resume_ner.readers.registry import read_bytes
from resume_ner.readers.workbook import OLE_SIGNATURE
from tests.format_support import (
    HTML,
    LINES,
    ODT_BODY,
    SAMPLES,
    assert_read_or_refused,
    mutations,
    odt_content,
    text,
    texts,
    zipped,
)


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_lines(name):
    assert texts(SAMPLES[name], name) == LINES


@pytest.mark.parametrize("name", ["a.html", "a.mht", "a.rtf", "a.odt", "a.zip"])
@pytest.mark.parametrize("wrong", ["a.doc", "a.pdf", "a.txt", "a", "a.xls"])
def test_a_signature_counts_for_more_than_a_name(name, wrong):
    assert texts(SAMPLES[name], wrong) == LINES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_page_saved_again_in_unicode_may_still_declare_gb2312(encoding):
    assert texts(HTML.encode(encoding), "a.doc") == LINES


def test_text_is_kept_as_typed_and_blank_lines_are_gaps():
    typed = "\r\n 张三  **男** \r\n \r\n\r\n⼯作经历\r甲公司\n"
    assert text(typed, "a.txt") == " 张三  **男**\n\n工作经历\n甲公司"


def test_text_that_speaks_of_formats_is_still_text():
    typed = "Name: Li\nSkills: parsing %PDF-1.4 headers and <html> pages"
    assert text(typed, "a.txt") == typed


def test_a_named_encoding_is_used():
    assert read_bytes("會計師".encode("big5"), "a.txt", "big5").lines[0].text == "會計師"


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"abc", "a.exe", "not a kind of file that is read"),
        (zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}), "a", "not a kind"),
        (b"abc", "a.png", "damaged, or not a picture"),
        (b"abc", "a.pdf", "damaged, or not a PDF"),
        (b"", "a.docx", "empty"),
        (SAMPLES["a.odt"][:300], "a.odt", "damaged, or not an ODT"),
        (OLE_SIGNATURE + "EncryptedPackage".encode("utf-16-le"), "a.docx", "encrypted"),
        (b"<html><img src=a.png>", "a.html", "has no text"),
        (b"<html><p hidden>Java", "a.html", "has no text; 4 characters that a person cannot see"),
        (bytes(range(256)), "a.txt", "a binary file"),
        ("字".encode() * 200_001, "a.txt", "more than 200,000 characters"),
        (zipped({"a.txt": "a", "b.txt": "b"}), "a.zip", "a zip of several files"),
        (b"<p>" * 200_001, "a.html", "more than 200,000 tags"),
        (b"a" * 1_000_001, "a.md", "more than 1,000,000 characters"),
        (zipped({}), "a.zip", "a zip with no files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(content, name, cause):
    with pytest.raises(InputError, match=f"^{name}: {cause}"):
        read_bytes(content, name)


def test_size_is_limited(monkeypatch):
    monkeypatch.setattr(registry, "MAX_RESUME_BYTES", 2)
    with pytest.raises(InputError, match="larger than"):
        read_bytes(b"abc", "a.txt")


def listed(content):
    return [m.name if isinstance(m, Member) else str(m) for m in members(content, "z.zip")]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_in_a_zip_are_decoded(encoding):
    written = "简历/张三.txt".encode(encoding)
    stand_in = "x" * len(written)
    assert listed(zipped({stand_in: ""}).replace(stand_in.encode(), written)) == [
        "z.zip/简历/张三.txt"
    ]


def test_a_bad_member_does_not_lose_the_rest():
    inner = zipped({"c.txt": "c", "d.zip": zipped({"e.txt": "e"})})
    files = {"b.zip": inner, "a.txt": "whole", "__MACOSX/a.txt": "", "f/": "", "~$g.docx": ""}
    assert listed(zipped(files, zipfile.ZIP_STORED).replace(b"whole", b"wrong")) == [
        "z.zip/a.txt: damaged, and cannot be unpacked",
        "z.zip/b.zip/c.txt",
        "z.zip/b.zip/d.zip: a zip more than two deep; unpack it first",
    ]


@pytest.mark.parametrize(
    ("limit", "value", "last"),
    [
        ("MAX_ARCHIVE_FILES", 1, "the rest is not read"),
        ("MAX_ARCHIVE_UNPACKED_BYTES", 5, "the rest is not read"),
        ("MAX_RESUME_BYTES", 5, "b.txt: unpacks to more than"),
    ],
)
def test_a_zip_has_limits(monkeypatch, limit, value, last):
    monkeypatch.setattr(archives, limit, value)
    first, second = listed(zipped({"a.txt": "a", "b.txt": "b" * 9}))
    assert first == "z.zip/a.txt" and last in second


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused_in_one_line(name):
    for content in mutations(SAMPLES[name], 100):
        assert_read_or_refused(content, name)


def test_damage_within_an_odt_is_read_or_refused_in_one_line():
    for content in mutations(odt_content(ODT_BODY).encode(), 200):
        assert_read_or_refused(zipped({"content.xml": content}), "a.odt")
