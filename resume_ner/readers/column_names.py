"""What columns are called: by a table, by the user, and by custom."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache

from resume_ner.knowledge.lexicon import TABLES
from resume_ner.readers.sheets.sheet import MOST_COLUMNS, letters
from resume_ner.text.folding import simplified

_JOINERS = re.compile(r"[\s_\-\u200b\ufeff]+")
_REMARK = re.compile(r"(?<=.)(?:[(\[【].*[)\]】]|[*:]+)$")


def loose(name: str) -> str:
    """A name without what people write in more ways than one."""
    return _JOINERS.sub("", unicodedata.normalize("NFKC", name)).casefold()


@lru_cache(maxsize=2 * MOST_COLUMNS)
def customary(name: str) -> str:
    """As knowledge/tables.toml would list it: 簡歷（必填） is 简历."""
    bare = _REMARK.sub("", loose(name)).lstrip("*")
    return bare if bare.isascii() else bare.translate(simplified)


@cache
def listed(section: str, name: str) -> tuple[str, ...]:
    return TABLES.words(section, name)


def is_named_for(holds: str, name: str) -> bool:
    """Whether a column's name says that it holds histories, or postings."""
    bare = customary(name)
    return bare in listed(holds, "names") or any(part in bare for part in listed(holds, "parts"))


def first_listed(names: Iterable[str], section: str, listing: str) -> str | None:
    """The one of these names that comes first in a list of knowledge/tables.toml."""
    found: dict[str, str] = {}
    for name in names:
        bare = customary(name)
        if bare not in found or name == bare:
            found[bare] = name
    return next((found[word] for word in listed(section, listing) if word in found), None)


def key_for(keys: Collection[str], wanted: str) -> str | None:
    """An exact name wins, and then one that differs in case or spaces."""
    if wanted in keys:
        return wanted
    return next((key for key in keys if loose(key) == loose(wanted)), None)


def pick(names: Sequence[str], wanted: str) -> int | None:
    """By name, or else by a number from 1 or a letter."""
    if (name := key_for(names, wanted)) is not None:
        return names.index(name)
    return next((i for i in range(len(names)) if wanted in (str(i + 1), letters(i))), None)


def split_names(names: Sequence[str], known: Collection[str]) -> list[str]:
    """--keep a,b is two columns, unless one has that very name."""
    return [
        part.strip()
        for name in names
        for part in ([name] if name in known else re.split("[,，]", name))
    ]


def some_of(names: Collection[str], most: int = 40) -> str:
    """For an error, which must stay a line that can be read."""
    shown = ", ".join(list(names)[:most]) or "none"
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")
