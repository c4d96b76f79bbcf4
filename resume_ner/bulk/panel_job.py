"""What people and panel do with a parcel."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from resume_ner.bulk.parcels import Outcome, Parcel, Style
from resume_ner.bulk.read_job import resume_size
from resume_ner.careers.panel.years import Calendar
from resume_ner.errors import InputError
from resume_ner.pipeline import Pipeline
from resume_ner.readers.documents import Found
from resume_ner.records import Resume
from resume_ner.writers.output import json_lines
from resume_ner.writers.panels import as_cells
from resume_ner.writers.sheets import TablePart, table_part


@dataclass(frozen=True)
class _CareerJob(ABC):
    style: Style
    as_of: str | None

    def size(self, item: Found) -> int:
        return resume_size(item)

    def __call__(self, parcel: Parcel, pipeline: Pipeline) -> Outcome:
        errors: list[InputError] = []
        stages = pipeline.stages
        documents = stages.open([*parcel.items, *filter(None, [parcel.error])], errors.append)
        resumes = list(stages.as_written(documents, self.as_of))
        warnings = [resume.warnings for resume in resumes if resume.warnings]
        return Outcome(self._output(resumes, pipeline), len(resumes), errors, warnings)

    @abstractmethod
    def _output(
        self, resumes: Sequence[Resume], pipeline: Pipeline
    ) -> bytes | TablePart | list[Any]: ...

    def _rendered(self, rows: Iterable[dict[str, Any]]) -> bytes | TablePart | list[Any]:
        """Rows for a terminal are left as they are, since its columns are as wide as all need."""
        if self.style.is_table:
            return table_part(list(map(as_cells, rows)), self.style.columns, self.style.format)
        return json_lines(rows) if self.style.format == "jsonl" else list(rows)


@dataclass(frozen=True)
class PeopleJob(_CareerJob):
    def _output(
        self, resumes: Sequence[Resume], pipeline: Pipeline
    ) -> bytes | TablePart | list[Any]:
        return self._rendered(pipeline.stages.people(resumes))


@dataclass(frozen=True)
class YearsJob(_CareerJob):
    calendar: Calendar

    def _output(
        self, resumes: Sequence[Resume], pipeline: Pipeline
    ) -> bytes | TablePart | list[Any]:
        return self._rendered(pipeline.stages.person_years(resumes, self.calendar))


@dataclass(frozen=True)
class OfficesJob(_CareerJob):
    """It gives claims, since who held an office is known only when all careers are read."""

    calendar: Calendar
    offices: Sequence[str]

    def _output(self, resumes: Sequence[Resume], pipeline: Pipeline) -> list[Any]:
        return list(pipeline.stages.claims(resumes, self.offices, self.calendar))
