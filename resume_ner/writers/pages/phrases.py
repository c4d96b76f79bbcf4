"""A fit's values as a recruiter would say them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from resume_ner.matching.conditions.asked import Ask
from resume_ner.matching.conditions.checked import Condition
from resume_ner.matching.explanation import Evidence, Explanation, RequirementFit
from resume_ner.matching.ranking import Fit, Ranking
from resume_ner.text.months import NOW
from resume_ner.writers.pages.marking import shaded
from resume_ner.writers.pages.messages import in_words
from resume_ner.writers.pages.rendering import Words, word

VERDICTS = {True: "met", None: "unsaid", False: "unmet"}


class Reasons(NamedTuple):
    """What answers one requirement."""

    shown: dict[Evidence, list[str]]
    """Each clause, with the parts that it answers."""
    missing: list[str]

    @property
    def verdict(self) -> str:
        return "none" if not self.shown else "partly" if self.missing else "met"


def reasons(requirement: RequirementFit) -> Reasons:
    shown: dict[Evidence, list[str]] = {}
    first: dict[tuple[str, str], Evidence] = {}
    for part in requirement.parts:
        if found := part.evidence:
            clause = first.setdefault((found.text, found.source), found)
            shown.setdefault(clause, []).append(part.text)
    if not shown and requirement.evidence:
        return Reasons({requirement.evidence: []}, [])
    return Reasons(shown, [part.text for part in requirement.parts if not part.evidence])


def all_evidence(why: Explanation) -> Iterator[Evidence]:
    return (found for requirement in why.requirements for found in reasons(requirement).shown)


def demand(asked: Ask | Condition) -> Words:
    value = asked.asked if isinstance(asked.asked, str) else f"{asked.asked:g}"
    return word("demand", asked.kind, value) + (
        "" if asked.required else word("demand", "preferred")
    )


def finding(condition: Condition) -> Words:
    if condition.found is None:
        return word("phrase", "unsaid")
    if isinstance(condition.found, str):
        return Words(condition.found, condition.found)
    return word("phrase", "years", f"{condition.found:g}")


def quotation(found: Evidence, fit: Fit) -> Words:
    """Years are counted, and not quoted."""
    counted = (finding(c) for c in fit.conditions if c.kind == found.condition == "years")
    return next(counted, Words(found.text, found.text))


def years_of(months: int) -> float:
    """Rounded down, as a condition counts them."""
    return months * 10 // 12 / 10


def worked(months: int | None) -> Words:
    return Words("", "") if months is None else word("phrase", "years", f"{years_of(months):g}")


def period(start: str | None, end: str | None) -> Words:
    first, last = ((date or "?").replace("-", ".") for date in (start, end))
    if not start and not end:
        return Words("", "")
    return Words(f"{first} – ", f"{first} – ") + (word("phrase", NOW) if end == NOW else last)


def written_period(text: str) -> Words:
    """Of a passage or of evidence."""
    start, _, end = text.partition("~")
    return period(start.strip(), end.strip())


def source(found: Evidence) -> Words:
    place = word("section", found.source)
    return place + " · " + written_period(found.period) if found.period else place


def all_in_words(warnings: Iterable[str]) -> list[Words]:
    return list(map(in_words, warnings))


def doubts(fit: Fit, ranking: Ranking, files: Mapping[str, str]) -> list[Words]:
    """Of the resume. Those of the posting are told once, above the list."""
    first = fit.duplicate_of
    repeated = [] if first is None else [word("phrase", "repeats", files.get(first, first))]
    return [*repeated, *(in_words(w) for w in fit.warnings if w not in ranking.warnings)]


HELPERS: dict[str, Any] = {
    "verdicts": VERDICTS,
    **{
        helper.__name__: helper
        for helper in (
            *(all_in_words, demand, doubts, finding, period, quotation),
            *(reasons, shaded, source, worked, written_period),
        )
    },
}
"""For the templates."""
