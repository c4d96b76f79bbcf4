"""Resumes from their lines: the line model marks each, and the tagger reads many at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from resume_ner.records import Document, Line, Resume
from resume_ner.resumes.assembly import Assembly
from resume_ner.resumes.model.labels import Marked
from resume_ner.tagging.tagger import Tagger

Marking = Callable[[Sequence[Line]], Sequence[Marked]]

_AT_ONCE = 64


def as_written(
    documents: Iterable[Document | Resume], tagger: Tagger, mark: Marking
) -> Iterator[Resume]:
    """The resumes without their normalised names. One that is parsed already passes through."""
    remaining = iter(documents)
    while some := list(islice(remaining, _AT_ONCE)):
        drafts = [d if isinstance(d, Resume) else Assembly(d, _marked(d, mark)) for d in some]
        texts = list({text: 0 for d in drafts if isinstance(d, Assembly) for text in d.texts})
        tagged = dict(zip(texts, tagger.pipe(texts), strict=True))
        yield from (d if isinstance(d, Resume) else d.resume(tagged) for d in drafts)


def _marked(document: Document, mark: Marking) -> Sequence[Marked]:
    if document.is_list or not document.lines:
        return [Marked(line, "prose", ()) for line in document.lines]
    return mark(document.lines)
