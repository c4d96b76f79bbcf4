"""Many resumes set against postings, and put in order."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from resume_ner.matching.conditions.checked import Condition, check, fails
from resume_ner.matching.conditions.held import Credentials, credentials_of
from resume_ner.matching.conditions.settled import settle
from resume_ner.matching.duplicates import Identity, identity_of, originals
from resume_ner.matching.explanation import Explanation
from resume_ner.matching.facts import Facts, facts_of
from resume_ner.matching.model import FitModel
from resume_ner.matching.passages import Passage, jobs, passages_of
from resume_ner.matching.postings import Posting
from resume_ner.matching.sides import posting_side, resume_side
from resume_ner.records import Resume

_NO_EXPERIENCE = "no work experience found; scored on the rest of the text"
_NO_TEXT = "no text to score"


@dataclass(frozen=True, slots=True)
class Fit:
    """A resume's place for a posting. docs/matching.md describes the fields."""

    job: str
    resume: str
    score: float
    rank: int
    latest_post: str | None
    months_worked: int | None
    highest_degree: str | None
    warnings: tuple[str, ...]
    columns: Mapping[str, Any]
    explanation: Explanation | None = None
    name: str | None = None
    phone: str | None = None
    email: str | None = None
    duplicate_of: str | None = None
    conditions: tuple[Condition, ...] = ()


class Candidate(NamedTuple):
    """What is kept of a resume once it is scored."""

    id: str
    scores: NDArray[np.float64]
    """For each posting."""
    facts: Facts
    credentials: Credentials
    identity: Identity
    warnings: tuple[str, ...]
    columns: Mapping[str, Any]
    passages: Sequence[Passage]
    """Empty unless reasons are to be shown."""


class Selection(NamedTuple):
    """Which fits of a posting are wanted. None is all."""

    top: int | None = None
    explained: int | None = 0
    """How many of the best say why."""
    require: Collection[str] = ()
    """The kinds of condition that leave out those who fail one."""


class Ranking(NamedTuple):
    posting: Posting
    warnings: tuple[str, ...]
    """Of the posting. Each fit repeats them."""
    candidates: int
    fits: Iterator[Fit]
    left_out: int = 0
    """How many of the candidates failed a condition that was insisted on."""
    columns: Collection[str] = ()
    """The names of the user's own columns, in any resume."""


def scored(
    model: FitModel, postings: Sequence[Posting], resumes: Iterable[Resume], keep_text: bool
) -> Iterator[Candidate]:
    """Each resume is read once, and by itself."""
    encoded = model.engine.postings([posting_side(posting, model.limits) for posting in postings])
    today = date.today()
    for resume in resumes:
        passages = passages_of(resume, model.limits.edition)
        side, facts = resume_side(passages, model.limits), facts_of(resume, today)
        flags = [_NO_TEXT] if not side.segments else [] if jobs(resume) else [_NO_EXPERIENCE]
        yield Candidate(
            resume.id,
            model.scores(encoded, side),
            facts,
            credentials_of(resume, facts),
            identity_of(resume),
            (*flags, *side.warnings, *(notice.message for notice in resume.warnings)),
            resume.columns,
            passages if keep_text else (),
        )


def rankings(
    model: FitModel, postings: Sequence[Posting], found: Iterable[Candidate], wanted: Selection
) -> Iterator[Ranking]:
    candidates = list(found)
    firsts = originals((candidate.id, candidate.identity) for candidate in candidates)
    columns = {name for candidate in candidates for name in candidate.columns}

    def ranking(number: int, posting: Posting) -> Ranking:
        warnings = (*posting_side(posting, model.limits).warnings, *posting.warnings)
        explainer = cache(partial(model.explainer, posting))
        insisted = [ask for ask in posting.conditions if ask.kind in wanted.require]
        kept = [
            (candidate, first)
            for candidate, first in zip(candidates, firsts, strict=True)
            if not fails(check(insisted, candidate.credentials))
        ]
        kept.sort(key=lambda pair: -pair[0].scores[number])

        def fit(rank: int, candidate: Candidate, first: str | None) -> Fit:
            conditions, why = check(posting.conditions, candidate.credentials), None
            if wanted.explained is None or rank <= wanted.explained:
                why = settle(explainer()(candidate.passages), conditions)
            return Fit(
                posting.id,
                candidate.id,
                float(candidate.scores[number]),
                rank,
                **candidate.facts._asdict(),
                warnings=(*candidate.warnings, *warnings),
                columns=candidate.columns,
                explanation=why,
                duplicate_of=first,
                conditions=conditions,
            )

        fits = (fit(rank, *pair) for rank, pair in enumerate(kept[: wanted.top], 1))
        left_out = len(candidates) - len(kept)
        return Ranking(posting, warnings, len(candidates), fits, left_out, columns)

    return (ranking(number, posting) for number, posting in enumerate(postings))
