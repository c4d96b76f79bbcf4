"""What a program calls: texts, paths and bytes in, and lists of records out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, TypeVar

from resume_ner.errors import InputError, ResumeNerError, raise_error
from resume_ner.pipeline import arguments
from resume_ner.pipeline.stages import Folder, LoadedMatcher, Stages
from resume_ner.records import Appointment, Document, RankTables, Resume, Span

if TYPE_CHECKING:
    from resume_ner.affiliation.colleagues import Edge, Level
    from resume_ner.affiliation.tree import Node, Tree
    from resume_ner.matching.postings import Posting
    from resume_ner.matching.ranking import Fit
    from resume_ner.readers.documents import Found
    from resume_ner.readers.person_rows import RowOptions
    from resume_ner.tagging.tagger import Tagger

Value = TypeVar("Value")
Names = str | Sequence[str]
Resumes = Iterable[str | Resume] | Mapping[str, str | Resume]
"""Texts or parsed resumes. The id is a mapping's or a Series' key, its own, or else its place."""

_MIDYEAR = "07-01"


class Pipeline:
    """Does from Python what the commands do. One pipeline may be used by many threads.

    `tagger` and `matcher` are each a loaded model, its folder, or None for the shipped one; they
    are loaded when first needed. `short_forms` gives your own full names by their short forms.
    `ranks` is your own tables of ranks and sectors: a TOML file, or what it would hold.
    """

    def __init__(
        self,
        tagger: "Tagger | Folder | None" = None,
        matcher: LoadedMatcher | Folder | None = None,
        short_forms: Mapping[str, str] | None = None,
        device: str = "cpu",
        *,
        ranks: RankTables | Folder | None = None,
    ) -> None:
        from resume_ner.text.folding import tidy

        device = _or(device, "cpu")
        if device not in ("cpu", "cuda"):
            raise ResumeNerError(f"device is {device!r}; use 'cpu' or 'cuda'")
        forms = {
            tidy(arguments.text(short, "a short form")): tidy(arguments.text(full, short))
            for short, full in arguments.named(_or(short_forms, {}), "short_forms")
        }
        self.stages = Stages(
            arguments.given(tagger), arguments.given(matcher), forms, device, _rank_tables(ranks)
        )

    def tag(self, text: str, *, confidence: bool = False) -> list[Span]:
        """The places (LOC), organisations (ORG), units (SUB) and positions (POS) in a text."""
        text = arguments.text(text, "the text")
        return self.stages.tagger(text, confidence=arguments.flag(confidence))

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
        text, date = arguments.text(text, "the text"), arguments.date(as_of, "as_of")
        employer, spans = arguments.optional_text(employer, "employer"), arguments.given(spans)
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
        return list(self.stages.read(found, _or(on_error, raise_error)))

    def parse(
        self,
        *paths: Folder,
        column: Names | None = None,
        id_column: str | None = None,
        on_error: Callable[[ResumeNerError], None] | None = None,
        person_key: Names | None = None,
        employer_column: str | None = None,
        as_of: str | None = None,
    ) -> list[Resume]:
        """The resumes in files, folders, JSON Lines or tables.

        `column` and `id_column` name a table's columns. A file that cannot be read raises, unless
        `on_error` is given to take the error. Rows that agree in the columns of `person_key` are
        one person. `employer_column` says what 本公司 means, and `as_of`, a date or a column of
        dates, replaces "now".
        """
        from resume_ner.readers.person_rows import RowOptions

        rows = RowOptions(
            arguments.optional_text(employer_column, "employer_column"),
            as_of if isinstance(as_of, str) else arguments.date(as_of, "as_of"),
            arguments.texts(person_key, "person_key"),
        )
        found = self._found(paths, column, id_column, rows)
        documents = self.stages.open(found, _or(on_error, raise_error))
        return list(self.stages.parse(documents, rows.date))

    def parse_text(
        self, text: str, *, employer: str | None = None, as_of: str | None = None
    ) -> Resume:
        """One resume from its text, with `employer` and `as_of` as in `split`. It has no `id`."""
        from resume_ner.readers.person_rows import Row, Rows

        document = Document("", arguments.text(text, "the resume"))
        row = Row(document, arguments.optional_text(employer, "employer"))
        rows = Rows("", document.text, rows=(row,))
        return next(self.stages.parse([rows], arguments.date(as_of, "as_of")))

    def parse_bytes(self, content: bytes, name: str) -> Resume:
        """One resume from a file's bytes. Its `id` is the file's `name` without the extension."""
        from resume_ner.readers.file_documents import ResumeFile

        if not isinstance(content, bytes | bytearray | memoryview):
            raise arguments.wrong("the content", content, "bytes")
        content, name = bytes(content), arguments.path(name, "the name")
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
        texts = dict(arguments.named(postings, "postings"))
        cut = [_posting(text, None, str(name)) for name, text in texts.items()]
        return dict(zip(texts, self._ranked(cut, resumes, top, explain, require), strict=True))

    def people(self, resumes: Resumes, *, as_of: str | None = None) -> list[dict[str, Any]]:
        """A row for each person, as `resume-ner people` gives it, ready for a DataFrame."""
        from resume_ner.careers.panel.summary import COLUMNS

        return list(self.stages.people(self._careers(resumes, as_of, COLUMNS)))

    def panel(
        self,
        resumes: Resumes,
        years: str | int | Sequence[int] | None = None,
        *,
        office: Names | None = None,
        on: str = _MIDYEAR,
        as_of: str | None = None,
    ) -> list[dict[str, Any]]:
        """A row for each person and year, or for each place, year and holder of an `office`.

        `years` is "2000-2020", (2000, 2020) or a range. `on` is the day of each year.
        """
        from resume_ner.careers.panel import offices as by_office
        from resume_ner.careers.panel import years as by_year
        from resume_ner.careers.panel.asked import calendar_of, offices_of

        calendar = calendar_of(arguments.years(years), arguments.text(_or(on, _MIDYEAR), "on"))
        if offices := offices_of(arguments.texts(office, "office")):
            careers = self._careers(resumes, as_of, by_office.COLUMNS)
            claims = self.stages.claims(careers, offices, calendar)
            return list(by_office.office_years(claims, offices, calendar))
        careers = self._careers(resumes, as_of, by_year.COLUMNS)
        return list(self.stages.person_years(careers, calendar))

    def tree(self, resumes: Resumes, *, as_of: str | None = None) -> "Node":
        """The root of the tree of places, bodies and posts. `as_of` replaces "now"."""
        return self._tree(resumes, arguments.date(as_of, "as_of")).root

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

        date = arguments.date(as_of, "as_of")
        level, person = _or(level, "organization"), arguments.given(person)
        rules = Rules(date or this_month(), level, arguments.flag(study), arguments.flag(undated))
        return list(colleague_edges(self._tree(resumes, date), rules, person))

    def _careers(self, resumes: Resumes, as_of: str | None, own: Sequence[str]) -> Iterator[Resume]:
        """A carried column with a name that the rows use gets source_ before it."""
        from resume_ner.readers.entries import InputOptions, renamed

        for resume in self.stages.as_written(_documents(resumes), arguments.date(as_of, "as_of")):
            names = renamed(list(resume.columns), InputOptions(reserved=own), ())
            yield replace(resume, columns=dict(zip(names, resume.columns.values(), strict=True)))

    def _found(
        self,
        paths: Sequence[Folder],
        column: Names | None,
        id_column: str | None,
        rows: "RowOptions | None" = None,
    ) -> "Iterator[Found]":
        from resume_ner.readers.entries import InputOptions
        from resume_ner.readers.tables import TableOptions

        names = [arguments.path(path, "a path") for path in paths]
        if any("\n" in name for name in names):
            raise InputError(
                "this takes the paths of files; for a resume's text, call parse_text()"
            )
        columns = arguments.texts(column, "column")
        table = TableOptions(next(iter(columns), None), more_columns=columns[1:])
        id_column = arguments.optional_text(id_column, "id_column")
        return self.stages.find(names, InputOptions(table, id_column=id_column), (), rows)

    def _tree(self, resumes: Resumes, as_of: str | None) -> "Tree":
        return self.stages.tree(self.stages.as_written(_documents(resumes), as_of))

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

        top, explain = arguments.count(top, "top"), arguments.flag(explain)
        kinds = kinds_named(arguments.texts(require, "require"))
        parsed = self.stages.as_written(_documents(resumes))
        wanted = Selection(top, None if explain else 0, kinds)
        rankings = self.stages.rank(postings, self.stages.score(postings, parsed, explain), wanted)
        return [list(ranking.fits) for ranking in rankings]


def _or(value: Value | None, default: Value) -> Value:
    given = arguments.given(value)
    return default if given is None else given


def _rank_tables(ranks: RankTables | Folder | None) -> RankTables:
    if ranks is None or not arguments.flag(ranks):
        return {}

    from resume_ner.careers.ranks.tables import checked
    from resume_ner.readers.rank_tables import read_rank_tables

    if isinstance(ranks, Mapping):
        return checked(ranks, "ranks")
    path = arguments.path(ranks, "ranks")
    return checked(read_rank_tables(path), path)


def _posting(text: str, title: str | None, name: str = "") -> "Posting":
    from resume_ner.matching.postings import cut_posting

    place = f"posting {name}" if name else ""
    text = arguments.text(text, place or "the posting")
    return cut_posting(text, arguments.optional_text(title, "title"), name, place)


def _documents(resumes: Resumes) -> Iterator[Document | Resume]:
    if isinstance(resumes, str | Resume):
        raise arguments.ArgumentError(
            "this takes many resumes; for one, use a list, or call score()"
        )
    for name, resume in arguments.named(resumes, "resumes"):
        if isinstance(resume, Resume):
            keeps_id = resume.id and not arguments.has_keys(resumes)
            yield resume if keeps_id else replace(resume, id=str(name))
        elif isinstance(resume, str):
            yield Document(str(name), arguments.text(resume, f"resume {name}"))
        else:
            raise arguments.wrong(f"resume {name}", resume, "str or Resume")
