"""What fit does with a parcel: all but the ordering, which needs every resume."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from resume_ner.bulk.parcels import Outcome, Parcel, Style
from resume_ner.bulk.read_job import resume_size
from resume_ner.errors import InputError
from resume_ner.matching.ranking import Candidate
from resume_ner.pipeline import Pipeline
from resume_ner.pipeline.stages import Postings
from resume_ner.readers.documents import Found
from resume_ner.readers.earlier import PassedOver
from resume_ner.records import Document, Resume

# Scoring a resume for one posting, in characters of tagging.
_PAIR_SIZE = 100


class Scored(NamedTuple):
    candidates: Sequence[Candidate]
    files: dict[str, str]
    """The path of each resume that is a file of its own."""


@dataclass(frozen=True)
class FitJob:
    style: Style
    postings: Postings
    keep_text: bool

    def size(self, item: Found) -> int:
        return resume_size(item) + _PAIR_SIZE * len(self.postings.cut)

    def __call__(self, parcel: Parcel, pipeline: Pipeline) -> Outcome:
        errors: list[InputError] = []
        stages = pipeline.stages
        opened = stages.open([*parcel.items, *filter(None, [parcel.error])], errors.append)
        documents = list(self._less_postings(opened, errors))
        files = {d.id: d.file for d in documents if isinstance(d, Document) and d.file}
        resumes = stages.as_written(documents)
        candidates = list(stages.score(self.postings.cut, resumes, self.keep_text))
        warnings = [document.warnings for document in documents if document.warnings]
        return Outcome(Scored(candidates, files), len(candidates), errors, warnings)

    def _less_postings(
        self, documents: Iterable[Document | Resume], errors: list[InputError]
    ) -> Iterator[Document | Resume]:
        """A zip or a folder of resumes often has a copy of the posting, in any format."""
        asked = set(map(_letters, self.postings.texts))
        for item in documents:
            if isinstance(item, Document) and item.file and _letters(item.text) in asked:
                errors.append(PassedOver(item.file, "a copy of the posting"))
            else:
                yield item


def _letters(text: str) -> str:
    """What stays the same when a text is pasted or saved in another format."""
    return "".join(filter(str.isalpha, text))
