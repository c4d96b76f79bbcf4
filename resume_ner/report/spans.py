"""A tagged line for people to read."""

from collections.abc import Sequence

import click

from resume_ner.records import Span
from resume_ner.report.terminal import printable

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
