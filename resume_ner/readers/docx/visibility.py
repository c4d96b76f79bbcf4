"""Takes out the text that a person does not see."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from resume_ner.limits import MAX_SCRAP_CHARACTERS
from resume_ner.readers.docx.colours import is_white
from resume_ner.readers.docx.model import MARKED_HIDDEN, Fill, Mark, Run, Text
from resume_ner.readers.docx.sections import Section
from resume_ner.records import Box, Notice

_SMALLEST_SEEN_POINTS = 3.0
_THINNEST_GROUND_POINTS = 4.0
# How far a place may be misjudged. Text this near to a fill is taken to be on it.
_ACROSS_POINTS = 10.0
_DOWN_POINTS = 40.0
# How far inside a shape the text of a floating box must be, to be surely covered by it.
_COVER_POINTS = 10.0
# The flow's estimate may be long, so only text this far above or below the paper is off it.
_OFF_PAGE_POINTS = 100.0
_TINY, _WHITE = "too small to read", "white on white"


def remove_hidden(
    marks: Sequence[Mark], pages: Sequence[Section], backdrops: Sequence[Fill]
) -> list[Notice]:
    """`backdrops` lie under every page."""
    fills = defaultdict(list)
    for mark in marks:
        if isinstance(mark, Fill) and _is_ground(mark):
            fills[mark.page].append(mark.box)
    everywhere = [fill.box for fill in backdrops if _is_ground(fill)]
    _mark_covered(marks)
    hidden: Counter[str] = Counter()
    for text in marks:
        if not isinstance(text, Text):
            continue
        is_off = _is_off(text.box, pages[min(text.page, len(pages)) - 1])
        is_bare = any(_is_white(run) for run in text.runs) and not any(
            _is_on(text.box, box) for box in fills[text.page] + everywhere
        )
        seen = []
        for run in text.runs:
            if not (reason := _why_hidden(run, text, is_off, is_bare)):
                seen.append(run)
            elif not run.text.strip():
                seen += [run] * (not run.look.vanished)
            else:
                hidden[reason] += sum(map(str.isalnum, run.text))
        text.runs = seen
    counts = [f"{count:,} {reason}" for reason, count in hidden.items() if count]
    message = f"left out characters that a reader does not see: {', '.join(counts)}"
    is_disguised = hidden[MARKED_HIDDEN] or hidden[_TINY] or hidden[_WHITE]
    is_scrap = hidden.total() <= MAX_SCRAP_CHARACTERS and not is_disguised
    code = "hidden_scrap" if is_scrap else "hidden_text"
    # One stray letter is a slip of the hand, and says nothing.
    return [Notice(code, message)] if hidden.total() > 1 else []


def _mark_covered(marks: Sequence[Mark]) -> None:
    covers: dict[int, list[Box]] = defaultdict(list)
    painted = sorted(marks, key=lambda mark: mark.layer)
    for mark in reversed(painted):
        if isinstance(mark, Fill) and mark.is_opaque and mark.layer:
            covers[mark.page].append(mark.box)
        elif isinstance(mark, Text) and any(_is_under(mark, box) for box in covers[mark.page]):
            mark.why_hidden = mark.why_hidden or "covered by a shape"


def _is_under(text: Text, cover: Box) -> bool:
    doubt = _COVER_POINTS if text.layer else _DOWN_POINTS
    return (
        cover.left <= text.box.left
        and text.box.right <= cover.right
        and cover.top + doubt <= text.box.top
        and text.box.bottom <= cover.bottom - doubt
    )


def _why_hidden(run: Run, text: Text, is_off: bool, is_bare: bool) -> str | None:
    if text.why_hidden:
        return text.why_hidden
    if run.look.vanished:
        return MARKED_HIDDEN
    if run.look.size < _SMALLEST_SEEN_POINTS:
        return _TINY
    if is_off:
        return "off the page"
    if is_bare and _is_white(run):
        return _WHITE
    return None


def _is_white(run: Run) -> bool:
    look = run.look
    is_shaded = look.shading is not None and not is_white(look.shading)
    return is_white(look.colour) and not is_shaded and not look.is_outlined


def _is_ground(fill: Fill) -> bool:
    """Whether white text would show on it."""
    left, top, right, bottom = fill.box
    return min(right - left, bottom - top) >= _THINNEST_GROUND_POINTS and not is_white(fill.colour)


def _is_on(text: Box, fill: Box) -> bool:
    return (
        fill.left - _ACROSS_POINTS < text.right
        and text.left < fill.right + _ACROSS_POINTS
        and fill.top - _DOWN_POINTS < text.bottom
        and text.top < fill.bottom + _DOWN_POINTS
    )


def _is_off(box: Box, page: Section) -> bool:
    return (
        box.right < 0
        or box.left > page.width
        or box.bottom < -_OFF_PAGE_POINTS
        or box.top > page.height + _OFF_PAGE_POINTS
    )
