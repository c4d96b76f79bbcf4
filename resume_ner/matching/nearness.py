"""Evidence by word vectors, for a matcher that was not taught what shows a requirement."""

from collections.abc import Sequence

import numpy as np

from resume_ner.matching.engine import Engine
from resume_ner.matching.explanation import (
    Evidence,
    Explanation,
    PartFit,
    Quote,
    RequirementFit,
    key_words,
    read_passages,
    shades_of,
    telling,
)
from resume_ner.matching.parts import covered, parts_of, quotable
from resume_ner.matching.passages import Passage
from resume_ner.matching.postings import Posting, Requirement
from resume_ner.matching.sides import Side
from resume_ner.matching.table import WordTable
from resume_ner.matching.tokens import words_of
from resume_ner.tagging.chain import Floats

# Attention sums to one whatever the resume says, so it cannot tell that nothing answers. That
# is judged by how near the words that it chose lie to the requirement.
_LEAST_SUPPORT = 0.26
# Any two words of one trade are about this alike, so only what is above it counts.
_SAME_TRADE = 0.5
# For anything but the title, what someone did says more than what their post was called.
_HEADER_DISCOUNT = 0.7


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
    return unit


class _Finder:
    """Finds the clause of a resume that best answers a requirement."""

    def __init__(self, table: WordTable, quotes: Sequence[Quote], words: Sequence[str]) -> None:
        self._table = table
        self._quotes = quotes
        self._words = np.array(words)
        self._vectors = table.centred(words)
        self._directions = _unit(self._vectors)

    def best(
        self, asked: Sequence[str], alpha: Floats, gamma: Floats, is_title: bool
    ) -> Evidence | None:
        alpha = alpha * np.array(telling(asked))
        alpha = alpha / (alpha.sum() + np.float32(1e-20))
        vectors = self._table.centred(asked)
        wanted = _unit(alpha @ vectors)
        # How well each word of the resume stands for each word that is asked.
        likeness = self._directions @ _unit(vectors).T
        likeness[self._words[:, None] == np.array(asked)] = 1
        likeness = ((likeness - _SAME_TRADE) / (1 - _SAME_TRADE)).clip(0)

        def support(quote: Quote) -> float:
            places = quote.places
            gathered = _unit(gamma[places] @ self._vectors[places])
            return float(gathered @ wanted + 3 * likeness[places].max(axis=0) @ alpha) / 4

        def merit(quote: Quote, strength: float) -> float:
            is_header = quote.start < len(quote.passage.text) - len(quote.passage.description)
            return strength * (_HEADER_DISCOUNT if is_header and not is_title else 1)

        supported = [(q, s) for q in self._quotes if (s := support(q)) >= _LEAST_SUPPORT]
        if not supported:
            return None
        return max(supported, key=lambda found: merit(*found))[0].evidence(gamma)

    def judged(
        self, asked: Requirement, alpha: Floats, beta: float, gamma: Floats
    ) -> RequirementFit:
        words = words_of(asked.text, 1)[: len(alpha)]
        texts, is_title = [word.text for word in words], asked.kind == "title"
        parts = tuple(
            PartFit(
                asked.text[slice(*stretch)],
                round(float(alpha[own].sum()), 4),
                self.best(texts[own], alpha[own], gamma, is_title),
            )
            for stretch, own in covered(parts_of(asked.text), words)
        )
        shades, whole = shades_of(words, alpha), self.best(texts, alpha, gamma, is_title)
        named = key_words(asked.text, shades)
        return RequirementFit(asked.text, asked.kind, round(beta, 4), named, whole, shades, parts)


class NearnessExplainer:
    def __init__(self, engine: Engine, posting: Posting, side: Side) -> None:
        self._engine, self._side = engine, side
        (self._encoded,) = engine.postings([side])
        self._asked = [posting.requirements[segment.source] for segment in side.segments]

    def __call__(self, passages: Sequence[Passage], resume: Side) -> Explanation:
        attention = self._engine.attention(self._side, resume, self._encoded)
        read = list(read_passages(passages, resume, attention, edition=1))
        quotes = [
            passage.quote(own)._replace(start=start, end=end)
            for passage in read
            for (start, end), own in covered(quotable(passage.passage.text), passage.words)
        ]
        finder = _Finder(self._engine.table, quotes, resume.words)
        weights = attention.alpha, attention.beta.tolist(), attention.gamma
        fits = (finder.judged(*row) for row in zip(self._asked, *weights, strict=True))
        return Explanation(tuple(fits), tuple(passage.fit for passage in read))
