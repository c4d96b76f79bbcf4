"""Who may ask, and how much. It stands before every route, and acts while a body streams in."""

import asyncio
import hmac
import ipaddress
import logging
import re
import traceback

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from resume_ner.server import limits
from resume_ner.server.answers import Answer, Refusal, too_much

_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
]
_REFUSAL_HEADERS = {401: {"www-authenticate": "Bearer"}, 503: {"retry-after": "2"}}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def refused(refusal: Refusal) -> Response:
    body, headers = Answer([], [refusal.problem]).json(), _REFUSAL_HEADERS.get(refusal.status)
    return Response(body, refusal.status, headers, "application/json")


def log_fault(error: Exception) -> None:
    """Where it happened, without its message, which may quote a resume."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("resume_ner").error("%s in\n%s", type(error).__name__, frames)


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token
        self._requests = self._held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        has_begun = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun, message["headers"] = True, [*message["headers"], *_HEADERS]
            await send(message)

        try:
            self._check_caller(scope["method"], Headers(scope=scope))
            answer = self._within_limits if scope["method"] == "POST" else self._app
            return await answer(scope, receive, send_with_headers)
        except ClientDisconnect:
            return None
        except asyncio.CancelledError:
            refusal = Refusal(503, "busy", "the service is stopping")
        except Refusal as error:
            refusal = error
        except Exception as error:
            log_fault(error)
            refusal = Refusal(500, "fault", "resume-ner failed; its log says where")
        if not has_begun:
            await refused(refusal)(scope, receive, send_with_headers)
        return None

    def _check_caller(self, method: str, headers: Headers) -> None:
        if self._token:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            is_right = hmac.compare_digest(given.strip().encode(), self._token.encode())
            if method == "POST" and not (is_right and scheme.lower() == "bearer"):
                raise Refusal(401, "token", "send the token, as Authorization: Bearer TOKEN")
            return
        # A web page can reach this port under a name of its own, or post to it from afar.
        host = headers.get("host", "")
        if not is_loopback(re.sub(r":\d+$", "", host).strip("[]")):
            raise Refusal(403, "foreign_host", "the Host must be 127.0.0.1 or localhost")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            raise Refusal(403, "foreign_origin", "requests from another Origin are refused")

    async def _within_limits(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_texts = scope["path"] in ("/v1/tag", "/v1/split")
        most = limits.MAX_TEXTS_BYTES if is_texts else limits.MAX_BODY_BYTES
        too_long = too_much(f"{most >> 20} MB")
        busy = Refusal(503, "busy", "too many requests are in progress; try again shortly")
        if int(Headers(scope=scope).get("content-length", 0)) > most:
            raise too_long
        if self._requests >= limits.MAX_REQUESTS:
            raise busy
        size, is_whole = 0, False

        async def counted() -> Message:
            nonlocal size, is_whole
            if is_whole:
                return await receive()
            try:
                async with asyncio.timeout(limits.MAX_SILENCE_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise Refusal(408, "stalled", "the request's body stopped coming") from None
            is_whole = not message.get("more_body")
            size += len(message.get("body", b""))
            self._held_bytes += len(message.get("body", b""))
            if size > most:
                raise too_long
            if self._held_bytes > limits.MAX_HELD_BYTES:
                raise busy
            return message

        self._requests += 1
        try:
            await self._app(scope, counted, send)
        finally:
            self._requests -= 1
            self._held_bytes -= size
