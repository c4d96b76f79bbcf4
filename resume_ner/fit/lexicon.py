"""The matcher's word lists, from lexicon.toml."""

import re
from collections.abc import Iterable

from resume_ner.history.lexicon import Lexicon

FIT = Lexicon("resume_ner.fit")


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"
