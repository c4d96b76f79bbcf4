"""What a resume says that a condition can be checked against. None of it reaches the model."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from resume_ner.matching.conditions.names import CERTIFICATES, LANGUAGES, cue
from resume_ner.matching.facts import Facts
from resume_ner.matching.passages import jobs
from resume_ner.matching.tokens import comparable
from resume_ner.records import Resume

_CLAUSE = re.compile(r"[^\n。;,!|\t]+")
_CREDENTIAL = re.compile(f"证|资格|{CERTIFICATES.pattern.pattern}|{LANGUAGES.pattern.pattern}")
_LACKING, _PENDING = cue("cues", "lacking"), cue("cues", "pending")
# In a job's description, a certificate is more often a customer's or a pupil's.
_OWN = re.compile("持有|持证|考取|取得|考过|通过了?[^,]{0,10}考试|用[一-鿿]{1,3}[语文]")
_LONGEST_CLAIM = 80


class Claim(NamedTuple):
    """A clause that names a certificate or a language."""

    written: str
    text: str
    """Folded."""
    section: str
    holds: bool | None
    """False if it says that its writer lacks it, and None if they are only working for it."""


class Credentials(NamedTuple):
    months: int | None
    has_undated_jobs: bool
    degree: str | None
    majors: tuple[str, ...]
    studies: str
    """The text on education, for a file that was parsed without majors."""
    claims: tuple[Claim, ...]


def _claims(text: str, section: str) -> Iterator[Claim]:
    plain = comparable(text)
    for clause in _CLAUSE.finditer(plain) if _CREDENTIAL.search(plain) else ():
        said = clause[0].strip()
        if _CREDENTIAL.search(said) and (section != "experience" or _OWN.search(said)):
            holds = False if _LACKING.search(said) else None if _PENDING.search(said) else True
            written = text[slice(*clause.span())].strip()[:_LONGEST_CLAIM]
            yield Claim(written, said, section, holds)


def credentials_of(resume: Resume, facts: Facts) -> Credentials:
    held = jobs(resume)
    texts = [
        *((section.text, section.kind) for section in resume.sections),
        *((text, "experience") for text in dict.fromkeys(job.description for job in held)),
    ]
    claims = [claim for text, section in texts for claim in _claims(text, section)]
    # The parser's lists have lost any 备考 or 没有 beside a name, so the text comes first.
    for section, listed in (("certificates", resume.certificates), ("languages", resume.languages)):
        for written in listed:
            text = comparable(written)
            if not any(text in claim.text for claim in claims):
                claims.append(Claim(written, text, section, True))
    studies = [study.text for study in resume.experiences if study.kind == "study"]
    studies += [section.text for section in resume.sections if section.kind == "education"]
    return Credentials(
        facts.months_worked,
        any(not job.start or not (job.end or job.end_inferred) for job in held),
        facts.highest_degree,
        tuple(dict.fromkeys(study.major for study in resume.education if study.major)),
        "" if resume.education else comparable("\n".join(studies)),
        tuple(claims),
    )
