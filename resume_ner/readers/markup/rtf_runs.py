"""RTF as runs of styled text, and the control words that end paragraphs, cells and rows.

striprtf's own function gives neither tables, text boxes nor what is hidden, so only its tables of
control words and character sets are used.
"""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from striprtf.striprtf import charset_map, destinations, specialchars

from resume_ner.readers.markup.flow import WHITE, Look, Run

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}])++)|\\(.)|([{}])",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n]")
_COLOUR_TABLE = re.compile(rb"\\colortbl([^}]*)")
_RGB = re.compile(rb"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
# Any but a picture (75). Shapes are not placed, so any white text may be lying on one.
_SHAPE = re.compile(rb"\\sn shapeType\}\s*\{\\sv (?!75\})")
_STRUCTURE = frozenset(
    "par line sect page cell row nestcell nestrow trowd cellx clvmgf clvmrg clcbpat shptxt".split()
)
_READ = frozenset(
    "field fldrslt shp shpgrp shpinst shptxt nesttableprops listtext pntext header headerf".split()
)
_SKIPPED = (frozenset(destinations) | {"nonesttables", "shprslt"}) - _READ


class Mark(NamedTuple):
    word: str
    value: int | None
    in_table: bool


_PLAIN = Look(colour=None, background=None)


class _Group(NamedTuple):
    look: Look = _PLAIN
    font: int = 0
    fallback_length: int = 1
    is_skipped: bool = False
    in_table: bool = False
    in_box: bool = False
    shading: int | None = None
    """Of the paragraph, where `look.background` is that of the characters alone."""


class RtfRuns:
    def __init__(self, content: bytes) -> None:
        self._content = content
        table = _COLOUR_TABLE.search(content)
        self.colours = dict(enumerate(map(_colour, table[1].split(b";")))) if table else {}
        self._has_bands = bool(_SHAPE.search(content))
        self._code_page = "cp1252"
        self._charsets: dict[int, int] = {}
        self._default_font = 0
        self._to_skip = 0
        self.is_whole = False

    def __iter__(self) -> Iterator[Run | Mark]:
        stack, group = [], _Group()
        position, is_optional = 0, False
        while token := _TOKEN.search(self._content, position):
            position = token.end()
            word = (token[1] or token[4] or b"").decode("latin-1").replace("\n", "par")
            value = int(token[2]) if token[2] else None
            if token[5] == b"{":
                stack.append(group)
            elif token[5]:
                if len(stack) <= 1:
                    self.is_whole = True
                    return
                group, self._to_skip = stack.pop(), 0
            elif word == "bin":
                position += max(value or 0, 0)
            elif word in _SKIPPED or (is_optional and word not in _READ):
                group = group._replace(is_skipped=True)
            else:
                group = self._changed(group, word, value)
                if not group.is_skipped:
                    yield from self._shown(group, word, value, token[3])
            is_optional = word == "*"

    def _shown(
        self, group: _Group, word: str, value: int | None, written: bytes | None
    ) -> Iterator[Run | Mark]:
        look = group.look
        if look.background is None:
            paper = None if group.in_box or self._has_bands else WHITE
            look = look._replace(background=paper if group.shading is None else group.shading)
        if written:
            data = _ESCAPE.sub(_unescaped, written)
            data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
            yield Run(data.decode(self._encoding(group.font), "replace"), look)
        elif word == "u" and value is not None:
            self._to_skip = group.fallback_length
            yield Run(chr(value % 0x10000), look)
        elif word in _STRUCTURE:
            yield Mark(word, value, group.in_table)
        elif word in specialchars:
            yield Run(specialchars[word], look)

    def _changed(self, group: _Group, word: str, value: int | None) -> _Group:
        number, is_on, look = value or 0, value != 0, group.look
        match word:
            case "ansicpg":
                self._code_page = f"cp{number}"
            case "fcharset":
                self._charsets[group.font] = number
            case "deff":
                self._default_font = number
                return group._replace(font=number)
            case "f":
                return group._replace(font=number)
            case "uc":
                return group._replace(fallback_length=max(number, 0))
            case "pard":
                return group._replace(in_table=False, shading=None)
            case "intbl":
                return group._replace(in_table=True)
            case "shptxt":
                return group._replace(in_box=True)
            case "cbpat":
                return group._replace(shading=self.colours.get(number))
            case "plain":
                return group._replace(look=_PLAIN, font=self._default_font)
            case "b":
                look = look._replace(bold=is_on)
            case "fs":
                look = look._replace(size=number / 2)
            case "v":
                look = look._replace(is_hidden=is_on)
            case "cf":
                look = look._replace(colour=self.colours.get(number))
            case "highlight" | "chcbpat" | "cb":
                look = look._replace(background=self.colours.get(number))
            case "deleted":
                return group._replace(is_skipped=group.is_skipped or is_on)
        return group if look is group.look else group._replace(look=look)

    def _encoding(self, font: int) -> str:
        # Chinese programs put their own code page's bytes in Western fonts too.
        charset = self._charsets.get(font, 0)
        name = charset_map.get(charset, self._code_page) if charset > 2 else self._code_page
        try:
            name = codecs.lookup(name).name
        except LookupError:
            return "cp1252"
        return "gb18030" if name in ("gbk", "gb2312") else name


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return bytes.fromhex(escape[1].decode()) if escape[1] else escape[2] or b""


def _colour(entry: bytes) -> int | None:
    rgb = _RGB.search(entry)
    return int.from_bytes(bytes(min(int(part), 255) for part in rgb.groups())) if rgb else None
