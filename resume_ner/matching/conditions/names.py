"""Certificates, languages and majors by their usual names, for postings and resumes alike."""

import re

from resume_ner.knowledge.lexicon import CONDITIONS, any_of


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


CERTIFICATES = Names("certificates")
LANGUAGES = Names("languages")
_LEVELS = {language: Names(f"levels.{language}") for language in CONDITIONS.sections("levels")}
_LADDERS = [
    *CONDITIONS.groups("ladders").values(),
    *(tuple(CONDITIONS.groups(f"levels.{language}")) for language in _LEVELS),
]
_MAJORS = CONDITIONS.groups("majors")
_BROAD_MAJORS = CONDITIONS.table("broad_majors")


def levels_in(language: str, text: str) -> list[str]:
    return _LEVELS[language].within(text) if language in _LEVELS else []


def language_of(name: str) -> str:
    """英语 for 英语六级."""
    return LANGUAGES.within(name.lower())[0]


def covers(held: str, asked: str) -> bool:
    """Whether it is the same certificate or level, or a higher one."""
    return held == asked or any(
        held in ladder and asked in ladder[ladder.index(held) :] for ladder in _LADDERS
    )


def families_of(major: str) -> set[str]:
    found = {family for family, words in _MAJORS.items() if any(word in major for word in words)}
    broad = (families for word, families in _BROAD_MAJORS.items() if word in major)
    return found or set[str]().union(*broad)
