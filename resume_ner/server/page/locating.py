"""Where evidence stands in the text that was read.

The matcher quotes a resume's record, whose lines are joined and whose personal details are hidden.
"""

import re
from difflib import SequenceMatcher

from resume_ner.matching.explanation import Evidence, Explanation, PassageFit
from resume_ner.writers.pages.marking import Stretch
from resume_ner.writers.pages.phrases import all_evidence

# What may stand between two words of a quotation: a hidden name, a date, 兼.
_LONGEST_GAP = 24
_GAP_COST = 10
_SHORTEST_MATCH = 2
# A period's years, of which an open one has only the first.
_PERIOD = re.compile(r"((?:19|20)\d\d)(?:.{0,8}?((?:19|20)\d\d))?")


class _Letters:
    """A text without its spaces and punctuation."""

    def __init__(self, text: str) -> None:
        self.places = [place for place, character in enumerate(text) if character.isalnum()]
        self.text = "".join(text[place] for place in self.places)


def located(why: Explanation, text: str) -> dict[Evidence, Stretch]:
    """Evidence that cannot be found is left out."""
    whole, found = _Letters(text), {}
    for evidence in all_evidence(why):
        if evidence.condition == "years":
            continue
        passages = (p for p in why.passages if p.kind == evidence.section)
        own = next(passages, None) if evidence.passage is None else why.passages[evidence.passage]
        # A title or a stock phrase may stand in several places, and the passage tells which.
        near = _beginning(own, whole.text) + (evidence.start or 0) if own else 0
        if stretch := _nearest(evidence.text, whole.text, near):
            found[evidence] = whole.places[stretch[0]], whole.places[stretch[1] - 1] + 1
    return found


def _beginning(passage: PassageFit, whole: str) -> int:
    """About where in the whole it begins. Jobs that are told alike differ by their dates."""
    letters = _Letters(passage.text).text
    match = SequenceMatcher(None, letters, whole, autojunk=False).find_longest_match()
    shared = letters[match.a : match.a + match.size]
    places = [found.start() - match.a for found in re.finditer(shared, whole)]
    years = _PERIOD.findall(passage.period)
    periods = (found for found in _PERIOD.finditer(whole) if found.groups("") in years)
    dates = [edge for period in periods for edge in period.span()]
    return min(places, key=lambda place: min((abs(place - date) for date in dates), default=0))


def _nearest(quoted: str, whole: str, near: int) -> Stretch | None:
    """All its words in order, or else the longest of them that is there."""
    words = [word for piece in re.split(r"[\s▒]+", quoted) if (word := _Letters(piece).text)]
    for attempt in [words, *([word] for word in sorted(words, key=len, reverse=True))]:
        if sum(map(len, attempt)) < _SHORTEST_MATCH:
            continue
        pattern = attempt[0] + "".join(f"(?>.{{0,{_LONGEST_GAP}}}?{word})" for word in attempt[1:])
        if stretches := [match.span(1) for match in re.finditer(f"(?=({pattern}))", whole)]:
            return min(stretches, key=lambda s: abs(s[0] - near) + _GAP_COST * (s[1] - s[0]))
    return None
