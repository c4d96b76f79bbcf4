"""A text as the words that the matcher reads. Changing this changes what saved models see."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from resume_ner.knowledge.lexicon import SKILLS, any_of
from resume_ner.text.folding import ACCENTS, Folding, folded, simplified, without_accents
from resume_ner.text.segmenter import segmenter

EDITION = 2
"""How a model reads. The second edition folds traditional characters and the spellings of a
skill, keeps the small words that say who did a thing, and marks pauses and how long a job was."""

# jieba would cut c++, .net and node.js. Bare numbers are no words, so no date or age is one.
_RUN = rf"([一-鿿]+)|\.net\b|(?:(?<!\d)\d(?=[a-z]))?[a-z][a-z\d{ACCENTS}]*(?:\+\+|#|\.js\b)?"
# In the first edition a name such as node.js does not end where Chinese follows it.
_RUNS = {1: re.compile(_RUN), 2: re.compile(_RUN, re.ASCII)}
_EMPTY_WORDS = frozenset("的 了 和 与 及 或 等 并 是 以及 他 她 其 本人 年 月 日".split())
_FUNCTION_WORDS = _EMPTY_WORDS | set("在 有 对 为 我".split())

_USUAL = {
    spelling.replace("_", space): name
    for spelling, name in SKILLS.group_of("spellings").items()
    for space in ("", " ")
}
_LATIN, _CHINESE = ([name for name in _USUAL if name.isascii() == is_so] for is_so in (True, False))
_SPELLING = re.compile(rf"(?<![a-z\d.]){any_of(_LATIN)}(?![a-z])|{any_of(_CHINESE)}")
# Vue3 is Vue, but STM32 and ISO9001 are names in full.
_VERSION = re.compile(r"(?<=[a-z]{3})(?:\.?js|\d)$|(?<=[a-z]{4})\d\d$")
_comparable = Folding(folded, lambda c: c if c.isascii() else simplified(c))


class Word(NamedTuple):
    text: str
    """At half width, in lower case and without accents."""
    start: int
    end: int


def comparable(text: str) -> str:
    """One form for the ways of writing a character. Offsets are kept."""
    return _comparable(text)


@lru_cache(maxsize=50_000)
def _cut(run: str) -> tuple[str, ...]:
    return tuple(segmenter().cut(run))


def _words(text: str, first: int, last: int, edition: int) -> Iterator[Word]:
    unread = _FUNCTION_WORDS if edition == 1 else _EMPTY_WORDS
    for run in _RUNS[edition].finditer(text, first, last):
        if not run[1]:
            word = without_accents(run[0])
            yield Word(word if edition == 1 else _VERSION.sub("", word), *run.span())
            continue
        start = run.start()
        for piece in _cut(run[1]):
            if piece not in unread:
                yield Word(piece, start, start + len(piece))
            start += len(piece)


def words_of(text: str, edition: int = EDITION) -> list[Word]:
    if edition == 1:
        return list(_words(folded(text), 0, len(text), edition))
    plain, end = comparable(text), 0
    words: list[Word] = []
    for skill in _SPELLING.finditer(plain):
        words += [
            *_words(plain, end, skill.start(), edition),
            Word(_USUAL[skill[0]], *skill.span()),
        ]
        end = skill.end()
    return [*words, *_words(plain, end, len(plain), edition)]
