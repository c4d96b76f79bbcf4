"""The columns beside a resume that say whose it is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from resume_ner.knowledge.lexicon import TABLES
from resume_ner.readers.column_names import customary, listed
from resume_ner.records import Document

Details = tuple[tuple[str, str], ...]
"""Keys of `person`, each with a cell as it is written."""

# pandas writes whole numbers so in a column that has gaps.
_WHOLE_NUMBER = re.compile(r"^(\d+)\.0$")


@dataclass(frozen=True, slots=True)
class Applicant(Document):
    """Its `details` stand apart from the text, so that no model reads them."""

    details: Details = ()


@lru_cache(maxsize=1024)
def _keys_of(column: str) -> list[str]:
    """A name may offer a choice, as 电话/手机 does."""
    names = set(re.split("[/、]", customary(column)))
    return [key for key, words in TABLES.groups("person").items() if names.intersection(words)]


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in ("", *listed("cells", "blanks"))


def details_in(cells: Iterable[tuple[str, object]]) -> Details:
    """From a row's cells, each with its column's name."""
    return tuple(
        (key, _WHOLE_NUMBER.sub(r"\1", str(cell).strip()))
        for column, cell in cells
        for key in _keys_of(column)
        if isinstance(cell, str | int | float) and not is_blank(str(cell))
    )
