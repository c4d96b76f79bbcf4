"""A posting or a resume as the network sees it: segments of words, within the model's limits."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from resume_ner.matching.passages import Passage, Tenure
from resume_ner.matching.postings import Posting
from resume_ner.matching.tokens import Word, words_of

Arrays = dict[str, NDArray[Any]]

# Where a word stands. The order is part of the model format.
ROLES = ("text", "title", "duty", "requirement", "position", "body", "education", "skills", "other")
FINER_ROLES = (*ROLES, "projects", "summary", "campus", "work")
"""Those of the second edition."""
_TOLD_ROLES = {
    1: {"experience": "text", "work": "text", "projects": "text", "profile": "text"},
    2: {"experience": "text", "profile": "work"},
}

# What stands before a word. From CLAUSE on, a stretch that can be cited begins with it.
JOINED, PAUSE, COMMA, CLAUSE, SENTENCE = BREAKS = range(5)
_SENTENCE_END, _COMMA = re.compile(r"[\n。；;！!？?]"), re.compile("[，,]")
_CLAUSE_WORDS = 18


@dataclass(frozen=True)
class Limits:
    requirements: int = 60
    requirement_words: int = 100
    experiences: int = 50
    experience_words: int = 600
    edition: int = 1
    """See `tokens.EDITION`."""


class Segment(NamedTuple):
    """A requirement, or an experience. The first edition has no `breaks` or `tenure`."""

    source: int
    """Its place among the posting's requirements, or the resume's passages."""
    words: Sequence[str]
    roles: Sequence[int]
    breaks: Sequence[int] = ()
    tenure: Tenure = Tenure()


class Side(NamedTuple):
    segments: Sequence[Segment]
    warnings: tuple[str, ...] = ()
    """What lay past the limits."""

    @property
    def words(self) -> list[str]:
        return [word for segment in self.segments for word in segment.words]


def _cut(segments: Sequence[Segment], most: int, name: str) -> Side:
    long = [segment for segment in segments if len(segment.words) > most]
    if not long:
        return Side(segments)
    lost = sum(len(segment.words) - most for segment in long)
    warning = f"{len(long)} long {name}(s) read up to word {most}; {lost:,} words not read"
    kept = [
        s._replace(words=s.words[:most], roles=s.roles[:most], breaks=s.breaks[:most])
        for s in segments
    ]
    return Side(kept, (warning,))


def _break(gap: str) -> int:
    return SENTENCE if _SENTENCE_END.search(gap) else COMMA if _COMMA.search(gap) else PAUSE


def _breaks(text: str, words: Sequence[Word]) -> list[int]:
    """A long sentence is parted at those commas that keep its clauses short enough to cite."""
    found = [SENTENCE] * bool(words)
    found += [
        _break(text[a.end : b.start]) if a.end < b.start else JOINED for a, b in pairwise(words)
    ]
    stops, opened = [n for n, kind in enumerate(found) if kind >= COMMA], 0
    for start, end in pairwise([*stops, len(found)]):
        if found[start] == COMMA and end - opened > _CLAUSE_WORDS:
            found[start] = CLAUSE
        opened = start if found[start] >= CLAUSE else opened
    return found


def requirement_segment(number: int, text: str, kind: str, edition: int) -> Segment:
    words = words_of(text, edition)
    breaks = _breaks(text, words) if edition > 1 else ()
    return Segment(number, [word.text for word in words], [ROLES.index(kind)] * len(words), breaks)


def _is_ignored(text: str, posting: Posting) -> bool:
    return text in posting.ignored or all(c.strip() in posting.ignored for c in _COMMA.split(text))


def posting_side(posting: Posting, limits: Limits) -> Side:
    asked = list(enumerate(posting.requirements))
    if limits.edition > 1:
        asked = [(n, r) for n, r in asked if not _is_ignored(r.text, posting)] or asked
    every = (requirement_segment(n, r.text, r.kind, limits.edition) for n, r in asked)
    segments, most = [segment for segment in every if segment.words], limits.requirements
    side = _cut(segments[:most], limits.requirement_words, "requirement")
    warning = f"only the first {most} of the posting's {len(segments)} requirements were read"
    return Side(side.segments, (warning, *side.warnings)) if len(segments) > most else side


def passage_segment(number: int, passage: Passage, words: Sequence[Word], edition: int) -> Segment:
    known = ROLES if edition == 1 else FINER_ROLES
    kind = _TOLD_ROLES[edition].get(
        passage.kind, passage.kind if passage.kind in known else "other"
    )
    position, body, told = map(FINER_ROLES.index, ("position", "body", kind))
    position_end = len(passage.position)
    body_end = len(passage.text) - len(passage.description)
    roles = [
        position if w.start < position_end else body if w.start < body_end else told for w in words
    ]
    segment = Segment(number, [word.text for word in words], roles)
    if edition == 1:
        return segment
    return segment._replace(breaks=_breaks(passage.text, words), tenure=passage.tenure)


def resume_side(passages: Sequence[Passage], limits: Limits) -> Side:
    edition, most = limits.edition, limits.experiences
    every = (
        passage_segment(n, p, words_of(p.text, edition), edition) for n, p in enumerate(passages)
    )
    segments = [segment for segment in every if segment.words]
    # Passages are in time order, so it is the earliest that go.
    side = _cut(segments[-most:], limits.experience_words, "experience")
    warning = f"the earliest {len(segments) - most} experience(s) not read; the model reads {most}"
    return Side(side.segments, (warning, *side.warnings)) if len(segments) > most else side


def layout(sides: Sequence[Side], keys: Mapping[str, int]) -> tuple[list[str], Arrays]:
    """The words of all the sides end to end, and the arrays that arrange them.

    A side's words lie in one row, since a row for each segment would be mostly padding. `keys`
    numbers the postings' words from 1, so that a word on both sides is known for the same.
    """
    words = list(chain.from_iterable(side.words for side in sides))
    segments = [segment for side in sides for segment in side.segments]
    lengths = np.array([len(segment.words) for segment in segments])
    side_of = np.repeat(np.arange(len(sides)), [len(side.segments) for side in sides])
    sizes = np.bincount(np.repeat(side_of, lengths))
    is_word = np.arange(sizes.max()) < sizes[:, None]

    def by_side(values: Any) -> NDArray[np.int64]:
        rows = np.zeros(is_word.shape, np.int64)
        rows[is_word] = values
        return rows

    def members(opens: NDArray[np.int64]) -> NDArray[np.float32]:
        """Sides × groups × words, from a 1 at the first word of each group."""
        numbers = opens.cumsum(axis=1) * is_word
        found: NDArray[np.bool] = numbers[:, None] == np.arange(1, numbers.max() + 1)[:, None]
        return found.astype(np.float32)

    opens = np.zeros(len(words), np.int64)
    opens[lengths.cumsum() - lengths] = 1
    arrays: Arrays = {
        "places": by_side(np.arange(len(words))),
        "roles": by_side([role for segment in segments for role in segment.roles]),
        "keys": by_side([keys.get(word, 0) for word in words]),
        "members": members(by_side(opens)),
    }
    if segments[0].breaks:
        breaks = np.array([kind for segment in segments for kind in segment.breaks])
        # The LSTM reads a sentence at a time.
        lengths = np.diff(np.flatnonzero(breaks == SENTENCE), append=len(words))
        tenures = np.zeros((*arrays["members"].shape[:2], len(Tenure())), np.float32)
        tenures[arrays["members"].any(axis=2)] = [segment.tenure for segment in segments]
        clauses = members(by_side(breaks >= CLAUSE))
        arrays |= {"breaks": by_side(breaks), "clauses": clauses, "tenures": tenures}
    is_step = np.arange(lengths.max()) < lengths[:, None]
    spread = np.zeros(is_step.shape, np.int64)
    spread[is_step] = np.flatnonzero(is_word)
    collect = by_side(np.flatnonzero(is_step))
    return words, {**arrays, "spread": spread, "lengths": lengths, "collect": collect}


def keys_of(postings: Sequence[Side]) -> dict[str, int]:
    distinct = dict.fromkeys(chain.from_iterable(side.words for side in postings))
    return {word: key for key, word in enumerate(distinct, 1)}
