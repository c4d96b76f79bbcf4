"""Plain text as lines, and bytes as text."""

import re

from resume_ner.errors import InputError
from resume_ner.readers.page import Reading
from resume_ner.records import Line
from resume_ner.text.radicals import RADICALS

_ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-16-le", "utf-16-be"]
_RADICAL = re.compile("[\u2e80-\u2fdf]")


def read_plain(text: str) -> Reading:
    """The text is kept as typed, less its blank lines, which become gaps."""
    if _RADICAL.search(text):
        text = text.translate(RADICALS)
    lines: list[Line] = []
    after_gap = False
    for typed in text.removeprefix("\ufeff").splitlines():
        if typed.strip():
            lines.append(Line(typed, after_gap=after_gap and bool(lines)))
        after_gap = not typed.strip()
    return Reading(lines)


def decoded(content: bytes, name: str, encoding: str | None = None) -> str:
    import chardet

    if not encoding:
        found = chardet.detect(content, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
        encoding = found["encoding"]
    if encoding is None:
        raise InputError(
            f"{name}: a binary file, not text in UTF-8, GBK or UTF-16; "
            "save it as text, or name its encoding with --encoding"
        )
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(
            f"{name}: bytes that are not {encoding}; "
            "save the file as UTF-8, or name its encoding with --encoding"
        ) from None
