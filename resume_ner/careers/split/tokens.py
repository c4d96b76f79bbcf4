"""A line as the splitter reads it: spans, periods, cue words and punctuation, in order."""

import re
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from resume_ner.knowledge.lexicon import CUES, any_of
from resume_ner.records import Span
from resume_ner.text.dates import Period, find_periods
from resume_ner.text.folding import plain

LABELS = ("LOC", "ORG", "SUB", "POS")
RANK = "[正副](?:省部|[国部省厅局司地市县处科股乡师团营军])长?[级职]"
_MASK = "\0"

_CUES: dict[str, set[str]] = {}
for _kind, _words in CUES.groups("cues").items():
    for _word in _words:
        _CUES.setdefault(_word, set()).add(_kind)

_TERM = (
    r"(?:第?[\d一二三四五六七八九十][\d一二三四五六七八九十、至第]{0,20}[届期批次]|[首历多本]届)"
)
_SCANNER = re.compile(
    # Most of a line is masked, and is passed over without trying every cue on it.
    r"(?![\0 ])(?:"
    r"(?P<open>\()|(?P<close>\))|(?P<newline>[\n\r]+)|(?P<stop>[。!?])|(?P<pause>;)|(?P<comma>[,:])"
    r"|(?P<list>[、/&]|以及|[及和与或暨])"
    rf"|(?P<term>{_TERM}(?:[、,及和与至]?{_TERM}){{0,9}})"
    rf"|(?P<rank>{RANK})"
    rf"|(?P<cue>{any_of(_CUES)})"
    r"|(?P<word>[^\W\d_]))"
)
_CLAUSE_ENDS = ("comma", "pause", "stop", "newline")


class Token(NamedTuple):
    kind: str
    """A span's label, "period", "cue", "word" (a run of other letters) or a kind of punctuation."""
    start: int
    end: int
    text: str
    cues: frozenset[str] | set[str] = frozenset()
    period: Period | None = None
    inner: tuple["Token", ...] = ()
    """What an "aside", a pair of brackets with no span in it, holds."""
    term: str = ""
    """The 第三届 that goes before a position."""


def tokenize(text: str, spans: Sequence[Span]) -> list[Token]:
    """Words and dates inside a span are hidden: 兼职教授 is no cue, and 2022年冬奥会 no date."""
    tokens = [Token(s.label, s.start, s.end, s.text) for s in spans if s.label in LABELS]
    masked = without(plain(text), tokens)
    periods = [
        Token("period", period.first, period.stop, "", period=period)
        for period in find_periods(masked)
    ]
    words: list[Token] = []
    has_terms = False
    for match in _SCANNER.finditer(without(masked, periods)):
        kind, (start, end) = match.lastgroup or "", match.span()
        if kind == "cue":
            words.append(Token("cue", start, end, match[0], _CUES[match[0]]))
        elif kind == "rank":
            words.append(Token("cue", start, end, match[0], {"note"}))
        elif kind == "word" and words and words[-1].kind == "word" and words[-1].end == start:
            words[-1] = Token(kind, words[-1].start, end, words[-1].text[:12] + match[0])
        elif kind != "term":
            words.append(Token(kind, start, end, match[0]))
        elif "届" in match[0]:
            words.append(Token(kind, start, end, text[start:end]))
            has_terms = True
    tokens += words + periods
    tokens.sort(key=attrgetter("start"))
    tokens = _with_terms(tokens) if has_terms else tokens
    return _with_asides(tokens, text) if "(" in masked else tokens


def _with_terms(tokens: Sequence[Token]) -> list[Token]:
    kept, term = [], ""
    for token in tokens:
        if token.kind == "term":
            term = token.text
            continue
        kept.append(token._replace(term=term) if token.kind == "POS" else token)
        if token.kind == "POS" or token.kind in _CLAUSE_ENDS or "hold" in token.cues:
            term = ""
    return kept


def _with_asides(tokens: Sequence[Token], text: str) -> list[Token]:
    folded: list[Token] = []
    # Where the brackets that have no span in them so far were opened.
    empty: list[int] = []
    for token in tokens:
        if token.kind == "close" and empty:
            opening, *inner = folded[empty[-1] :]
            content = text[opening.end : token.start].strip()
            aside = Token("aside", opening.start, token.end, content, inner=tuple(inner))
            folded[empty.pop() :] = [aside]
            continue
        if token.kind == "open":
            empty.append(len(folded))
        elif token.kind in LABELS or token.kind == "newline":
            empty.clear()
        folded.append(token)
    return folded


def without(text: str, tokens: Sequence[Token] | Sequence[Span]) -> str:
    """The text at its own length, with these stretches masked."""
    parts, end = [], 0
    for token in tokens:
        parts += [text[end : token.start], _MASK * (token.end - token.start)]
        end = token.end
    return "".join([*parts, text[end:]])
