"""A workbook's sheets, in whichever format its bytes are."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from resume_ner.errors import InputError
from resume_ner.limits import MAX_WORKBOOK_UNPACKED_BYTES
from resume_ner.readers.delimited import delimited_rows
from resume_ner.readers.encodings import decoded
from resume_ner.readers.sheets.sheet import Row, Sheet
from resume_ner.readers.text import display_name, open_bytes, suffix_of

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xls", ".et", ".ods")

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    ArithmeticError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,
    ValueError,
)


def workbook_sheets(path: str, encoding: str | None = None) -> list[Sheet]:
    """At least one sheet of cells. Its rows are read when they are asked for."""
    name = display_name(path)
    with _reading(name):
        sheets = [s._replace(rows=_guarded(s.rows, name)) for s in _sheets(path, name, encoding)]
    if not sheets:
        raise InputError(f"{name}: has no sheet of cells")
    return sheets


def _sheets(path: str, name: str, encoding: str | None) -> Iterable[Sheet]:
    with open_bytes(path) as file:
        content = file.read()
    if content.startswith(OLE_SIGNATURE):
        from resume_ner.readers.sheets.xls import xls_sheets

        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(f"{name}: encrypted; save a copy without the password")
        return xls_sheets(content)
    if suffix_of(path) == ".xls" and not content.startswith(b"PK"):
        return _exported_text(path, decoded(content, name, encoding), encoding)

    from resume_ner.readers.sheets.ods import ods_sheets
    from resume_ner.readers.sheets.xlsx import Xlsx

    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(item.file_size for item in archive.infolist()) > MAX_WORKBOOK_UNPACKED_BYTES:
        raise InputError(
            f"{name}: unpacks to more than {MAX_WORKBOOK_UNPACKED_BYTES >> 30} GB; save it as CSV"
        )
    is_ods = "content.xml" in archive.namelist()
    return ods_sheets(archive, name) if is_ods else Xlsx(archive, name).sheets()


def _exported_text(path: str, text: str, encoding: str | None) -> Iterable[Sheet]:
    """Web systems give the name .xls to a page or to TSV, since Excel opens both."""
    if not re.match(r"\s*(<|MIME-Version)", text):
        return [Sheet("Sheet1", True, delimited_rows(path, "\t", encoding))]
    if not re.search(r"<t[dh]\b", text, re.IGNORECASE) or text.startswith("MIME"):
        raise ValueError("markup of another kind")

    from resume_ner.readers.sheets.web_page import page_sheets

    return page_sheets(text)


def _guarded(rows: Iterator[Row], name: str) -> Iterator[Row]:
    with _reading(name):
        yield from rows


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:100] or type(error).__name__
        raise InputError(
            f"{name}: not an xlsx workbook, nor xls or ods, or a damaged one ({cause}); "
            "save it again as .xlsx"
        ) from None
