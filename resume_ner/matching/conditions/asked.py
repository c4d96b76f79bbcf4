"""The conditions that a posting sets."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from resume_ner.knowledge.degrees import DEGREES
from resume_ner.knowledge.lexicon import CONDITIONS, PEOPLE, POSTINGS, any_of
from resume_ner.matching.conditions.names import (
    CERTIFICATES,
    LANGUAGES,
    cue,
    families_of,
    levels_in,
)
from resume_ner.matching.tokens import comparable

ConditionKind = Literal["years", "degree", "major", "certificate", "language"]
KINDS: tuple[ConditionKind, ...] = get_args(ConditionKind)
ANY_OF = "、"
"""Between the names in `asked`, of which one is enough."""


class Sentence(NamedTuple):
    """Of a posting, with the heading that it stands under, if that says something of it."""

    text: str
    heading: str = ""
    is_duty: bool = False


class Ask(NamedTuple):
    kind: ConditionKind
    text: str
    asked: float | str
    required: bool


_PREFERRED, _WAIVED, _OFFERED = (cue("cues", name) for name in ("preferred", "waived", "offered"))
_EXPERIENCE, _OF_DEGREE, _ANY_WORK = (cue("cues", n) for n in ("experience", "degree", "any_work"))
_HOLDING, _VAGUE, _ABILITY = (
    cue("holding", "cues"),
    cue("holding", "vague"),
    cue("ability", "asked"),
)

# Brackets part clauses, unless they only say that the bound counts, or narrow a major.
_CLAUSE = re.compile(
    r"(?:\(含[^)]{0,3}\)|\([^()]{1,20}\)(?=[等类相关]*专业)|[^,;()\s]|\s+(?![\s有具会熟持]))+"
)
_NUMERALS = {name: value for value, name in enumerate("零一二三四五六七八九十")} | {
    "两": 2,
    "半": 0.5,
}
_COUNT = r"\d{1,2}(?:\.5)?|[一二]?十[一二三四五六七八九]?|[一二两三四五六七八九半]"
_YEARS = re.compile(
    rf"(?<![\d第近每前后])(?<!\d\.)({_COUNT}) ?(?:年? ?[-~—–至到、/]+ ?(?:{_COUNT}) ?)?\+? ?"
    r"(?:年(?![级度内制底初终薪假前后届]|毕业|以[内下]|\d+月)|years?\b)"
)
_BOUNDED = re.compile("年[及或]?以上")
_DEGREE_OF = {**PEOPLE.group_of("degrees"), "本一": "本科", "一本": "本科", "二本": "本科"}
_DEGREE = re.compile(rf"(?<![a-z]){any_of(_DEGREE_OF)}(?![a-rt-z]|后|生?导师|[部班]|医院|门诊)")
# What may stand between a degree and the 优先 that speaks of it.
_NEAR_CUE = 12
_FLOOR = re.compile("以上.*(?:、|经验|专业|院校|职称|证)")
_RELAXED = cue("cues", "relaxed")
_SHORT_CLAUSE = 8
_MAJORS = re.compile(
    r"(.+?)专业(?![负基知技能术水素度问性团精领人服的化英书背]|[四八]级)|专业[:为是](.+)"
)
_BARE_NAMES = re.compile(r"(?:(?:(?!专业|经验|学历|以上|熟)[一-鿿]){2,8}[、/]?)(?:、[一-鿿]{2,8})*")
_MAJOR_BREAK = re.compile(r"[、/,()\s]|以及|或者|[或及和]")
_MAJOR_FRINGE = re.compile(
    rf"^.*(?::|的|熟悉|学历|以上|毕业于|具有|具备|要求|大学|{_DEGREE.pattern})|(?:等|类|相关|相近|有关|其他|方向)+$"
)
_OTHER_CERTIFICATE = re.compile(
    rf"(?:{cue('holding', 'leads').pattern}|、)+([^、/或及和有,:]{{2,12}}?)"
    rf"{cue('holding', 'endings').pattern}"
)
_ALL_OF = re.compile("[和且]|同时|及(?!以上)")
_AGE = re.compile(r"\d ?周?岁|年龄|[一二三四五六]十[一-九]?周?岁|(?<!\d)\d[05]后(?:优先|以)")
_PERSONAL = {
    "age": _AGE,
    **{name: cue("personal", name) for name in CONDITIONS.groups("personal")},
}
# 女性 in a duty is the customer, so these must stand nearly alone, or beside a demand.
_DEMANDED = re.compile("优先|限|要求|以[下上内]|之间|左右|:")
_WORK = re.compile(any_of(POSTINGS.words("posting", "work")))
_NO_DEMAND = re.compile(f"不限|{_OFFERED.pattern}")
_BARE_GENDER = re.compile(r"\W*[男女](?:优先)?\W*")


class _Clause(NamedTuple):
    written: str
    text: str
    """Folded."""
    sentence: Sentence

    @property
    def is_required(self) -> bool:
        return not _PREFERRED.search(self.text + self.sentence.heading)

    def ask(self, kind: ConditionKind, asked: float | str) -> Ask:
        return Ask(kind, self.written, asked, self.is_required)


def _clauses(sentence: Sentence) -> Iterator[_Clause]:
    text = comparable(sentence.text)
    first = None
    for match in _CLAUSE.finditer(text):
        first, end = match.start() if first is None else first, match.end()
        # 计算机，通信等专业 is one list.
        is_listed = _BARE_NAMES.fullmatch(match[0]) and families_of(match[0])
        if not (is_listed and _MAJORS.search(text, end)):
            yield _Clause(sentence.text[first:end].strip(), text[first:end].strip(), sentence)
            first = None


def _number(written: str) -> float:
    if written[0].isdigit():
        return float(written) if "." in written else int(written)
    tens, ten, ones = written.rpartition("十")
    return 10 * _NUMERALS[tens or "一"] + _NUMERALS[ones or "零"] if ten else _NUMERALS[written]


def _years(clause: _Clause) -> Iterator[Ask]:
    """The lower end of a range."""
    is_bound = _BOUNDED.search(clause.text) and not clause.sentence.is_duty
    if is_bound or _EXPERIENCE.search(clause.text + clause.sentence.heading):
        counts = [_number(match[1]) for match in _YEARS.finditer(clause.text)]
        if count := (min if "或" in clause.text else max)(counts, default=0):
            yield clause.ask("years", count)


def _degrees(clause: _Clause) -> Iterator[Ask]:
    text, heading = clause.text, clause.sentence.heading
    is_named = _OF_DEGREE.search(text + heading) or _RELAXED.search(text)
    if not is_named and (len(text) > _SHORT_CLAUSE or text.isascii()):
        return
    wish = _PREFERRED.search(text)
    for match in _DEGREE.finditer(text):
        ask = clause.ask("degree", _DEGREE_OF[match[0]])
        # In 大专以上学历有销售经验者优先 it is the experience that is preferred.
        between = text[match.end() : wish.start()] if wish and not heading else ""
        is_floor = len(between) > _NEAR_CUE or _FLOOR.search(between)
        yield ask._replace(required=True) if is_floor else ask


def _majors(clause: _Clause) -> Iterator[Ask]:
    if match := _MAJORS.search(clause.text):
        listed = re.sub("[及或]以上", "以上", match[1] or match[2])
        names = [_MAJOR_FRINGE.sub("", name) for name in _MAJOR_BREAK.split(listed)]
        names = [name for name in dict.fromkeys(names) if 1 < len(name) <= _NEAR_CUE]
        is_demand = not clause.sentence.is_duty or "相关专业" in clause.text
        if is_demand and any(map(families_of, names)):
            yield clause.ask("major", ANY_OF.join(names))


def _certificates(clause: _Clause) -> Iterator[Ask]:
    text = clause.text
    names = CERTIFICATES.within(text) if _HOLDING.search(text) or "驾照" in text else []
    others = (match[1] for match in _OTHER_CERTIFICATE.finditer(text))
    names = names or [name for name in others if not _VAGUE.search(name)]
    if names and (not clause.sentence.is_duty or re.search("[持有]", text)):
        for asked in names if _ALL_OF.search(text) else [ANY_OF.join(names)]:
            yield clause.ask("certificate", asked)


def _languages(clause: _Clause) -> Iterator[Ask]:
    text = re.sub(r"[一-鿿]+语[^,]{0,12}?专业(?![四八]级)", "", clause.text)
    if _ABILITY.search(text) or re.search(r"cet|语 ?n[1-5]", text):
        # 四级 alone may be the level of anything.
        is_named = re.search("语|[英日韩]文|话|[a-z]{3}", text)
        languages = LANGUAGES.within(text) if is_named else []
        names = [(levels_in(language, text) or [language])[0] for language in languages]
        if names and (not clause.sentence.is_duty or names != languages):
            for asked in [ANY_OF.join(names)] if re.search("[或/]", text) else names:
                yield clause.ask("language", asked)


def _strictest(asks: Sequence[Ask]) -> Iterator[Ask]:
    """One bound of each kind that is required, and one that is preferred.

    Of several spans of years, the shorter are parts of the longest. Several degrees are a choice.
    """
    for required in (True, False):
        if years := [a for a in asks if (a.kind, a.required) == ("years", required)]:
            yield max(years, key=lambda ask: ask.asked)
        if degrees := [a for a in asks if (a.kind, a.required) == ("degree", required)]:
            yield max(degrees, key=lambda ask: DEGREES.index(str(ask.asked)))


def _of_sentence(sentence: Sentence) -> list[Ask]:
    asks = [
        ask
        for clause in _clauses(sentence)
        for reader in _readers(clause.text)
        for ask in reader(clause)
    ]
    # 本科五年，硕士三年 is a choice, so its least years hold for everyone.
    years = [ask for ask in asks if ask.kind == "years" and ask.required]
    if len(years) > 1 and sum(bool(_DEGREE.search(comparable(ask.text))) for ask in years) > 1:
        least = min(years, key=lambda ask: ask.asked)
        return [ask for ask in asks if ask is least or ask not in years]
    return asks


def _readers(text: str) -> Sequence[Callable[[_Clause], Iterator[Ask]]]:
    if _OFFERED.search(text):
        return ()
    if _RELAXED.search(text):
        # A degree that will also do is the least that is asked.
        return (_degrees,)
    # 本科以上专业不限 waives only the major.
    if _WAIVED.search(re.sub("(?:专业|男女|性别|年龄|行业|语言)不限", "", text)):
        return ()
    return (_years, _degrees, _majors, _certificates, _languages)


def conditions_of(sentences: Iterable[Sentence]) -> tuple[Ask, ...]:
    asks = [ask for sentence in sentences for ask in _of_sentence(sentence)]
    others = {(a.kind, a.asked): a for a in reversed(asks) if a.kind not in ("years", "degree")}
    kept = [*_strictest(asks), *reversed(others.values())]
    return tuple(sorted(kept, key=lambda ask: (KINDS.index(ask.kind), not ask.required)))


def names_a_field(years: str) -> bool:
    """Whether a demand for years is for some kind of work, and not for any."""
    text = _DEGREE.sub("", _YEARS.sub("", comparable(years)))
    return any(map(str.isalpha, _ANY_WORK.sub("", text.replace("学历", ""))))


def ignored_in(sentences: Iterable[Sentence]) -> dict[str, str]:
    """Each demand on age, gender, marriage or ethnicity as written, with a warning of it."""
    warnings = {}
    for clause in (clause for sentence in sentences for clause in _clauses(sentence)):
        text = (
            f"{clause.sentence.heading}:{clause.text}" if clause.sentence.heading else clause.text
        )
        kinds = [kind for kind, pattern in _PERSONAL.items() if pattern.search(text)]
        kinds = kinds or ["gender"] * bool(_BARE_GENDER.fullmatch(text))
        is_alone = len(text) <= _SHORT_CLAUSE and not _WORK.search(text)
        is_demand = is_alone or (_DEMANDED.search(text) and not clause.sentence.is_duty)
        if kinds and (is_demand or "年龄" in text) and not _NO_DEMAND.search(text):
            named, written = " and ".join(kinds), clause.written
            warnings[written] = f"a condition on {named} was ignored: {written}"
    return warnings
