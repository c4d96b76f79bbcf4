"""The Matcher: resumes ranked for a posting."""

import os
from collections.abc import Iterable, Iterator, Mapping

from resume_ner.api import shipped_tagger
from resume_ner.errors import InputError
from resume_ner.fit.model import FitModel
from resume_ner.fit.postings import cut_posting
from resume_ner.fit.ranking import Fit, rankings
from resume_ner.limits import check_length
from resume_ner.parsing.parser import as_written
from resume_ner.records import Document, Resume


class Matcher:
    """Scores how relevant a resume's experience is to a posting. Get one from `Matcher.load`.

    The shipped model was learned without hiring outcomes: it aids a person's reading, and
    decides nothing.
    """

    def __init__(self, model: FitModel) -> None:
        self._model = model

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None, *, device: str = "cpu") -> "Matcher":
        """Open a model folder, or the shipped matcher when no path is given."""
        return cls(FitModel.load(path, device))

    def score(self, posting: str, resume: str | Resume, *, title: str | None = None) -> float:
        """In 0..1. The resume is its text, or what `parse` gave."""
        return self.rank(posting, [resume], title=title)[0].score

    def rank(
        self,
        posting: str,
        resumes: Iterable[str | Resume] | Mapping[str, str],
        *,
        title: str | None = None,
        top: int | None = None,
        explain: bool = False,
    ) -> list[Fit]:
        """Best first. A resume's text has its key in a mapping for an id, or else its index."""
        check_length(posting, "the posting")
        if top is not None and top < 1:
            raise InputError(f"top is {top}; it must be 1 or more")
        cut = cut_posting(posting, title)
        parsed = as_written(_documents(resumes), shipped_tagger())
        (ranking,) = rankings(self._model, [cut], parsed, top, None if explain else 0)
        return list(ranking.fits)


def _documents(resumes: Iterable[str | Resume] | Mapping[str, str]) -> Iterator[Document | Resume]:
    if isinstance(resumes, str | Resume):
        raise TypeError("rank() takes many resumes; for one, call score()")
    for name, resume in resumes.items() if isinstance(resumes, Mapping) else enumerate(resumes):
        if isinstance(resume, str):
            check_length(resume, f"resume {name}")
        elif not isinstance(resume, Resume):
            raise TypeError(f"resume {name} is {type(resume).__name__}, not str or Resume")
        yield Document(str(name), resume) if isinstance(resume, str) else resume
