"""The conditions that a posting sets. What is in doubt is only preferred."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from resume_ner.knowledge.degrees import DEGREES
from resume_ner.matching.conditions.clauses import (
    PREFERRED,
    SHORT_CLAUSE,
    WAIVER,
    Clause,
    Sentence,
    clauses_of,
)
from resume_ner.matching.conditions.majors import BACKGROUND, majors_in
from resume_ner.matching.conditions.names import (
    CERTIFICATES,
    DEGREE,
    DEGREE_OF,
    classes_in,
    cue,
    languages_in,
    levels_in,
    scores_in,
)
from resume_ner.matching.conditions.years import EXPERIENCE, welcomes_beginners, years_in
from resume_ner.matching.tokens import comparable

ConditionKind = Literal["years", "degree", "major", "certificate", "language"]
KINDS: tuple[ConditionKind, ...] = get_args(ConditionKind)
ANY_OF = "、"
"""Between the names in `asked`, of which one is enough."""


class Ask(NamedTuple):
    kind: ConditionKind
    text: str
    asked: float | str
    required: bool


_OF_DEGREE, _RELAXED, _ANY_ONE = (cue("cues", name) for name in ("degree", "relaxed", "any_one"))
_HOLDING, _VAGUE = cue("holding", "cues"), cue("holding", "vague")
_ABILITY = cue("ability", "asked")
_EASED = {kind: cue("eased", kind) for kind in KINDS[:3]}

_BOUNDED = re.compile("年半?[及或]?以上")
_GRADE = re.compile(rf"{cue('years', 'grades').pattern}|{DEGREE.pattern}")
# What may stand between a degree and the 优先 that speaks of it.
_NEAR_CUE = 12
_FLOOR = re.compile("以上.*(?:、|经验|专业|院校|职称|证)")
# 或者医学专业, and 计算机专业或有同等经验, leave another way in.
_MAJOR_OR_ELSE = re.compile(r"^或(?!者?其?他?相[关近])|专业.{0,4}[或/].*经[验历]")
_OTHER_MAJORS = re.compile("(?:(?<!除)非(?!常|标).{2,6}|其[他它])专业(?!.*[勿不])")
_OTHER_CERTIFICATE = re.compile(
    rf"(?:{cue('holding', 'leads').pattern}|、)+([^、/或及和有,:]{{2,12}}?)"
    rf"{cue('holding', 'endings').pattern}"
)
_ALL_OF = re.compile("[和且]|同时|及(?!以上)")


def _ask(clause: Clause, kind: ConditionKind, asked: float | str) -> Ask:
    return Ask(kind, clause.written, asked, clause.is_required)


def _years(clause: Clause) -> Iterator[Ask]:
    text = clause.text
    is_bound = _BOUNDED.search(text) and not clause.sentence.is_duty
    if is_bound or EXPERIENCE.search(text + clause.sentence.heading):
        is_choice = re.search("或(?!以上)", text) or len(set(_GRADE.findall(text))) > 1
        if count := (min if is_choice else max)(years_in(text), default=0):
            yield _ask(clause, "years", count)


def _degrees(clause: Clause) -> Iterator[Ask]:
    text, heading = clause.text, clause.sentence.heading
    is_named = _OF_DEGREE.search(text + heading) or _RELAXED.search(text)
    if not is_named and (len(text) > SHORT_CLAUSE or text.isascii()):
        return
    wish = PREFERRED.search(text)
    for match in DEGREE.finditer(text):
        ask = _ask(clause, "degree", DEGREE_OF[match[0]])
        # In 大专以上学历有销售经验者优先 it is the experience that is preferred.
        between = text[match.end() : wish.start()] if wish and not heading else ""
        is_floor = len(between) > _NEAR_CUE or _FLOOR.search(between)
        yield ask._replace(required=True) if is_floor else ask


def _majors(clause: Clause) -> Iterator[Ask]:
    text = clause.text
    if (not clause.sentence.is_duty or "相关专业" in text) and (names := majors_in(text)):
        ask = _ask(clause, "major", ANY_OF.join(names))
        is_open = BACKGROUND.search(text) or _MAJOR_OR_ELSE.search(text)
        yield ask._replace(required=False) if is_open else ask


def _certificates(clause: Clause) -> Iterator[Ask]:
    text = clause.text
    names = CERTIFICATES.within(text) if _HOLDING.search(text) or "照" in text else []
    others = (match[1] for match in _OTHER_CERTIFICATE.finditer(text))
    names = [ANY_OF.join(classes_in(name, text)) or name for name in names]
    names = names or [name for name in others if not _VAGUE.search(name)]
    if names and (not clause.sentence.is_duty or re.search("[持有]", text)):
        is_each = _ALL_OF.search(text) and not _ANY_ONE.search(text)
        for asked in names if is_each else [ANY_OF.join(names)]:
            yield _ask(clause, "certificate", asked)


def _least_levels(language: str, text: str) -> str:
    """Any of these will do: the lowest level that is named, and each score in an exam."""
    scores = scores_in(text) if language == "英语" else {}
    levels = [*levels_in(language, text)[-1:], *(f"{e}{score:g}" for e, score in scores.items())]
    return ANY_OF.join(levels) or language


def _languages(clause: Clause) -> Iterator[Ask]:
    text = re.sub(r"[一-鿿]+语[^,]{0,12}?专业(?![四八]级)", "", clause.text)
    if (
        _ABILITY.search(text)
        or re.search(r"cet|语 ?n[1-5]|话 ?[一二][甲乙]", text)
        or scores_in(text)
    ):
        # 四级 alone may be the level of anything.
        is_named = re.search("语|[英日韩]文|话|[a-z]{3}", text) or scores_in(text)
        languages = languages_in(text) if is_named else []
        names = [_least_levels(language, text) for language in languages]
        if names and (not clause.sentence.is_duty or names != languages):
            for asked in [ANY_OF.join(names)] if _ANY_ONE.search(text) else names:
                yield _ask(clause, "language", asked)


def _readers(clause: Clause) -> Sequence[Callable[[Clause], Iterator[Ask]]]:
    if not clause.can_demand:
        return ()
    # A degree that will also do is the least that is asked.
    if _RELAXED.search(clause.text):
        return (_degrees,)
    return (_years, _degrees, _majors, _certificates, _languages)


def _least_of_choices(asks: list[Ask]) -> list[Ask]:
    """本科五年，硕士三年 is a choice, as 五年，或三年 is, so the least years hold for everyone."""
    years = [ask for ask in asks if ask.kind == "years" and ask.required]
    texts = [comparable(ask.text) for ask in years]
    grades = {frozenset(found) for text in texts if (found := _GRADE.findall(text))}
    if len(grades) > 1 or any(text.startswith("或") for text in texts):
        least = min(years, key=lambda ask: ask.asked)
        return [ask for ask in asks if ask is least or ask not in years]
    return asks


def _any_major(asks: list[Ask]) -> list[Ask]:
    """A person has one major, so several lists of them are one choice."""
    lists = [a for a in asks if a.kind == "major" and (a.required or a.text.startswith("或"))]
    names = ANY_OF.join(dict.fromkeys(n for ask in lists for n in str(ask.asked).split(ANY_OF)))
    return [ask._replace(asked=names) if ask in lists else ask for ask in asks]


def _eased(clause: Clause) -> Iterator[ConditionKind]:
    """The kinds on which a clause says that the posting does not insist."""
    text = clause.text
    waived = " ".join(WAIVER.findall(comparable(clause.written)))
    if welcomes_beginners(text) or "经验" in waived:
        yield "years"
    if _OTHER_MAJORS.search(text) or "专业" in waived:
        yield "major"
    # 可放宽至大专 names a floor of its own.
    if "放宽" in text and not DEGREE.search(text):
        yield from (kind for kind, words in _EASED.items() if words.search(text))


def _strictest(asks: Sequence[Ask]) -> Iterator[Ask]:
    """One bound of each kind that is required, and one that is preferred.

    Of several spans of years, the shorter are parts of the longest. Several degrees are a choice.
    """
    for required in (True, False):
        if years := [a for a in asks if (a.kind, a.required) == ("years", required)]:
            yield max(years, key=lambda ask: ask.asked)
        if degrees := [a for a in asks if (a.kind, a.required) == ("degree", required)]:
            yield max(degrees, key=lambda ask: DEGREES.index(str(ask.asked)))


def conditions_of(sentences: Iterable[Sentence]) -> tuple[Ask, ...]:
    clauses = [clause for sentence in sentences for clause in clauses_of(sentence)]
    eased = {kind for clause in clauses for kind in _eased(clause)}
    read = [ask for clause in clauses for reader in _readers(clause) for ask in reader(clause)]
    read = _any_major(_least_of_choices(read))
    asks = [ask._replace(required=False) if ask.kind in eased else ask for ask in read]
    others = {(a.kind, a.asked): a for a in reversed(asks) if a.kind not in ("years", "degree")}
    kept = [*_strictest(asks), *reversed(others.values())]
    return tuple(sorted(kept, key=lambda ask: (KINDS.index(ask.kind), not ask.required)))
