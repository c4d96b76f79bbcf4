"""A shortlist for people to read, and for programs."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from resume_ner.matching.conditions.checked import Condition
from resume_ner.matching.explanation import Evidence, RequirementFit
from resume_ner.matching.ranking import Fit, Ranking
from resume_ner.readers.parsed import own_key
from resume_ner.writers.terminal import aligned, printable

CAUTION = (
    "The score is the relevance of a resume's experience to the posting. "
    "It is an aid to your own reading, not a decision."
)
NO_OUTCOMES = "The shipped model was learned without hiring outcomes."
HEADER = (
    "rank",
    "file",
    "score",
    "latest post",
    "months",
    "degree",
    "name",
    "conditions",
    "warnings",
)
COLUMNS = ("latest_post", "months_worked", "highest_degree", "warnings")
_OWN_KEYS = ("job", "resume", "file", "score", "rank", "requirements", "evidence", "no_evidence")
RESERVED = (*_OWN_KEYS, *COLUMNS)
"""The keys that a user's column may not take."""
# The first release lacked these, so a user's column of such a name keeps it.
_ADDED = ("name", "phone", "email", "duplicate_of", "conditions")
_MARKS = {True: "✓", False: "✗", None: "?"}
_LONGEST_POST = 24


def _evidence_record(found: Evidence | None) -> dict[str, Any] | None:
    keys = ("text", "source", "key_words", "section", "period", "condition")
    return {key: getattr(found, key) for key in keys} if found else None


def _requirement_record(requirement: RequirementFit) -> dict[str, Any]:
    return {
        "text": requirement.text,
        "kind": requirement.kind,
        "weight": requirement.weight,
        "key_words": requirement.key_words,
        "evidence": _evidence_record(requirement.evidence),
        "parts": [
            {"text": part.text, "weight": part.weight, "evidence": _evidence_record(part.evidence)}
            for part in requirement.parts
        ],
    }


def _added(fit: Fit, conditions: object, taken: Container[str]) -> dict[str, Any]:
    values = {key: getattr(fit, key) for key in _ADDED} | {"conditions": conditions}
    return {own_key(key, taken): value for key, value in values.items()}


def fit_record(fit: Fit, keeps_keys: bool) -> dict[str, Any]:
    """A table's columns are carried along. The keys of JSON Lines are if `keeps_keys`."""
    record = {key: getattr(fit, key) for key in ("job", "resume", "score", "rank", *COLUMNS)}
    if fit.explanation:
        record["requirements"] = list(map(_requirement_record, fit.explanation.requirements))
    carried = dict(fit.columns) if keeps_keys or "row" in fit.columns else {}
    return record | carried | _added(fit, list(map(asdict, fit.conditions)), carried)


def _demand(kind: str, asked: float | str, required: bool) -> str:
    return f"{kind} {asked}{'' if required else ' (preferred)'}"


def condition_line(condition: Condition) -> str:
    found = "the resume does not say" if condition.found is None else str(condition.found)
    counted = f" ({condition.counted})" if condition.counted and condition.found is not None else ""
    demand = _demand(condition.kind, condition.asked, condition.required)
    return f"{_MARKS[condition.met]} {demand}: {found}{counted}"


def where(found: Evidence) -> str:
    """Its place in the resume, for a person to read."""
    if found.condition:
        return f"meets the condition on {found.condition}"
    return ", ".join(filter(None, [found.source, found.period]))


def _fit_row(fit: Fit, file: str, taken: Container[str]) -> dict[str, Any]:
    row = {"job": fit.job, "rank": fit.rank, "resume": fit.resume, "file": file, "score": fit.score}
    row |= {key: getattr(fit, key) for key in COLUMNS}
    row["warnings"] = "; ".join(fit.warnings)
    if fit.explanation:
        listed = _by_weight(fit)
        row["evidence"] = "\n".join(
            f"{r.weight:.0%} {r.text} [{' '.join(r.key_words)}] → {found.text} ({where(found)})"
            for r in listed
            if (found := r.evidence)
        )
        row["no_evidence"] = "\n".join(f"{r.weight:.0%} {r.text}" for r in listed if not r.evidence)
    conditions = "\n".join(map(condition_line, fit.conditions))
    return row | dict(fit.columns) | _added(fit, conditions, taken)


def fit_table(
    rankings: Sequence[Ranking], files: Mapping[str, str]
) -> tuple[Iterator[dict[str, Any]], list[str]]:
    """The rows, and the columns that go last."""
    taken = {name for ranking in rankings for name in ranking.columns}
    fits = (fit for ranking in rankings for fit in ranking.fits)
    rows = (_fit_row(fit, files.get(fit.resume, ""), taken) for fit in fits)
    return rows, [own_key(key, taken) for key in _ADDED]


def _by_weight(fit: Fit) -> list[RequirementFit]:
    return sorted(fit.explanation.requirements if fit.explanation else (), key=lambda r: -r.weight)


def heading(ranking: Ranking) -> str:
    return ranking.posting.title or ranking.posting.id


def shortlist_cells(fit: Fit, ranking: Ranking, files: Mapping[str, str]) -> list[str]:
    """Under HEADER."""
    first = fit.duplicate_of
    repeated = [] if first is None else [f"the same person as {files.get(first, first)}"]
    return [
        str(fit.rank),
        files.get(fit.resume, fit.resume),
        f"{fit.score:.3f}",
        fit.latest_post or "",
        "" if fit.months_worked is None else str(fit.months_worked),
        fit.highest_degree or "",
        fit.name or "",
        " ".join(_MARKS[c.met] + c.kind for c in fit.conditions if c.required),
        "; ".join([*repeated, *(w for w in fit.warnings if w not in ranking.warnings)]),
    ]


def _answers(requirement: RequirementFit) -> Iterator[str]:
    """Parts that one clause answers share a line."""
    answered: dict[str, list[str]] = {}
    for part in requirement.parts:
        if found := part.evidence:
            answered.setdefault(f"{found.text}  ({where(found)})", []).append(part.text)
    missing = [part.text for part in requirement.parts if not part.evidence]
    if not answered:
        found = requirement.evidence
        yield f"✓ {found.text}  ({where(found)})" if found else "✗ no evidence"
        return
    for answer, parts in answered.items():
        yield f"✓ {'、'.join(parts)} ← {answer}" if len(requirement.parts) > 1 else f"✓ {answer}"
    if missing:
        yield f"✗ no evidence for {'、'.join(missing)}"


def _reasons(fit: Fit) -> Iterator[str]:
    if contacts := [contact for contact in (fit.phone, fit.email) if contact]:
        yield f"    {'  '.join(contacts)}"
    yield from (f"    {condition_line(condition)}" for condition in fit.conditions)
    for requirement in _by_weight(fit):
        key_words = " ".join(requirement.key_words)
        yield f"    {requirement.weight:4.0%}  {requirement.text}  [{key_words}]"
        yield from (f"          {answer}" for answer in _answers(requirement))


def ranking_lines(ranking: Ranking, files: Mapping[str, str]) -> Iterator[str]:
    fits = list(ranking.fits)
    rows = [shortlist_cells(fit, ranking, files) for fit in fits]
    for row in rows:
        # The position is at the end, and says more than the place at the start.
        row[3] = row[3] if len(row[3]) <= _LONGEST_POST else "…" + row[3][1 - _LONGEST_POST :]
    header, *lines = aligned([HEADER, *rows])
    yield printable(f"{heading(ranking)}: {len(fits):,} of {ranking.candidates:,} resumes")
    if ranking.posting.conditions:
        asked = (_demand(ask.kind, ask.asked, ask.required) for ask in ranking.posting.conditions)
        yield printable(f"Conditions: {'; '.join(asked)}")
    yield header
    for fit, line in zip(fits, lines, strict=True):
        yield line
        if fit.explanation:
            yield from map(printable, [*_reasons(fit), ""])
    yield ""
