"""Read Chinese job histories. Importing this package loads no model and no heavy library."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from resume_ner.api import Matcher, parse, parse_text, split, tag
from resume_ner.errors import ResumeNerError
from resume_ner.pipeline import Pipeline
from resume_ner.records import (
    Appointment,
    Document,
    Education,
    Experience,
    Line,
    Normalized,
    Notice,
    Person,
    Project,
    Resume,
    Section,
    Span,
)

if TYPE_CHECKING:
    from resume_ner.affiliation.colleagues import Edge
    from resume_ner.affiliation.tree import Holder, Node
    from resume_ner.matching.explanation import Explanation
    from resume_ner.matching.ranking import Fit
    from resume_ner.tagging.tagger import Tagger

__version__ = "0.1.0"
__all__ = [
    "Appointment",
    "Document",
    "Edge",
    "Education",
    "Experience",
    "Explanation",
    "Fit",
    "Holder",
    "Line",
    "Matcher",
    "Node",
    "Normalized",
    "Notice",
    "Person",
    "Pipeline",
    "Project",
    "Resume",
    "ResumeNerError",
    "Section",
    "Span",
    "Tagger",
    "parse",
    "parse_text",
    "split",
    "tag",
]

_IMPORTED_LATE = {
    "Edge": "affiliation.colleagues",
    "Explanation": "matching.explanation",
    "Fit": "matching.ranking",
    "Holder": "affiliation.tree",
    "Node": "affiliation.tree",
    "Tagger": "tagging.tagger",
}


def __getattr__(name: str) -> Any:
    if name not in _IMPORTED_LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_IMPORTED_LATE[name]}"), name)
