"""The matchers with no network, for comparison only. None of them is saved."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from resume_ner.matching.sides import Side
from resume_ner.matching.table import WordTable
from resume_ner.tagging.chain import Floats
from resume_ner.training.matcher.pairs import Pair, labels_of

Features = Callable[[Sequence[Pair]], Any]
Scorer = Callable[[Sequence[Pair]], Floats]

CLASSIFIERS = {
    "lr": partial(LogisticRegression, max_iter=1000),
    "dt": DecisionTreeClassifier,
    "adaboost": AdaBoostClassifier,
    "rf": RandomForestClassifier,
    "gbdt": GradientBoostingClassifier,
}
_SATURATION, _LENGTH_WEIGHT = 1.5, 0.75


def _counter(train: Sequence[Pair]) -> Any:
    sides = [side for pair in train for side in (pair.posting, pair.resume)]
    return CountVectorizer(analyzer=lambda side: side.words, dtype=np.float32).fit(sides)


def bags_of_words(train: Sequence[Pair]) -> Features:
    """The two sides' word counts, joined."""
    counter = _counter(train)

    def features(pairs: Sequence[Pair]) -> Any:
        sides = [p.posting for p in pairs], [p.resume for p in pairs]
        return sparse.hstack([counter.transform(side) for side in sides], format="csr")

    return features


def mean_vectors(table: WordTable) -> Features:
    """The two sides' mean word vectors, joined."""

    def mean(side: Side) -> Floats:
        vector: Floats = table.look_up(side.words)[0].mean(axis=0)
        return vector

    return lambda pairs: np.array([np.append(mean(p.posting), mean(p.resume)) for p in pairs])


def classifier(name: str, features: Features, train: Sequence[Pair], seed: int) -> Scorer:
    """With scikit-learn's default settings. It gives probabilities."""
    model = CLASSIFIERS[name](random_state=seed % 2**32).fit(features(train), labels_of(train))
    return lambda pairs: model.predict_proba(features(pairs))[:, 1]


def bm25(train: Sequence[Pair]) -> Scorer:
    """The posting is the query. The score is a share of the most that the posting could give."""
    counter = _counter(train)
    resumes = counter.transform({id(pair.resume): pair.resume for pair in train}.values())
    seen, usual = resumes.getnnz(axis=0), resumes.sum() / resumes.shape[0]
    idf = np.log1p((resumes.shape[0] - seen + 0.5) / (seen + 0.5))

    def score(pairs: Sequence[Pair]) -> Floats:
        query = counter.transform(p.posting for p in pairs).multiply(idf).tocsr()
        counts = counter.transform(p.resume for p in pairs).tocoo()
        lengths = np.array([len(p.resume.words) for p in pairs])[counts.row] / usual
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths)
        counts.data = counts.data / (counts.data + damping)
        shares = query.multiply(counts).sum(axis=1) / (query.sum(axis=1) + 1e-9)
        return np.asarray(shares, np.float32).ravel()

    return score


def cosine(table: WordTable) -> Scorer:
    """Of the two sides' centred word vectors, each weighted by its idf."""

    def direction(side: Side) -> Floats:
        total = np.exp(table.look_up(side.words)[1]) @ table.centred(side.words)
        unit: Floats = total / (np.linalg.norm(total) + np.float32(1e-9))
        return unit

    return lambda pairs: np.array([direction(p.posting) @ direction(p.resume) for p in pairs])
