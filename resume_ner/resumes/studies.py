"""Study entries, and a school that only the profile names, as education."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from resume_ner.knowledge.degrees import degree_in
from resume_ner.records import Education, Experience
from resume_ner.resumes.entries import Entry, Value, first_of, names, stays
from resume_ner.resumes.periods import dates_of
from resume_ner.text.folding import simplified

_BEGAN = re.compile("入学|起|至今|在读")


def degree_of(written: str) -> str | None:
    """In a field for the degree, a bare 大学 is one."""
    return degree_in(simplified(written) + "学历")


def studies_of(entry: Entry) -> Iterator[Education]:
    for values in stays(entry.values, "period", "school"):
        study = _study(values)
        if not study.degree:
            unnamed = entry.source.replace(study.school or "", "")
            study = replace(study, degree=degree_in(simplified(unnamed)))
        if study.start and not study.end and not _BEGAN.search(simplified(entry.source)):
            study = replace(study, start=None, end=study.start)
        if study.school or (study.major and (study.degree or study.end)):
            yield study


def _study(values: Sequence[Value]) -> Education:
    school, major = first_of(values, "school"), first_of(values, "major")
    degrees = filter(None, map(degree_of, names(values, "degree")))
    return Education(*dates_of(values), school, major, next(degrees, None))


def with_profile(studies: Sequence[Education], profile: Sequence[Value]) -> list[Education]:
    """The profile completes the study that it means, or adds one at a school that none names."""
    dated = [v._replace(name="period") if v.name == "graduated" else v for v in profile]
    said = _study(dated)
    if not said.end:
        said = replace(said, start=None, end=said.start)
    named = [study for study in studies if _may_be_one(study.school, said.school)]
    if said.school and not named:
        return [*studies, said]
    if len(named) != 1:
        return list(studies)
    (own,) = named
    # Of several studies, the profile's degree is only the highest.
    degree = own.degree or (said.degree if len(studies) == 1 else None)
    whole = Education(
        own.start, own.end, own.school or said.school, own.major or said.major, degree
    )
    return [whole if study is own else study for study in studies]


def _may_be_one(school: str | None, other: str | None) -> bool:
    return not school or not other or school in other or other in school


def as_experience(study: Education, entry: Entry) -> Experience:
    units = (study.major,) if study.major else ()
    return Experience(
        study.start,
        study.end,
        location=(),
        organization=study.school,
        units=units,
        position=None,
        employer=study.school,
        text="".join([study.school or "", *units]),
        kind="study",
        status="held",
        concurrent=False,
        sequential=False,
        notes=(study.degree,) if study.degree else (),
        description=entry.description,
        end_inferred=None,
        source=entry.source,
    )
