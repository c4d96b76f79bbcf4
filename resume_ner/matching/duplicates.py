"""The same person, sent twice."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from resume_ner.matching.passages import jobs
from resume_ner.matching.tokens import comparable
from resume_ner.records import Resume

_WITHHELD = re.compile("(?:先生|女士|小姐|同学|老师|[某*]+)$")
# A template's text may be that of thousands, and to try them all would take too long.
_MOST_SHARING = 50


class Identity(NamedTuple):
    """What is not known is empty."""

    name: str
    phone: str
    email: str
    marks: tuple[bytes, ...]
    """Digests, of which one in common makes two resumes one person's, if nothing else differs."""


def identity_of(resume: Resume) -> Identity:
    """One contact counts only with the name, since agencies give many people the same."""
    person, held = resume.person, jobs(resume)
    words = comparable(person.name or "").split()
    # Wei Zhang is Zhang Wei.
    name = "".join(sorted(words) if all(map(str.isascii, words)) else words)
    phone, email = person.phone or "", (person.email or "").lower()
    marks: list[object] = [(name, contact) for contact in (phone, email) if contact]
    if phone and email:
        marks.append((phone, email))
    if name and held and held[0].start:
        marks.append((name, held[0].start, comparable(held[0].text)))
    texts = [
        *(f"{j.start} {j.text} {j.description}" for j in held),
        *(s.text for s in resume.sections),
    ]
    if whole := "".join(comparable("".join(texts)).split()):
        marks.append(whole)
    digests = (hashlib.blake2b(repr(mark).encode(), digest_size=12).digest() for mark in marks)
    return Identity(name, phone, email, tuple(digests))


def _names_differ(one: str, other: str) -> bool:
    """张先生 and Zhang Wei may both be 张伟."""
    if not one or not other or one.isascii() != other.isascii():
        return False
    surnames = [(_WITHHELD.sub("", a), b) for a, b in ((one, other), (other, one))]
    is_withheld = any(a not in (one, other) and b.startswith(a) for a, b in surnames)
    return one != other and not is_withheld


def _differ(one: Identity, other: Identity) -> bool:
    """One may have a second phone or email, but not both."""
    contacts = (one.phone, other.phone), (one.email, other.email)
    agreed = {a == b for a, b in contacts if a and b}
    return agreed == {False} or _names_differ(one.name, other.name)


class _Person(NamedTuple):
    first: str
    known: set[Identity]


def originals(resumes: Iterable[tuple[str, Identity]]) -> list[str | None]:
    """For each id with its identity, the id of that person's first resume. A first has None."""
    sharing: dict[bytes, list[_Person]] = {}
    found = []
    for name, own in resumes:
        alike = (person for mark in own.marks for person in sharing.get(mark, ()))
        same = next((p for p in alike if not any(_differ(own, k) for k in p.known)), None)
        found.append(same.first if same else None)
        person = same or _Person(name, set())
        person.known.add(own._replace(marks=()))
        for people in (sharing.setdefault(mark, []) for mark in own.marks):
            if len(people) < _MOST_SHARING and person not in people:
                people.append(person)
    return found
