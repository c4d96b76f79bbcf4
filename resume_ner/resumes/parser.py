"""Resumes from their lines: the line model marks each, and the tagger reads many at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from resume_ner.records import Document, Line, Resume
from resume_ner.resumes.assembly import Assembly
from resume_ner.resumes.doubts import LEAST_CONFIDENCE
from resume_ner.resumes.entries import heading_of
from resume_ner.resumes.model.labels import ENTRIES, Marked
from resume_ner.resumes.rare_names import COMMON_NAME, has_rare_name
from resume_ner.resumes.recutting import recut
from resume_ner.resumes.teachers import with_teachers_at_work
from resume_ner.resumes.told.dated_lists import start_of_list
from resume_ner.resumes.wrapped import unwrapped
from resume_ner.tagging.tagger import Tagger

Marking = Callable[[Sequence[Line]], Sequence[Marked]]

_AT_ONCE = 64
_SENTENCE_ENDS = ("。", "；")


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
    if document.is_list or not document.lines or _is_one_phrase(document.lines):
        return [Marked(line, "prose", ()) for line in document.lines]
    lines = mark(document.lines)
    if len(joined := unwrapped(lines)) < len(lines):
        lines = mark(joined)
    if has_rare_name(lines):
        title, name, *rest = (marked.line for marked in lines)
        again = mark([title, replace(name, text=COMMON_NAME), *rest])
        lines = [again[0], Marked(name, "profile", ()), *again[2:]]
    lines = _with_list_told(with_teachers_at_work(recut(lines)))
    return _with_chat_told(_with_sentences_told(lines))


def _is_one_phrase(lines: Sequence[Line]) -> bool:
    """As a table's cell may be. It has no layout for the line model to go by."""
    return len(lines) == 1 and lines[0].text.strip().replace("、", "").isalpha()


def _with_list_told(lines: Sequence[Marked]) -> Sequence[Marked]:
    """With no heading, dated lines that are not cut into fields are an official's career."""
    first = start_of_list([marked.line.text for marked in lines])
    if first is None or any(heading_of(m) or m.role in ENTRIES for m in lines[:first]):
        return lines
    return [*lines[:first], *(Marked(marked.line, "prose", ()) for marked in lines[first:])]


def _with_sentences_told(lines: Sequence[Marked]) -> Sequence[Marked]:
    """With no heading, and no header but sentences, it is a biography, however short."""
    if any(heading_of(m) or (m.role in ENTRIES and not _is_sentence(m)) for m in lines):
        return lines
    return [
        Marked(m.line, "prose", m.fields if m.role in ("prose", "profile") else ())
        if _is_sentence(m)
        else m
        for m in lines
    ]


def _with_chat_told(lines: Sequence[Marked]) -> Sequence[Marked]:
    """The splitter reads headers that are all sentences, if they are in doubt or follow prose."""
    headers = [marked for marked in lines if marked.role == "job"]
    unsure = [m for m in headers if _is_sentence(m) and m.confidence < LEAST_CONFIDENCE]
    goes_on = any((a.role, b.role) == ("prose", "job") for a, b in pairwise(lines))
    if len(unsure) < max(len(headers), 2) and not (goes_on and all(map(_is_sentence, headers))):
        return lines
    return [m._replace(role="prose", fields=()) if m.role.startswith("job") else m for m in lines]


def _is_sentence(marked: Marked) -> bool:
    return marked.line.text.rstrip().endswith(_SENTENCE_ENDS)
