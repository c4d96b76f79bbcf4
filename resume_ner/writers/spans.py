"""A tagged line for people to read, as JSON and as CoNLL columns."""

from collections.abc import Sequence
from typing import Any

import click

from resume_ner.records import Span
from resume_ner.tagging.scheme import character_tags
from resume_ner.writers.terminal import printable

_COLOURS = {"LOC": "green", "ORG": "blue", "SUB": "magenta", "POS": "yellow"}


def marked_up(text: str, spans: Sequence[Span], colour: bool) -> str:
    """[深圳市 LOC][统计局 ORG], which reads the same with or without its colours."""
    parts = []
    end = 0
    for span in spans:
        confidence = "" if span.confidence is None else f" {span.confidence:.2f}"
        pieces = ["[", printable(span.text), f" {span.label}{confidence}]"]
        if colour:
            shade = _COLOURS.get(span.label, "cyan")
            pieces = [
                click.style(pieces[0], fg=shade, dim=True),
                click.style(pieces[1], fg=shade, bold=True),
                click.style(pieces[2], fg=shade, dim=True),
            ]
        parts += [printable(text[end : span.start]), *pieces]
        end = span.end
    return "".join([*parts, printable(text[end:])])


def span_records(spans: Sequence[Span]) -> list[dict[str, Any]]:
    """Spans as JSON objects, which `parse_spans` reads back."""
    records: list[dict[str, Any]] = []
    for span in spans:
        records.append(
            {"start": span.start, "end": span.end, "label": span.label, "text": span.text}
        )
        if span.confidence is not None:
            records[-1]["confidence"] = span.confidence
    return records


def bmes_lines(text: str, spans: Sequence[Span]) -> str:
    """A text as CoNLL columns, which `read_corpus` reads back. A line break ends a sentence."""
    pairs = zip(text, character_tags(len(text), spans), strict=True)
    return "".join("\n" if c in "\r\n" else f"{c} {tag}\n" for c, tag in pairs) + "\n"
