"""A posting's sentences cut into the clauses that may each set a condition."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from resume_ner.matching.conditions.majors import is_list_of_majors
from resume_ner.matching.conditions.names import cue
from resume_ner.matching.tokens import comparable

SHORT_CLAUSE = 8
"""One as short as this says one thing, so it needs no word that makes a demand of it."""
PREFERRED = cue("cues", "preferred")
_WAIVED, _OFFERED, _SUBJECT = (cue("cues", name) for name in ("waived", "offered", "subjects"))
# 本科以上专业不限 waives only the major.
WAIVER = re.compile(
    rf"{_SUBJECT.pattern}[: 均皆都]*{_WAIVED.pattern}(?!于)|{_WAIVED.pattern}{_SUBJECT.pattern}"
)
# Brackets part clauses, unless they only say that the bound counts, or narrow a major.
_CLAUSE = re.compile(
    r"(?:\(含[^)]{0,3}\)|\([^()]{1,20}\)(?=[等类相关]*专业)|[^,;()\s]|\s+(?![\s有具会熟持]))+"
)


class Sentence(NamedTuple):
    """Of a posting, with the heading that it stands under, if that says something of it."""

    text: str
    heading: str = ""
    is_duty: bool = False


class Clause(NamedTuple):
    written: str
    text: str
    """Folded, and less what it waives."""
    sentence: Sentence

    @property
    def is_required(self) -> bool:
        return not PREFERRED.search(self.text + self.sentence.heading)

    @property
    def can_demand(self) -> bool:
        return not (_OFFERED.search(self.text) or _WAIVED.search(self.text))


def clauses_of(sentence: Sentence) -> Iterator[Clause]:
    text = comparable(sentence.text)
    first = None
    for match in _CLAUSE.finditer(text):
        first, end = match.start() if first is None else first, match.end()
        # 计算机，通信等专业 is one list.
        if not is_list_of_majors(match[0], text[end:]):
            said = WAIVER.sub(" ", text[first:end]).strip()
            yield Clause(sentence.text[first:end].strip(), said, sentence)
            first = None
