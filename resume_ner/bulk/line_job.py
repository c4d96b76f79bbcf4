"""What tag and split share in their work on a parcel."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

import orjson

from resume_ner.bulk.parcels import Outcome, Parcel, Style
from resume_ner.errors import InputError
from resume_ner.pipeline import Pipeline
from resume_ner.readers.entries import Entry, Piece, line_entries
from resume_ner.records import Span
from resume_ner.tagging.tagger import Tagger
from resume_ner.writers.output import json_lines
from resume_ner.writers.sheets import TablePart, flattened, table_part

Item = TypeVar("Item")


@dataclass(frozen=True)
class LineJob(ABC):
    """A job on lines, which stops at the first bad one and keeps all before it."""

    style: Style
    remove_stopwords: bool

    def size(self, item: Piece) -> int:
        return item.size

    def __call__(self, parcel: Parcel, pipeline: Pipeline) -> Outcome:
        with _collector_paused():
            entries, error = until_error(line_entries(parcel.items))
            output, amount, errors, _ = self._outcome(entries, pipeline)
        first = [*errors, *filter(None, [error, parcel.error])][:1]
        return Outcome(output, amount, first)

    @abstractmethod
    def _outcome(self, entries: Sequence[Entry], pipeline: Pipeline) -> Outcome: ...

    def _spans(
        self, written: Iterable[str], tagger: Tagger, confidence: bool = False
    ) -> dict[str, list[Span]]:
        """The spans of each distinct text."""
        texts = list(dict.fromkeys(written))
        if not self.remove_stopwords:
            return dict(zip(texts, tagger.pipe(texts, confidence=confidence), strict=True))

        from resume_ner.tagging.stopwords import hide_stopwords

        found = tagger.pipe(map(hide_stopwords, texts), confidence=confidence)
        return {
            text: [replace(span, text=text[span.start : span.end]) for span in spans]
            for text, spans in zip(texts, found, strict=True)
        }

    def _records(
        self, entries: Sequence[Entry], key: str, results: Iterable[bytes]
    ) -> bytes | TablePart:
        """JSON Lines with each entry's JSON array under `key`, or a table with a row an item."""
        opened = orjson.loads if self.style.is_table else orjson.Fragment
        records = (
            {**entry.origin, "text": entry.text, key: opened(result)}
            for entry, result in zip(entries, results, strict=True)
        )
        if not self.style.is_table:
            return json_lines(records)
        return table_part(list(flattened(records, key)), self.style.columns, self.style.format)


def until_error(items: Iterable[Item]) -> tuple[list[Item], InputError | None]:
    taken: list[Item] = []
    try:
        for item in items:
            taken.append(item)
    except InputError as error:
        return taken, error
    return taken, None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A parcel's many small objects all live to its end, so searching them for garbage is waste."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
