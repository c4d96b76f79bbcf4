"""What the words around a span say of it: when, whether held, and in what manner.

One rule serves for dates and cue words alike: they speak of what follows them in their clause,
and when nothing does, of what came before. A bracket has its own state, which ends with it.
"""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from resume_ner.careers.split.asides import period_alone, remark_on
from resume_ner.careers.split.circumstances import Circumstances, Dates, Frame
from resume_ner.careers.split.roles import Role
from resume_ner.careers.split.tokens import LABELS, Token
from resume_ner.knowledge.lexicon import CUES, TITLES
from resume_ner.text.dates import Period
from resume_ner.text.months import NOW

_QUITS = CUES.words("life", "quits")
_NOMINEES = TITLES.words("titles", "nominees")
_VERBS = frozenset("hold now now_also past later sequence also joint leave".split())
_CLAUSE_ENDS = {"comma", "pause", "stop", "newline", "close", "period"}
_PRESENT: tuple[Dates, ...] = ((None, NOW),)
# With the limit on bodies that share a post, this bounds the appointments for one position.
_MOST_PERIODS = 10
# In tokens: a name may hold cue words, as 曾, 任 and 先生 are.
_LONGEST_NAME = _LONGEST_LABEL = 5


def read_circumstances(
    tokens: Sequence[Token], roles: Mapping[int, Role]
) -> dict[int, Circumstances]:
    """The circumstances of each span, by its start."""
    reader = _Reader(tokens, roles)
    reader.read()
    return reader.found


class _Reader:
    def __init__(self, tokens: Sequence[Token], roles: Mapping[int, Role]) -> None:
        self.found: dict[int, Circumstances] = {}
        self._tokens, self._roles = tokens, roles
        self._frame = Frame()
        self._outer: list[Frame] = []
        self._after_present = False
        """The sentence before told of current posts, as one that opens with 兼任 then does."""
        self._graduation: tuple[Dates, ...] = ()
        """The date that 毕业后 would mean."""
        # For each token, whether a span follows it within its clause.
        self._leads = [False] * len(tokens)
        for index in range(len(tokens) - 2, -1, -1):
            kind = tokens[index + 1].kind
            self._leads[index] = kind in LABELS or (
                kind not in _CLAUSE_ENDS and self._leads[index + 1]
            )

    def read(self) -> None:
        for index, token in enumerate(self._tokens):
            if token.kind in LABELS:
                self._span(token)
            elif token.period:
                self._period(token.period, index)
            elif token.kind == "cue":
                self._cue(token, index)
            elif token.kind == "aside":
                self._aside(token, index)
            elif token.kind != "word":
                self._punctuation(token.kind)

    def _span(self, token: Token) -> None:
        role = self._roles[token.start]
        self.found[token.start] = span = self._frame.add(token.kind, role)
        is_nominee = token.kind == "POS" and token.text.endswith(_NOMINEES)
        if is_nominee or role in ("mention", "credential"):
            span.status = "mentioned"
        # An honour takes its date with it, but a list after 现任 goes on.
        if role == "credential" and span.periods != _PRESENT:
            self._frame.date_spent |= not self._frame.heads_line
        if role == "post":
            self._graduation = ()
        if token.term:
            span.notes += (token.term,)

    def _kind(self, index: int) -> str:
        return self._tokens[index].kind if 0 <= index < len(self._tokens) else ""

    def _is_cue(self, index: int, cue: str) -> bool:
        return self._kind(index) == "cue" and cue in self._tokens[index].cues

    def _punctuation(self, kind: str) -> None:
        frame = self._frame
        if kind == "open":
            self._outer.append(frame)
            self._frame = Frame(Circumstances(frame.running.periods), last=frame.last)
            # What is being left stays so in its brackets, until a date.
            self._frame.running.status, self._frame.after_post = frame.running.status, True
        elif kind == "close" and self._outer:
            self._frame = self._outer.pop()
        elif kind in ("stop", "newline"):
            self._frame = Frame()
            self._after_present = kind == "stop" and frame.running.periods == _PRESENT
            if kind == "newline":
                self._outer.clear()
            elif frame.in_meeting and not frame.after_post:
                # What a meeting decided is told in the next sentence, under the same date.
                self._frame = Frame(Circumstances(frame.running.periods))
        elif kind in ("comma", "pause"):
            frame.drop_spent_date()
            if frame.clause:
                frame.running.notes = ()
                if frame.joint or kind == "pause":
                    frame.joint = frame.running.concurrent = False
            frame.clause = []

    def _period(self, period: Period, index: int) -> None:
        frame, self._graduation = self._frame, ()
        if self._is_cue(index - 1, "born"):
            return
        end = period.end or period.start if self._quits(index) or not period.start else None
        if end and frame.sentence and not self._leads[index]:
            frame.close_periods(end)
            return
        if self._dates_tenure(period, index) or self._dates_header(period, index):
            return
        # 2001-2002、2004-2005任局长
        separator = self._kind(index - 1) if self._kind(index - 2) == "period" else ""
        is_listed = frame.new_period and (
            separator == "list" or (separator == "comma" and period.is_range)
        )
        frame.begin()
        earlier = frame.running.periods[: _MOST_PERIODS - 1] if is_listed else ()
        is_end = not period.end and self._is_cue(index + 1, "until_leaving")
        dates = (None, period.start) if is_end else (period.start, period.end)
        frame.running.periods = (*earlier, dates)
        frame.new_period, frame.date_spent, frame.dates_work = True, False, False
        frame.heads_line = self._heads_line(index)
        frame.sentence, frame.clause = [], []

    def _quits(self, index: int) -> bool:
        """Whether the date is that of leaving: 2015年因个人原因辞职."""
        following = self._tokens[index + 1 : index + _LONGEST_LABEL]
        words = takewhile(lambda token: token.kind in ("word", "cue"), following)
        return any(token.text in _QUITS for token in words)

    def _dates_tenure(self, period: Period, index: int) -> bool:
        """现任董事，任期自2010年至2013年 dates the post before it."""
        last, label = self._frame.last, self._tokens[max(0, index - 2) : index]
        is_tenure = any("tenure" in token.cues for token in label) and not self._leads[index]
        if is_tenure and last and last.label == "POS" and period.is_range:
            self._frame.date_post(last, (period.start, period.end))
            return True
        return False

    def _heads_line(self, index: int) -> bool:
        """Whether no more than a label stands before the token: 工作经历：自."""
        before = [self._kind(earlier) for earlier in range(index - 1, index - _LONGEST_LABEL, -1)]
        nearest = next((kind for kind in before if kind not in ("word", "cue", "comma")), None)
        return nearest in ("", "newline")

    def _dates_header(self, period: Period, index: int) -> bool:
        """A header may have its date last, or between its fields. True if it is last."""
        frame = self._frame
        undated = [span for span in frame.sentence if not span.periods]
        trails = not self._leads[index] and self._kind(index + 1) not in ("word", "cue")
        if not undated or undated[0].stated or not (period.is_range or trails):
            return False
        is_whole = {"ORG", "POS"} <= {span.label for span in undated}
        ends_line = all(t.kind in ("close", "stop") for t in self._tokens[index + 1 : index + 3])
        is_attached = self._kind(index - 1) in LABELS or self._kind(index + 1) in (
            "pause",
            "newline",
        )
        if is_whole and not (trails and (ends_line or is_attached)):
            return False
        for span in undated:
            span.periods = ((period.start, period.end),)
        if is_whole:
            frame.sentence = []
        return is_whole

    def _cue(self, token: Token, index: int) -> None:
        frame, cues, leads = self._frame, token.cues, self._leads[index]
        if "note" in cues:
            if leads and not (self._kind(index - 1) == "POS" and "工作" in token.text):
                frame.begin(keep_sequence=True)
                frame.running.notes += (token.text,)
            elif frame.last:
                frame.last.notes += (token.text,)
        if "life" in cues and not any(end for _, end in frame.running.periods):
            frame.date_spent |= not frame.after_post or frame.new_period or "study" in cues
        if "joins" in cues and frame.running.status == "left":
            frame.running.status = "held"
        if leads and not cues.isdisjoint(("moves", "rises")):
            self._end_origin(index)
        is_bare_work = token.text == "工作" and self._kind(index - 1) == "period" and not leads
        frame.dates_work |= "first_job" in cues or is_bare_work
        frame.in_turn |= "in_turn" in cues
        frame.in_meeting |= "meeting" in cues
        if "leave" in cues and not leads and (frame.clause or self._kind(index + 1) != "comma"):
            after_duty = any(
                "end" in other.cues for other in self._tokens[max(0, index - 2) : index]
            )
            for span in frame.clause:
                if after_duty or not span.stated:
                    span.status = "left"
        elif token.text.startswith("毕业"):
            self._graduate(token, index)
        else:
            self._verb(cues, index)

    def _graduate(self, token: Token, index: int) -> None:
        """What follows 毕业后 begins at the graduation, if that has a date of its own."""
        frame = self._frame
        periods = frame.running.periods
        if (frame.new_period or frame.clause) and len(periods) == 1 and not periods[0][1]:
            self._graduation = periods
        self._verb(token.cues, index)
        if "later" in token.cues and self._graduation:
            frame.running.periods = self._graduation

    def _end_origin(self, index: int) -> None:
        """2019年由甲调任乙 dates the end of the first post."""
        clause = self._frame.clause
        before = index - len(clause) - 1
        if clause and before >= 0 and self._tokens[before].text.endswith(("由", "从")):
            for span in clause:
                span.periods = tuple((s, e) if e else (None, s) for s, e in span.periods)

    def _verb(self, cues: frozenset[str] | set[str], index: int) -> None:
        frame = self._frame
        if cues.isdisjoint(_VERBS):
            return
        frame.drop_spent_date()
        after_post = frame.after_post
        if self._lists_later_posts(cues):
            frame.running.periods = ()
        if "also" in cues and self._after_present and not (frame.last or frame.running.periods):
            frame.running.periods = _PRESENT
        self._after_present = False
        frame.begin(keep_sequence=not cues.isdisjoint(("hold", "joint", "also")))
        running = frame.running
        running.stated |= "joint" not in cues or (frame.last is not None and frame.last.stated)
        if "now" in cues or "now_also" in cues:
            just_dated = frame.new_period and "period" in (
                self._kind(index - 1),
                self._kind(index - 2),
            )
            beside = just_dated and self._kind(index - 1) in ("period", "comma")
            running.periods = (
                tuple((s, e or NOW) for s, e in running.periods) if beside else _PRESENT
            )
            running.sequential = False
            frame.sentence = []
        elif not frame.new_period and (
            "later" in cues
            or ("past" in cues and after_post)
            or (running.periods == _PRESENT and not cues.isdisjoint(("past", "sequence")))
        ):
            running.periods = ()
        if "sequence" in cues:
            running.sequential = True
        if not cues.isdisjoint(("joint", "also", "now_also")):
            running.concurrent, frame.joint = True, "joint" in cues
            if "joint" in cues and frame.last and frame.last.status == "left":
                running.status = "left"
        if "leave" in cues:
            running.status = "left"

    def _lists_later_posts(self, cues: frozenset[str] | set[str]) -> bool:
        """1995年加入甲公司，历任… dates only the joining, unless the date heads the whole line."""
        frame = self._frame
        is_lone = any(start and not end for start, end in frame.running.periods)
        is_apart = frame.dates_work or not (frame.new_period or frame.clause or frame.heads_line)
        return is_lone and is_apart and not cues.isdisjoint(("sequence", "past"))

    def _aside(self, token: Token, index: int) -> None:
        """Brackets that hold no span."""
        last = self._frame.last
        period = period_alone(token)
        if last and last.label == "POS" and self._kind(index - 1) in ("POS", "aside"):
            remark_on(last, token, period, self._frame)
        elif period and not self._is_lifespan(index):
            self._period(period, index)
        elif last and any("note" in inner.cues for inner in token.inner):
            remark_on(last, token, None, self._frame)

    def _is_lifespan(self, index: int) -> bool:
        """Whether the brackets follow the name that opens a biography: 路远舟（1951.4- ）."""
        is_named = any(span.role in ("post", "study") for span in self._frame.sentence)
        return 0 < index < _LONGEST_NAME and not is_named and self._kind(index - 1) != "comma"
