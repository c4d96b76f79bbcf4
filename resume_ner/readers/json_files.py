"""JSON Lines, and JSON of other shapes as if it were that."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import Any

import orjson

from resume_ner.errors import InputError
from resume_ner.limits import MAX_JSON_CHARACTERS, MAX_JSON_DEPTH
from resume_ner.readers.text import Block, display_name, read_blocks

_OPENS_OBJECTS = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_IS_NOT_LINES = re.compile(r"\s*(?:\[|\{[ \t]*\n)")
_LONG_NUMBER = re.compile(r"[:,\[]\s*-?[0-9][0-9.]{16}")
_BETWEEN = re.compile(r"\s*")
_BLOCK_OBJECTS = 50


def sniff_json(lines: Iterable[tuple[int, str]]) -> tuple[bool, Iterator[tuple[int, str]]]:
    """Whether the first non-blank line opens a JSON object, and the lines from that one on."""
    rest = dropwhile(lambda numbered: not numbered[1].strip(), lines)
    first = list(islice(rest, 1))
    return any(re.match(r'\s*\{\s*"', line) for _, line in first), chain(first, rest)


def text_or_json(
    path: str, kind: str | None, encoding: str | None
) -> tuple[bool, str, Iterator[Block]]:
    """Whether a file is JSON, what errors should call it, and its lines.

    Of JSON, each line is an object. A `kind` of None leaves it to the file's opening.
    """
    name = display_name(path)
    blocks: Iterator[Block] = read_blocks(path, encoding)
    blocks = dropwhile(lambda block: not block.text.strip(), blocks)
    first = list(islice(blocks, 1))
    opening, blocks = "".join(block.text for block in first), chain(first, blocks)
    is_json = kind == "jsonl" or (kind is None and bool(_OPENS_OBJECTS.match(opening)))
    if is_json and _IS_NOT_LINES.match(opening):
        return True, f"{name} (counting an object as a line)", _as_lines(blocks, name)
    return is_json, name, blocks


def _as_lines(blocks: Iterable[Block], name: str) -> Iterator[Block]:
    """The objects of an array, or indented ones that follow each other."""
    lines = (json.dumps(item, ensure_ascii=False) for item in _items(_whole(blocks, name), name))
    number = 1
    while some := list(islice(lines, _BLOCK_OBJECTS)):
        yield Block(number, "\n".join(some) + "\n")
        number += len(some)


def _whole(blocks: Iterable[Block], name: str) -> str:
    parts: list[str] = []
    size = 0
    for block in blocks:
        parts.append(block.text if parts else "\n" * (block.first_number - 1) + block.text)
        size += len(block.text)
        if size > MAX_JSON_CHARACTERS:
            raise InputError(
                f"{name}: more than {MAX_JSON_CHARACTERS:,} characters; save it as JSON Lines"
            )
    return "".join(parts)


def _items(text: str, name: str) -> Iterator[Any]:
    place = 0
    while (gap := _BETWEEN.match(text, place)) and gap.end() < len(text):
        try:
            value, place = _DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise InputError(
                f"{name}, line {error.lineno}: not JSON: {error.msg} at column {error.colno}"
            ) from None
        except RecursionError:
            raise _too_deep(name) from None
        _check_depth(value, name)
        match list(value.values()) if isinstance(value, dict) else None:
            # Database tools export {"RECORDS": [...]}.
            case [[dict(), *_] as records]:
                value = records
        yield from value if isinstance(value, list) else [value]


def json_records(
    name: str, lines: Iterable[tuple[int, str]]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Every non-blank line's object with its line number."""
    for number, line in lines:
        if not line.strip():
            continue
        place = f"{name}, line {number}"
        try:
            record = _loaded(line)
        except json.JSONDecodeError as error:
            raise InputError(f"{place}: not JSON: {error.msg} at column {error.colno}") from None
        except RecursionError:
            raise _too_deep(place) from None
        if not isinstance(record, dict):
            raise InputError(f'{place}: expected an object such as {{"text": "…"}}')
        if line.count("[") + line.count("{") > MAX_JSON_DEPTH:
            _check_depth(record, place)
        yield number, record


def _loaded(line: str) -> Any:
    """orjson is the quicker, but rounds long numbers and refuses the NaN that Python writes."""
    if "NaN" in line or "Infinity" in line or _LONG_NUMBER.search(line):
        line = json.dumps(_DECODER.decode(line))
    return orjson.loads(line)


def _whole_number(written: str) -> int | str:
    """Its digits as text, if it is too long for most programs to keep."""
    return int(written) if len(written) <= 20 and -(2**63) <= int(written) < 2**64 else written


def _decimal(written: str) -> float | str:
    digits = re.sub(r"\D", "", written.lower().partition("e")[0]).strip("0")
    return float(written) if len(digits) <= 17 and abs(float(written)) < float("inf") else written


_DECODER = json.JSONDecoder(
    parse_int=_whole_number, parse_float=_decimal, parse_constant=lambda name: None
)


def _check_depth(value: Any, place: str) -> None:
    level = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        nested = (
            v.values() if isinstance(v, dict) else v for v in level if type(v) in (dict, list)
        )
        if not (level := list(chain.from_iterable(nested))):
            return
    raise _too_deep(place)


def _too_deep(place: str) -> InputError:
    return InputError(f"{place}: JSON nested more than {MAX_JSON_DEPTH} deep")
