"""A requirement cut into the parts that are judged one by one, and a passage into clauses."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from resume_ner.knowledge.lexicon import SKILLS, any_of
from resume_ner.matching.tokens import Word, comparable

Stretch = tuple[int, int]

_PART = re.compile(r"[^，,、；;：:（）()]+")
_JOINT = re.compile(
    rf"(?<![a-z]){any_of(SKILLS.words('names', 'slashed'))}(?![a-z])"
    r"|([并而]?且|(?<=[a-z\d+#]) ?/ ?(?=[a-z.]))"
)
_SENTENCE = re.compile(r"[^\n。；;！!]+")
_CLAUSE = re.compile(r"[^，,]+")
LONGEST_EVIDENCE = 60


def trimmed(text: str, start: int, end: int) -> Stretch:
    piece = text[start:end]
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())


def parts_of(requirement: str) -> list[Stretch]:
    return [trimmed(requirement, *part.span()) for part in _PART.finditer(requirement)]


def finer_parts_of(requirement: str) -> list[Stretch]:
    """Also parted at 且, and at a slash between Latin names. Training knows only the coarser."""
    plain = comparable(requirement)
    return parts_of(_JOINT.sub(lambda joint: "," * len(joint[0]) if joint[1] else joint[0], plain))


def quotable(text: str) -> Iterator[Stretch]:
    """Sentences, and the clauses of those too long to quote."""
    for sentence in _SENTENCE.finditer(text):
        if len(sentence[0]) <= LONGEST_EVIDENCE:
            yield sentence.span()
        else:
            yield from (clause.span() for clause in _CLAUSE.finditer(text, *sentence.span()))


def covered(stretches: Iterable[Stretch], words: Sequence[Word]) -> Iterator[tuple[Stretch, slice]]:
    """The stretches that hold any of the words, each with its words' places."""
    starts = [word.start for word in words]
    for start, end in stretches:
        low, high = bisect_left(starts, start), bisect_left(starts, end)
        if high > low:
            yield (start, end), slice(low, high)
