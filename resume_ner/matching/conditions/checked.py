"""A posting's conditions set against a resume."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from resume_ner.errors import InputError
from resume_ner.knowledge.degrees import DEGREES
from resume_ner.matching.conditions.asked import ANY_OF, KINDS, Ask, ConditionKind
from resume_ner.matching.conditions.claims import Claim
from resume_ner.matching.conditions.held import Credentials
from resume_ner.matching.conditions.majors import are_near, families_asked, families_of
from resume_ner.matching.conditions.names import (
    CERTIFICATES,
    certificate_of,
    classes_in,
    covers,
    cue,
    language_of,
    languages_in,
    levels_in,
    scores_in,
)
from resume_ner.matching.tokens import comparable

_SHOWN, _FLUENT, _WEAK, _NONE = (cue("ability", n) for n in ("shown", "fluent", "weak", "none"))
_UNRANKED, _LOOSE = cue("english", "unranked"), cue("major", "loose")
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
    # An undated job, or one that is not listed, may make up what is missing.
    is_open = held.has_undated_jobs or held.claimed_years >= float(ask.asked)
    met = None if is_open and not is_enough else is_enough
    return _Verdict(held.months * 10 // 12 / 10, met, "experience")


def _degree(ask: Ask, held: Credentials) -> _Verdict:
    if held.degree not in DEGREES:
        return _Verdict()
    enough = DEGREES[: DEGREES.index(str(ask.asked)) + 1]
    if held.finished in enough:
        return _Verdict(held.finished, True, "education")
    # One who gave up a higher degree may have this one, and 高中 is of a level with 中专.
    is_open = held.degree in enough[:-1] or (held.finished, ask.asked) == ("高中", "中专")
    found = held.degree if held.degree == held.finished else f"{held.degree}肄业"
    return _Verdict(found, None if is_open or held.has_unnamed_degree else False, "education")


def _is_related(major: str, ask: Ask) -> bool | None:
    """False only where the major's family is known, and is far from what is asked."""
    names = str(ask.asked).split(ANY_OF)
    own, wanted = families_of(major), families_asked(names)
    named = [name for name in names if name in major]
    # 机械设计 holds the word 设计, but is of another family.
    if own & wanted or any(not own or not families_asked([name]) for name in named):
        return True
    is_near = _LOOSE.search(comparable(ask.text)) and are_near(own, wanted)
    return None if named or is_near or not own else False


def _major(ask: Ask, held: Credentials) -> _Verdict:
    related = [_is_related(comparable(major), ask) for major in held.majors]
    if True in related:
        return _Verdict(held.majors[related.index(True)], True, "education")
    if related:
        return _Verdict(ANY_OF.join(held.majors), None if None in related else False, "education")
    names = str(ask.asked).split(ANY_OF)
    # A school's name is no major: 财经大学 teaches law too.
    for word in re.sub(r"\S*?(?:大学|学院|学校)", " ", held.studies).split():
        if _is_related(word, ask) and (len(word) < 12 or any(map(word.count, names))):
            return _Verdict(word, True, "education")
    return _Verdict()


def _best(verdicts: Iterable[_Verdict]) -> _Verdict:
    return min(verdicts, key=lambda v: (True, False, None).index(v.met), default=_Verdict())


def _any_of(verdicts: Sequence[_Verdict]) -> _Verdict:
    """To lack one of several that would do settles nothing."""
    best = _best(verdicts)
    return best if best.met or all(v.met is False for v in verdicts) else best._replace(met=None)


def _has_certificate(name: str, claims: Iterable[Claim]) -> _Verdict:
    certificate, verdicts = certificate_of(name), []
    for claim in claims:
        own = CERTIFICATES.within(claim.text)
        is_it = certificate in own or certificate in claim.text
        if is_it or any(covers(one, certificate) for one in own):
            # To lack a higher certificate, or another class, settles nothing.
            met = claim.holds or (False if is_it and claim.holds is False else None)
            if name != certificate and (classes := classes_in(certificate, claim.clause)):
                is_covered = any(covers(one, name) for one in classes)
                met = is_covered if met else met if classes == [name] else None
            elif name != certificate and met:
                met = None
            verdicts.append(_Verdict(claim.written, met, claim.section))
    return _best(verdicts)


def _certificate(ask: Ask, held: Credentials) -> _Verdict:
    return _any_of([_has_certificate(name, held.claims) for name in str(ask.asked).split(ANY_OF)])


def _has_level(name: str, claim: Claim) -> bool | None:
    if wanted := scores_in(name):
        ((exam, least),) = wanted.items()
        score = scores_in(claim.text).get(exam)
        return score >= least if score and claim.holds else None
    levels = levels_in(language_of(name), claim.text)
    if not claim.holds:
        return False if levels == [name] else None
    return covers(levels[0], name) if levels else None


def _has_command(ask: Ask, claim: Claim) -> bool | None:
    is_fluent = _FLUENT.search(claim.text)
    if not claim.holds or _NONE.search(claim.text):
        return None if is_fluent else False
    if _WEAK.search(claim.text):
        return False if _FLUENT.search(comparable(ask.text)) and not is_fluent else None
    return True if _SHOWN.search(claim.text) or claim.section == "languages" else None


def _has_language(name: str, ask: Ask, claims: Iterable[Claim]) -> _Verdict:
    language = language_of(name)
    own = [c for c in claims if c.holds is not None and language in languages_in(c.text)]
    if name == language:
        verdicts = (_Verdict(c.written, _has_command(ask, c), c.section) for c in own)
        return _best(v for v in verdicts if v.met is not None or _WEAK.search(str(v.found)))
    best = _best(_Verdict(c.written, _has_level(name, c), c.section) for c in own)
    is_open = not scores_in(name) and any(_UNRANKED.search(claim.text) for claim in own)
    return best._replace(met=None) if is_open and not best.met else best


def _language(ask: Ask, held: Credentials) -> _Verdict:
    names = str(ask.asked).split(ANY_OF)
    return _any_of([_has_language(name, ask, held.claims) for name in names])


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
