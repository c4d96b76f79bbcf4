"""Requests' bodies, read into memory and checked."""

import re
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from resume_ner.readers.text import Upload
from resume_ner.server import limits
from resume_ner.server.answers import Refusal, too_much

_BINARY = {"type": "string", "format": "binary"}
_MOST_FIELDS = 100
_LONGEST_NAME = 1_000


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", arbitrary_types_allowed=True)


class Texts(Body):
    texts: list[str] = Field(
        max_length=limits.MAX_TEXTS, examples=[["深圳市A公司董事兼财务部经理"]]
    )


class TagBody(Texts):
    confidence: bool = Field(False, description="Add each span's probability.")


class SplitBody(Texts):
    employer: str | None = Field(
        None, max_length=_LONGEST_NAME, description="What 本公司 stands for."
    )
    as_of: str | None = Field(
        None, max_length=_LONGEST_NAME, description='A date to replace "now".', examples=["2024-06"]
    )


class Files(Body):
    files: list[Annotated[Upload, WithJsonSchema(_BINARY)]] = Field(
        min_length=1, description="Whatever the command reads, the output of parse included."
    )


class FitBody(Files):
    posting: Annotated[Upload | str, WithJsonSchema({"type": "string"})] = Field(
        description="Its text, or a file of one or more postings.",
        examples=["总账会计\n负责结账和纳税申报"],
    )
    title: str = Field(
        "", max_length=_LONGEST_NAME, description="The posting's title, if its first line is not."
    )
    top: Annotated[int | None, WithJsonSchema({"type": "integer", "minimum": 1})] = Field(
        None, ge=1, description="Only so many of the best."
    )
    explain: bool = Field(False, description="Add each requirement's weight and best evidence.")
    require: list[str] = Field(
        [],
        description="Leave out those who fail such a condition: "
        "years, degree, major, certificate, language.",
    )


Model = TypeVar("Model", bound=Body)


class _InMemory(MultiPartParser):
    # A file larger than this would be moved to disk.
    spool_max_size = limits.MAX_BODY_BYTES + 1
    is_whole = False

    def on_end(self) -> None:
        self.is_whole = True


async def json_body(request: Request, model: type[Model]) -> Model:
    try:
        return model.model_validate_json(await request.body())
    except ValidationError as error:
        raise _invalid(error) from None


async def form_body(request: Request, model: type[Model]) -> Model:
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise Refusal(415, "bad_request", "send the files as multipart/form-data")
    most = limits.MAX_FILES
    parser = _InMemory(request.headers, request.stream(), max_files=most, max_fields=_MOST_FIELDS)
    try:
        form = await parser.parse()
    except MultiPartException as error:
        if error.message.startswith("Too many files"):
            raise too_much(f"{most:,} files") from None
        status = 413 if "aximum" in error.message else 400
        raise Refusal(status, "bad_request", f"the form: {error.message}") from None
    if not parser.is_whole:
        raise Refusal(400, "bad_request", "the form is cut short: it has no closing boundary")
    values: dict[str, Any] = {}
    for name in form:
        given = [await _value(part) for part in form.getlist(name)]
        values[name] = given if name in ("files", "require") or len(given) > 1 else given[0]
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise _invalid(error) from None


async def _value(part: UploadFile | str) -> str:
    if isinstance(part, str):
        return _as_meant(part)
    name = "".join(c if c.isprintable() else " " for c in _as_meant(part.filename or "file"))
    with part.file:
        return Upload(name[-_LONGEST_NAME:], await part.read())


def _as_meant(text: str) -> str:
    """curl on Chinese Windows sends GBK, which Starlette takes for Latin-1."""
    with suppress(UnicodeError):
        if re.search("[\x80-\xff]{2}", text):
            return text.encode("latin-1").decode("gb18030")
    return text


def _invalid(error: ValidationError) -> Refusal:
    """Its message names the field, and never repeats the value."""
    first = error.errors(include_input=False)[0]
    if first["type"] == "too_long":
        return too_much(f"{first['ctx']['max_length']:,} {first['loc'][0]}")
    place = ".".join(str(step) for step in first["loc"] if "[" not in str(step)) or "the body"
    cause = "must be a file" if first["type"] == "is_instance_of" else first["msg"]
    status = 400 if first["type"] == "json_invalid" else 422
    return Refusal(status, "bad_request", f"{place}: {cause}")
