"""The words that a matcher knows, each with a vector and a prior weight."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.runtime.vectors import loaded, stored
from resume_ner.tagging.chain import Floats

_SPELLING_BYTES = 12
_STEM = 5


@lru_cache(maxsize=20_000)
def _spelling(word: str) -> Floats:
    pieces = [word, f"{word[:_STEM]}…"] if word.isascii() else list(word)
    digests = b"".join(
        hashlib.blake2b(p.encode(), digest_size=_SPELLING_BYTES).digest() for p in pieces
    )
    signs = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(len(pieces), -1) - np.float32(
        0.5
    )
    vector: Floats = signs.sum(axis=0) / np.float32((2 * _SPELLING_BYTES * len(pieces)) ** 0.5)
    return vector


def spellings(words: Iterable[str]) -> Floats:
    """Hashed vectors, near as far as two words share characters. No word is unknown to them."""
    return np.array(list(map(_spelling, words)))


class WordTable:
    def __init__(
        self,
        words: Sequence[str],
        vectors: Floats,
        priors: Floats,
        characters: str,
        character_vectors: Floats,
    ) -> None:
        """A prior is the logarithm of a weight. The last is that of any unknown word."""
        self.words = words
        self.vectors = vectors
        self.priors = priors
        self.characters = characters
        self.character_vectors = character_vectors
        self.rows = {word: row for row, word in enumerate(words)}
        self._character_rows = {character: row for row, character in enumerate(characters)}

    @classmethod
    def load(cls, folder: ModelFolder) -> "WordTable":
        return cls(
            folder.tensor("words").tobytes().decode().split("\n"),
            loaded(folder, "word_vectors"),
            folder.tensor("word_priors"),
            folder.tensor("characters").tobytes().decode(),
            loaded(folder, "character_vectors"),
        )

    def tensors(self, in_bytes: bool = False) -> Mapping[str, NDArray[Any]]:
        return {
            "words": np.frombuffer("\n".join(self.words).encode(), np.uint8),
            **stored(self.vectors, "word_vectors", in_bytes),
            "word_priors": self.priors,
            "characters": np.frombuffer(self.characters.encode(), np.uint8),
            **stored(self.character_vectors, "character_vectors", in_bytes),
        }

    def _spelled(self, word: str) -> Floats:
        """An unknown word's vector, from its characters: 护师 lies near 护士 and 医师."""
        rows = [self._character_rows[c] for c in word if c in self._character_rows]
        vector: Floats = self.character_vectors[rows].sum(axis=0) / np.float32(len(word) ** 0.5)
        return vector

    def look_up(self, words: Sequence[str]) -> tuple[Floats, Floats]:
        """The vector and the prior of each word."""
        rows = np.array([self.rows.get(word, -1) for word in words], np.int64)
        vectors = self.vectors[rows]
        for place in np.flatnonzero(rows < 0).tolist():
            vectors[place] = self._spelled(words[place])
        return vectors, self.priors[rows]

    def of(self, words: Iterable[str]) -> "WordTable":
        """A table of just these words, known or not."""
        listed = list(dict.fromkeys(words))
        vectors, priors = self.look_up(listed)
        priors = np.append(priors, self.priors[-1])
        return WordTable(listed, vectors, priors, self.characters, self.character_vectors)

    def updated(self, other: "WordTable") -> "WordTable":
        """This table with the other's words added, or put in the place of its own."""
        whole = self.of([*self.words, *other.words])
        rows = [whole.rows[word] for word in other.words]
        whole.vectors[rows], whole.priors[rows] = other.vectors, other.priors[:-1]
        return whole

    @cached_property
    def _centre(self) -> Floats:
        centre: Floats = self.vectors.mean(axis=0)
        return centre

    def centred(self, words: Sequence[str]) -> Floats:
        """Without what all words share, which would make any two look alike."""
        vectors = self.look_up(words)[0]
        return vectors - self._centre * vectors.any(axis=1, keepdims=True)
