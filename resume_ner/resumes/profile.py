"""The personal details and abilities among a resume's marked lines."""

import re
from collections.abc import Iterator, Sequence

from resume_ner.resumes.entries import Value, values_in
from resume_ner.resumes.model.labels import DETAILS, Marked
from resume_ner.resumes.person import Detail
from resume_ner.resumes.studies import degree_of
from resume_ner.text.folding import plain, simplified

# Their shape is surer than the model, and mends a field that it cut short or missed.
_SHAPES = {
    "email": re.compile(r"[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{2,63})+", re.I | re.A),
    "phone": re.compile(r"(?<![\d@a-z])1[3-9]\d([ -]?)\d{4}\1\d{4}(?![\d@])", re.I),
}
_OWN_AGE = re.compile(r"(?:本人|我|今年),?(\d\d)周?岁(?![时那就起开以])")


def values_of(lines: Sequence[Marked], *roles: str) -> list[Value]:
    return [value for marked in lines if marked.role in roles for value in values_in(marked)]


def details_of(lines: Sequence[Marked], *roles: str) -> Iterator[Detail]:
    """The surest come first."""
    for value in values_of(lines, *roles):
        if value.name == "degree":
            yield "highest_degree", degree_of(value.text) or ""
        elif value.name in DETAILS:
            yield value.name.replace("target", "target_position"), _whole(value)
    for text in (plain(marked.line.text) for marked in lines if marked.role in roles):
        for name, shape in _SHAPES.items():
            yield from ((name, found[0]) for found in shape.finditer(text))


def ages_said(lines: Sequence[Marked]) -> Iterator[Detail]:
    """In a self-assessment, where the model marks no field."""
    for text in (plain(simplified(m.line.text)) for m in lines if m.role == "summary"):
        yield from (("age", age) for age in _OWN_AGE.findall(text))


def _whole(value: Value) -> str:
    shaped = _SHAPES[value.name].finditer(plain(value.line)) if value.name in _SHAPES else ()
    return next(
        (m[0] for m in shaped if m.start() < value.end and value.start < m.end()), value.text
    )
