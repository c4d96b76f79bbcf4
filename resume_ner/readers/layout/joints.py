"""What the words at the end of one row and at the start of the next say about joining them."""

import re

from resume_ner.readers.layout import cues

# The room that a hanzi needs at the end of a row, and that each letter of a Latin word needs.
HANZI_EMS = 1.4
_LETTER_EMS = 0.62
_LATIN_WORD = re.compile(r"[!-~]+")
_END_OF_CLAUSE = re.compile(rf"[{cues.HANZI}]{{1,2}}[，。；、：）]")
_OPEN_BRACKET = re.compile(r"[（(《“【][^）)》”】]{0,80}$")


def joint(before: str, after: str) -> str:
    """A space, where a row broke between two Latin words."""
    if is_cut_period(before, after) or not (before[-1] + after[0]).isascii():
        return ""
    is_address = "@" in before.rpartition(" ")[2] or after[0] in "@.,;)"
    return "" if before[-1] in "-/~(" or is_address else " "


def is_cut_period(before: str, after: str) -> bool:
    return bool(cues.CUT_PERIOD.search(f"{before[-10:]}|{after[:24]}"))


def may_go_on(before: str, after: str) -> bool:
    """Whether nothing shows that one line ends and another begins."""
    if after[0] in cues.CLOSERS:
        return True
    if before.endswith(("：", ":")) or cues.LIST_ITEM.match(after):
        return False
    if cues.DATE.match(after) or cues.KEY.match(after):
        return before.endswith(cues.LEADS_ON)
    return not (cues.PERIOD.search(after) and not cues.is_prose(after))


def is_inside_brackets(before: str, after: str) -> bool:
    return after[0] in cues.CLOSERS or bool(_OPEN_BRACKET.search(before[-80:]))


def is_unfinished(before: str, after: str) -> bool:
    """The first plainly stops inside a sentence."""
    ends_clause = _END_OF_CLAUSE.match(after) and after[-1] in cues.CLOSERS and before[-1].isalnum()
    is_stub = ends_clause or cues.LONE_LETTER.fullmatch(after)
    return bool(is_stub) or before[-1] in "，、," or is_inside_brackets(before, after)


def needed_ems(text: str) -> float:
    """The width of its first word, with the punctuation that cannot be parted from it."""
    latin = _LATIN_WORD.match(text)
    length = latin.end() if latin else 1
    ems = _LETTER_EMS * (length + 1) if latin else HANZI_EMS
    return ems + (text[0] in "（“《") + text.startswith(tuple(cues.CLOSERS), length)
