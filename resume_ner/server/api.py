"""The routes for programs."""

from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect

from resume_ner.bulk.parcels import parcels
from resume_ner.bulk.parse_job import RESERVED as PARSE_KEYS
from resume_ner.errors import InputError, ResumeNerError
from resume_ner.matching.conditions.checked import kinds_named
from resume_ner.matching.ranking import Selection
from resume_ner.readers.person_rows import RowOptions
from resume_ner.server import jobs, limits, schema
from resume_ner.server.answers import Answer, problem_of, too_much
from resume_ner.server.batches import answers_to, batches_of
from resume_ner.server.bodies import Files, FitBody, SplitBody, TagBody, form_body, json_body
from resume_ner.server.workers import Workers
from resume_ner.text.dates import read_date
from resume_ner.writers.fits import RESERVED as FIT_KEYS

_JSON, _FORM = "application/json", "multipart/form-data"

router = APIRouter(prefix="/v1")


def workers_of(request: Request) -> Workers:
    workers: Workers = request.app.state.workers
    return workers


@router.post("/tag", **schema.described(TagBody, _JSON, schema.TAGGED))
async def tag(request: Request) -> Response:
    """The places, organisations, units and positions in each text."""
    body = await json_body(request, TagBody)
    job = partial(jobs.tag, confidence=body.confidence)
    return _response(await _gathered(request, _of_texts(workers_of(request), body.texts, job)))


@router.post("/split", **schema.described(SplitBody, _JSON, schema.SPLIT))
async def split(request: Request) -> Response:
    """The dated appointments that each text means."""
    body = await json_body(request, SplitBody)
    if body.as_of is not None and not read_date(body.as_of):
        raise InputError("as_of is not a date such as 2024-06")
    job = partial(jobs.split, employer=body.employer, as_of=body.as_of)
    return _response(await _gathered(request, _of_texts(workers_of(request), body.texts, job)))


@router.post("/parse", **schema.described(Files, _FORM, schema.PARSED))
async def parse(request: Request) -> Response:
    """Each resume's record. A file that cannot be read is an entry in `errors`."""
    body, workers = await form_body(request, Files), workers_of(request)
    batches = await batches_of(workers, body.files, PARSE_KEYS, RowOptions())
    return _response(await _gathered(request, answers_to(workers, batches, jobs.parse)))


@router.post("/fit", **schema.described(FitBody, _FORM, schema.RANKED))
async def fit(request: Request) -> Response:
    """The resumes for a posting, best first. The score aids reading, and decides nothing."""
    body, workers = await form_body(request, FitBody), workers_of(request)
    wanted = Selection(body.top, None if body.explain else 0, kinds_named(body.require))
    asked = await workers.run(partial(jobs.postings, posting=body.posting, title=body.title))
    batches = await batches_of(workers, body.files, FIT_KEYS)
    pairs = len(asked.cut) * sum(len(batch.found) for batch in batches)
    if pairs > limits.MAX_PAIRS:
        raise too_much(f"{limits.MAX_PAIRS:,} pairs of a posting and a resume")
    job = partial(jobs.score, asked=asked, explain=body.explain)
    scored = await _gathered(request, answers_to(workers, batches, job))
    ranking = partial(jobs.rank, asked=asked.cut, scored=scored.results, wanted=wanted)
    return _response(Answer(await workers.run(ranking, pairs * limits.PAIR_SECONDS), scored.errors))


async def _of_texts(
    workers: Workers, texts: Sequence[str], job: Callable[..., Answer]
) -> AsyncIterator[Answer]:
    cut = [parcel.items for parcel in parcels(enumerate(texts, 1), lambda line: len(line[1]))]
    remaining = iter(cut)
    async for answer in workers.each(partial(job, lines=lines) for lines in cut):
        lines = next(remaining)
        if isinstance(answer, ResumeNerError):
            answer = Answer([], [problem_of(answer, line=number) for number, _ in lines])
        yield answer


async def _gathered(request: Request, answers: AsyncIterator[Answer]) -> Answer:
    whole = Answer()
    async for answer in answers:
        whole.extend(answer)
        if await request.is_disconnected():
            raise ClientDisconnect
    return whole


def _response(answer: Answer) -> Response:
    return Response(answer.json(), media_type=_JSON)
