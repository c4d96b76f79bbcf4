"""The same person, sent twice."""

import hashlib
from collections.abc import Iterable, Sequence

from resume_ner.matching.passages import jobs
from resume_ner.records import Resume


def identities(resume: Resume) -> tuple[bytes, ...]:
    """Digests, of which one in common makes two resumes one person's.

    A contact counts only with the name, since templates and agencies give many people the same.
    """
    person, held = resume.person, jobs(resume)
    name = "".join((person.name or "").lower().split())
    marks: list[object] = [(name, c.lower()) for c in (person.phone, person.email) if c]
    if name and held and held[0].start:
        marks.append((name, held[0].start, held[0].text))
    texts = [
        *(f"{j.start} {j.text} {j.description}" for j in held),
        *(s.text for s in resume.sections),
    ]
    if whole := "".join("".join(texts).split()):
        marks.append((name, whole))
    return tuple(hashlib.blake2b(repr(mark).encode(), digest_size=12).digest() for mark in marks)


def originals(people: Iterable[tuple[str, Sequence[bytes]]]) -> list[str | None]:
    """For each id with its identities, the id of that person's first resume. A first has None."""
    first: dict[bytes, str] = {}
    found = []
    for name, marks in people:
        original = next((first[mark] for mark in marks if mark in first), None)
        for mark in marks:
            first.setdefault(mark, name if original is None else original)
        found.append(original)
    return found
