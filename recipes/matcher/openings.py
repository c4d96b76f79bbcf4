"""Model-written postings, each with the things that its applicants might have done.

A file of openings/ holds several, with these kinds of line:

    == occupation ; title
    - a requirement, with its [heart] > a deed that shows it > another, in other words
    + deeds of the same trade that show none of them ; parted thus
    ~ a neighbouring post: its deeds ; of which one may show the second requirement{2}
    ! a post that only uses the trade's words: with <what somebody else does> marked
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

# Every fifth is never trained on.
_HELD_OUT = 5


class Deed(NamedTuple):
    """A sentence of a resume. «A wish», ‹a denial› and <another's work> are marked."""

    text: str
    shows: frozenset[int] = frozenset()
    unsure: frozenset[int] = frozenset()
    """The requirements that it may or may not show."""


class Want(NamedTuple):
    text: str
    heart: str
    """The skill itself, as a wish or a denial would name it."""
    deeds: Sequence[Deed]
    """Empty for a virtue or a formality, which is not judged."""


class Post(NamedTuple):
    title: str
    deeds: Sequence[Deed]
    occupation: str | None = None


@dataclass
class Opening:
    occupation: str
    title: str
    wants: list[Want] = field(default_factory=list)
    routine: list[Deed] = field(default_factory=list)
    neighbours: list[Post] = field(default_factory=list)
    bystanders: list[Post] = field(default_factory=list)
    is_written: bool = True
    """Its labels were written with it, and not guessed from word vectors."""


def _deeds(listed: str) -> list[Deed]:
    marked = (re.fullmatch(r"(.+?)(?:\{(\d)\})?", text) for text in listed.split(" ; "))
    return [Deed(m[1], frozenset([int(m[2]) - 1] if m[2] else [])) for m in marked if m]


def _opening(block: str) -> Opening:
    head, *lines = block.splitlines()
    opening = Opening(*head.split(" ; "))  # type: ignore[arg-type]
    for mark, rest in (line.split(" ", 1) for line in lines):
        if mark == "-":
            text, *told = rest.split(" > ")
            deeds = [Deed(deed, frozenset([len(opening.wants)])) for deed in told]
            before, heart, after = re.split(r"[\[\]]", text)
            opening.wants.append(Want(before + heart + after, heart, deeds))
        elif mark == "+":
            opening.routine += _deeds(rest)
        else:
            title, listed = rest.split(": ", 1)
            posts = opening.neighbours if mark == "~" else opening.bystanders
            posts.append(Post(title, _deeds(listed)))
    return opening


def written_openings(held_out: bool) -> list[Opening]:
    files = sorted(Path(__file__).with_name("openings").glob("*.txt"))
    blocks = [block for file in files for block in file.read_text("utf-8").split("== ")[1:]]
    return [_opening(b) for n, b in enumerate(blocks) if (n % _HELD_OUT == 2) == held_out]
