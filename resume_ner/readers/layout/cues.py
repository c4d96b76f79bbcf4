"""What the form of a short text shows.

Dates are known here only by their shape, since a template's 20XX.XX and half of a wrapped period
hold a place on the page as a true date does. `text.dates` gives their values.
"""

import re

from resume_ner.knowledge.lexicon import PAGES, any_of

_ENDINGS = {name: any_of(words) for name, words in PAGES.groups("endings").items()}

HANZI = "\u3400-\u9fff"
_YEAR = r"(?:19|20)[\dxX]{2}"
_DASH = r"\-–—~～－―至到"
# Some typists use the character for one as a dash.
_JOINER = _DASH + "一"
_NOW = "至?今|现在|目前|[Pp]resent|[Nn]ow"
_MONTH_NAME = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? ?"
_DATE = rf"(?:{_MONTH_NAME})?{_YEAR}(?: ?[./年-] ?[\dxX]{{1,2}}(?!\d)){{0,2}} ?[年月日]?"
_PERIOD = rf"{_DATE} ?(?:[{_JOINER}]+ ?{_DATE}|[{_JOINER}]* ?(?:{_NOW}))"

DATE = re.compile(rf"(?<!\d){_DATE}(?![\d@])")
PERIOD = re.compile(_PERIOD)
DATE_UNIT = re.compile(r"[\d年月日]")
ONLY_DATES = re.compile(rf"[\W_]*{_YEAR}(?:[\W\dxX年月日{_JOINER}]|{_NOW})*|{_PERIOD}")
ENDS_IN_PERIOD = re.compile(rf"{_PERIOD}[）)]?$")
# Where two rows meet, as "…|…", a period that has been cut in two.
CUT_PERIOD = re.compile(
    rf"[\d月年] ?[{_DASH}]+\|(?:\d\d?(?:$| ?[{_DASH}])|{_DATE}(?! ?[{_DASH}\d./年月])|{_NOW})"
    rf"|[\d月年]\|(?:[{_DASH}]+ ?(?:{_YEAR}|{_NOW}|$)|(?:{_NOW})(?:\t|$))"
    rf"|至\|今|{_YEAR} ?年 ?\d\d?\|月|{_YEAR} ?[.年]\|\d\d?(?!\d)"
)
# A sentence may go on with a date after one of these.
LEADS_ON = tuple(_DASH[1:] + "于自从在（(，、")

BULLETS = "•·●○◆◇■□▪▫◼◾⚫⧫♦★☆►▶▷➢➤➣✓✔√☑※❖◎⊙‣⁃∙・◦*"
LIST_ITEM = re.compile(
    rf"[{BULLETS}①-⑳⒈-⒛❶-❿]|[-–—+>] |[（(]?\d{{1,2}}[、)）．](?![，、；。])"
    rf"|\d{{1,2}}[.,，](?!\d)|\d\.{_YEAR}"
    r"|[（(]?[一二三四五六七八九十][、)）]"
)
LIST_MARK = re.compile(rf"[{BULLETS}①-⑳–-]|[（(]?\d{{1,2}}[、)）．.]")
KEY = re.compile(rf"(?:[{HANZI}] ?){{2,7}}[:：]|[A-Za-z][A-Za-z -]{{1,14}}[:：](?!/)|【")
CONTACT = re.compile(r"\w@\w|(?<!\d)1\d\d[ -]?\d{4}[ -]?\d{3,4}(?!\d)")
ENDS_AS_NAME = re.compile(rf"{_ENDINGS['name']}[）)]?$")
ENDS_AS_TITLE = re.compile(rf"(?:{_ENDINGS['title']}|[）)])$")
SECTION_LABEL = re.compile(rf".{{0,8}}{_ENDINGS['section']}[:：]?")
PERSON = re.compile(rf"[{HANZI}]{{2,3}}(?:$|\W|的)|姓名")
PAGE_NUMBER = re.compile(
    r"[-—– ]*(?:第|[Pp]age ?)? ?\d{1,3} ?页?(?:\s*(?:/|of|[，,/]? ?共)\s*\d{1,3} ?页?)?[-—– ]*"
    r"|共 ?\d{1,3} ?页[\s，,]*第 ?\d{1,3} ?页"
)
# One character that is a part of a word, and not one of the values that need no more.
LONE_LETTER = re.compile(rf"(?![男女汉无])[{HANZI}]")
SENTENCE_ENDS = tuple("。！？!?；;")
CLOSERS = "，。、；）”》！？,.;)"

_CLAUSE_MARK = re.compile(r"[，。；]|、.*、|[,;] ?[^\W\d]")
_ENGLISH = r"[A-Za-z /|｜&·.（(-]{0,30}"
_LABEL = re.compile(
    rf"[^\w{BULLETS}]{{0,3}}"
    rf"(?:{_ENGLISH}|(?:[{HANZI}] ?){{2,7}}\t?{_ENGLISH}|{_ENGLISH}[{HANZI}]{{4}})\W{{0,3}}"
)
_UNBROKEN = re.compile(f"[{HANZI}]{{26}}")
_HANZI = re.compile(f"[{HANZI}]")
_SHORTEST_CLAUSE = 8
_LONGEST_NAME = 22
_WORD_IN_HANZI = 3


def hanzi_in(text: str) -> int:
    return len(_HANZI.findall(text))


def is_prose(text: str) -> bool:
    """A part of a sentence or an item of a list, not a name or a field."""
    if len(text) < _SHORTEST_CLAUSE:
        return text.endswith(SENTENCE_ENDS)
    return bool(
        _CLAUSE_MARK.search(text)
        or (LIST_ITEM.match(text) and not PERIOD.search(text) and not ONLY_DATES.fullmatch(text))
        or _UNBROKEN.search(text)
        or (
            not PERIOD.search(text)
            and hanzi_in(text) + _WORD_IN_HANZI * text.count(" ") > _LONGEST_NAME
        )
    )


def has_clauses(text: str) -> bool:
    return bool(_CLAUSE_MARK.search(text))


def is_label(text: str) -> bool:
    """A few characters, with or without their English: the form of a heading or a key."""
    return len(text) > 1 and bool(_LABEL.fullmatch(text)) and any(map(str.isalpha, text))
