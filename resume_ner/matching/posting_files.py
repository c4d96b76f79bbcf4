"""Postings from the files that resumes come in."""

from collections.abc import Sequence

from resume_ner.errors import InputError
from resume_ner.matching.postings import Posting, cut_posting
from resume_ner.readers.column_names import first_listed
from resume_ner.readers.text import display_name
from resume_ner.records import Document, Resume

# Shorter than a posting, and longer than what stands beside one in a table.
_LEAST_CHARACTERS = 25


def are_postings(cells: Sequence[str]) -> list[bool]:
    return [len(cell) >= _LEAST_CHARACTERS for cell in cells]


def postings_of(
    documents: Sequence[Document | Resume], path: str, title: str | None
) -> list[Posting]:
    """`path` is what the documents were read from."""
    name = display_name(path)
    if not documents:
        raise InputError(f"{name}: the posting is empty")
    if title and len(documents) > 1:
        raise InputError(f"{name}: holds {len(documents)} postings, and --title names one")
    postings = []
    for document in documents:
        if not isinstance(document, Document):
            raise InputError(f"{name}: holds parsed resumes; the postings come first")
        filled = (key for key, value in document.columns.items() if value)
        own = document.columns.get(first_listed(filled, "postings", "titles") or "") or ""
        place = f"{name}, posting {document.id}" if len(documents) > 1 else name
        postings.append(cut_posting(document.text, title or str(own), document.id, place))
    return postings
