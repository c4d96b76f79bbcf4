"""What a program calls: texts, paths and bytes in, and lists of records out."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

from resume_ner.errors import InputError, ResumeNerError, raise_error
from resume_ner.limits import check_length
from resume_ner.pipeline.stages import Folder, LoadedMatcher, Stages
from resume_ner.records import Appointment, Document, Resume, Span

if TYPE_CHECKING:
    from resume_ner.affiliation.colleagues import Edge, Level
    from resume_ner.affiliation.tree import Node, Tree
    from resume_ner.matching.postings import Posting
    from resume_ner.matching.ranking import Fit
    from resume_ner.readers.documents import Found
    from resume_ner.tagging.tagger import Tagger

Resumes = Iterable[str | Resume] | Mapping[str, str]
"""Texts or parsed resumes. A text has its key in a mapping for an id, or else its index."""


class Pipeline:
    """Does from Python what the commands do. One pipeline may be used by many threads.

    `tagger` and `matcher` are each a loaded model, its folder, or None for the shipped one; they
    are loaded when first needed. `short_forms` gives your own full names by their short forms.
    """

    def __init__(
        self,
        tagger: "Tagger | Folder | None" = None,
        matcher: LoadedMatcher | Folder | None = None,
        short_forms: Mapping[str, str] | None = None,
        device: str = "cpu",
    ) -> None:
        from resume_ner.text.folding import tidy

        if device not in ("cpu", "cuda"):
            raise ResumeNerError(f"device is {device!r}; use 'cpu' or 'cuda'")
        self.stages = Stages(
            tagger, matcher, {tidy(k): tidy(v) for k, v in (short_forms or {}).items()}, device
        )

    def tag(self, text: str, *, confidence: bool = False) -> list[Span]:
        """The places (LOC), organisations (ORG), units (SUB) and positions (POS) in a text."""
        return self.stages.tagger(text, confidence=confidence)

    def split(
        self,
        text: str,
        spans: Sequence[Span] | None = None,
        *,
        employer: str | None = None,
        as_of: str | None = None,
    ) -> list[Appointment]:
        """The separate posts that a text means, in order.

        `spans` are the text's, if you have them already, as from `Tagger.pipe`. `employer` is what
        本公司 and 公司 stand for. `as_of` is the date of the text, which then replaces "now".
        """
        date = _date(as_of)
        spans = self.stages.history_tagger()(text) if spans is None else spans
        return self.stages.split_career([(text, spans, employer, date)])[0]

    def read(
        self,
        *paths: Folder,
        column: str | None = None,
        id_column: str | None = None,
        on_error: Callable[[ResumeNerError], None] | None = None,
    ) -> list[Document]:
        """The text, lines and warnings of each resume that `parse` would find."""
        found = self._found(paths, column, id_column)
        return list(self.stages.read(found, on_error or raise_error))

    def parse(
        self,
        *paths: Folder,
        column: str | None = None,
        id_column: str | None = None,
        on_error: Callable[[ResumeNerError], None] | None = None,
    ) -> list[Resume]:
        """The resumes in files, folders, JSON Lines or tables.

        `column` and `id_column` name a table's columns. A file that cannot be read raises, unless
        `on_error` is given to take the error.
        """
        found = self._found(paths, column, id_column)
        return list(self.stages.parse(self.stages.open(found, on_error or raise_error)))

    def parse_text(self, text: str) -> Resume:
        """One resume from its text. Its `id` is empty."""
        check_length(text, "the resume")
        return next(self.stages.parse([Document("", text)]))

    def parse_bytes(self, content: bytes, name: str) -> Resume:
        """One resume from a file's bytes. Its `id` is the file's `name` without the extension."""
        from resume_ner.readers.file_documents import ResumeFile

        return next(self.stages.parse([ResumeFile(PurePath(name).stem, name, content).document()]))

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
        """The resumes for a posting, best first, less those who fail a condition in `require`."""
        return self._ranked([_posting(posting, title)], resumes, top, explain, require)[0]

    def rank_many(
        self,
        postings: Mapping[str, str],
        resumes: Resumes,
        *,
        top: int | None = None,
        explain: bool = False,
        require: Iterable[str] = (),
    ) -> "dict[str, list[Fit]]":
        """As `rank`, for several postings by their ids. Each resume is read once."""
        cut = [_posting(text, None, name) for name, text in postings.items()]
        return dict(zip(postings, self._ranked(cut, resumes, top, explain, require), strict=True))

    def tree(self, resumes: Resumes, *, as_of: str | None = None) -> "Node":
        """The root of the tree of places, bodies and posts. `as_of` replaces "now"."""
        return self._tree(resumes, _date(as_of)).root

    def colleagues(
        self,
        resumes: Resumes,
        person: str | None = None,
        *,
        level: "Level" = "organization",
        study: bool = False,
        undated: bool = False,
        as_of: str | None = None,
    ) -> "list[Edge]":
        """Who shared a body with whom, or with the one `person` whose id is given."""
        from resume_ner.affiliation.colleagues import Rules, colleague_edges
        from resume_ner.text.months import this_month

        date = _date(as_of)
        rules = Rules(date or this_month(), level, study, undated)
        return list(colleague_edges(self._tree(resumes, date), rules, person))

    def _found(
        self, paths: Sequence[Folder], column: str | None, id_column: str | None
    ) -> "Iterator[Found]":
        from resume_ner.readers.entries import InputOptions
        from resume_ner.readers.tables import TableOptions

        names = [os.fspath(path) for path in paths]
        if any("\n" in name for name in names):
            raise InputError(
                "this takes the paths of files; for a resume's text, call parse_text()"
            )
        return self.stages.find(names, InputOptions(TableOptions(column), id_column=id_column))

    def _tree(self, resumes: Resumes, as_of: str | None) -> "Tree":
        return self.stages.tree(self.stages.as_written(_documents(resumes)), as_of)

    def _ranked(
        self,
        postings: "Sequence[Posting]",
        resumes: Resumes,
        top: int | None,
        explain: bool,
        require: Iterable[str],
    ) -> "list[list[Fit]]":
        from resume_ner.matching.conditions.checked import kinds_named
        from resume_ner.matching.ranking import Selection

        if top is not None and top < 1:
            raise InputError(f"top is {top}; it must be 1 or more")
        parsed = self.stages.as_written(_documents(resumes))
        wanted = Selection(top, None if explain else 0, kinds_named(require))
        rankings = self.stages.rank(postings, self.stages.score(postings, parsed, explain), wanted)
        return [list(ranking.fits) for ranking in rankings]


def _date(as_of: str | None) -> str | None:
    from resume_ner.text.dates import read_date

    date = None if as_of is None else read_date(as_of)
    if as_of is not None and date is None:
        raise InputError(f"as_of is {as_of!r}, which is not a date such as 2024-06")
    return date


def _posting(text: str, title: str | None, name: str = "") -> "Posting":
    from resume_ner.matching.postings import cut_posting

    place = f"posting {name}" if name else ""
    check_length(text, place or "the posting")
    return cut_posting(text, title, name, place)


def _documents(resumes: Resumes) -> Iterator[Document | Resume]:
    if isinstance(resumes, str | Resume):
        raise TypeError("this takes many resumes; for one, use a list, or call score()")
    for name, resume in resumes.items() if isinstance(resumes, Mapping) else enumerate(resumes):
        if isinstance(resume, str):
            check_length(resume, f"resume {name}")
        elif not isinstance(resume, Resume):
            raise TypeError(f"resume {name} is {type(resume).__name__}, not str or Resume")
        yield Document(str(name), resume) if isinstance(resume, str) else resume
