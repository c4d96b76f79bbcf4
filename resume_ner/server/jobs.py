"""What a worker does for the API, with the functions that the commands use."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from logging.handlers import BufferingHandler
from typing import cast

from resume_ner.bulk.fit_job import FitJob, Scored
from resume_ner.bulk.parcels import Parcel, Style
from resume_ner.bulk.parse_job import ParseJob
from resume_ner.errors import InputError
from resume_ner.limits import check_length
from resume_ner.matching.postings import Posting, cut_posting
from resume_ner.matching.ranking import Candidate, Selection
from resume_ner.pipeline import Pipeline
from resume_ner.pipeline.stages import Postings
from resume_ner.readers.documents import DocumentReader, Found
from resume_ner.readers.entries import InputOptions
from resume_ner.readers.file_documents import ResumeFile
from resume_ner.readers.person_rows import RowOptions, with_cells_whole
from resume_ner.readers.text import Upload
from resume_ner.records import Document
from resume_ner.server import limits
from resume_ner.server.answers import Answer, as_json, problem_of, too_much
from resume_ner.writers.fits import fit_record
from resume_ner.writers.pages.messages import code_of
from resume_ner.writers.spans import span_records

Numbered = Sequence[tuple[int, str]]

_JSON_LINES = Style("jsonl", (), False)


def _short_enough(lines: Numbered, answer: Answer) -> Iterable[tuple[int, str]]:
    for number, text in lines:
        try:
            check_length(text, f"text {number}")
            yield number, text
        except InputError as error:
            answer.errors.append(problem_of(error, line=number))


def tag(pipeline: Pipeline, lines: Numbered, confidence: bool) -> Answer:
    answer = Answer()
    lines = list(_short_enough(lines, answer))
    found = pipeline.stages.tagger.pipe([text for _, text in lines], confidence=confidence)
    answer.results = as_json(
        {"line": number, "text": text, "spans": span_records(spans)}
        for (number, text), spans in zip(lines, found, strict=True)
    )
    return answer


def split(pipeline: Pipeline, lines: Numbered, employer: str | None, as_of: str | None) -> Answer:
    answer = Answer()
    lines = list(_short_enough(lines, answer))
    found = pipeline.stages.history_tagger().pipe([text for _, text in lines])
    answer.results = as_json(
        {
            "line": number,
            "text": text,
            "appointments": pipeline.split(text, spans, employer=employer, as_of=as_of),
        }
        for (number, text), spans in zip(lines, found, strict=True)
    )
    return answer


def find(
    pipeline: Pipeline,
    upload: Upload,
    name: str = "",
    several: bool = False,
    reserved: Collection[str] = (),
    rows: RowOptions | None = None,
) -> list[Found]:
    """The resumes in one file, with the slow part of their reading still to come."""
    reader = DocumentReader(InputOptions(reserved=reserved), pipeline.stages.are_histories, rows)
    found: list[Found] = []
    size = 0
    try:
        with _losses_added(found):
            for item in with_cells_whole(reader.documents(upload, name, several)):
                found.append(_without_upload(item))
                check_amount(len(found), size := size + size_of(item))
    except InputError as error:
        found.append(error)
    return found


@contextmanager
def _losses_added(found: list[Found]) -> Iterator[None]:
    """A reader logs what it leaves out of a table, and here nobody would see that."""
    log, heard = logging.getLogger("resume_ner.readers"), BufferingHandler(limits.MAX_RESUMES)
    log.addHandler(heard)
    try:
        yield
    finally:
        log.removeHandler(heard)
        messages = (record.getMessage() for record in heard.buffer)
        found += [InputError(told) for told in messages if code_of(told) == "partly_read"]


def _without_upload(item: Found) -> Found:
    """With only its file's name, or the bytes would travel with it twice."""
    if isinstance(item, ResumeFile):
        return replace(item, path=str(item.path))
    return replace(item, file=str(item.file)) if isinstance(item, Document) else item


def size_of(item: Found) -> int:
    if isinstance(item, ResumeFile):
        return len(item.content)
    return len(item.text.encode()) if isinstance(item, Document) else 0


def check_amount(resumes: int, size: int) -> None:
    if resumes > limits.MAX_RESUMES:
        raise too_much(f"{limits.MAX_RESUMES:,} resumes")
    if size > limits.MAX_UNPACKED_BYTES:
        raise too_much(f"{limits.MAX_UNPACKED_BYTES >> 20} MB once unpacked")


def parse(pipeline: Pipeline, found: Sequence[Found]) -> Answer:
    lines, _, errors, _ = ParseJob(_JSON_LINES)(Parcel(list(found)), pipeline)
    return Answer(cast(bytes, lines).splitlines(), list(map(problem_of, errors)))


def postings(pipeline: Pipeline, posting: str, title: str | None = None) -> Postings:
    if isinstance(posting, Upload):
        return pipeline.stages.postings(posting, title, InputOptions(), (), lambda warnings: None)
    check_length(posting, "the posting")
    return Postings([cut_posting(posting, title, "posting")], [posting])


def score(pipeline: Pipeline, found: Sequence[Found], asked: Postings, explain: bool) -> Answer:
    scored, _, errors, _ = FitJob(_JSON_LINES, asked, explain)(Parcel(list(found)), pipeline)
    return Answer(list(cast(Scored, scored).candidates), list(map(problem_of, errors)))


def rank(
    pipeline: Pipeline, asked: Sequence[Posting], scored: Sequence[Candidate], wanted: Selection
) -> list[bytes]:
    rankings = pipeline.stages.rank(asked, scored, wanted)
    return as_json(fit_record(fit, False) for ranking in rankings for fit in ranking.fits)
