"""Tagged corpora: JSON Lines of spans, and CoNLL columns in BMES, BIOES or BIO."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from resume_ner.errors import InputError
from resume_ner.limits import check_length
from resume_ner.readers.json_files import json_records, sniff_json
from resume_ner.readers.spans import parse_spans
from resume_ner.readers.text import read_lines
from resume_ner.records import Example, Span

_TAG = re.compile(r"O|([BMIES])[-_](\S+)")


class _Token(NamedTuple):
    line: int
    text: str
    part: str
    label: str


def read_corpus(path: str, encoding: str | None = None) -> list[Example]:
    """The examples of a file in either format, told apart by its first line."""
    is_json, lines = sniff_json(read_lines(path, encoding))
    read = _json_examples if is_json or path.lower().endswith(".jsonl") else _conll_examples
    examples = [example for example in read(path, lines) if example.text.strip()]
    for example in examples:
        check_length(example.text, example.source)
    if not examples:
        raise InputError(f"{path}: the corpus is empty")
    return examples


def _json_examples(path: str, lines: Iterable[tuple[int, str]]) -> Iterator[Example]:
    for number, record in json_records(path, lines):
        place = f"{path}, line {number}"
        text = record.get("text")
        if not isinstance(text, str):
            raise InputError(f'{place}: no "text" string')
        spans = parse_spans(text, record.get("spans"), place)
        yield Example(text, spans, place, _parse_appointments(record.get("appointments"), place))


def _parse_appointments(items: Any, place: str) -> tuple[dict[str, Any], ...] | None:
    if items is None:
        return None
    for item in items if isinstance(items, list) else [None]:
        match item:
            case {
                "start": str() | None,
                "end": str() | None,
                "location": list(places),
                "organization": str() | None,
                "units": list(units),
                "position": str() | None,
            } if all(isinstance(name, str) for name in places + units):
                continue
        raise InputError(
            f'{place}: "appointments" must be a list of objects with "start", "end", '
            '"location", "organization", "units" and "position", as `split` writes them'
        )
    return tuple(items)


def _conll_examples(path: str, lines: Iterable[tuple[int, str]]) -> Iterator[Example]:
    def is_token(numbered: tuple[int, str]) -> bool:
        return bool(numbered[1].strip()) and not numbered[1].startswith("-DOCSTART-")

    sentences: list[list[_Token]] = []
    for filled, block in groupby(lines, is_token):
        if filled:
            tokens = [_token(path, number, line) for number, line in block]
            # ResumeNER has sentence breaks inside spans; such halves are one sentence.
            if sentences and sentences[-1][-1].part in "BM" and tokens[0].part in "ME":
                sentences[-1] += tokens
            else:
                sentences.append(tokens)
    # In BIO a span ends where it stops going on; the other schemes must close it with E.
    closed = any(token.part in "MES" for sentence in sentences for token in sentence)
    for sentence in sentences:
        yield _example(path, sentence, closed)


def _token(path: str, number: int, line: str) -> _Token:
    columns = line.split()
    # A white-space character is a token too, and leaves only its tag as a column.
    if len(columns) == 1 and line[0].isspace():
        columns.insert(0, line[0])
    tag = _TAG.fullmatch(columns[-1])
    if len(columns) < 2 or not tag:
        raise InputError(
            f"{path}, line {number}: expected a character and a tag such as B-ORG or O, "
            f"found {line[:40]!r}"
        )
    return _Token(number, columns[0], tag[1] or "O", tag[2] or "")


def _example(path: str, tokens: list[_Token], closed: bool) -> Example:
    text = ""
    spans: list[Span] = []
    start, open_label = 0, ""
    for token in [*tokens, _Token(tokens[-1].line, "", "O", "")]:
        place = f"{path}, line {token.line}"
        if token.part in "MIE":
            if token.label != open_label:
                raise InputError(f"{place}: {token.part}-{token.label} follows no B-{token.label}")
        else:
            if open_label and closed:
                raise InputError(f"{place}: the {open_label} span has no E-{open_label} to end it")
            if open_label:
                spans.append(Span(start, len(text), open_label, text[start:]))
            start, open_label = len(text), token.label
        text += token.text
        if token.part in "ES":
            spans.append(Span(start, len(text), open_label, text[start:]))
            open_label = ""
    return Example(text, tuple(spans), f"{path}, line {tokens[0].line}")
