"""What each phrase of a line is, by a linear model over its words and those around it."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import add
from typing import TYPE_CHECKING, Literal, get_args

from resume_ner.careers.split.phrases import (
    JOB,
    TITLE,
    Phrase,
    context_features,
    is_listed,
    name_features,
    names_of,
)
from resume_ner.knowledge.lexicon import TITLES

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Role = Literal["post", "study", "credential", "mention", "event"]
"""models/clauses/README.md says what each means."""
ROLES: tuple[Role, ...] = get_args(Role)
BUCKETS = 2**16
_LICENCES = TITLES.words("titles", "licences")


def roles_of(phrases: Sequence[Phrase]) -> list[Role]:
    """A listed body has the role of what follows it, which is nearer to their title or verb."""
    roles: list[Role] = []
    for phrase in reversed(phrases):
        roles.append(roles[-1] if is_listed(phrase) else _role_of(phrase))
    return roles[::-1]


def _is_added_licence(phrase: Phrase) -> bool:
    """财务经理、注册会计师 is one post. As a header's only title, 注册工程师 is a job."""
    name = phrase.spans[-1].text
    is_licence = phrase.kind == TITLE and name.startswith(_LICENCES) and name.endswith("师")
    return is_licence and phrase.before.rstrip("、,及和").endswith((JOB, TITLE))


def _role_of(phrase: Phrase) -> Role:
    if _is_added_licence(phrase):
        return "credential"
    by_name = _by_name(phrase.kind, *names_of(phrase))
    scores = list(map(add, by_name, _by_context(phrase.kind, phrase.before, phrase.after)))
    return ROLES[scores.index(max(scores))]


def buckets_of(features: Iterable[str]) -> list[int]:
    return [zlib.crc32(feature.encode(errors="replace")) % BUCKETS for feature in features]


# The model is a sum, so each half is worked out once for a name or a wording that recurs.
@lru_cache(maxsize=50_000)
def _by_name(kind: str, name: str, body: str) -> list[float]:
    return _scores(name_features(kind, name, body))


@lru_cache(maxsize=20_000)
def _by_context(kind: str, before: str, after: str) -> list[float]:
    return _scores(context_features(kind, before, after))


def _scores(features: Iterable[str]) -> list[float]:
    scores: list[float] = _weights().take(buckets_of(features), axis=0).sum(axis=0).tolist()
    return scores


@cache
def _weights() -> "NDArray[np.float32]":
    """Of shape (buckets, roles)."""
    from resume_ner.runtime.model_folder import ModelFolder, shipped_model

    return ModelFolder(shipped_model("clauses")).tensor("weights").astype("float32")
