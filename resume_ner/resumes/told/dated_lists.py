"""An official's dated list, whose lines are told, though they begin as a resume's headers do."""

import re
from collections.abc import Sequence

from resume_ner.knowledge.lexicon import CUES, any_of
from resume_ner.text.dates import find_periods
from resume_ner.text.folding import plain, simplified

DURING = re.compile(r"\s*(?:[（(]\s*[其期][间間]|[其期][间間][:：])")
# A header has gaps between its fields. A told line has them only beside punctuation.
_FIELD_GAP = re.compile(r"[一-鿿a-zA-Z)] +[一-鿿a-zA-Z]|\|")
_HOLDS = [
    word
    for cue in ("now", "now_also", "past", "sequence", "also")
    for word in CUES.words("cues", cue)
    if word.endswith(("任", "兼"))
]
# A line that goes on to further posts, after a few words at most: 此外，还曾兼任.
_MORE_POSTS = re.compile(f".{{0,6}}{any_of(_HOLDS)}")


def start_of_list(lines: Sequence[str]) -> int | None:
    """The first entry, if no line from there on is anything like a job's description."""
    folded = [plain(line).strip() for line in lines]
    first = next((number for number, line in enumerate(folded) if _is_entry(line)), None)
    is_list = first is not None and all(_is_entry(x) or _is_remark(x) for x in folded[first:])
    return first if is_list else None


def _is_entry(line: str) -> bool:
    period = next(find_periods(line), None)
    if period is None or line[: period.first].strip(" ("):
        return False
    return any(map(str.isalpha, line[period.stop :])) and not _FIELD_GAP.search(line, period.stop)


def _is_remark(line: str) -> bool:
    """What was held meanwhile or besides, or a sentence with a date in it."""
    is_dated = line.endswith(("。", ";")) and any(find_periods(line))
    return bool(is_dated or DURING.match(line) or _MORE_POSTS.match(simplified(line)))
