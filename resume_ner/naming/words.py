"""The normaliser's word lists, and the one spelling that they are written in."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from resume_ner.history.lexicon import Lexicon

NAMES = Lexicon("resume_ner.naming")

ShortForms = Mapping[str, str]
"""A user's own full names, by short form. Both are `tidy`."""

_ANONYMOUS = NAMES.words("bodies", "anonymous")
_SPARE_SPACE = re.compile(r"(?<![!-~]) | (?![!-~])|[\u200b-\u200d\u2060\ufeff\xad]")
_BRACKETS = str.maketrans("()", "（）")


def is_anonymous(name: str) -> bool:
    """Whether it hides who or where it is: 某公司, XX市."""
    return any(mark in name for mark in _ANONYMOUS)


@lru_cache(maxsize=20_000)
def tidy(name: str) -> str:
    """The name with half-width letters, full-width brackets, and spaces only in Latin text."""
    plain = " ".join(unicodedata.normalize("NFKC", name).split())
    return _SPARE_SPACE.sub("", plain.translate(_BRACKETS))
