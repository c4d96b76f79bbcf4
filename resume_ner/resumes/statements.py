"""What one line of a resume states: the spans that are the writer's own posts, and the rest."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from resume_ner.careers.split.tokens import LABELS, Token, tokenize
from resume_ner.knowledge.lexicon import (
    LAYOUT,
)
from resume_ner.records import Span
from resume_ner.resumes.keys import use_keys
from resume_ner.text.dates import Period

_CLAUSE = re.compile(r"[一-鿿]{0,12}")
_OTHERS = re.compile("|".join(LAYOUT.words("prose", "others")))
_OWN = re.compile(f"(?:{'|'.join(LAYOUT.words('prose', 'own'))})[了过的]?(?:[^年]{{0,2}}年)?$")
# A rare name reads like a body, and a native place like a place of work.
_WRITER = re.compile(
    r"\W*[一-鿿·•・.]{2,12}?(?:先生|女士"
    r"|[\s，,、|｜/（(：:]+(?:[男女]|\d\d ?岁|[一-鿿]{1,4}族))(?![一-鿿])"
)
_POST_CUES = frozenset("hold now now_also past later sequence also leave work study".split())
_TRAILING_CUES = frozenset("work study end note leave".split())
# Between the fields of a header there may be a city, or a word such as 全职.
_FEW_LETTERS = 8


@dataclass(slots=True)
class Statement:
    """A sentence, or the part of one that has a date of its own."""

    start: int
    end: int
    head_end: int = 0
    """Where the posts end and their description begins."""
    spans: list[Span] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    loose_letters: int = 0
    """Letters before `head_end` that are no field, date or cue."""
    told: bool = False
    """A verb, and not the layout, says that the writer held the post."""
    studied: bool = False
    opens_with_verb: bool = False


@dataclass(slots=True)
class Reading:
    text: str
    """The line with field names and descriptions blanked, at its own length."""
    statements: list[Statement]
    has_keys: bool


def read_line(line: str, spans: Sequence[Span]) -> Reading:
    if writer := _WRITER.match(line):
        spans = [span for span in spans if span.start >= writer.end()]
    text, spans, description_start, has_keys = use_keys(line, spans)
    by_start = {span.start: span for span in spans}
    statements, shown = [], []
    for tokens, start, end in _sentences(tokenize(text, spans), description_start):
        statement = _StatementReader(tokens, by_start, Statement(start, end, start)).read()
        statements.append(statement)
        # The splitter needs the rest of the clause: 局长张某出席 is news, and 局长 alone a post.
        clause = _CLAUSE.match(text, statement.head_end, end) if statement.spans else None
        head = text[start : clause.end() if clause else statement.head_end]
        ending = text[end - 1] if start + len(head) < end and text[end - 1] in "。；;，," else ""
        shown.append(head.ljust(end - start - len(ending)) + ending)
    statements[-1].end = len(line)
    return Reading("".join(shown).ljust(len(line)), statements, has_keys)


def _sentences(tokens: Sequence[Token], length: int) -> Iterator[tuple[list[Token], int, int]]:
    """Each statement's tokens, start and end. None ends inside brackets."""
    sentence: list[Token] = []
    start = depth = 0
    has_words = False
    for index, token in enumerate(tokens):
        sentence.append(token)
        depth = max(0, depth + (token.kind == "open") - (token.kind == "close"))
        has_words |= token.kind in LABELS or token.kind == "word"
        if has_words and not depth and _ends_statement(sentence, tokens[index + 1 : index + 9]):
            yield sentence, start, token.end
            sentence, start, has_words = [], token.end, False
    yield sentence, start, length


def _ends_statement(sentence: Sequence[Token], ahead: Sequence[Token]) -> bool:
    mark = sentence[-1].kind
    if not ahead or mark not in ("stop", "pause", "comma"):
        return False
    # Commas and semicolons also part the fields of one header.
    is_whole = any(token.kind in ("POS", "word", "cue") for token in sentence[-6:])
    # A header's date may come last, after a comma; a new statement's has a post after it.
    dates_anew = ahead[0].kind == "period" and any(token.kind in LABELS for token in ahead)
    restarts = dates_anew or not ahead[0].cues.isdisjoint(("now", "past"))
    return mark == "stop" or (is_whole and (mark == "pause" or restarts))


class _StatementReader:
    """Spans count from the start until prose begins, and again wherever a verb gives a post."""

    def __init__(
        self, tokens: Sequence[Token], spans: Mapping[int, Span], statement: Statement
    ) -> None:
        self._tokens = tokens
        self._spans = spans
        self._statement = statement
        self._in_head = True
        self._after_verb = False
        self._words = ""
        """The loose letters since the head last grew."""
        self._waiting: list[Period] = []
        """Dates in the prose, which count if a post follows."""

    def read(self) -> Statement:
        statement, tokens = self._statement, self._tokens
        statement.opens_with_verb = any(not t.cues.isdisjoint(_POST_CUES) for t in tokens[:1])
        depth = 0
        for index, token in enumerate(tokens):
            # All that brackets hold belongs to the head that they open in.
            if depth or (token.kind == "open" and self._in_head):
                depth += (token.kind == "open") - (token.kind == "close")
                statement.spans += [self._spans[token.start]] if token.kind in LABELS else []
                statement.periods += [token.period] if token.period else []
                statement.head_end = token.end
            elif token.kind == "word":
                self._word(token)
            elif token.kind in LABELS:
                self._span(token, tokens[index : index + 8])
            elif token.period or token.kind == "aside":
                self._dates(token, tokens[index + 1 : index + 2])
            elif token.kind == "cue":
                self._cue(token)
            elif token.kind == "comma":
                # Only a verb that opens a list reaches past a comma or colon: 历任：…
                self._after_verb &= tokens[index - 1].kind == "cue" and not statement.spans
                self._words = self._words if self._in_head else ""
        return statement

    def _extend_head(self, token: Token, counted: bool = False) -> None:
        self._statement.loose_letters += len(self._words) if counted else 0
        self._statement.head_end, self._in_head, self._words = token.end, True, ""

    def _word(self, token: Token) -> None:
        self._words += token.text.ljust(token.end - token.start, "…")
        self._in_head &= len(self._words) <= _FEW_LETTERS and not _OTHERS.search(self._words)
        self._after_verb &= not _OTHERS.search(token.text)

    def _span(self, token: Token, onwards: Sequence[Token]) -> None:
        statement, words = self._statement, self._words[-40:]
        is_own = bool(_OWN.search(words)) and not _OTHERS.search(words)
        has_title = any(later.kind == "POS" for later in onwards)
        if self._in_head or self._after_verb or (is_own and has_title):
            statement.spans.append(self._spans[token.start])
            statement.periods += self._waiting
            statement.told |= self._after_verb or is_own
            self._extend_head(token, counted=True)
            self._waiting = []
        self._after_verb = False

    def _dates(self, token: Token, following: Sequence[Token]) -> None:
        statement = self._statement
        periods = [part.period for part in (token, *token.inner) if part.period]
        statement.studied |= any("study" in part.cues for part in token.inner)
        is_end = any(period.end and not period.start for period in periods)
        is_end = is_end or any("leave" in later.cues for later in following)
        if self._in_head and statement.spans and is_end:
            self._extend_head(token)
        elif self._in_head and not (self._words and statement.periods):
            statement.periods += periods
            self._extend_head(token, counted=True)
        else:
            self._waiting += periods

    def _cue(self, token: Token) -> None:
        statement = self._statement
        self._after_verb |= not token.cues.isdisjoint(_POST_CUES)
        self._in_head &= "mention" not in token.cues
        if not self._in_head:
            return
        statement.studied |= "study" in token.cues
        if statement.spans and len(self._words) <= 2 and not token.cues.isdisjoint(_TRAILING_CUES):
            self._extend_head(token)
            statement.told |= "work" in token.cues
