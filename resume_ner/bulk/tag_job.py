"""What tag does with a parcel, up to the bytes of its output."""

from collections.abc import Sequence
from dataclasses import dataclass

from resume_ner.bulk.line_job import LineJob
from resume_ner.bulk.parcels import Outcome
from resume_ner.pipeline import Pipeline
from resume_ner.readers.entries import Entry
from resume_ner.tagging.tagger import Tagger
from resume_ner.writers.sheets import TablePart
from resume_ner.writers.spans import bmes_lines, marked_up, span_records


@dataclass(frozen=True)
class TagJob(LineJob):
    confidence: bool

    def _outcome(self, entries: Sequence[Entry], pipeline: Pipeline) -> Outcome:
        return Outcome(self._output(entries, pipeline.stages.tagger), len(entries), ())

    def _output(self, entries: Sequence[Entry], tagger: Tagger) -> bytes | TablePart:
        texts = [entry.text for entry in entries]
        if self.style.format in ("bmes", "text"):
            tagged = zip(texts, self._spans(entries, tagger, self.confidence), strict=True)
            if self.style.format == "bmes":
                return "".join(bmes_lines(*line) for line in tagged).encode()
            return "".join(f"{marked_up(*line, self.style.colour)}\n" for line in tagged).encode()
        found = (
            map(span_records, self._spans(entries, tagger, self.confidence))
            if self.remove_stopwords
            else tagger.span_records(texts, confidence=self.confidence)
        )
        return self._records(entries, "spans", found)
