"""Labels of files that are not ours, with each piece of their text as a length and a checksum."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any
from zlib import crc32

from resume_ner.text.folding import folded

_DIGEST = re.compile(r"(\d+)#[0-9a-f]{8}")
_OUR_OWN = ("id", "start", "end", "birth", "gender", "degree", "highest_degree")


def _bare(text: str) -> str:
    return "".join(folded(text).split())


def _digest(text: str) -> str:
    return f"{len(text)}#{crc32(text.encode()):08x}"


def digest_of(written: str) -> str:
    return _digest(_bare(written))


def _changed(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {k: v if k in _OUR_OWN else _changed(v, change) for k, v in value.items()}
    if isinstance(value, list):
        return [_changed(item, change) for item in value]
    return change(value) if value and isinstance(value, str) else value


def digested(label: Any) -> Any:
    """For adding a label. The kinds of its headings stay."""
    hidden = _changed(label, digest_of)
    return hidden | {"headings": [[digest_of(w), kind] for w, kind in label["headings"]]}


def restored(label: Any, text: str) -> Any:
    """A piece that is not in the text stays a digest, and so is not found by the alignment."""
    # A phone number's label has only its digits.
    text = _bare(text) + re.sub(r"\D", "", text)

    @cache
    def pieces(length: int) -> dict[str, str]:
        return {_digest(text[i : i + length]): text[i : i + length] for i in range(len(text))}

    def piece(value: str) -> str:
        digest = _DIGEST.fullmatch(value)
        return pieces(int(digest[1])).get(value, value) if digest else value

    return _changed(label, piece)
