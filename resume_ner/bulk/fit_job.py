"""What fit does with a parcel: all but the ordering, which needs every resume."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from resume_ner.bulk.parcels import Outcome, Parcel, Style
from resume_ner.bulk.read_job import resume_size
from resume_ner.errors import InputError
from resume_ner.matching.postings import Posting
from resume_ner.matching.ranking import Candidate
from resume_ner.pipeline import Pipeline
from resume_ner.readers.documents import Found
from resume_ner.records import Document

# Scoring a resume for one posting, in characters of tagging.
_PAIR_SIZE = 100


class Scored(NamedTuple):
    candidates: Sequence[Candidate]
    files: dict[str, str]
    """The path of each resume that is a file of its own."""


@dataclass(frozen=True)
class FitJob:
    style: Style
    postings: Sequence[Posting]
    keep_text: bool

    def size(self, item: Found) -> int:
        return resume_size(item) + _PAIR_SIZE * len(self.postings)

    def __call__(self, parcel: Parcel, pipeline: Pipeline) -> Outcome:
        errors: list[InputError] = []
        stages = pipeline.stages
        documents = list(stages.open([*parcel.items, *filter(None, [parcel.error])], errors.append))
        files = {d.id: d.file for d in documents if isinstance(d, Document) and d.file}
        candidates = list(stages.score(self.postings, stages.as_written(documents), self.keep_text))
        warnings = [document.warnings for document in documents if document.warnings]
        return Outcome(Scored(candidates, files), len(candidates), errors, warnings)
