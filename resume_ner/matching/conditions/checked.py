"""A posting's conditions set against a resume."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from resume_ner.errors import InputError
from resume_ner.knowledge.degrees import DEGREES
from resume_ner.matching.conditions.asked import ANY_OF, KINDS, Ask, ConditionKind
from resume_ner.matching.conditions.held import Credentials
from resume_ner.matching.conditions.names import (
    CERTIFICATES,
    LANGUAGES,
    covers,
    cue,
    families_of,
    language_of,
    levels_in,
)
from resume_ner.matching.tokens import comparable

_SHOWN, _WEAK = cue("ability", "shown"), cue("ability", "weak")
_COUNTED = "all dated jobs of any kind, internships included, with overlaps counted once"


@dataclass(frozen=True, slots=True)
class Condition:
    """docs/matching.md describes the fields."""

    kind: ConditionKind
    text: str
    asked: float | str
    required: bool
    found: float | str | None
    met: bool | None
    section: str | None = None
    """Where in the resume `found` is."""
    counted: str | None = None
    """For years: which were counted."""


class _Verdict(NamedTuple):
    found: float | str | None = None
    met: bool | None = None
    section: str | None = None


def _years(ask: Ask, held: Credentials) -> _Verdict:
    if held.months is None:
        return _Verdict()
    is_enough = held.months >= 12 * float(ask.asked)
    # An undated job may make up what is missing.
    met = None if held.has_undated_jobs and not is_enough else is_enough
    return _Verdict(held.months * 10 // 12 / 10, met, "experience")


def _degree(ask: Ask, held: Credentials) -> _Verdict:
    if held.degree not in DEGREES:
        return _Verdict()
    met = DEGREES.index(held.degree) <= DEGREES.index(str(ask.asked))
    return _Verdict(held.degree, met, "education")


def _major(ask: Ask, held: Credentials) -> _Verdict:
    """Not met only where the families of both sides are known, and are others."""
    names = str(ask.asked).split(ANY_OF)
    wanted = set[str]().union(*map(families_of, names))
    for major in held.majors:
        plain = comparable(major)
        if any(name in plain for name in names) or wanted & families_of(plain):
            return _Verdict(major, True, "education")
    if held.majors:
        is_known = all(families_of(comparable(major)) for major in held.majors)
        return _Verdict(ANY_OF.join(held.majors), False if is_known else None, "education")
    # A school's name is no major: 财经大学 teaches law too.
    for word in re.sub(r"\S*?(?:大学|学院|学校)", " ", held.studies).split():
        if any(name in word for name in names) or (len(word) < 12 and wanted & families_of(word)):
            return _Verdict(word, True, "education")
    return _Verdict()


def _best(verdicts: Iterable[_Verdict]) -> _Verdict:
    return min(verdicts, key=lambda v: (True, False, None).index(v.met), default=_Verdict())


def _certificate(ask: Ask, held: Credentials) -> _Verdict:
    names, verdicts = str(ask.asked).split(ANY_OF), []
    for claim in held.claims:
        own = CERTIFICATES.within(claim.text)
        if any(name in claim.text or any(covers(one, name) for one in own) for name in names):
            # To lack a higher certificate, or one of several that would do, settles nothing.
            lacks_it = claim.holds is False and set(names) <= {
                *own,
                *filter(claim.text.count, names),
            }
            met = claim.holds or (False if lacks_it else None)
            verdicts.append(_Verdict(claim.written, met, claim.section))
    return _best(verdicts)


def _language(ask: Ask, held: Credentials) -> _Verdict:
    verdicts = []
    for name in str(ask.asked).split(ANY_OF):
        language = language_of(name)
        for claim in held.claims:
            if language not in LANGUAGES.within(claim.text) or claim.holds is None:
                continue
            met: bool | None
            if name != language:
                levels = levels_in(language, claim.text)
                met = any(covers(level, name) for level in levels) if levels else None
                met = met if claim.holds else False if name in levels else None
            elif not claim.holds or _WEAK.search(claim.text):
                met = False
            elif _SHOWN.search(claim.text) or claim.section == "languages":
                met = True
            else:
                continue
            verdicts.append(_Verdict(claim.written, met, claim.section))
    return _best(verdicts)


_CHECKS: dict[ConditionKind, Callable[[Ask, Credentials], _Verdict]] = {
    "years": _years,
    "degree": _degree,
    "major": _major,
    "certificate": _certificate,
    "language": _language,
}


def check(asks: Iterable[Ask], held: Credentials) -> tuple[Condition, ...]:
    return tuple(
        Condition(*ask, *_CHECKS[ask.kind](ask, held), _COUNTED if ask.kind == "years" else None)
        for ask in asks
    )


def fails(conditions: Iterable[Condition]) -> bool:
    """What is only preferred, and what the resume does not say, fail nobody."""
    return any(c.required and c.met is False for c in conditions)


def kinds_named(names: str | Iterable[str]) -> frozenset[str]:
    """Kinds of condition, each given by itself or in a list with commas."""
    listed = ",".join([names] if isinstance(names, str) else names)
    kinds = frozenset(filter(None, re.split(r"[,，\s]+", listed)))
    if unknown := sorted(kinds - set(KINDS)):
        raise InputError(
            f"{unknown[0]!r} is no kind of condition; the kinds are {', '.join(KINDS)}"
        )
    return kinds
