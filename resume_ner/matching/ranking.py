"""Many resumes set against postings, and put in order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from resume_ner.matching.explanation import Explanation, explain
from resume_ner.matching.facts import Facts, facts_of
from resume_ner.matching.model import FitModel
from resume_ner.matching.passages import Passage, jobs, passages_of
from resume_ner.matching.postings import Posting
from resume_ner.matching.sides import Side, posting_side, resume_side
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


class _Candidate(NamedTuple):
    id: str
    facts: Facts
    warnings: tuple[str, ...]
    columns: Mapping[str, Any]
    passages: Sequence[Passage]


class Ranking(NamedTuple):
    posting: Posting
    warnings: tuple[str, ...]
    """Of the posting. Each fit repeats them."""
    candidates: int
    fits: Iterator[Fit]


def rankings(
    model: FitModel,
    postings: Sequence[Posting],
    resumes: Iterable[Resume],
    top: int | None = None,
    explained: int | None = 0,
) -> Iterator[Ranking]:
    """For each posting its `top` fits, of which the first `explained` say why. None is all.

    Resumes are read once, and only their scores are kept, with their text if it is to be shown.
    """
    if not postings:
        return
    sides = [posting_side(posting, model.limits) for posting in postings]
    groups, today = model.engine.postings(sides), date.today()
    candidates, rows = [], []
    for resume in resumes:
        passages = passages_of(resume)
        side = resume_side(passages, model.limits)
        flags = [_NO_TEXT] if not side.segments else [] if jobs(resume) else [_NO_EXPERIENCE]
        of_reading = (notice.message for notice in resume.warnings)
        facts, warnings = facts_of(resume, today), (*of_reading, *flags, *side.warnings)
        shown = () if explained == 0 else passages
        candidates.append(_Candidate(resume.id, facts, warnings, resume.columns, shown))
        rows.append(model.scores(groups, side))
    scores = np.array(rows).reshape(len(candidates), len(postings))

    def fits(number: int) -> Iterator[Fit]:
        posting, side, column = postings[number], sides[number], scores[:, number]
        for rank, index in enumerate(np.argsort(-column, kind="stable")[:top].tolist(), 1):
            name, facts, warnings, columns, passages = candidates[index]
            is_explained = explained is None or rank <= explained
            why = _why(model, posting, side, passages) if is_explained else None
            yield Fit(
                posting.id,
                name,
                float(column[index]),
                rank,
                **facts._asdict(),
                warnings=(*warnings, *side.warnings),
                columns=columns,
                explanation=why,
            )

    for number, posting in enumerate(postings):
        yield Ranking(posting, sides[number].warnings, len(candidates), fits(number))


def _why(model: FitModel, posting: Posting, side: Side, passages: Sequence[Passage]) -> Explanation:
    resume = resume_side(passages, model.limits)
    if not resume.segments:
        return Explanation((), ())
    attention = model.engine.attention(side, resume)
    return explain(model.engine.table, (posting, side), (passages, resume), attention)
