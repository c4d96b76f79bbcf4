"""Which format a file is in: by its first bytes, and only then by its name."""

import io
import re
import zipfile
from pathlib import PurePath
from typing import BinaryIO

from resume_ner.readers.archives import ZIP_ERRORS
from resume_ner.readers.workbook import OLE_SIGNATURE

HEAD_BYTES = 4_096

_SIGNATURES = {
    "package": rb"PK\x03\x04|PK\x05\x06",
    "ole": OLE_SIGNATURE,
    "picture": rb"\xff\xd8\xff|\x89PNG\r\n",
    "rtf": rb"\s*\{\\rtf",
    "pdf": rb"(?:.{0,1020}[\r\n])?\s*%PDF-\d",
    "mht": rb"(?i:\s*(?=[\w-]+:)(?:(?:[\w-]+:|[ \t])[^\n]*\n)*?"
    rb"(?:mime-version: *1|content-type: *multipart/))",
}
_PROLOGUE = r"\s*(?:(?:<\?[^>]*>|<!--(?:(?!-->).)*+-->)\s*)*+"
_PAGE = re.compile(_PROLOGUE + r"<(?:!doctype\s+html|html|head|body)\b", re.I | re.S)
_WORD_XML = re.compile(_PROLOGUE + r"<(?:w:wordDocument|pkg:package)\b", re.S)
_FRAGMENT = re.compile(
    _PROLOGUE + r"<(?:meta|title|style|link|table|div|p|h\d|center)\b", re.I | re.S
)
_SUFFIXES = {
    "text": ("", ".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "mht": (".mht", ".mhtml"),
    "pdf": (".pdf",),
    "docx": (".docx", ".docm", ".dotx"),
    "doc": (".doc", ".wps"),
    "rtf": (".rtf",),
    "odt": (".odt",),
    "picture": (".jpg", ".jpeg", ".png"),
    "zip": (".zip",),
}


def named_format(name: str) -> str | None:
    suffix = PurePath(name.lower()).suffix
    return next((kind for kind, suffixes in _SUFFIXES.items() if suffix in suffixes), None)


def signed_format(head: bytes, name: str) -> str | None:
    """A zip of any kind is a "package", and any of Office's binary files is "ole"."""
    head = head[:HEAD_BYTES].removeprefix(b"\xef\xbb\xbf")
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    # Without its zero bytes, ASCII in UTF-16 looks like ASCII.
    start = head.lstrip(b"\xff\xfe").replace(b"\0", b"").decode("latin-1")
    if _WORD_XML.match(start):
        return "word_xml"
    may_hold_html = named_format(name) in ("markdown", "text")
    return "html" if _PAGE.match(start) or (_FRAGMENT.match(start) and not may_hold_html) else None


def format_of(content: bytes, name: str) -> str | None:
    kind = signed_format(content, name)
    if kind == "package":
        return packaged_format(io.BytesIO(content), content[:HEAD_BYTES], name)
    return _ole_format(content) if kind == "ole" else kind


def packaged_format(file: BinaryIO, head: bytes, name: str) -> str:
    try:
        paths = set(zipfile.ZipFile(file).namelist())
    except ZIP_ERRORS:
        return kind if (kind := named_format(name)) in ("odt", "zip") else "docx"
    if "[Content_Types].xml" in paths or "word/document.xml" in paths:
        return "other" if paths & {"xl/workbook.xml", "ppt/presentation.xml"} else "docx"
    if "content.xml" in paths:
        is_other = re.search(rb"opendocument\.(?!text)", head[:100])
        return "other" if is_other else "odt"
    return "docx" if named_format(name) == "docx" else "zip"


def _ole_format(content: bytes) -> str:
    def has_stream(stream: str) -> bool:
        return stream.encode("utf-16-le") in content

    if has_stream("EncryptedPackage"):
        return "encrypted"
    return "other" if has_stream("Workbook") and not has_stream("WordDocument") else "doc"
