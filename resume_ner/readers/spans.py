"""Spans as JSON Lines give them."""

import re
from itertools import pairwise
from typing import Any

from resume_ner.errors import InputError
from resume_ner.records import Span


def parse_spans(text: str, items: Any, place: str) -> tuple[Span, ...]:
    """The spans of a JSON record, checked against its text and put in order."""
    if not isinstance(items, list):
        raise InputError(f'{place}: no "spans" list')
    spans = []
    for number, item in enumerate(items, 1):
        match item:
            case {"start": int(start), "end": int(end), "label": str(label)} if label.split() == [
                label
            ]:
                written = text[start:end]
            case _:
                raise InputError(
                    f'{place}: span {number} needs whole numbers "start" and "end", '
                    'and a "label" of one word'
                )
        if not 0 <= start < end <= len(text):
            raise InputError(
                f"{place}: span {number} runs from {start} to {end}, "
                f"which is no stretch of a text of {len(text)} characters"
            )
        if item.get("text", written) != written:
            raise InputError(
                f"{place}: span {number} says {item['text']!r} but its offsets give {written!r}; "
                'offsets count code points, and "end" is exclusive'
            )
        if re.search("[\n\r\u2028\u2029]", written):
            raise InputError(f"{place}: span {number} crosses a line break")
        spans.append(Span(start, end, label, written))
    spans.sort(key=lambda span: span.start)
    for before, after in pairwise(spans):
        if after.start < before.end:
            raise InputError(f"{place}: the spans {before.text!r} and {after.text!r} overlap")
    return tuple(spans)
