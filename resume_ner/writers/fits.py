"""A shortlist for people to read, and for programs."""

from collections.abc import Iterator, Mapping
from typing import Any

from resume_ner.matching.explanation import RequirementFit
from resume_ner.matching.ranking import Fit, Ranking
from resume_ner.writers.terminal import aligned, printable

CAUTION = (
    "The score is the relevance of a resume's experience to the posting. "
    "It is an aid to your own reading, not a decision."
)
NO_OUTCOMES = "The shipped model was learned without hiring outcomes."
HEADER = ("rank", "file", "score", "latest post", "months", "degree", "warnings")
COLUMNS = ("latest_post", "months_worked", "highest_degree", "warnings")
_LONGEST_POST = 24


def _requirement_record(requirement: RequirementFit) -> dict[str, Any]:
    found = requirement.evidence
    return {
        "text": requirement.text,
        "kind": requirement.kind,
        "weight": requirement.weight,
        "key_words": requirement.key_words,
        "evidence": found
        and {"text": found.text, "source": found.source, "key_words": found.key_words},
    }


def fit_record(fit: Fit, keeps_keys: bool) -> dict[str, Any]:
    """A table's columns are carried along. The keys of JSON Lines are if `keeps_keys`."""
    record = {key: getattr(fit, key) for key in ("job", "resume", "score", "rank", *COLUMNS)}
    if fit.explanation:
        record["requirements"] = list(map(_requirement_record, fit.explanation.requirements))
    return record | dict(fit.columns) if keeps_keys or "row" in fit.columns else record


def fit_row(fit: Fit, file: str) -> dict[str, Any]:
    row = {"job": fit.job, "rank": fit.rank, "resume": fit.resume, "file": file, "score": fit.score}
    row |= {key: getattr(fit, key) for key in COLUMNS}
    row["warnings"] = "; ".join(fit.warnings)
    if fit.explanation:
        listed = _by_weight(fit)
        row["evidence"] = "\n".join(
            f"{r.weight:.0%} {r.text} [{' '.join(r.key_words)}] → {r.evidence.text}"
            for r in listed
            if r.evidence
        )
        row["no_evidence"] = "\n".join(f"{r.weight:.0%} {r.text}" for r in listed if not r.evidence)
    return row | dict(fit.columns)


def _by_weight(fit: Fit) -> list[RequirementFit]:
    return sorted(fit.explanation.requirements if fit.explanation else (), key=lambda r: -r.weight)


def heading(ranking: Ranking) -> str:
    return ranking.posting.title or ranking.posting.id


def shortlist_cells(fit: Fit, ranking: Ranking, files: Mapping[str, str]) -> list[str]:
    """Under HEADER."""
    return [
        str(fit.rank),
        files.get(fit.resume, fit.resume),
        f"{fit.score:.3f}",
        fit.latest_post or "",
        "" if fit.months_worked is None else str(fit.months_worked),
        fit.highest_degree or "",
        "; ".join(warning for warning in fit.warnings if warning not in ranking.warnings),
    ]


def _reasons(fit: Fit) -> Iterator[str]:
    for requirement in _by_weight(fit):
        found, key_words = requirement.evidence, " ".join(requirement.key_words)
        yield f"    {requirement.weight:4.0%}  {requirement.text}  [{key_words}]"
        yield f"          ✓ {found.text}  ({found.source})" if found else "          ✗ no evidence"


def ranking_lines(ranking: Ranking, files: Mapping[str, str]) -> Iterator[str]:
    fits = list(ranking.fits)
    rows = [shortlist_cells(fit, ranking, files) for fit in fits]
    for row in rows:
        # The position is at the end, and says more than the place at the start.
        row[3] = row[3] if len(row[3]) <= _LONGEST_POST else "…" + row[3][1 - _LONGEST_POST :]
    header, *lines = aligned([HEADER, *rows])
    yield printable(f"{heading(ranking)}: {len(fits):,} of {ranking.candidates:,} resumes")
    yield header
    for fit, line in zip(fits, lines, strict=True):
        yield line
        if fit.explanation:
            yield from map(printable, [*_reasons(fit), ""])
    yield ""
