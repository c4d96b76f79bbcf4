"""Years of work, as a posting asks for them or a resume claims them. Texts are folded."""

import re
from collections.abc import Iterator

from resume_ner.knowledge.lexicon import CONDITIONS, any_of
from resume_ner.matching.conditions.names import DEGREE, cue
from resume_ner.matching.tokens import comparable

EXPERIENCE, PAST_WORK, _OTHER, _ANY_WORK = (
    cue("years", name) for name in ("experience", "past_work", "other", "any_work")
)
_IN_ENGLISH = CONDITIONS.words("years", "in_english")
_NUMERALS = {
    **{name: value for value, name in enumerate("零一二三四五六七八九十")},
    **{name: value for value, name in enumerate(_IN_ENGLISH, 1)},
    "两": 2,
    "半": 0.5,
}
_COUNT = (
    r"\d{1,2}(?:\.5)?|[一二]?十[一二三四五六七八九]?|[一二两三四五六七八九半]"
    rf"|\b{any_of(_IN_ENGLISH)}"
)
_YEARS = re.compile(
    rf"(?<![\d第近每前后])(?<!\d\.)({_COUNT}) ?(?:年? ?(?:[-~—–至到、/]+|to) ?(?:{_COUNT}) ?)?\+? ?"
    r"(?:年(半)?(?![级度内制底初终薪假前后届]|毕业|\d+月)|years?\b(?! old| of age))"
)
_AT_MOST = re.compile(
    rf"(?:(?<![不得能]){cue('years', 'at_most').pattern}|less than|up to|no more than) ?$"
)
_OR_LESS = re.compile(r"(?:\(含\)|工作|经验|[及或])*以[内下]|之内")
# How many characters from the years a word can be, and say what they are of.
_REACH = 6

_NAME, _BEFORE, _AFTER, _REFUSING = (
    cue("beginners", name).pattern for name in ("names", "before", "after", "refusing")
)
_WELCOME = re.compile(rf"{_BEFORE}.{{0,24}}{_NAME}|{_NAME}.{{0,6}}{_AFTER}|毕业生或")
_REFUSAL = re.compile(rf"{_REFUSING}.{{0,4}}{_NAME}|{_NAME}.{{0,6}}{_REFUSING}")


def _number(written: str) -> float:
    if written[0].isdigit():
        return float(written) if "." in written else int(written)
    tens, ten, ones = written.rpartition("十")
    return 10 * _NUMERALS[tens or "一"] + _NUMERALS[ones or "零"] if ten else _NUMERALS[written]


def years_in(text: str) -> Iterator[float]:
    """The lower end of each span that may be of past work."""
    for match in _YEARS.finditer(text):
        start, end = match.span()
        is_ceiling = _AT_MOST.search(text, 0, start) or _OR_LESS.match(text, end)
        is_other = _OTHER.search(text, max(0, start - _REACH), end + _REACH)
        if not is_ceiling and (not is_other or PAST_WORK.search(text, end)):
            yield _number(match[1]) + (0.5 if match[2] else 0)


def welcomes_beginners(clause: str) -> bool:
    return bool(_WELCOME.search(clause)) and not _REFUSAL.search(clause)


def names_a_field(years: str) -> bool:
    """Whether a demand for years, as written, is for some kind of work, and not for any."""
    text = DEGREE.sub("", _YEARS.sub("", comparable(years)))
    return any(map(str.isalpha, _ANY_WORK.sub("", text.replace("学历", ""))))
