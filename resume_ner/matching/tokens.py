"""A text as the words that the matcher reads. Changing this changes what saved models see."""

import re
from functools import lru_cache
from typing import NamedTuple

from resume_ner.text.folding import ACCENTS, folded, without_accents
from resume_ner.text.segmenter import segmenter

# jieba would cut c++, .net and node.js. Bare numbers are no words, so no date or age is one.
_RUN = re.compile(
    rf"([一-鿿]+)|\.net\b|(?:(?<!\d)\d(?=[a-z]))?[a-z][a-z\d{ACCENTS}]*(?:\+\+|#|\.js\b)?"
)
_FUNCTION_WORDS = frozenset(
    "的 了 和 与 及 或 等 并 在 是 有 对 为 以及 我 他 她 其 本人 年 月 日".split()
)


class Word(NamedTuple):
    text: str
    """At half width, in lower case and without accents."""
    start: int
    end: int


def comparable(text: str) -> str:
    """One form for the ways of writing a character. Offsets are kept."""
    return folded(text)


@lru_cache(maxsize=50_000)
def _cut(run: str) -> tuple[str, ...]:
    return tuple(segmenter().cut(run))


def words_of(text: str) -> list[Word]:
    words = []
    for run in _RUN.finditer(folded(text)):
        start = run.start()
        for piece in _cut(run[1]) if run[1] else [run[0]]:
            if piece not in _FUNCTION_WORDS:
                words.append(Word(without_accents(piece), start, start + len(piece)))
            start += len(piece)
    return words
