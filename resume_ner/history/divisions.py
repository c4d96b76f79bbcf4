"""Which Chinese administrative division lies within which, by GB/T 2260."""

import re
from functools import lru_cache

from resume_ner.history.gazetteer import called, names_like


@lru_cache(maxsize=20_000)
def _meanings(name: str) -> list[tuple[str, str]]:
    """The names and codes that a name, full or short (怒江州, 合肥), may mean.

    The codes lack their trailing 00s, so that each begins with its parents'.
    """
    stem = re.sub(r"(?<=..)(?:自治[区州县旗]|地区|[省市州盟县区旗])$", "", name, count=1)
    found = [
        (full, term.code.removesuffix("00").removesuffix("00"))
        for full in names_like(name)
        if full.startswith(stem)
        for division in called(full)
        for term in division.terms
        # The first two tables number many places differently, so their codes clash with later ones.
        if term.last >= 1982
    ]
    if stem != name:
        found = [pair for pair in found if pair[0][-1] == name[-1]] or found
    return found


def codes(name: str) -> set[str]:
    return {code for _, code in _meanings(name)}


def full_names(name: str) -> set[str]:
    return {full for full, _ in _meanings(name)}


def contains(upper: str, lower: str) -> bool:
    outer, inner = codes(upper), codes(lower)
    return not outer & inner and any(a.startswith(b) for a in inner for b in outer)
