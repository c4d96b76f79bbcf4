"""What a body's name alone says of it."""

from resume_ner.knowledge.lexicon import BODIES

_LOCAL = BODIES.words("bodies", "local")
_NATIONAL = BODIES.words("bodies", "national")
_ANONYMOUS = BODIES.words("bodies", "anonymous")


def is_local(name: str) -> bool:
    """Whether each place has its own body of this name, as it has its 教育局."""
    return name.endswith(_LOCAL) and not name.startswith(_NATIONAL)


def is_anonymous(name: str) -> bool:
    """Whether it hides who or where it is: 某公司, XX市."""
    return any(mark in name for mark in _ANONYMOUS)
