"""Fields that a resume names itself, as in 公司：… 职位：…, are taken at their word."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from resume_ner.careers.split.tokens import LABELS
from resume_ner.knowledge.lexicon import (
    LAYOUT,
)
from resume_ner.records import Span

_KINDS = LAYOUT.group_of("keys")
_KEY = re.compile(
    rf"(?<![^\W\d_])({'|'.join(sorted(_KINDS, key=len, reverse=True))})"
    r"[】\]]?(?: ?[:：]|\t|(?<=[】\]]))\s*",
    re.IGNORECASE,
)
_VALUE = re.compile(r"(?:(?!\s\s)[^\t|｜\u3000；;。])*")
_NAME = re.compile(r"[^（(，,]*")
_LONGEST_NAME = 30
_MOST_KEYS = 40


class Keyed(NamedTuple):
    text: str
    """The line at its own length, with keys, asides and any description blanked."""
    spans: Sequence[Span]
    description_start: int
    has_keys: bool


def blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:] if end > start else text


def _opening(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0].rstrip(" ，,") if match else ""


def use_keys(line: str, spans: Sequence[Span]) -> Keyed:
    keys = list(_KEY.finditer(line))[:_MOST_KEYS]
    text, end = line, len(line)
    for key, limit in zip(keys, [*(key.start() for key in keys[1:]), len(line)], strict=False):
        kind, first = _KINDS[key[1].lower()], key.end()
        if any(span.start < key.start() < span.end for span in spans):
            continue
        if kind == "description":
            end = key.start()
            break
        value = _opening(_VALUE, line[first:limit])
        name = _opening(_NAME, value)
        if kind == "aside":
            # After a comma the sentence may go on to a post: 姓名：某某，现任…
            last, inside = first + len(re.split("[，,]", value)[0]), []
        else:
            last = first + len(value)
            inside = [span for span in spans if first <= span.start < last]
        missed = kind in LABELS and len(inside) < 2 and all(span.label != kind for span in inside)
        if missed and 0 < len(name) <= _LONGEST_NAME:
            inside = [Span(first, first + len(name), kind, name)]
        text = blank(text, key.start(), last if kind == "aside" else first)
        reach = max([last, *(span.end for span in inside)])
        before = [span for span in spans if span.end <= key.start()]
        spans = [*before, *inside, *(span for span in spans if span.start >= reach)]
    kept = [span for span in spans if span.end <= end]
    return Keyed(blank(text, end, len(line)), kept, end, bool(keys))
