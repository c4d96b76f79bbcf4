"""What read does with a parcel, up to the bytes of its output."""

from dataclasses import dataclass

from resume_ner.bulk.parcels import Outcome, Parcel, Style
from resume_ner.errors import InputError
from resume_ner.pipeline import Pipeline
from resume_ner.readers.documents import Found
from resume_ner.readers.file_documents import ResumeFile
from resume_ner.readers.signatures import signed_format
from resume_ner.records import Document
from resume_ner.writers.documents import document_record, document_view
from resume_ner.writers.output import json_lines

# Rough costs, in characters of tagging.
_TEXT_WEIGHT = 2
_RESUME_SIZE = 200
_FILE_SIZE = 8_000
# OCR and LibreOffice take seconds.
_SLOW_FILE_SIZES: dict[str | None, int] = {"picture": 230_000, "ole": 230_000}
# Files count for their bytes too, so that a parcel of scans stays near 10 MB.
_BYTES_A_CHARACTER = 40


def resume_size(item: Found) -> int:
    if isinstance(item, ResumeFile):
        size = _SLOW_FILE_SIZES.get(signed_format(item.content, item.path), _FILE_SIZE)
        return size + len(item.content) // _BYTES_A_CHARACTER
    if isinstance(item, Document):
        return _RESUME_SIZE + _TEXT_WEIGHT * len(item.text)
    return _RESUME_SIZE


@dataclass(frozen=True)
class ReadJob:
    style: Style
    with_lines: bool

    def size(self, item: Found) -> int:
        return resume_size(item)

    def __call__(self, parcel: Parcel, pipeline: Pipeline) -> Outcome:
        errors: list[InputError] = []
        found = [*parcel.items, *filter(None, [parcel.error])]
        documents = list(pipeline.stages.read(found, errors.append))
        if self.style.format == "jsonl":
            output = json_lines(document_record(d, self.with_lines) for d in documents)
        else:
            views = (document_view(d, self.with_lines, self.style.colour) for d in documents)
            output = "".join(f"{view}\n" for view in views).encode()
        return Outcome(
            output, len(documents), errors, [d.warnings for d in documents if d.warnings]
        )
