"""Which encoding some bytes are in."""

import codecs
import re

from resume_ner.errors import InputError

HEAD_BYTES = 65_536
BAD_BYTES = "\udfff"
"""No decoder yields a lone surrogate, so this one can mark bad bytes until their line is known."""
MARK_BAD_BYTES = "resume_ner.mark"

_UTF_16 = ["utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "big5hkscs", *_UTF_16]
_CONTROL = re.compile(rb"[\x00-\x08]")
_CHINESE = re.compile("[\u4e00-\u9fff]{2}")
# Windows writes € in these, and Python's codecs lack it.
_EURO = {"gb": b"\x80", "big5": b"\xa3\xe1"}


def _marked(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    for family, euro in _EURO.items():
        if error.encoding.startswith(family) and error.object.startswith(euro, error.start):
            return "€", error.start + len(euro)
    return BAD_BYTES, error.end


codecs.register_error(MARK_BAD_BYTES, _marked)


def encoding_of(head: bytes, name: str, named: str | None = None) -> str:
    """`head` is a file's first bytes, and `named` is what the user says that they are."""
    if named and (named != "utf-16" or head[:2] in (codecs.BOM_LE, codecs.BOM_BE)):
        return named
    try:
        # The head may end in the middle of a character.
        text = codecs.getincrementaldecoder("utf-8")().decode(head, len(head) < HEAD_BYTES)
    except UnicodeDecodeError:
        # chardet would rule out an encoding for its €. These may stand wherever those bytes may.
        head = head.replace(_EURO["gb"], b"E").replace(_EURO["big5"], b"\xa3\xb1")
    else:
        # The usual case, which spares chardet's start-up.
        if not named and _CHINESE.search(text) and not _CONTROL.search(head):
            return "utf-8"

    import chardet

    among = _UTF_16[1:] if named else _ENCODINGS
    found = chardet.detect(
        head, include_encodings=among, no_match_encoding=among[0], compat_names=False
    )["encoding"]
    if found is None:
        raise InputError(
            f"{name}: a binary file, not text in UTF-8, GBK, Big5 or UTF-16; "
            "save it as text, or name its encoding with --encoding"
        )
    return found


def not_in(encoding: str) -> str:
    return (
        f"bytes that are not {encoding}; "
        "save the file as UTF-8, or name its encoding with --encoding"
    )


def decoded(content: bytes, name: str, encoding: str | None = None) -> str:
    encoding = encoding_of(content, name, encoding)
    try:
        text = content.decode(encoding, MARK_BAD_BYTES)
    except UnicodeError:
        text = BAD_BYTES
    if BAD_BYTES in text:
        raise InputError(f"{name}: {not_in(encoding)}")
    return text.removeprefix("\ufeff")
