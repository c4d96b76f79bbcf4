"""Resumes from their text. The tagger reads the lines of many resumes at once."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice, tee
from typing import NamedTuple, cast

from resume_ner.errors import InputError
from resume_ner.io.documents import DocumentReader
from resume_ner.io.entries import InputOptions
from resume_ner.parsing.breaks import is_break
from resume_ner.parsing.experiences import experiences_and_sections
from resume_ner.parsing.headers import Header
from resume_ner.parsing.headings import Heading, find_heading
from resume_ner.parsing.outline import Line, outline
from resume_ner.parsing.statements import read_line
from resume_ner.records import Document, Resume, Span
from resume_ner.tagging.tagger import Tagger, read_as_histories

_LETTER_SPACED = re.compile(
    r"(?<!\S)(?:[^\s|｜/][ \u3000]){2,}[^\s|｜/](?!\S)|^[一-鿿]\s+[一-鿿](?=[:：]|$)"
)
_DURING = re.compile(r"[（(]\s*[其期]间|其间[:：]")
_FIELD_GAP = re.compile(r"\t|\u3000|(?<=\S) (?= )")
_MAY_BE_FIELD = re.compile(r"^.{0,16}\d\d.{0,30}$|^.{0,10}[:：\t】]")


class _Draft(NamedTuple):
    text: str
    heading: Heading | None
    after_blank: bool


def parse_paths(
    paths: Sequence[str],
    tagger: Tagger,
    options: InputOptions,
    on_error: Callable[[InputError], None],
    skip: str | None = None,
) -> Iterator[Resume]:
    is_history = partial(read_as_histories, tagger)
    reader = DocumentReader(options, is_history, partial(is_break, tagger), on_error)
    return parse_documents(reader.read(paths, skip), tagger)


def parse_documents(documents: Iterable[Document | Resume], tagger: Tagger) -> Iterator[Resume]:
    """The resumes, lazily and in order. One that is parsed already passes through."""
    for is_raw, run in groupby(documents, lambda document: isinstance(document, Document)):
        if is_raw:
            yield from _parse(cast("Iterator[Document]", run), tagger)
        else:
            yield from cast("Iterator[Resume]", run)


def _parse(documents: Iterable[Document], tagger: Tagger) -> Iterator[Resume]:
    drafts, ahead = tee((document, _drafts(document.text)) for document in documents)
    # The tagger reads all white space alike, and here a wide gap is known to end a field.
    found = tagger.pipe(_FIELD_GAP.sub("|", line.text) for _, lines in ahead for line in lines)
    for document, lines in drafts:
        tagged = zip(lines, islice(found, len(lines)), strict=True)
        blocks = outline([_line(draft, spans) for draft, spans in tagged])
        yield Resume(document.id, *experiences_and_sections(blocks), dict(document.columns))


def _closed_up(match: re.Match[str]) -> str:
    return "".join(match[0].split())


def _drafts(text: str) -> list[_Draft]:
    drafts: list[_Draft] = []
    after_blank = False
    for written in text.splitlines():
        line = _LETTER_SPACED.sub(
            _closed_up, written.strip().strip("\ufeff\u200b").replace("**", "")
        )
        if not any(map(str.isalnum, line)):
            after_blank = True
            continue
        if drafts and drafts[-1].text and _DURING.match(line):
            bracketed = line if line[0] in "（(" else f"（{line}）"
            drafts[-1] = drafts[-1]._replace(text=drafts[-1].text.rstrip("。；;") + bracketed)
        else:
            heading = find_heading(line)
            drafts.append(_Draft(heading.rest if heading else line, heading, after_blank))
        after_blank = False
    return drafts


def _line(draft: _Draft, spans: Sequence[Span]) -> Line:
    text = draft.text
    header = None
    if spans or _MAY_BE_FIELD.search(text):
        as_written = [Span(s.start, s.end, s.label, text[s.start : s.end]) for s in spans]
        header = Header.of(text, read_line(text, as_written))
    return Line(text, draft.heading, header, draft.after_blank)
