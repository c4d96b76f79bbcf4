"""What parse does with a parcel, up to the bytes of its output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from resume_ner.bulk.parcels import Outcome, Parcel, Style
from resume_ner.bulk.read_job import resume_size
from resume_ner.errors import InputError
from resume_ner.pipeline import Pipeline
from resume_ner.readers.documents import Found
from resume_ner.readers.parsed import parsed_record
from resume_ner.records import Experience, Resume
from resume_ner.writers.json_resume import json_resume
from resume_ner.writers.output import json_lines
from resume_ner.writers.resumes import resume_view
from resume_ner.writers.sheets import TablePart, record_cells, record_columns, table_part

RESERVED = ("format", "experiences", "sections", *record_columns(Experience))
"""The keys that a user's column may not take."""


@dataclass(frozen=True)
class ParseJob:
    style: Style
    as_of: str | None = None

    def size(self, item: Found) -> int:
        return resume_size(item)

    def __call__(self, parcel: Parcel, pipeline: Pipeline) -> Outcome:
        errors: list[InputError] = []
        found = [*parcel.items, *filter(None, [parcel.error])]
        documents = pipeline.stages.open(found, errors.append)
        resumes = list(pipeline.stages.parse(documents, self.as_of))
        warnings = [resume.warnings for resume in resumes if resume.warnings]
        return Outcome(self._output(resumes), len(resumes), errors, warnings)

    def _output(self, resumes: Sequence[Resume]) -> bytes | TablePart:
        if self.style.is_table:
            rows = [row for resume in resumes for row in _rows(resume)]
            return table_part(rows, self.style.columns, self.style.format)
        if self.style.format == "jsonl":
            return json_lines(map(parsed_record, resumes))
        if self.style.format == "json-resume":
            return json_lines(map(json_resume, resumes))
        return "".join(f"{resume_view(resume, self.style.colour)}\n" for resume in resumes).encode()


def _rows(resume: Resume) -> Iterator[dict[str, Any]]:
    for cells in list(map(record_cells, resume.experiences)) or [{}]:
        yield {"id": resume.id, **resume.columns, **cells}
