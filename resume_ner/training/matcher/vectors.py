"""Skip-gram word vectors, with idf weights and character vectors for unknown words."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from resume_ner.matching.table import WordTable
from resume_ner.tagging.chain import Floats

Documents = Callable[[random.Random], Sequence[Sequence[str]]]
"""Gives documents as words, anew for each pass."""

_PASSES = 6
_WINDOW = 10
# A word met in a handful of documents is no better a sign than one met in a few dozen.
_SMOOTHING = 8
# What a word's characters add to its own vector, and what they give an unknown word.
_SPELLING_KNOWN, _SPELLING_UNKNOWN = 0.5, 1.5


@dataclass
class _Passes:
    documents: Documents
    rng: random.Random

    def __iter__(self) -> Iterator[Sequence[str]]:
        return iter(self.documents(self.rng))


def skip_gram(documents: Documents, size: int, seed: int) -> tuple[list[str], Floats]:
    from gensim.models import Word2Vec

    sample = documents(random.Random(seed))
    # A small corpus can spare neither its rare words nor its frequent ones.
    is_small = sum(map(len, sample)) < 100_000
    model = Word2Vec(
        _Passes(documents, random.Random(seed)),
        vector_size=size,
        sg=1,
        window=_WINDOW,
        min_count=1 if is_small else 2,
        sample=1e-2 if is_small else 2e-4,
        epochs=_PASSES,
        seed=seed % 2**32,
        # With more, a run could not be repeated.
        workers=1,
    )
    return list(model.wv.index_to_key), model.wv.vectors


def idf(words: Sequence[str], documents: Sequence[Iterable[str]]) -> Floats:
    """For each word, and lastly for an unknown one."""
    counts = Counter(word for document in documents for word in set(document))
    seen = np.array([*(counts[word] for word in words), 0])
    weights: Floats = np.log1p(len(documents) / (seen + _SMOOTHING)).astype(np.float32)
    return weights


def whitened(vectors: Floats, weights: Floats) -> Floats:
    """Or the few directions that part the commonest trades would drown all the others."""
    shares = weights / weights.sum()
    centred = vectors - shares @ vectors
    variances, axes = np.linalg.eigh((centred.T * shares) @ centred)
    # The floor keeps a small corpus's empty directions from being blown up.
    evened = centred @ axes / np.sqrt(variances.clip(0) + 0.01 * variances.mean() + 1e-12)
    scaled: Floats = evened / np.sqrt(shares @ np.square(evened).sum(axis=1) + 1e-12)
    return scaled.astype(np.float32)


def spelling(words: Sequence[str], vectors: Floats, counts: Floats) -> tuple[str, Floats, Floats]:
    """Character vectors whose sums come nearest to the words', and those sums."""
    from scipy import sparse
    from sklearn.linear_model import Ridge

    characters = "".join(sorted({c for word in words if not word.isascii() for c in word}))
    if not characters:
        return "", vectors[:0], np.zeros_like(vectors)
    columns = {character: column for column, character in enumerate(characters)}
    spelled = sparse.lil_array((len(words), len(characters)))
    for row, word in enumerate(words):
        for character in word if not word.isascii() else "":
            spelled[row, columns[character]] += len(word) ** -0.5
    ridge = Ridge(0.5, fit_intercept=False, solver="cholesky")
    ridge.fit(spelled.tocsr(), vectors, sample_weight=counts.clip(1, 30) / 30)
    fitted = ridge.coef_.T.astype(np.float32)
    return characters, fitted, (spelled.tocsr() @ fitted).astype(np.float32)


def learn_table(documents: Documents, size: int, seed: int, extended: bool) -> WordTable:
    """Unless `extended`, the vectors are as skip-gram left them, and an unknown word has none."""
    words, vectors = skip_gram(documents, size, seed)
    sample = documents(random.Random(seed))
    weights = idf(words, sample)
    if not extended:
        return WordTable(words, vectors, np.log(weights), "", vectors[:0])
    tally = Counter(word for document in sample for word in document)
    counts = np.array([tally[word] for word in words], np.float32)
    vectors = whitened(vectors, counts * weights[:-1])
    characters, character_vectors, spelled = spelling(words, vectors, counts)
    return WordTable(
        words,
        vectors + _SPELLING_KNOWN * spelled,
        np.log(weights / weights[-1]),
        characters,
        _SPELLING_UNKNOWN * character_vectors,
    )
