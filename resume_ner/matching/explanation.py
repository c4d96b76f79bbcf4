"""Why a pair scored as it did. docs/matching.md describes the fields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from resume_ner.matching.engine import Attention
from resume_ner.matching.parts import trimmed
from resume_ner.matching.passages import Passage
from resume_ner.matching.sides import Side
from resume_ner.matching.tokens import Word, words_of
from resume_ner.tagging.chain import Floats

_KEY_WORDS = 4


class Shade(NamedTuple):
    """The attention on `text[start:end]`."""

    start: int
    end: int
    weight: float


@dataclass(frozen=True, slots=True)
class Evidence:
    text: str
    source: str
    """The post that it is told of, or the kind of its section."""
    key_words: tuple[str, ...]
    shades: tuple[Shade, ...]
    section: str = ""
    """`experience`, or the kind of a section."""
    period: str = ""
    passage: int | None = None
    """Its place in `Explanation.passages`, in whose text it begins at `start`."""
    start: int | None = None
    condition: str | None = None
    """The kind of the condition that it meets, if that is what settled it."""


@dataclass(frozen=True, slots=True)
class PartFit:
    """One of the things that a requirement lists."""

    text: str
    weight: float
    """Its share of the requirement."""
    evidence: Evidence | None


@dataclass(frozen=True, slots=True)
class RequirementFit:
    text: str
    kind: str
    weight: float
    key_words: tuple[str, ...]
    evidence: Evidence | None
    """None where too little of it is shown, though a part may be."""
    shades: tuple[Shade, ...]
    parts: tuple[PartFit, ...] = ()


@dataclass(frozen=True, slots=True)
class PassageFit:
    """An experience or a section as the model read it, with personal details hidden."""

    text: str
    kind: str
    period: str
    weight: float
    shades: tuple[Shade, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """Requirements and passages past the model's limits were not read, and are not here."""

    requirements: tuple[RequirementFit, ...]
    passages: tuple[PassageFit, ...]


class Quote(NamedTuple):
    """A stretch of a passage that can be cited."""

    passage: Passage
    number: int
    """Of the passage, among those that were read."""
    start: int
    end: int
    words: Sequence[Word]
    places: slice
    """Of its words, among all the resume's."""

    def evidence(self, gamma: Floats) -> Evidence:
        """`gamma` is over all the resume's words."""
        passage, weights = self.passage, gamma[self.places]
        start, end = trimmed(passage.text, self.start, self.end)
        text, shades = passage.text[start:end], shades_of(self.words, weights, start, share=True)
        source = " ".join(filter(None, [passage.body, passage.position])) or passage.kind
        where = passage.kind, passage.period, self.number, start
        return Evidence(text, source, key_words(text, shades), shades, *where)


class ReadPassage(NamedTuple):
    passage: Passage
    number: int
    words: Sequence[Word]
    first: int
    """The place of its first word, among all the resume's."""
    fit: PassageFit

    def quote(self, own: slice) -> Quote:
        """Of some of its words."""
        words, places = self.words[own], slice(self.first + own.start, self.first + own.stop)
        return Quote(self.passage, self.number, words[0].start, words[-1].end, words, places)


def read_passages(
    passages: Sequence[Passage], side: Side, attention: Attention, edition: int
) -> Iterator[ReadPassage]:
    first, overall = 0, attention.on_words()
    for number, segment in enumerate(side.segments):
        passage, delta = passages[segment.source], round(float(attention.delta[number]), 4)
        words = words_of(passage.text, edition)[: len(segment.words)]
        shades = shades_of(words, overall[first : first + len(words)])
        fit = PassageFit(passage.text, passage.kind, passage.period, delta, shades)
        yield ReadPassage(passage, number, words, first, fit)
        first += len(words)


def shades_of(
    words: Sequence[Word], weights: Floats, offset: int = 0, share: bool = False
) -> tuple[Shade, ...]:
    pairs = zip(
        words, (weights / (weights.sum() + 1e-20) if share else weights).tolist(), strict=True
    )
    return tuple(Shade(w.start - offset, w.end - offset, round(weight, 4)) for w, weight in pairs)


def telling(words: Sequence[str]) -> list[bool]:
    """Beside longer words, one character is mostly a light verb (用, 做), however rare it is."""
    marks = [len(word) > 1 or word.isascii() for word in words]
    return marks if any(marks) else [True] * len(words)


def key_words(text: str, shades: Sequence[Shade]) -> tuple[str, ...]:
    """The heaviest, as written, of those that weigh at least half the most."""
    kept = compress(shades, telling([text[s.start : s.end] for s in shades]))
    heaviest = sorted(kept, key=lambda shade: -shade.weight)
    strong = (text[s.start : s.end] for s in heaviest if 2 * s.weight >= heaviest[0].weight)
    return tuple(dict.fromkeys(strong))[:_KEY_WORDS]
