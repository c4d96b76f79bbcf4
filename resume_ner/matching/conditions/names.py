"""Degrees, certificates and languages by their usual names, for postings and resumes alike."""

import re

from resume_ner.knowledge.lexicon import CONDITIONS, PEOPLE, any_of


def cue(section: str, name: str) -> re.Pattern[str]:
    return re.compile(any_of(CONDITIONS.words(section, name)))


class Names:
    """A section of conditions.toml whose keys are usual names, and whose words are other names."""

    def __init__(self, section: str) -> None:
        groups = CONDITIONS.groups(section).items()
        self._usual = {word: name for name, words in groups for word in (name.lower(), *words)}
        self.pattern = re.compile(rf"{any_of(self._usual)}(?!(?<=[a-z])[a-z])")

    def within(self, text: str) -> list[str]:
        """Those that a folded text names, in its order. A Latin name is a whole word."""
        found = (
            self._usual[match[0]]
            for match in self.pattern.finditer(text)
            if not (
                match[0].isascii() and re.match("[a-z]", text[match.start() - 1 : match.start()])
            )
        )
        return list(dict.fromkeys(found))


DEGREE_OF = {**PEOPLE.group_of("degrees"), "本一": "本科", "一本": "本科", "二本": "本科"}
DEGREE = re.compile(rf"(?<![a-z]){any_of(DEGREE_OF)}(?![a-rt-z]|后|生?导师|[部班]|医院|门诊)")
CERTIFICATES = Names("certificates")
LANGUAGES = Names("languages")
_CLASSES = {name: Names(f"classes.{name}") for name in CONDITIONS.sections("classes")}
_CERTIFICATE_OF = {one: name for name in _CLASSES for one in CONDITIONS.groups(f"classes.{name}")}
_LEVELS = {language: Names(f"levels.{language}") for language in CONDITIONS.sections("levels")}
_RANKED = {language: tuple(CONDITIONS.groups(f"levels.{language}")) for language in _LEVELS}
_LADDERS = [*CONDITIONS.groups("ladders").values(), *_RANKED.values()]

_BARE_ENGLISH = re.compile(
    rf"(?:(?<![一-鿿])|{cue('english', 'leads').pattern}){cue('english', 'levels').pattern}"
)
_FOUR_AND_SIX = re.compile(r"(?:cet\W{0,3}4|[四4](?=\W{0,3}[六6]级))[\W和或及]{0,3}[六6](?![\d.])")
_EXAM_OF = CONDITIONS.group_of("exams")
_SCORE = re.compile(rf"({any_of(_EXAM_OF)})[^\d、/或]{{0,6}}(\d{{1,3}}(?:\.\d)?)(?![\d年])")


def classes_in(certificate: str, text: str) -> list[str]:
    return _CLASSES[certificate].within(text) if certificate in _CLASSES else []


def certificate_of(name: str) -> str:
    """驾驶证 for A2驾驶证."""
    return _CERTIFICATE_OF.get(name, name)


def languages_in(text: str) -> list[str]:
    """六级 by itself is of English, and 计算机六级 is not."""
    return LANGUAGES.within(text) or ["英语"] * bool(_BARE_ENGLISH.search(text))


def levels_in(language: str, text: str) -> list[str]:
    """From the highest down."""
    if language not in _LEVELS:
        return []
    text = re.sub(r"cet\W+", "cet", _FOUR_AND_SIX.sub(" cet4 cet6 ", text))
    return sorted(_LEVELS[language].within(text), key=_RANKED[language].index)


def scores_in(text: str) -> dict[str, float]:
    """By the usual name of each exam: 雅思 for IELTS 6.5."""
    return {_EXAM_OF[exam]: float(score) for exam, score in _SCORE.findall(text)}


def language_of(name: str) -> str:
    """英语 for 英语六级."""
    return LANGUAGES.within(name.lower())[0]


def covers(held: str, asked: str) -> bool:
    """Whether it is the same certificate or level, or a higher one."""
    return held == asked or any(
        held in ladder and asked in ladder[ladder.index(held) :] for ladder in _LADDERS
    )
