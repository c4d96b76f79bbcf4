"""Places: what a bare 市 points to, and which places carry over from earlier in a line."""

from collections.abc import Sequence

from resume_ner.knowledge.lexicon import (
    PLACES,
    by_ending,
)
from resume_ner.knowledge.places import LEVEL_OF, contains, full_names, meanings

Places = tuple[str, ...]

_ZONES = PLACES.words("levels", "zone")
_ABOVE = {
    "county": ("province", "prefecture"),
    "town": ("province", "prefecture", "county", "zone"),
    "village": ("province", "prefecture", "county", "zone", "town"),
}


def pointed_to(word: str, earlier: Sequence[Places]) -> Places | None:
    """The latest place of the level that `word` names, with those above it."""
    for places in reversed(earlier):
        for depth in range(len(places), 0, -1):
            name = places[depth - 1]
            if name.endswith(word) and not (word == "区" and name.endswith(("地区", "开发区"))):
                return places[:depth]
    # A place is often written without its level: 广东, 菏泽.
    for places in reversed(earlier):
        for depth in range(len(places), 0, -1):
            name = places[depth - 1]
            if _is_short_for(name, word):
                return places[:depth]
    return None


def _is_short_for(name: str, word: str) -> bool:
    if len(name) > 2 and name.endswith(tuple(LEVEL_OF)):
        return False
    return any(full.endswith(word) for full in full_names(name))


def complete(written: Places, earlier: Sequence[Places], inherits: bool) -> Places:
    """The places as meant: a pointer replaced, and if it `inherits`, the levels above put first."""
    if not earlier:
        return written
    first = written[0]
    if first in LEVEL_OF and (pointed := pointed_to(first, earlier)):
        return (*pointed, *written[1:])
    if not inherits or (first in LEVEL_OF and first not in _ZONES):
        return written
    for places in reversed(earlier):
        if above := _above(first, places):
            return (*above, *written)
    return written


def _above(name: str, places: Places) -> Places:
    """Those of `places` that hold the place `name`."""
    for depth, place in enumerate(places):
        if place == name:
            return places[:depth]
    if meanings(name):
        return tuple(place for place in places if contains(place, name))
    level = by_ending(name, LEVEL_OF)
    if level == "zone":
        # A zone without a name (高新区) is the local one; a named one may be in another city.
        levels = _ABOVE["county"] if name in _ZONES else ("province",)
    else:
        levels = _ABOVE.get(level or "", ())
    return tuple(place for place in places if by_ending(place, LEVEL_OF) in levels)
