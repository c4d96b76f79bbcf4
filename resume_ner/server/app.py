"""The service, put together and run."""

import logging
import socket
from collections.abc import Callable
from typing import Any, Literal

import uvicorn
from fastapi import FastAPI, Request, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from resume_ner import __version__
from resume_ner.bulk.parcels import Setup, WorkerError
from resume_ner.errors import ResumeNerError
from resume_ner.server import api
from resume_ner.server.answers import Refusal, problem_of
from resume_ner.server.guard import Guard, refused
from resume_ner.server.page import routes as page
from resume_ner.server.workers import Workers

_SECONDS_TO_FINISH = 5
# Were OpenTelemetry set up in the environment, FastAPI would send it errors and their input.
_NO_TELEMETRY: Any = dict.fromkeys(("tracing", "metrics", "logs", "auto_configure"), False)


class Health(BaseModel):
    status: Literal["ok"]
    version: str


def create_app(workers: Workers, token: str | None) -> FastAPI:
    # FastAPI's own pages for a schema load their scripts from the network.
    app = FastAPI(
        title="resume-ner",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        telemetry=_NO_TELEMETRY,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.workers = workers
    app.add_middleware(Guard, token=token)
    app.include_router(api.router)
    app.include_router(page.router)

    @app.head("/health", include_in_schema=False)
    @app.get("/health")
    async def health() -> Health:
        return Health(status="ok", version=__version__)

    @app.exception_handler(ResumeNerError)
    async def bad_input(request: Request, error: ResumeNerError) -> Response:
        status = 503 if isinstance(error, WorkerError) else 422
        return refused(Refusal(status, problem_of(error).code, str(error)))

    @app.exception_handler(HTTPException)
    async def bad_route(request: Request, error: HTTPException) -> Response:
        message = f"{error.detail}; /openapi.json lists the routes"
        response = refused(Refusal(error.status_code, "bad_request", message))
        response.headers.update(error.headers or {})
        return response

    if token:
        described = app.openapi()
        described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for methods in described["paths"].values():
            methods.get("post", {})["security"] = [{"token": []}]
    return app


def serve(
    setup: Setup, count: int, host: str, port: int, token: str | None, ready: Callable[[int], None]
) -> None:
    """`ready` is given the port, once the models are loaded."""
    workers = Workers(setup, count)
    with _listening(host, port) as listener:
        try:
            workers.start()
            # They would log bytes of a malformed body, and ids, which may be people's names.
            for name in ("python_multipart", "resume_ner.readers"):
                logging.getLogger(name).setLevel(logging.CRITICAL)
            config = uvicorn.Config(
                create_app(workers, token),
                log_level="warning",
                ws="none",
                lifespan="off",
                timeout_graceful_shutdown=_SECONDS_TO_FINISH,
            )
            ready(listener.getsockname()[1])
            uvicorn.Server(config).run([listener])
        finally:
            workers.stop()


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise ResumeNerError(
            f"cannot listen on {host}:{port}: {cause}; choose another --port or --host"
        ) from None
    # Without it, a short answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
