"""One form for characters that are written in several. A folding keeps every offset.

Each is a few of the same small steps. The taggers' foldings and `folded` are part of model
format 1: changing them changes what saved models see.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from resume_ner.text.radicals import RADICALS

Step = Callable[[str], str]

ACCENTS = "\u0300-\u036f"
LINE_BREAK, INVISIBLE = "\x01", "\x02"
_DASHES = "‐‑‒–—―−─━~〜"
# Hong Kong's and Taiwan's forms that OpenCC's general table leaves alone.
_REGIONAL_FORMS = dict(zip("卫叙台妆只檐痹", "衞敍枱粧衹簷痺", strict=True))
_ACCENT = re.compile(f"[{ACCENTS}]")
_SPARE_SPACE = re.compile(r"(?<![!-~]) | (?![!-~])|[\u200b-\u200d\u2060\ufeff\xad]")
_WIDE_BRACKETS = str.maketrans("()", "（）")


class Folding(dict[int, str]):
    """Call it with a text. Each character is worked out once, when it is first met."""

    def __init__(self, *steps: Step) -> None:
        self._steps = steps

    def __missing__(self, code: int) -> str:
        character = chr(code)
        for step in self._steps:
            changed = step(character)
            character = changed if len(changed) == 1 else character
        self[code] = character
        return character

    def __call__(self, text: str) -> str:
        return text.translate(self)


def _alike(groups: dict[str, str]) -> Step:
    """Each key stands for the characters of its value."""
    table = {member: one for one, members in groups.items() for member in members}
    return lambda character: table.get(character, character)


def _ordinary(character: str) -> str:
    return character.translate(RADICALS)


def _narrow(character: str) -> str:
    return unicodedata.normalize("NFKC", character) if "！" <= character <= "～" else character


def _lower(character: str) -> str:
    return unicodedata.normalize("NFKC", character).lower()


def _lower_unaccented(character: str) -> str:
    return without_accents(unicodedata.normalize("NFKD", character)).lower()


def _kind(character: str) -> str:
    """One character for all digits, and one for emoji, bullets and Word's private-use marks."""
    if character.isdecimal():
        return "0"
    return "●" if unicodedata.category(character) in ("So", "Sk", "Co") else character


def _unprinted(character: str) -> str:
    if character in "\n\r\u2028\u2029":
        return LINE_BREAK
    category = unicodedata.category(character)
    if character.isspace() or category == "Cc":
        return " "
    return INVISIBLE if category in ("Cf", "Mn", "Me") else character


plain = Folding(
    _ordinary,
    _narrow,
    _alike(
        {
            "-": _DASHES + "→\u00ad",
            " ": "\t\u00a0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff",
            "(": "【〔[",
            ")": "】〕]",
        }
    ),
)
"""For dates and cue words: one form for each digit, dash, bracket and space."""

folded = Folding(_lower_unaccented)
"""For matching words: at half width, in lower case, and with é as e."""

for_tagger = Folding(
    _unprinted,
    _lower,
    _alike(
        {
            "-": _DASHES,
            '"': "“”„",
            "'": "‘’",
            "|": "│┃丨¦",
            "·": "•・‧∙",
            "[": "【〔",
            "]": "】〕",
            "〇": "○",
        }
    ),
    _kind,
)
"""For the networks that read characters."""


@cache
def _to_simplified() -> Step:
    from opencc import OpenCC

    convert: Step = OpenCC("t2s").convert
    return convert


def _simple(character: str) -> str:
    # OpenCC refuses half of a surrogate pair, and would make 干县 of 乾县.
    return _to_simplified()(character) if character.isalpha() and character != "乾" else character


simplified = Folding(_alike(_REGIONAL_FORMS), _simple)
"""Traditional characters as simplified ones."""

for_simplifying_tagger = Folding(_ordinary, for_tagger, simplified)
"""For the taggers whose folders say `simplified`."""


def without_accents(text: str) -> str:
    """The text less its combining accents."""
    return _ACCENT.sub("", text)


def neat(name: str) -> str:
    """A name as results spell it: narrow letters, wide brackets, few spaces."""
    narrow = " ".join(unicodedata.normalize("NFKC", _ordinary(name)).split())
    return _SPARE_SPACE.sub("", narrow.translate(_WIDE_BRACKETS))


@lru_cache(maxsize=20_000)
def tidy(name: str) -> str:
    """A name as it is normalised and compared: `neat`, and in simplified characters."""
    return neat(simplified(_ordinary(name)))
