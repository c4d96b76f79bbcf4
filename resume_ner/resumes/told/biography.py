"""A career that is told, and not laid out."""

from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.records import Education, Experience, Span
from resume_ner.resumes.parser import listed_experiences
from resume_ner.resumes.person import Detail


class Told(NamedTuple):
    experiences: Sequence[Experience]
    education: Sequence[Education] = ()
    details: Sequence[Detail] = ()


def read_told(lines: Sequence[tuple[str, Sequence[Span]]]) -> Told:
    """One person's paragraphs or dated entries, in order, each with the tagger's spans."""
    return Told(listed_experiences(lines))
