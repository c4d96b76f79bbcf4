"""Model-labelled spans for lines of the corpora on which an earlier tagger was wrong or unsure.

The lines are not ours, so corrections.txt has only a checksum of each, then its spans as a
label's first letter and offsets: `9f2c41d07ab3 L0-3 O3-6 P6-8`.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from recipes.tagger.generate import LABELS
from resume_ner.records import Example, Span

FILE = Path(__file__).with_name("corrections.txt")


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def entry(example: Example) -> str:
    """The line of corrections.txt for an example."""
    spans = (f"{span.label[0]}{span.start}-{span.end}" for span in example.spans)
    return " ".join([checksum(example.text), *spans])


def corrected(texts: Iterable[str], file: Path = FILE) -> list[Example]:
    """Those of the texts that the file has spans for."""
    rows = map(str.split, file.read_text(encoding="utf-8").splitlines())
    written = {key: spans for key, *spans in rows}
    return [
        Example(text, tuple(_span(text, span) for span in written[checksum(text)]))
        for text in dict.fromkeys(texts)
        if checksum(text) in written
    ]


def _span(text: str, written: str) -> Span:
    start, end = map(int, written[1:].split("-"))
    return Span(start, end, LABELS[written[0]], text[start:end])
