"""The roles of phrases in real lines. labels.txt has a checksum and offsets for each, and no text.

A row is `CHECKSUM p3-17 c20-25`: the first letter of a role, and where it holds.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from recipes.tagger.sources import Sources
from resume_ner.careers.split.roles import ROLES, Role

ROLE_OF = {role[0]: role for role in ROLES}


class Stretch(NamedTuple):
    start: int
    end: int
    role: Role


class Labelled(NamedTuple):
    text: str
    stretches: list[Stretch]


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def real_lines(sources: Sources) -> list[str]:
    """The training and unlabelled text. ResumeNER's sentences are joined where it cut them."""
    pieces = (example.text for example in sources.corpus("resume-ner", "train"))
    careers = sources.records("career-lines/unlabelled-careers.jsonl.gz")
    lines = [
        *"".join(piece if piece.endswith("，") else f"{piece}\n" for piece in pieces).split("\n"),
        *(example.text for example in sources.corpus("career-lines", "train")),
        *(line for career in careers for line in career["entries"]),
    ]
    return list(dict.fromkeys(lines))


def labelled(lines: Iterable[str]) -> Iterator[Labelled]:
    rows = Path(__file__).with_name("labels.txt").read_text("ascii").splitlines()
    by_checksum = dict(row.split(" ", 1) for row in rows)
    for line in lines:
        if marks := by_checksum.get(checksum(line)):
            found = re.findall(r"(\w)(\d+)-(\d+)", marks)
            yield Labelled(line, [Stretch(int(a), int(b), ROLE_OF[role]) for role, a, b in found])
