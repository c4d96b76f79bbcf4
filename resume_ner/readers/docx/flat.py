"""Word's two single-file XML formats as a docx. Web sites fill them in, and name them .doc."""

import io
import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from resume_ner.errors import InputError
from resume_ner.readers.docx.markup import Element, R, W

_PACKAGE = "{http://schemas.microsoft.com/office/2006/xmlPackage}"
_WORD_2003 = "http://schemas.microsoft.com/office/word/2003/wordml"
_HINTS = "{http://schemas.microsoft.com/office/word/2003/auxHint}"
_PICTURE_DATA = re.compile(r"(<(?:w:binData|pkg:binaryData)\b[^<>]*>)[^<]*")
_MARGINS = {W + "hdr": "header", W + "ftr": "footer"}


def as_docx(text: str, name: str) -> bytes:
    markup = _PICTURE_DATA.sub(r"\1", text.strip()).replace(_WORD_2003, W.strip("{}"))
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True)
    try:
        root = etree.fromstring(markup.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: damaged Word XML, at line {error.lineno}") from None
    parts = _listed_parts(root) if root.tag == _PACKAGE + "package" else _parts_of_2003(root)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, part in dict(parts).items():
            archive.writestr(zipfile.ZipInfo(path), etree.tostring(part, with_tail=False))
    return file.getvalue()


def _listed_parts(root: Element) -> Iterator[tuple[str, Element]]:
    for part in root.iterfind(f"{_PACKAGE}part[@{_PACKAGE}name]"):
        for content in part.iterfind(f"{_PACKAGE}xmlData/*"):
            yield part.get(_PACKAGE + "name"), content


def _parts_of_2003(root: Element) -> Iterator[tuple[str, Element]]:
    """It has a docx's elements, with its styles and headers set in among them."""
    etree.strip_tags(root, _HINTS + "sect", _HINTS + "sub-section", _HINTS + "pBdrGroup")
    for merge in root.iter(W + "vmerge"):
        merge.tag = W + "vMerge"
    links = etree.Element("Relationships")
    for number, part in enumerate(list(root.iter(W + "styles", *_MARGINS))):
        kind, path = _MARGINS.get(part.tag, "styles"), f"{number}.xml"
        etree.SubElement(links, "Relationship", Id=path, Type=kind, Target=path)
        pages = part.get(W + "type", "odd").replace("odd", "default")
        reference = etree.Element(f"{W}{kind}Reference", {R + "id": path, W + "type": pages})
        if (parent := part.getparent()) is not None:
            parent.replace(part, reference)
        yield f"word/{path}", part
    yield "word/_rels/document.xml.rels", links
    yield "word/document.xml", root
