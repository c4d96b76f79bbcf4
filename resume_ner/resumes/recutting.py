"""Entries that were cut a line too early or too late, as those with no descriptions can be."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from resume_ner.resumes.entries import DATE
from resume_ner.resumes.model.labels import Marked

_NAME_OF = {"job": "employer", "study": "school"}


def recut(lines: Sequence[Marked]) -> list[Marked]:
    """Entries begin at each line like their first, if only then each has one name and period."""
    mended: list[Marked] = []
    for kind, run in groupby(lines, lambda marked: marked.kind):
        own = list(run)
        is_flat = own[0].role == kind and all(marked.role != "post" for marked in own)
        if kind in _NAME_OF and is_flat and not _is_regular(own, kind):
            alike = [_as_opened_by(own[0], marked, kind) for marked in own]
            own = alike if _is_regular(alike, kind) else own
        mended += own
    return mended


def _as_opened_by(first: Marked, marked: Marked, kind: str) -> Marked:
    if marked.role.endswith("."):
        return marked
    return marked._replace(role=kind if _shape(marked) == _shape(first) else f"{kind}+")


def _shape(marked: Marked) -> set[str]:
    return {name for *_, name in marked.fields if not name.startswith("heading")}


def _is_regular(lines: Sequence[Marked], kind: str) -> bool:
    entries: list[Counter[str]] = []
    for marked in lines:
        if marked.role == kind or not entries:
            entries.append(Counter())
        dates = DATE.findall(" ".join(marked.values("period")))
        entries[-1].update(dates=len(dates), names=bool(marked.values(_NAME_OF[kind])))
    return all(entry == {"dates": 2, "names": 1} for entry in entries)
