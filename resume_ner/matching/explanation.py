"""Why a pair scored as it did, read from the attentions that made the score."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from resume_ner.matching.engine import Attention
from resume_ner.matching.passages import Passage
from resume_ner.matching.postings import Posting
from resume_ner.matching.sides import Side
from resume_ner.matching.table import WordTable
from resume_ner.matching.tokens import Word, words_of
from resume_ner.tagging.chain import Floats

# Attention sums to one whatever the resume says, so it cannot tell that nothing answers. That
# is judged by how near the words that it chose lie to the requirement.
_LEAST_SUPPORT = 0.26
# Any two words of one trade are about this alike, so only what is above it counts.
_SAME_TRADE = 0.5
# For anything but the title, what someone did says more than what their post was called.
_HEADER_DISCOUNT = 0.7
_KEY_WORDS = 4
_SENTENCE = re.compile(r"[^\n。；;！!]+")
_CLAUSE = re.compile(r"[^，,]+")
_LONGEST_EVIDENCE = 60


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


@dataclass(frozen=True, slots=True)
class RequirementFit:
    text: str
    kind: str
    weight: float
    key_words: tuple[str, ...]
    evidence: Evidence | None
    shades: tuple[Shade, ...]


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
    requirements: tuple[RequirementFit, ...]
    passages: tuple[PassageFit, ...]


class _Clause(NamedTuple):
    passage: Passage
    start: int
    end: int
    words: Sequence[Word]
    places: slice
    """Of its words, among all the resume's."""


def _shades(words: Sequence[Word], weights: Floats, offset: int = 0) -> tuple[Shade, ...]:
    pairs = zip(words, weights.tolist(), strict=True)
    return tuple(Shade(w.start - offset, w.end - offset, round(weight, 4)) for w, weight in pairs)


def _telling(words: Sequence[str]) -> list[bool]:
    """Beside longer words, one character is mostly a light verb (用, 做), however rare it is."""
    marks = [len(word) > 1 or word.isascii() for word in words]
    return marks if any(marks) else [True] * len(words)


def _key_words(text: str, shades: Sequence[Shade]) -> tuple[str, ...]:
    """The heaviest, as written, of those that weigh at least half the most."""
    telling = compress(shades, _telling([text[s.start : s.end] for s in shades]))
    heaviest = sorted(telling, key=lambda shade: -shade.weight)
    strong = (text[s.start : s.end] for s in heaviest if 2 * s.weight >= heaviest[0].weight)
    return tuple(dict.fromkeys(strong))[:_KEY_WORDS]


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    """Sentences, and the clauses of those too long to quote."""
    for sentence in _SENTENCE.finditer(text):
        if len(sentence[0]) <= _LONGEST_EVIDENCE:
            yield sentence.span()
        else:
            yield from (clause.span() for clause in _CLAUSE.finditer(text, *sentence.span()))


def _clauses(passage: Passage, words: Sequence[Word], first: int) -> Iterator[_Clause]:
    starts = np.array([word.start for word in words])
    for start, end in _stretches(passage.text):
        low, high = starts.searchsorted([start, end]).tolist()
        if high > low:
            yield _Clause(passage, start, end, words[low:high], slice(first + low, first + high))


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
    return unit


class _Finder:
    """Finds the clause of a resume that best answers a requirement."""

    def __init__(self, table: WordTable, clauses: Sequence[_Clause], words: Sequence[str]) -> None:
        self._table = table
        self._clauses = clauses
        self._words = np.array(words)
        self._vectors = table.centred(words)
        self._directions = _unit(self._vectors)

    def best(
        self, asked: Sequence[str], alpha: Floats, gamma: Floats, is_title: bool
    ) -> Evidence | None:
        alpha = alpha * np.array(_telling(asked))
        alpha = alpha / (alpha.sum() + np.float32(1e-20))
        vectors = self._table.centred(asked)
        wanted = _unit(alpha @ vectors)
        # How well each word of the resume stands for each word that is asked.
        likeness = self._directions @ _unit(vectors).T
        likeness[self._words[:, None] == np.array(asked)] = 1
        likeness = ((likeness - _SAME_TRADE) / (1 - _SAME_TRADE)).clip(0)

        def support(clause: _Clause) -> float:
            places = clause.places
            gathered = _unit(gamma[places] @ self._vectors[places])
            return float(gathered @ wanted + 3 * likeness[places].max(axis=0) @ alpha) / 4

        def merit(clause: _Clause, strength: float) -> float:
            is_header = clause.start < len(clause.passage.text) - len(clause.passage.description)
            return strength * (_HEADER_DISCOUNT if is_header and not is_title else 1)

        supported = [(c, s) for c in self._clauses if (s := support(c)) >= _LEAST_SUPPORT]
        if not supported:
            return None
        clause = max(supported, key=lambda found: merit(*found))[0]
        text = clause.passage.text[clause.start : clause.end]
        weights = gamma[clause.places]
        lead = len(text) - len(text.lstrip())
        shades = _shades(clause.words, weights / (weights.sum() + 1e-20), clause.start + lead)
        text, passage = text.strip(), clause.passage
        source = " ".join(filter(None, [passage.body, passage.position])) or passage.kind
        return Evidence(text, source, _key_words(text, shades), shades)


def _read_passages(
    passages: Sequence[Passage], side: Side, attention: Attention
) -> tuple[list[PassageFit], list[_Clause]]:
    shaded = []
    clauses: list[_Clause] = []
    first, overall = 0, attention.on_words()
    for segment, delta in zip(side.segments, attention.delta.tolist(), strict=True):
        passage = passages[segment.source]
        words = words_of(passage.text)[: len(segment.words)]
        shades = _shades(words, overall[first : first + len(words)])
        shaded.append(
            PassageFit(passage.text, passage.kind, passage.period, round(delta, 4), shades)
        )
        clauses += _clauses(passage, words, first)
        first += len(words)
    return shaded, clauses


def explain(
    table: WordTable,
    posting: tuple[Posting, Side],
    resume: tuple[Sequence[Passage], Side],
    attention: Attention,
) -> Explanation:
    """Requirements and passages past the model's limits were not read, and are not here."""
    passages, clauses = _read_passages(*resume, attention)
    finder = _Finder(table, clauses, resume[1].words)
    requirements = []
    for number, segment in enumerate(posting[1].segments):
        asked, alpha = posting[0].requirements[segment.source], attention.alpha[number]
        shades = _shades(words_of(asked.text)[: len(alpha)], alpha)
        evidence = finder.best(segment.words, alpha, attention.gamma[number], asked.kind == "title")
        weight, key_words = round(float(attention.beta[number]), 4), _key_words(asked.text, shades)
        requirements.append(
            RequirementFit(asked.text, asked.kind, weight, key_words, evidence, shades)
        )
    return Explanation(tuple(requirements), tuple(passages))
