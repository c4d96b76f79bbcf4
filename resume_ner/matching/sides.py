"""A posting or a resume as the network sees it: segments of words, within the model's limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from resume_ner.matching.passages import Passage
from resume_ner.matching.postings import Posting
from resume_ner.matching.tokens import words_of

Arrays = dict[str, NDArray[Any]]

# Where a word stands. The order is part of the model format.
ROLES = ("text", "title", "duty", "requirement", "position", "body", "education", "skills", "other")
_SECTION_ROLES = {"experience": "text", "work": "text", "projects": "text", "profile": "text"}


@dataclass(frozen=True)
class Limits:
    requirements: int = 60
    requirement_words: int = 100
    experiences: int = 50
    experience_words: int = 600


class Segment(NamedTuple):
    """A requirement, or an experience."""

    source: int
    """Its place among the posting's requirements, or the resume's passages."""
    words: Sequence[str]
    roles: Sequence[int]


class Side(NamedTuple):
    segments: Sequence[Segment]
    warnings: tuple[str, ...] = ()
    """What lay past the limits."""

    @property
    def words(self) -> list[str]:
        return [word for segment in self.segments for word in segment.words]


def _cut(segments: Sequence[Segment], most: int, name: str) -> Side:
    long = [segment for segment in segments if len(segment.words) > most]
    lost = sum(len(segment.words) - most for segment in long)
    warning = f"{len(long)} long {name}(s) read up to word {most}; {lost:,} words not read"
    kept = [Segment(s.source, s.words[:most], s.roles[:most]) for s in segments]
    return Side(kept, (warning,) if long else ())


def posting_side(posting: Posting, limits: Limits) -> Side:
    segments = [
        Segment(number, words, [ROLES.index(requirement.kind)] * len(words))
        for number, requirement in enumerate(posting.requirements)
        if (words := [word.text for word in words_of(requirement.text)])
    ]
    most = limits.requirements
    side = _cut(segments[:most], limits.requirement_words, "requirement")
    warning = f"only the first {most} of the posting's {len(segments)} requirements were read"
    return Side(side.segments, (warning, *side.warnings)) if len(segments) > most else side


def _passage_segment(number: int, passage: Passage) -> Segment:
    words = words_of(passage.text)
    kind = _SECTION_ROLES.get(passage.kind, passage.kind if passage.kind in ROLES else "other")
    position_end = len(passage.position)
    body_end = len(passage.text) - len(passage.description)
    roles = (
        "position" if word.start < position_end else "body" if word.start < body_end else kind
        for word in words
    )
    return Segment(number, [word.text for word in words], list(map(ROLES.index, roles)))


def resume_side(passages: Sequence[Passage], limits: Limits) -> Side:
    segments = [s for s in map(_passage_segment, range(len(passages)), passages) if s.words]
    most = limits.experiences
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
    counts = np.array([len(side.segments) for side in sides])
    side_of = np.repeat(np.arange(len(sides)), counts)
    segment_of = np.repeat(np.arange(len(segments)), lengths)
    sizes = np.bincount(side_of[segment_of])
    is_word = np.arange(sizes.max()) < sizes[:, None]
    steps = np.arange(lengths.max())

    def by_side(values: Any) -> NDArray[np.int64]:
        rows = np.zeros(is_word.shape, np.int64)
        rows[is_word] = values
        return rows

    spread = np.zeros((len(segments), len(steps)), np.int64)
    spread[steps < lengths[:, None]] = np.flatnonzero(is_word)
    numbers = by_side((np.arange(len(segments)) - (counts.cumsum() - counts)[side_of])[segment_of])
    members = (numbers[:, None] == np.arange(counts.max())[:, None]) & is_word[:, None]
    return words, {
        "places": by_side(np.arange(len(words))),
        "roles": by_side([role for segment in segments for role in segment.roles]),
        "keys": by_side([keys.get(word, 0) for word in words]),
        "members": members.astype(np.float32),
        "spread": spread,
        "lengths": lengths,
        "collect": by_side(np.flatnonzero(steps < lengths[:, None])),
    }


def keys_of(postings: Sequence[Side]) -> dict[str, int]:
    distinct = dict.fromkeys(chain.from_iterable(side.words for side in postings))
    return {word: key for key, word in enumerate(distinct, 1)}
