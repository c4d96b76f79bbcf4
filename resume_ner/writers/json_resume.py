"""A parsed resume in the JSON Resume schema (jsonresume.org), which has no nulls."""

from typing import Any

from resume_ner.records import Education, Experience, Project, Resume
from resume_ner.text.months import NOW


def _known(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _dates(item: Experience | Education | Project) -> dict[str, Any]:
    """The schema shows that something goes on by having no end."""
    return _known(startDate=item.start, endDate=item.end != NOW and item.end)


def json_resume(resume: Resume) -> dict[str, Any]:
    person = resume.person
    basics = _known(
        name=person.name,
        label=person.target_position,
        email="@" in (person.email or "") and person.email,
        phone=person.phone,
        summary="\n".join(s.text for s in resume.sections if s.kind == "summary"),
        location=_known(city=person.city),
    )
    work = [
        _known(name=e.employer, department="".join(e.units), position=e.position)
        | _dates(e)
        | _known(summary=e.description)
        for e in resume.experiences
        if e.kind == "work" and e.status == "held"
    ]
    return {
        "basics": basics,
        "work": work,
        "education": [
            _known(institution=e.school, area=e.major, studyType=e.degree) | _dates(e)
            for e in resume.education
        ],
        "projects": [
            _known(name=p.name, roles=p.role and [p.role], description=p.description) | _dates(p)
            for p in resume.projects
        ],
        "skills": [{"name": name} for name in resume.skills],
        "certificates": [{"name": name} for name in resume.certificates],
        "languages": [{"language": name} for name in resume.languages],
        "meta": {"id": resume.id, **_known(columns=resume.columns, warnings=resume.warnings)},
    }
