"""The OpenAPI types of the answers, made from the records that the commands write."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

from resume_ner.matching.explanation import Evidence, PartFit, RequirementFit
from resume_ner.matching.ranking import Fit
from resume_ner.readers.parsed import FORMAT
from resume_ner.records import Appointment, Resume, Span
from resume_ner.server.answers import Problem
from resume_ner.server.bodies import Body

_REFUSALS = {
    400: "The body cannot be read",
    401: "The token is missing or wrong",
    403: "A foreign Host or Origin",
    408: "The body stopped coming",
    413: "Past a limit on size or count",
    415: "Not multipart/form-data",
    422: "A field is missing or wrong",
    503: "Too many requests are in progress",
}


def _typed(record: type, without: Collection[str] = (), **own: Any) -> type[BaseModel]:
    """`own` adds keys, or types them otherwise. A table's columns may stand beside them."""
    hints = get_type_hints(record)
    keys = {field.name: hints[field.name] for field in fields(record) if field.name not in without}
    return create_model(record.__name__, __config__=ConfigDict(extra="allow"), **keys | own)


def _list(item: type) -> Any:
    return list[item]  # type: ignore[valid-type]


def _answer(name: str, result: type) -> type[BaseModel]:
    return create_model(name, results=_list(result), errors=list[Problem])


_EVIDENCE = _typed(Evidence, ("shades", "passage", "start")) | None
_PART = _typed(PartFit, evidence=_EVIDENCE)
_REQUIREMENT = _typed(RequirementFit, ("shades",), evidence=_EVIDENCE, parts=_list(_PART))

TAGGED = _answer("Tagged", create_model("TaggedLine", line=int, text=str, spans=list[Span]))
SPLIT = _answer(
    "Split", create_model("SplitLine", line=int, text=str, appointments=list[Appointment])
)
PARSED = _answer("Parsed", _typed(Resume, ("columns",), format=Literal[FORMAT]))
RANKED = _answer(
    "Ranked", _typed(Fit, ("columns", "explanation"), requirements=(_list(_REQUIREMENT), []))
)
_REFUSED = _answer("Refused", type(None))


def described(body: type[Body], media_type: str, answer: type[BaseModel]) -> Mapping[str, Any]:
    """A route's options. Routes read their own bodies, since FastAPI's way uses the disk."""
    content = {media_type: {"schema": body.model_json_schema()}}
    refusals = {code: {"model": _REFUSED, "description": why} for code, why in _REFUSALS.items()}
    return {
        "response_model": answer,
        "responses": refusals,
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
    }
