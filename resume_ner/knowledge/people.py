"""Surnames."""

from resume_ner.knowledge.lexicon import PEOPLE, any_of

_COMMON, _RARE = ("".join(PEOPLE.words("surnames", name)) for name in ("common", "rare"))
_COMPOUND = PEOPLE.words("surnames", "compound")

SURNAME = f"(?:{any_of(_COMPOUND)}|[{_COMMON}{_RARE}])"
"""A pattern for any surname."""
