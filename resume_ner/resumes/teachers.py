"""A teacher's job has the shape of a study: dates, a school and a subject."""

from collections.abc import Sequence
from itertools import takewhile

from resume_ner.knowledge.lexicon import PEOPLE
from resume_ner.resumes.model.labels import Marked
from resume_ner.text.folding import simplified

_STAFF = PEOPLE.words("person", "school_staff")
_AS_A_JOB = {"school": "employer", "major": "title", "degree": "title"}


def with_teachers_at_work(lines: Sequence[Marked]) -> list[Marked]:
    """A study whose only major is a teacher's title becomes a job."""
    mended = list(lines)
    for first in (number for number, marked in enumerate(lines) if marked.role == "study"):
        rest = takewhile(lambda marked: marked.role in ("study+", "study."), lines[first + 1 :])
        entry = [lines[first], *rest]
        majors = [simplified(major) for marked in entry for major in marked.values("major")]
        if majors and all(major.endswith(_STAFF) for major in majors):
            mended[first : first + len(entry)] = map(_as_a_job, entry)
    return mended


def _as_a_job(marked: Marked) -> Marked:
    fields = tuple((start, end, _AS_A_JOB.get(name, name)) for start, end, name in marked.fields)
    return marked._replace(role=marked.role.replace("study", "job"), fields=fields)
