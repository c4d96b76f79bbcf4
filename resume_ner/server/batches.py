"""A request's files, cut into jobs, so that each fails by itself."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice
from typing import NamedTuple

from resume_ner.errors import InputError, ResumeNerError
from resume_ner.readers.documents import Found, told_apart
from resume_ner.readers.earlier import PassedOver
from resume_ner.readers.file_documents import ResumeFile
from resume_ner.readers.files import short_names
from resume_ner.readers.person_rows import RowOptions
from resume_ner.readers.text import Upload
from resume_ner.server import jobs
from resume_ner.server.answers import Answer, problem_of
from resume_ner.server.workers import Workers

_ROWS_IN_A_JOB = 10


class Batch(NamedTuple):
    file: str
    found: Sequence[Found]


async def batches_of(
    workers: Workers,
    uploads: Sequence[Upload],
    reserved: Collection[str],
    rows: RowOptions | None = None,
    finder: Callable[..., list[Found]] = jobs.find,
) -> list[Batch]:
    find = partial(finder, several=len(uploads) > 1, reserved=reserved, rows=rows)
    names = zip(uploads, short_names(uploads), strict=True)
    each: list[list[Found]] = []
    resumes = size = 0
    async for found in workers.each(partial(find, upload=u, name=name) for u, name in names):
        if isinstance(found, ResumeNerError):
            found = [InputError(f"{uploads[len(each)]}: {found}")]
        resumes, size = resumes + len(found), size + sum(map(jobs.size_of, found))
        jobs.check_amount(resumes, size)
        each.append(found)
    named = told_apart(chain.from_iterable(each), rows is not None)
    return [
        batch
        for upload, found in zip(uploads, each, strict=True)
        for batch in _cut(str(upload), islice(named, len(found)))
    ]


def _cut(file: str, found: Iterable[Found]) -> Iterator[Batch]:
    for are_files, run in groupby(found, lambda item: isinstance(item, ResumeFile | PassedOver)):
        items, most = list(run), 1 if are_files else _ROWS_IN_A_JOB
        for first in range(0, len(items), most):
            item = items[first]
            name = str(item.path) if isinstance(item, ResumeFile | PassedOver) else file
            yield Batch(name, items[first : first + most])


async def answers_to(
    workers: Workers, batches: Sequence[Batch], job: Callable[..., Answer]
) -> AsyncIterator[Answer]:
    """One for each batch, whose errors name its file."""
    files = (batch.file for batch in batches)
    async for answer in workers.each(partial(job, found=batch.found) for batch in batches):
        file = next(files)
        if isinstance(answer, ResumeNerError):
            yield Answer([], [problem_of(f"{file}: {answer}", file)])
        else:
            yield Answer(answer.results, [problem_of(e.message, file) for e in answer.errors])
