"""What tag does with a parcel, up to the bytes of its output."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import orjson

from resume_ner.bulk.line_job import LineJob
from resume_ner.bulk.parcels import Outcome
from resume_ner.bulk.repeats import Repeats
from resume_ner.pipeline import Pipeline
from resume_ner.readers.entries import Entry
from resume_ner.tagging.tagger import Tagger
from resume_ner.writers.sheets import TablePart
from resume_ner.writers.spans import bmes_lines, marked_up, span_records


@dataclass(frozen=True)
class TagJob(LineJob):
    confidence: bool
    _repeats: Repeats[str] = field(default_factory=lambda: Repeats(sys.getsizeof), compare=False)

    def _outcome(self, entries: Sequence[Entry], pipeline: Pipeline) -> Outcome:
        return Outcome(self._output(entries, pipeline.stages.tagger), len(entries), ())

    def _output(self, entries: Sequence[Entry], tagger: Tagger) -> bytes | TablePart:
        texts = [entry.text for entry in entries]
        if self.style.format not in ("bmes", "text"):
            found = self._repeats.results(texts, lambda new: self._as_json(new, tagger))
            return self._records(entries, "spans", found)
        spans = self._spans(texts, tagger, self.confidence)
        if self.style.format == "bmes":
            return "".join(bmes_lines(text, spans[text]) for text in texts).encode()
        lines = (marked_up(text, spans[text], self.style.colour) for text in texts)
        return "".join(f"{line}\n" for line in lines).encode()

    def _as_json(self, texts: Sequence[str], tagger: Tagger) -> Iterable[bytes]:
        found = (
            map(span_records, self._spans(texts, tagger, self.confidence).values())
            if self.remove_stopwords
            else tagger.span_records(texts, confidence=self.confidence)
        )
        # Copied, since orjson's own bytes hold on to a far larger buffer.
        return (bytes(memoryview(orjson.dumps(records))) for records in found)
