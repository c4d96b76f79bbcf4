"""Surnames."""

from resume_ner.knowledge.lexicon import PEOPLE, any_of

_COMMON, _RARE = ("".join(PEOPLE.words("surnames", name)) for name in ("common", "rare"))
_COMPOUND = PEOPLE.words("surnames", "compound")
_LIKELY = (*_COMMON, *_COMPOUND)

SURNAME = f"(?:{any_of(_COMPOUND)}|[{_COMMON}{_RARE}])"
"""A pattern for any surname."""


def opens_like_a_name(word: str) -> bool:
    return len(word) > 1 and word.startswith(_LIKELY)
