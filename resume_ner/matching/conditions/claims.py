"""What a resume says of certificates and languages, one at a time."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from resume_ner.matching.conditions.names import CERTIFICATES, LANGUAGES, cue
from resume_ner.matching.tokens import comparable

_LACKING, _PENDING, _WHOLLY = (cue("cues", name) for name in ("lacking", "pending", "wholly"))
_PARTLY = re.compile(rf"{cue('cues', 'partly').pattern}|[\d一二两三四五] ?[门科](?!外?语)")
# The comma of CPA，已过三科 parts nothing.
_CLAUSE = re.compile(r"[^\n。;,!|\t]+(?:,[已目前通考过了 ]{1,5}[\d一二两三四五] ?[门科])?")
_LANGUAGE = LANGUAGES.pattern.pattern
_NAME = re.compile(f"{CERTIFICATES.pattern.pattern}|{_LANGUAGE}|{cue('english', 'levels').pattern}")
_CREDENTIAL = re.compile(f"证|资格|{_NAME.pattern}")
_ITEM = re.compile(r"(?:四[、/]六|[^、/\s和但])+")
# 钢琴六级 is a thing of its own, though it is no known name.
_SUBJECT = re.compile(rf"{_NAME.pattern}|[一-鿿]{{2}}[\d一二三四五六七八九十]级")
# 英语流利日语一般
_RUN_ON = re.compile(
    rf"(?:{cue('ability', 'fluent').pattern}|{cue('ability', 'weak').pattern})(?={_LANGUAGE})"
)
# In a job's description, a certificate is more often a customer's or a pupil's.
_OWN = re.compile("持有|持证|考取|取得|考过|通过了?[^,]{0,10}考试|用[一-鿿]{1,3}[语文]")
_LONGEST_CLAIM = 80


class Claim(NamedTuple):
    """A certificate or a language, with what is said of it."""

    written: str
    text: str
    """Folded."""
    clause: str
    """All of the clause that it stands in, folded."""
    section: str
    holds: bool | None
    """False if it says that its writer lacks it, and None if they are only working for it."""


def _shares_words(before: str, item: str) -> bool:
    """Whether one thing is said of both, as in 英语、日语流利 and 没有电工证、焊工证."""
    if LANGUAGES.pattern.fullmatch(before.strip("、/和: ")):
        return not CERTIFICATES.within(item)
    is_bare = not _NAME.sub("", item).strip("证书")
    is_alike = bool(CERTIFICATES.within(before)) == bool(CERTIFICATES.within(item))
    return is_bare and is_alike and not _NAME.match(before)


def _starts(clause: str) -> list[int]:
    """Where the clause turns to another certificate or language."""
    starts = [0]
    for item in _ITEM.finditer(clause):
        before = clause[starts[-1] : item.start()]
        is_another = _SUBJECT.search(item[0]) and _SUBJECT.search(before)
        if is_another and not _shares_words(before, item[0]):
            starts.append(item.start())
        if _NAME.match(item[0]):
            starts += [found.end() for found in _RUN_ON.finditer(clause, *item.span())]
    return starts


def _holds(said: str) -> bool | None:
    is_partial = _PARTLY.search(said) and not _WHOLLY.search(said)
    return False if _LACKING.search(said) else None if is_partial or _PENDING.search(said) else True


def claims_in(text: str, section: str) -> Iterator[Claim]:
    plain = comparable(text)
    for found in _CLAUSE.finditer(plain) if _CREDENTIAL.search(plain) else ():
        clause, written = found[0], text[slice(*found.span())]
        if _CREDENTIAL.search(clause) and (section != "experience" or _OWN.search(clause)):
            for start, end in pairwise([*_starts(clause), len(clause)]):
                own = written[start:end].strip().rstrip("、/和但")[:_LONGEST_CLAIM]
                yield Claim(own, clause[start:end], clause, section, _holds(clause[start:end]))
