"""What every route answers, whether it went well or not."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson

from resume_ner.errors import ResumeNerError
from resume_ner.writers.pages.messages import code_of


@dataclass(frozen=True)
class Problem:
    """`code` is for programs. `file` or `line` says which input it is of, if it is of one."""

    code: str
    message: str
    file: str | None = None
    line: int | None = None


def problem_of(
    error: ResumeNerError | str, file: str | None = None, line: int | None = None
) -> Problem:
    return Problem(code_of(str(error).removeprefix(file or "")), str(error), file, line)


@dataclass
class Answer:
    results: list[Any] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)

    def extend(self, other: "Answer") -> None:
        self.results += other.results
        self.errors += other.errors

    def json(self) -> bytes:
        """The results are JSON already, as the workers made them."""
        results = list(map(orjson.Fragment, self.results))
        return orjson.dumps({"results": results, "errors": self.errors})


def as_json(records: Iterable[Mapping[str, Any]]) -> list[bytes]:
    return [orjson.dumps(record) for record in records]


class Refusal(Exception):
    """A request that gets no results."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(status, code, message)
        self.status, self.problem = status, Problem(code, message)


def too_much(what: str) -> Refusal:
    return Refusal(413, "too_much", f"the request holds more than {what}; send less at a time")
