"""Read Chinese job histories. Importing this package loads no model and no heavy library."""

from typing import TYPE_CHECKING, Any

from resume_ner.api import parse, parse_text, split, tag
from resume_ner.errors import ResumeNerError
from resume_ner.records import Appointment, Experience, Normalized, Resume, Section, Span

if TYPE_CHECKING:
    from resume_ner.fit.matcher import Matcher
    from resume_ner.tagging.tagger import Tagger

__version__ = "0.1.0"
__all__ = [
    "Appointment",
    "Experience",
    "Matcher",
    "Normalized",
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


def __getattr__(name: str) -> Any:
    if name == "Tagger":
        from resume_ner.tagging.tagger import Tagger

        return Tagger
    if name == "Matcher":
        from resume_ner.fit.matcher import Matcher

        return Matcher
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
