"""The stages, wired. Each is imported when first used, so a command pays only for its own."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import tee
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from resume_ner.errors import InputError, ModelError, raise_error
from resume_ner.records import Appointment, Document, Notice, RankTables, Resume, ShortForms, Span
from resume_ner.text.months import this_month

if TYPE_CHECKING:
    from resume_ner.affiliation.tree import Tree
    from resume_ner.careers.panel.offices import Claim
    from resume_ner.careers.panel.posts import Held
    from resume_ner.careers.panel.years import Calendar
    from resume_ner.careers.ranks.coder import Coder
    from resume_ner.matching.model import FitModel
    from resume_ner.matching.postings import Posting
    from resume_ner.matching.ranking import Candidate, Ranking, Selection
    from resume_ner.readers.documents import Found
    from resume_ner.readers.entries import InputOptions
    from resume_ner.readers.person_rows import RowOptions
    from resume_ner.records import Line
    from resume_ner.resumes.model.labels import Marked
    from resume_ner.resumes.model.marker import Marker
    from resume_ner.tagging.tagger import Tagger

Folder = str | os.PathLike[str]
OnError = Callable[[InputError], None]
TaggedLine = tuple[str, Sequence[Span], str | None, str | None]
"""A text, its spans, what 本公司 stands for in it, and its date."""


class LoadedMatcher(Protocol):
    """What `Matcher.load` gives."""

    @property
    def model(self) -> "FitModel": ...


class Postings(NamedTuple):
    cut: "Sequence[Posting]"
    texts: Sequence[str]
    """As they were read, to know a copy among the resumes."""


class Stages:
    """A pipeline's models and steps, in the streaming form that the commands and workers use."""

    def __init__(
        self,
        tagger: "Tagger | Folder | None",
        matcher: LoadedMatcher | Folder | None,
        short_forms: ShortForms,
        device: str,
        ranks: RankTables,
    ) -> None:
        self.short_forms, self.ranks = short_forms, ranks
        self._given_tagger, self._given_matcher, self._device = tagger, matcher, device

    @cached_property
    def tagger(self) -> "Tagger":
        from resume_ner.tagging.tagger import Tagger

        given = self._given_tagger
        if isinstance(given, Tagger):
            return given
        if given is None and self._device == "cpu":
            return _shipped_tagger()
        return Tagger.load(given, device=self._device)

    @cached_property
    def matcher(self) -> "FitModel":
        from resume_ner.matching.model import FitModel

        given = self._given_matcher
        if given is None or isinstance(given, str | os.PathLike):
            return FitModel.load(given, self._device)
        return given.model

    @property
    def has_shipped_matcher(self) -> bool:
        return self._given_matcher is None

    @cached_property
    def coder(self) -> "Coder":
        from resume_ner.careers.ranks.coder import Coder, shipped_coder

        return Coder(self.ranks) if self.ranks else shipped_coder()

    def history_tagger(self) -> "Tagger":
        """The tagger, if its labels are those that the splitter reads."""
        if not {"ORG", "POS"} <= set(self.tagger.labels):
            given = self._given_tagger
            raise ModelError(
                f"{given if isinstance(given, str | os.PathLike) else 'the tagger'}: its labels "
                f"are {', '.join(self.tagger.labels)}, "
                "but splitting needs those of the shipped tagger: LOC, ORG, POS, SUB"
            )
        return self.tagger

    def are_histories(self, cells: Sequence[str]) -> list[bool]:
        from resume_ner.tagging.tagger import read_as_histories

        return read_as_histories(self.tagger, cells)

    def split_career(self, lines: Iterable[TaggedLine]) -> list[list[Appointment]]:
        """The appointments of each line of one career."""
        from resume_ner.careers.normalize.normalizer import normalize_career
        from resume_ner.careers.split.splitter import split_spans

        return normalize_career(
            [split_spans(*line) for line in lines], self.short_forms, self.coder
        )

    def find(
        self,
        paths: Sequence[str],
        options: "InputOptions",
        passed_over: Sequence[str] = (),
        rows: "RowOptions | None" = None,
    ) -> "Iterator[Found]":
        """The resumes in files and folders, with the slow part of their reading left to `open`."""
        from resume_ner.readers.documents import DocumentReader

        return DocumentReader(options, self.are_histories, rows).read(paths, passed_over)

    def open(self, found: "Iterable[Found]", on_error: OnError) -> Iterator[Document | Resume]:
        from resume_ner.readers.documents import opened

        return opened(found, on_error)

    def read(self, found: "Iterable[Found]", on_error: OnError) -> Iterator[Document]:
        """As `open`, where a parsed resume will not do."""
        for item in self.open(found, on_error):
            if isinstance(item, Document):
                yield item
            else:
                on_error(InputError(f"{item.id}: parsed already, so it has no text to read"))

    def as_written(
        self, documents: Iterable[Document | Resume], as_of: str | None = None
    ) -> Iterator[Resume]:
        """The resumes without their normalised names. `as_of` replaces "now"."""
        from resume_ner.resumes.merging import one_each

        return one_each(documents, self._row_by_row, as_of)

    def _row_by_row(self, documents: Iterable[Document | Resume]) -> Iterator[Resume]:
        """One that is parsed already passes through."""
        from resume_ner.readers.file_documents import with_lines
        from resume_ner.resumes.applicants import with_details
        from resume_ner.resumes.parser import as_written

        lined, again = tee(with_lines(d) if isinstance(d, Document) else d for d in documents)
        return map(with_details, as_written(lined, self.history_tagger(), _marked), again)

    def parse(
        self, documents: Iterable[Document | Resume], as_of: str | None = None
    ) -> Iterator[Resume]:
        from resume_ner.careers.normalize.normalizer import normalize_resume

        return (
            normalize_resume(resume, self.short_forms, self.coder)
            for resume in self.as_written(documents, as_of)
        )

    def people(self, resumes: Iterable[Resume]) -> Iterator[dict[str, Any]]:
        from resume_ner.careers.panel.summary import summary

        return (summary(resume, held, this_month()) for resume, held in self._held(resumes))

    def person_years(
        self, resumes: Iterable[Resume], calendar: "Calendar"
    ) -> Iterator[dict[str, Any]]:
        from resume_ner.careers.panel.years import person_years

        for resume, held in self._held(resumes):
            yield from person_years(resume, held, calendar)

    def claims(
        self, resumes: Iterable[Resume], offices: Sequence[str], calendar: "Calendar"
    ) -> "Iterator[Claim]":
        from resume_ner.careers.panel.offices import claims_of

        for resume, held in self._held(resumes):
            yield from claims_of(resume, held, offices, calendar, self.coder)

    def _held(self, resumes: Iterable[Resume]) -> "Iterator[tuple[Resume, list[Held]]]":
        from resume_ner.careers.panel.posts import held_posts

        now = this_month()
        return ((r, held_posts(r, self.short_forms, self.coder, now)) for r in resumes)

    def postings(
        self,
        path: str,
        title: str | None,
        options: "InputOptions",
        passed_over: Sequence[str],
        on_warnings: Callable[[Sequence[Notice]], None],
    ) -> Postings:
        """Those of a file, a folder, or JSON Lines or a table of `id`, `text` and `title`."""
        from resume_ner.matching.posting_files import are_postings, postings_of
        from resume_ner.readers.documents import DocumentReader

        found = DocumentReader(options, are_postings).read([path], passed_over)
        documents = list(self.open(found, raise_error))
        for document in documents:
            on_warnings(document.warnings)
        texts = [document.text for document in documents if isinstance(document, Document)]
        return Postings(postings_of(documents, path, title), texts)

    def score(
        self, postings: "Sequence[Posting]", resumes: Iterable[Resume], keep_text: bool
    ) -> "Iterator[Candidate]":
        from resume_ner.matching.ranking import scored

        return scored(self.matcher, postings, resumes, keep_text)

    def rank(
        self, postings: "Sequence[Posting]", candidates: "Iterable[Candidate]", wanted: "Selection"
    ) -> "Iterator[Ranking]":
        from resume_ner.matching.ranking import rankings

        return rankings(self.matcher, postings, candidates, wanted)

    def tree(self, resumes: Iterable[Resume]) -> "Tree":
        from resume_ner.affiliation.tree import build_tree

        return build_tree(resumes, self.short_forms, self.coder)


@cache
def _shipped_tagger() -> "Tagger":
    from resume_ner.tagging.tagger import Tagger

    return Tagger.load()


@cache
def _shipped_marker() -> "Marker":
    from resume_ner.resumes.model.marker import Marker

    return Marker.load()


def _marked(lines: "Sequence[Line]") -> "list[Marked]":
    """The line model is loaded only for a resume that needs it."""
    return _shipped_marker()(lines)
