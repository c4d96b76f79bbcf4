"""The text of a docx file in reading order: paragraphs, tables and text boxes."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RESUME_UNPACKED_BYTES
from resume_ner.readers.workbook import OLE_SIGNATURE

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}"
# Word saves each text box twice, the second time for older readers.
_PASSED_OVER = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    *(_W + name for name in ("pPr", "rPr", "del", "moveFrom")),
)
_CHARACTERS = {
    _W + "tab": "\t",
    _W + "ptab": "\t",
    _W + "br": "\n",
    _W + "cr": "\n",
    _W + "noBreakHyphen": "-",
}
# A longer cell is a description, and gets a line of its own.
_FIELD_CHARACTERS = 40


def docx_text(content: bytes, name: str) -> str:
    import docx
    from docx.opc.exceptions import OpcError

    if content.startswith(OLE_SIGNATURE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(f"{name}: encrypted; save a copy without the password")
        raise InputError(f"{name}: an old .doc file; open it in Word and save it as .docx")
    try:
        unpacked = sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked > MAX_RESUME_UNPACKED_BYTES:
            raise InputError(f"{name}: unpacks to more than {MAX_RESUME_UNPACKED_BYTES >> 20} MB")
        document = docx.Document(io.BytesIO(content))
        headers = [
            link.target_part.element
            for link in document.part.rels.values()
            if link.reltype.endswith("/header")
        ]
        tops = dict.fromkeys(line for header in headers for line in _blocks(header) if line)
        return "\n".join([*tops, *_blocks(document.element.body)])
    except (
        zipfile.BadZipFile,
        zlib.error,
        OpcError,
        SyntaxError,
        LookupError,
        ValueError,
        AttributeError,
        EOFError,
        RuntimeError,
    ) as error:
        raise InputError(f"{name}: damaged, or not a docx file ({error})") from None


def _children(parent: Any, *tags: str) -> Iterator[Any]:
    """The nearest descendants with one of the tags, through any wrappers such as form fields."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _PASSED_OVER:
            yield from _children(child, *tags)


def _blocks(parent: Any) -> Iterator[str]:
    for block in _children(parent, _W + "p", _W + "tbl"):
        if block.tag == _W + "p":
            yield from _paragraph(block)
        else:
            for row in _children(block, _W + "tr"):
                yield from _row(row)


def _paragraph(paragraph: Any) -> Iterator[str]:
    text = ""
    boxes = []
    for run in _children(paragraph, _W + "r"):
        hidden = run.find(f"{_W}rPr/{_W}vanish")
        if hidden is not None and hidden.get(_W + "val") not in ("0", "false"):
            continue
        for part in _children(run, _W + "t", _W + "txbxContent", *_CHARACTERS):
            if part.tag == _W + "txbxContent":
                boxes.append(part)
            else:
                text += _CHARACTERS.get(part.tag) or part.text or ""
    if text or not boxes:
        yield from text.split("\n")
    for box in _in_reading_order(boxes):
        yield from _blocks(box)


def _in_reading_order(boxes: list[Any]) -> list[Any]:
    """A template's boxes often hang on one paragraph in the order that they were drawn."""
    from resume_ner.readers.drawn.layout import Box, column_order

    placed = []
    for box in boxes:
        anchor = next(box.iterancestors(_DRAWING + "anchor"), None)
        if anchor is None:
            return boxes
        left, top = (
            int(anchor.findtext(f"{_DRAWING}position{axis}/{_DRAWING}posOffset") or 0)
            for axis in "HV"
        )
        extent = anchor.find(_DRAWING + "extent")
        placed.append(Box(left, top, left + int(extent.get("cx")), top + int(extent.get("cy"))))
    return [boxes[index] for index in column_order(placed)]


def _row(row: Any) -> Iterator[str]:
    """Short cells side by side are the fields of one line."""
    fields: list[str] = []
    for cell in _children(row, _W + "tc"):
        lines = "\n".join(_blocks(cell)).strip().splitlines()
        if len(lines) == 1 and len(lines[0]) <= _FIELD_CHARACTERS:
            fields += lines
        elif lines:
            yield from ["\t".join(fields), *lines] if fields else lines
            fields = []
    if fields:
        yield "\t".join(fields)
