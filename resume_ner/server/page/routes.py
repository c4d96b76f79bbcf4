"""The page's own routes. They change with it, and are no part of the API."""

from collections.abc import AsyncIterator, Callable
from functools import cache, partial

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse

from resume_ner.server import limits
from resume_ner.server.api import workers_of
from resume_ner.server.batches import answers_to, batches_of
from resume_ner.server.bodies import Files, form_body, json_body
from resume_ner.server.page import views
from resume_ner.server.page.bodies import Career, Desk
from resume_ner.writers.fits import RESERVED
from resume_ner.writers.pages.messages import in_words
from resume_ner.writers.pages.rendering import embedded, table

_SCRIPTS = ("desk.js", "reading.js", "ranking.js", "views.js")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

router = APIRouter(include_in_schema=False)


@cache
def _page() -> str:
    chinese = {entry["code"]: entry["zh"] for entry in table("messages")["message"]}
    # This code has many causes, so it alone does not say which.
    chinese["bad_input"] = table("messages")["other"]
    data = {
        "chinese": chinese,
        "mostBytes": limits.MAX_BODY_BYTES,
        "mostResumes": limits.MAX_RESUMES,
    }
    styles = ["shortlist.css", "page.css"]
    return "".join(
        views.TEMPLATES.page(
            "page.html",
            styles,
            _SCRIPTS,
            data=embedded(data),
            most_characters=limits.MAX_CAREER_CHARACTERS,
        )
    )


@router.get("/")
async def page() -> Response:
    return HTMLResponse(_page())


@router.post("/page/read")
async def read(request: Request) -> Response:
    """JSON Lines, so that a zip shows its progress too."""
    body, workers = await form_body(request, Files), workers_of(request)
    batches = await batches_of(workers, body.files, RESERVED, finder=views.find)

    async def lines() -> AsyncIterator[bytes]:
        yield orjson.dumps({"total": sum(len(batch.found) for batch in batches)}) + b"\n"
        async for answer in answers_to(
            workers, batches, partial(views.read, file=str(body.files[0]))
        ):
            unread = [
                {"file": e.file, "code": e.code}
                | vars(in_words(e.message.removeprefix(f"{e.file}: ")))
                for e in answer.errors
            ]
            yield orjson.dumps({"resumes": answer.results, "unread": unread}) + b"\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")


@router.post("/page/career")
async def career(request: Request) -> Response:
    body = await json_body(request, Career)
    return HTMLResponse(await workers_of(request).run(partial(views.career, text=body.text)))


async def _of_desk(request: Request, view: Callable[..., str | bytes], media_type: str) -> Response:
    desk = await json_body(request, Desk)
    seconds = len(desk.resumes) * limits.PAIR_SECONDS
    content = await workers_of(request).run(partial(view, desk=desk), seconds)
    return Response(content, media_type=media_type)


@router.post("/page/shortlist")
async def shortlist(request: Request) -> Response:
    return await _of_desk(request, views.shortlist, "text/html")


@router.post("/page/candidate")
async def candidate(request: Request) -> Response:
    return await _of_desk(request, views.candidate, "text/html")


@router.post("/page/report")
async def report(request: Request) -> Response:
    return await _of_desk(request, views.report, "text/html")


@router.post("/page/workbook")
async def workbook(request: Request) -> Response:
    return await _of_desk(request, views.workbook, _XLSX)
