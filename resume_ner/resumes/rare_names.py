"""A name that the line model does not know, which must not change how the rest is read."""

import re
from collections.abc import Sequence

from resume_ner.resumes.doubts import LEAST_CONFIDENCE
from resume_ner.resumes.entries import heading_of
from resume_ner.resumes.model.labels import ENTRIES, Marked

COMMON_NAME = "王明"
_NAME = re.compile(r"[一-鿿]{2,6}|[A-Za-z.'-]+(?: [A-Za-z.'-]+){1,3}")


def has_rare_name(lines: Sequence[Marked]) -> bool:
    """No name was found, and the line under the title has the shape of one and is nothing else."""
    if len(lines) < 2 or any(marked.values("name") for marked in lines):
        return False
    title, second = lines[:2]
    text = second.line.text.strip()
    is_entry = second.role in ENTRIES and second.confidence >= LEAST_CONFIDENCE
    is_known = is_entry or second.role == "profile" or (heading_of(second) and not text.isascii())
    return title.line.text.endswith("简历") and bool(_NAME.fullmatch(text)) and not is_known
