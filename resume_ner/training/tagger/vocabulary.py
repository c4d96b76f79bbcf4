"""The characters and bigrams that a network has vectors for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from resume_ner.tagging.lines import Ints, Lines


@dataclass(frozen=True)
class Vocabulary:
    """Sorted keys, as `look_up` takes them."""

    characters: Ints
    bigrams: Ints

    @classmethod
    def of(cls, texts: Sequence[str], most_bigrams: int = 200_000) -> "Vocabulary":
        """Every character, and the commonest of the bigrams that occur more than once."""
        lines = Lines.of(texts)
        keys, counts = np.unique(lines.ngrams(2), return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[: min(most_bigrams, (counts > 1).sum())]
        return cls(np.unique(lines.codes), np.sort(keys[commonest]))

    def __or__(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(
            np.union1d(self.characters, other.characters), np.union1d(self.bigrams, other.bigrams)
        )
