"""A web page as it was saved: one HTML file, or an MHT archive that holds its style sheets too."""

import email
import re
from email.message import Message

import webencodings

from resume_ner.errors import InputError
from resume_ner.readers.encodings import encoding_of
from resume_ner.readers.markup.html import read_html
from resume_ner.readers.page import Reading
from resume_ner.readers.plain import read_plain

_META_CHARSET = re.compile(rb"<meta[^>]{0,200}charset\W{1,4}([\w-]+)", re.IGNORECASE)


def read_page(content: bytes, name: str, encoding: str | None = None) -> Reading:
    meta = _META_CHARSET.search(content)
    return read_html(_decoded(content, name, encoding, meta[1].decode() if meta else None), name)


def read_mht(content: bytes, name: str, encoding: str | None = None) -> Reading:
    parts = list(email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip()).walk())

    def texts(kind: str) -> list[str]:
        return [
            _part_text(part, name, encoding) for part in parts if part.get_content_type() == kind
        ]

    if pages := texts("text/html"):
        # The others are its frames, or Word's headers and footers.
        readings = (read_html(page, name, texts("text/css")) for page in pages)
        return next((reading for reading in readings if reading.lines), Reading(()))
    if parts[0].get("Content-Type") and (plain := texts("text/plain")):
        return read_plain(plain[0])
    raise InputError(f"{name}: damaged, or an MHT file with no page in it")


def _part_text(part: Message, name: str, encoding: str | None) -> str:
    # With a space after its name, `email` would leave base64 as it is.
    if transfer := part.get("Content-Transfer-Encoding"):
        part.replace_header("Content-Transfer-Encoding", "".join(str(transfer).split()))
    payload = part.get_payload(decode=True)
    content = payload if isinstance(payload, bytes) else b""
    return _decoded(content, name, encoding, part.get_content_charset())


def _decoded(content: bytes, name: str, encoding: str | None, charset: str | None) -> str:
    """A page keeps its charset when an editor saves it in another, so UTF-8 is tried first."""
    declared = webencodings.lookup(charset or "")
    if not encoding and declared and not declared.name.startswith("utf"):
        # Pages that say gb2312 or gbk hold the characters of their superset.
        own = "gb18030" if declared.name == "gbk" else declared.codec_info.name
        encoding = None if _is_utf8(content) else own
    return content.decode(encoding_of(content, name, encoding), "replace").removeprefix("\ufeff")


def _is_utf8(content: bytes) -> bool:
    return content.decode(errors="ignore").encode() == content
