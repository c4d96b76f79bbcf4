"""One call for each job, with the shipped models. `Pipeline` describes the arguments."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from resume_ner.errors import ResumeNerError
from resume_ner.pipeline.arguments import given
from resume_ner.pipeline.pipeline import Pipeline, Resumes
from resume_ner.pipeline.stages import Folder
from resume_ner.records import Appointment, Resume, Span

if TYPE_CHECKING:
    from resume_ner.matching.model import FitModel
    from resume_ner.matching.ranking import Fit


def tag(text: str, *, confidence: bool = False) -> list[Span]:
    """The places (LOC), organisations (ORG), units (SUB) and positions (POS) in a text."""
    return Pipeline().tag(text, confidence=confidence)


def split(
    text: str,
    spans: Sequence[Span] | None = None,
    *,
    employer: str | None = None,
    as_of: str | None = None,
    short_forms: Mapping[str, str] | None = None,
) -> list[Appointment]:
    """The separate posts that a text means, in order."""
    return Pipeline(short_forms=short_forms).split(text, spans, employer=employer, as_of=as_of)


def parse(
    *paths: Folder,
    column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    on_error: Callable[[ResumeNerError], None] | None = None,
    short_forms: Mapping[str, str] | None = None,
    person_key: str | Sequence[str] | None = None,
    employer_column: str | None = None,
    as_of: str | None = None,
) -> list[Resume]:
    """The resumes in files, folders, JSON Lines or tables."""
    pipeline = Pipeline(short_forms=short_forms)
    return pipeline.parse(
        *paths,
        column=column,
        id_column=id_column,
        on_error=on_error,
        person_key=person_key,
        employer_column=employer_column,
        as_of=as_of,
    )


def parse_text(text: str, *, short_forms: Mapping[str, str] | None = None) -> Resume:
    """One resume from its text. Its `id` is empty."""
    return Pipeline(short_forms=short_forms).parse_text(text)


class Matcher:
    """Scores how relevant a resume's experience is to a posting. Get one from `Matcher.load`.

    The shipped model was learned without hiring outcomes: it aids a person's reading, and
    decides nothing.
    """

    def __init__(self, model: "FitModel") -> None:
        self.model = model

    @classmethod
    def load(cls, path: Folder | None = None, *, device: str = "cpu") -> "Matcher":
        """Open a model folder, or the shipped matcher when no path is given."""
        from resume_ner.matching.model import FitModel

        return cls(FitModel.load(given(path), given(device) or "cpu"))

    def score(self, posting: str, resume: str | Resume, *, title: str | None = None) -> float:
        """In 0..1. The resume is its text, or what `parse` gave."""
        return self.rank(posting, [resume], title=title)[0].score

    def rank(
        self,
        posting: str,
        resumes: Resumes,
        *,
        title: str | None = None,
        top: int | None = None,
        explain: bool = False,
        require: Iterable[str] = (),
    ) -> "list[Fit]":
        """Best first. A resume's id is its key in a mapping, its own, or else its index."""
        return Pipeline(matcher=self).rank(
            posting, resumes, title=title, top=top, explain=explain, require=require
        )
