"""Whether a PDF's line that just fills its width ends there all the same."""

import re

from resume_ner.resumes.section_headings import find_heading
from resume_ner.tagging.tagger import Tagger

_LONGEST_HEADER = 80
_SURE = 0.7
_ENDS_IN_PERIOD = re.compile(r"(?:[-–—~～至] ?\d{4}[./年-]\d\d?月?|至今|现在)[）)]?$")
_PROSE = re.compile("[，、；,][一-鿿A-Za-z]{2}|。|(?:(?!\\d{4})[^\\s|｜·]){12}")
_GOES_ON = re.compile(r"\W|[兼任担及和与的等在]|工作|学习")


def is_break(tagger: Tagger, before: str, after: str) -> bool | None:
    """It does at a heading, after a header and before one, and never inside a name."""
    if len(after) < 4 and find_heading(before + after):
        return None
    heading = find_heading(before)
    if find_heading(after) or (heading and not heading.rest):
        return True
    tail = before[-_LONGEST_HEADER:].replace("\t", "|")
    left, right, together = tagger.pipe([tail, after, tail + after], confidence=True)
    if not left:
        opens_header = (
            len(right) > 1 and right[0].start == 0 and tail[-1] not in "任在于入为至到，、"
        )
        return True if opens_header else None
    # Two phrases run together may read as one name, but no field then begins where it ends.
    starts = {span.start for span in together}
    for span in together:
        if span.start < len(tail) < span.end and (span.confidence or 0) > _SURE:
            rest = after[span.end - len(tail) :]
            ends_well = not rest or span.end in starts or _GOES_ON.match(rest) or rest[0].isdigit()
            # A title may run into its description.
            is_likely = span.label != "POS" or span.end - len(tail) <= 3 or not _PROSE.search(rest)
            if ends_well and is_likely:
                return False
    ends_header = left[-1].label == "POS" and left[-1].end == len(tail)
    ends_header = ends_header or bool(_ENDS_IN_PERIOD.search(tail) and len(left) > 1)
    is_prose = _PROSE.search(after) and not _GOES_ON.match(after)
    return True if ends_header and is_prose else None
