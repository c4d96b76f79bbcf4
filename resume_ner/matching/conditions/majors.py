"""The majors that a clause asks for, and which majors are related. Texts are folded."""

import re
from collections.abc import Iterable

from resume_ner.knowledge.lexicon import CONDITIONS
from resume_ner.matching.conditions.names import DEGREE, cue

# Before a colon it is a key, and the majors follow.
BACKGROUND = re.compile(rf"(?:{cue('major', 'backgrounds').pattern}|(?<=[工理文商]科)背景)(?! ?:)")
_KNOWING = cue("major", "knowing")
_FAMILIES = CONDITIONS.groups("majors")
_BROAD = CONDITIONS.table("broad_majors")
_NEAR = [set(families) for families in CONDITIONS.groups("near_majors").values()]

_MAJORS = re.compile(
    rf"^(.+?)(?:专业(?!{cue('major', 'other_senses').pattern})|{BACKGROUND.pattern}"
    rf"|{cue('major', 'before_degree').pattern}的?(?={DEGREE.pattern}))|专业[:为是](.+)"
)
# 安全专业或工程专业 is one list.
_NOT_LAST = re.compile("专业(?=(?:[或、/及和]|以及)(?:(?!学历|熟|有|具).){2,20}专业)")
_BARE_NAMES = re.compile(r"(?:(?:(?!专业|经验|学历|以上|熟)[一-鿿]){2,8}[、/]?)(?:、[一-鿿]{2,8})*")
_BREAK = re.compile(r"[、/\\.,()\s]|以及|或者|及(?!其自动化)|[或和]|等(?=[^相有]{2})")
_FRINGE = re.compile(
    rf"^.*(?::|的|熟悉|学历|以上|毕业于|[具拥]有|具备|要求|大学|高校|院校|主修|学过|\d届?|{DEGREE.pattern})"
    r"|^有(?!机)|^其?相关.*|(?:等|类|相关|相近|有关|其他|方向|领域)+$"
)
_LONGEST_NAME = 12


def families_of(major: str) -> set[str]:
    found = {name for name, words in _FAMILIES.items() if any(word in major for word in words)}
    broad = (families for word, families in _BROAD.items() if word in major)
    return found or set[str]().union(*broad)


def families_asked(names: Iterable[str]) -> set[str]:
    """管理 by itself asks for the whole class, but 物业管理 does not."""
    return {family for name in names for family in _BROAD.get(f"{name}类") or families_of(name)}


def are_near(some: set[str], others: set[str]) -> bool:
    return any(some & near and others & near for near in _NEAR)


def is_list_of_majors(clause: str, rest: str) -> bool:
    """Whether a clause is only names, whose 专业 comes in the rest of the sentence."""
    return bool(_BARE_NAMES.fullmatch(clause) and families_of(clause) and _MAJORS.search(rest))


def majors_in(clause: str) -> list[str]:
    match = _MAJORS.search(_NOT_LAST.sub("", clause))
    if not match or (_KNOWING.match(clause) and not DEGREE.search(clause)):
        return []
    listed = re.sub("[及或]以上", "以上", match[1] or match[2])
    names = dict.fromkeys(_FRINGE.sub("", name) for name in _BREAK.split(listed))
    kept = [name for name in names if 1 < len(name) <= _LONGEST_NAME and name[0] != "非"]
    return kept if families_asked(kept) else []
