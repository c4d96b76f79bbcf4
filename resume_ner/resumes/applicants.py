"""A person's details from their row of a table, where the text does not give them."""

import re
from collections.abc import Iterator
from dataclasses import asdict, replace

from resume_ner.knowledge.degrees import highest
from resume_ner.readers.person_columns import Applicant, Details
from resume_ner.records import Document, Resume
from resume_ner.resumes.person import Detail, person_of
from resume_ner.resumes.studies import degree_of
from resume_ner.text.folding import plain

# A cell may hold several contacts, or a number that Excel has rounded to 1.39123E+10.
_CONTACTS = {
    "phone": re.compile(
        r"(?<![\w.+])(?:1\d\d ?\d{4} ?\d{4}|\+?\(?\d[\d ()-]{5,18}\d)(?![\w.@*])", re.ASCII
    ),
    "email": re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+", re.ASCII),
}


def with_details(resume: Resume, document: Document | Resume) -> Resume:
    """The text comes first, but it may tell of one degree and leave out a higher."""
    if not isinstance(document, Applicant):
        return resume
    beside = person_of(_readable(document.details))
    written = {key: value for key, value in asdict(resume.person).items() if value is not None}
    written["highest_degree"] = highest([resume.person.highest_degree, beside.highest_degree])
    if resume.person.native_place:
        written["native_province"] = resume.person.native_province
    return replace(resume, person=replace(beside, **written))


def _readable(details: Details) -> Iterator[Detail]:
    for key, cell in details:
        if key in _CONTACTS:
            yield from ((key, found) for found in _CONTACTS[key].findall(plain(cell)))
        else:
            yield key, (degree_of(cell) or "") if key == "highest_degree" else cell
