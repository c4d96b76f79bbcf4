"""What parse does with a parcel, up to the bytes of its output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from resume_ner.bulk.parcels import Outcome, Parcel, Style
from resume_ner.errors import InputError
from resume_ner.io.documents import Found, OfficeFile, opened
from resume_ner.io.output import json_lines
from resume_ner.io.parsed import parsed_record
from resume_ner.io.sheets import TablePart, record_cells, table_part
from resume_ner.naming.words import ShortForms
from resume_ner.parsing.breaks import is_break
from resume_ner.parsing.parser import parse_documents
from resume_ner.records import Document, Resume
from resume_ner.report.resumes import resume_view
from resume_ner.tagging.tagger import Tagger

# Rough costs, in characters of tagging.
_TEXT_WEIGHT = 2
_RESUME_SIZE = 200
_OFFICE_FILE_SIZE = 8_000
# Files count for their bytes too, so that a parcel of scans stays near 10 MB.
_BYTES_A_CHARACTER = 40


@dataclass(frozen=True)
class ParseJob:
    style: Style
    short_forms: ShortForms

    def size(self, item: Found) -> int:
        if isinstance(item, OfficeFile):
            return _OFFICE_FILE_SIZE + len(item.content) // _BYTES_A_CHARACTER
        if isinstance(item, Document):
            return _RESUME_SIZE + _TEXT_WEIGHT * len(item.text)
        return _RESUME_SIZE

    def __call__(self, parcel: Parcel, tagger: Tagger) -> Outcome:
        errors: list[InputError] = []
        found = [*parcel.items, *filter(None, [parcel.error])]
        documents = opened(found, partial(is_break, tagger), errors.append)
        resumes = list(parse_documents(documents, tagger, self.short_forms))
        return Outcome(self._output(resumes), len(resumes), errors)

    def _output(self, resumes: Sequence[Resume]) -> bytes | TablePart:
        if self.style.is_table:
            rows = [row for resume in resumes for row in _rows(resume)]
            return table_part(rows, self.style.columns, self.style.format)
        if self.style.format == "jsonl":
            return json_lines(map(parsed_record, resumes))
        return "".join(f"{resume_view(resume, self.style.colour)}\n" for resume in resumes).encode()


def _rows(resume: Resume) -> Iterator[dict[str, Any]]:
    for cells in list(map(record_cells, resume.experiences)) or [{}]:
        yield {"id": resume.id, **resume.columns, **cells}
