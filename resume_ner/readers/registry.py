"""Any resume file's lines, from its bytes. Each reader is imported when it is first needed."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RESUME_BYTES, MAX_RESUME_CHARACTERS
from resume_ner.readers.archives import members
from resume_ner.readers.encodings import decoded
from resume_ner.readers.page import Reading
from resume_ner.readers.plain import read_plain
from resume_ner.readers.signatures import format_of, named_format

# Text needs no signature. Job boards also give it the names of Word's files.
_UNSIGNED = {"text": "text", "markdown": "markdown", "html": "html", "mht": "mht", "doc": "text"}
# An empty one of these is a resume with nothing in it, where any other is a fault.
_TYPED = ("text", "markdown")
_MOST_DEPTH = 3
_RAR_AND_7Z = (b"Rar!\x1a\x07", b"7z\xbc\xaf\x27\x1c")


class _File(NamedTuple):
    content: bytes
    name: str
    encoding: str | None
    depth: int = 0
    """How many files it is within."""

    def inner(self, content: bytes, name: str) -> "_File":
        if self.depth == _MOST_DEPTH:
            raise InputError(f"{self.name}: holds files within files more than {_MOST_DEPTH} deep")
        return _File(content, name, self.encoding, self.depth + 1)


def read_bytes(content: bytes, name: str, encoding: str | None = None) -> Reading:
    """One resume. For a zip of several, read each of `archives.members`.

    `encoding` is for text, Markdown and HTML. Raises InputError.
    """
    if len(content) > MAX_RESUME_BYTES:
        raise InputError(f"{name}: larger than {MAX_RESUME_BYTES >> 20} MB")
    try:
        reading = _read(_File(content, name, encoding))
    except RecursionError:
        raise InputError(f"{name}: damaged: its parts are nested too deeply") from None
    if sum(len(line.text) + 1 for line in reading.lines) > MAX_RESUME_CHARACTERS + 1:
        raise InputError(
            f"{name}: more than {MAX_RESUME_CHARACTERS:,} characters, too long for one "
            "resume; `resume-ner split` reads a list of histories"
        )
    if not reading.lines and (format_of(content, name) or named_format(name)) not in _TYPED:
        causes = "".join(f"; {warning.message}" for warning in reading.warnings)
        raise InputError(f"{name}: has no text{causes}")
    return reading


def _read(file: _File) -> Reading:
    named = named_format(file.name)
    kind = format_of(file.content, file.name) or _UNSIGNED.get(named or "")
    if kind == "encrypted":
        raise InputError(f"{file.name}: encrypted; save a copy without the password")
    if file.content.startswith(_RAR_AND_7Z):
        raise InputError(f"{file.name}: a RAR or 7z archive; unpack it first")
    if kind is None and named:
        shown = {"picture": "a picture", "pdf": "a PDF file"}.get(named, f"a .{named} file")
        raise InputError(f"{file.name}: {f'damaged, or not {shown}' if file.content else 'empty'}")
    if kind not in _READERS:
        raise InputError(
            f"{file.name}: not a kind of file that is read; save it as txt, docx or PDF"
        )
    return _READERS[kind](file)


def _text(file: _File) -> Reading:
    return read_plain(decoded(file.content, file.name, file.encoding))


def _markdown(file: _File) -> Reading:
    from resume_ner.readers.markup.markdown import read_markdown

    return read_markdown(decoded(file.content, file.name, file.encoding), file.name)


def _html(file: _File) -> Reading:
    from resume_ner.readers.markup.saved_page import read_page

    return read_page(file.content, file.name, file.encoding)


def _mht(file: _File) -> Reading:
    from resume_ner.readers.markup.saved_page import read_mht

    return read_mht(file.content, file.name, file.encoding)


def _pdf(file: _File) -> Reading:
    from resume_ner.readers.ocr import is_installed, recognise
    from resume_ner.readers.pdf.document import read_pdf

    if not is_installed():
        return read_pdf(file.content, file.name)
    return read_pdf(file.content, file.name, lambda *page: recognise(*page).pieces)


def _docx(file: _File) -> Reading:
    from resume_ner.readers.docx.document import read_docx

    return read_docx(file.content, file.name, lambda *part: _read(file.inner(*part)))


def _word_xml(file: _File) -> Reading:
    from resume_ner.readers.docx.flat import as_docx

    text = decoded(file.content, file.name, file.encoding)
    return _docx(file._replace(content=as_docx(text, file.name)))


def _converted(file: _File, kind: str = "doc") -> Reading:
    from resume_ner.readers.libreoffice import to_docx

    return _docx(file._replace(content=to_docx(file.content, file.name, kind)))


def _rtf(file: _File) -> Reading:
    from resume_ner.readers.markup.rtf import read_rtf

    return _with_boxes_placed(read_rtf(file.content), file, "rtf")


def _odt(file: _File) -> Reading:
    from resume_ner.readers.markup.odt import read_odt

    return _with_boxes_placed(read_odt(file.content, file.name), file, "odt")


def _with_boxes_placed(reading: Reading, file: _File, kind: str) -> Reading:
    """Only the docx reader places floating boxes. Without LibreOffice, the warning stands."""
    from resume_ner.readers.markup.flow import BOXES_UNPLACED

    try:
        return _converted(file, kind) if BOXES_UNPLACED in reading.warnings else reading
    except InputError:
        return reading


def _picture(file: _File) -> Reading:
    from resume_ner.readers.pictures import read_picture

    return read_picture(file.content, file.name)


def _zip(file: _File) -> Reading:
    first, *others = islice(members(file.content, file.name), 2)
    if others:
        raise InputError(f"{file.name}: a zip of several files, where one resume is expected")
    if isinstance(first, InputError):
        raise first
    return _read(file.inner(first.content, first.name))


_READERS: dict[str, Callable[[_File], Reading]] = {
    "text": _text,
    "markdown": _markdown,
    "html": _html,
    "mht": _mht,
    "pdf": _pdf,
    "docx": _docx,
    "word_xml": _word_xml,
    "doc": _converted,
    "rtf": _rtf,
    "odt": _odt,
    "picture": _picture,
    "zip": _zip,
}
