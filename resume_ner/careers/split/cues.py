"""What the words around a span say of it: when, whether held, and in what manner.

One rule serves for dates and cue words alike: they speak of what follows them in their clause,
and when nothing does, of what came before. A bracket has its own state, which ends with it.
"""

import re
from collections.abc import Sequence

from resume_ner.careers.split.circumstances import Circumstances, Dates, Frame
from resume_ner.careers.split.tokens import LABELS, Token
from resume_ner.knowledge.lexicon import (
    CUES,
)
from resume_ner.knowledge.people import opens_like_a_name
from resume_ner.knowledge.places import meanings
from resume_ner.text.dates import Period
from resume_ner.text.months import NOW

_QUITS = CUES.words("life", "quits")
_CONCURRENT = CUES.words("brackets", "concurrent")
_BESIDE_DATES = (*_CONCURRENT, *CUES.words("brackets", "beside_dates"))
_MEANWHILE = CUES.words("brackets", "meanwhile")
_VERBS = frozenset("hold now now_also past later sequence also joint leave mention".split())
_CLAUSE_ENDS = {"comma", "pause", "stop", "newline", "close", "period"}
_ACTIVITIES = ("study", "work", "authority", "owner")
_PRESENT: tuple[Dates, ...] = ((None, NOW),)
# With the limit on bodies that share a post, this bounds the appointments for one position.
_MOST_PERIODS = 10
_LONGEST_GIVEN_NAME = 2


def read_circumstances(tokens: Sequence[Token]) -> dict[int, Circumstances]:
    """The circumstances of each span, by its start."""
    reader = _Reader(tokens)
    reader.read()
    return reader.found


class _Reader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.found: dict[int, Circumstances] = {}
        self._tokens = tokens
        self._frame = Frame()
        self._outer: list[Frame] = []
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
                self.found[token.start] = self._frame.add(token.kind)
            elif token.period:
                self._period(token.period, index)
            elif token.kind == "cue" and self._is_surname(token, index):
                self._frame.mention()
            elif token.kind == "cue":
                self._cue(token, index)
            elif token.kind == "aside":
                self._aside(token, index)
            elif token.kind == "word":
                self._word(token, index)
            else:
                self._punctuation(token.kind)

    def _kind(self, index: int) -> str:
        return self._tokens[index].kind if 0 <= index < len(self._tokens) else ""

    def _punctuation(self, kind: str) -> None:
        frame = self._frame
        if kind == "open":
            self._outer.append(frame)
            self._frame = Frame(Circumstances(frame.running.periods), last=frame.last)
            # What is only mentioned or is being left stays so in its brackets, until a date.
            self._frame.running.status, self._frame.after_post = frame.running.status, True
        elif kind == "close" and self._outer:
            self._frame = self._outer.pop()
        elif kind in ("stop", "newline"):
            self._frame = Frame()
            if kind == "newline":
                self._outer.clear()
            elif frame.reporting and not frame.after_post:
                # What a meeting decided is told in the next sentence, under the same date.
                self._frame = Frame(Circumstances(frame.running.periods), reporting=True)
        elif kind in ("comma", "pause"):
            if frame.clause:
                frame.running.notes, frame.running.expected = (), None
                if frame.joint or kind == "pause":
                    frame.joint = frame.running.concurrent = False
            frame.clause = []

    def _period(self, period: Period, index: int) -> None:
        frame = self._frame
        quits = self._kind(index + 1) == "cue" and self._tokens[index + 1].text in _QUITS
        end = period.end or period.start if quits or not period.start else None
        if end and frame.sentence and not self._leads[index]:
            frame.close_periods(end)
            return
        if self._dates_header(period, index):
            return
        # 2001-2002、2004-2005任局长
        separator = self._kind(index - 1) if self._kind(index - 2) == "period" else ""
        is_listed = frame.new_period and (
            separator == "list" or (separator == "comma" and period.is_range)
        )
        frame.begin()
        earlier = frame.running.periods[: _MOST_PERIODS - 1] if is_listed else ()
        frame.running.periods = (*earlier, (period.start, period.end))
        frame.new_period, frame.reporting = True, False
        frame.sentence, frame.clause = [], []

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
        for activity in _ACTIVITIES:
            if activity in cues:
                frame.set_activity(activity, leads)
        if "rename" in cues:
            frame.running.expected = "rename"
        if "news" in cues and self._kind(index - 1) == "POS":
            self._frame.mention()
        elif "news" in cues and not self._outer and not frame.running.stated:
            frame.set_activity("authority", leads)
        if "leave" in cues and not leads and (frame.clause or self._kind(index + 1) != "comma"):
            after_duty = any(
                "end" in other.cues for other in self._tokens[max(0, index - 2) : index]
            )
            for span in frame.clause:
                if after_duty or not span.stated:
                    span.status = "left"
        else:
            self._verb(cues, index)

    def _verb(self, cues: frozenset[str] | set[str], index: int) -> None:
        frame = self._frame
        if cues.isdisjoint(_VERBS):
            return
        after_post = frame.after_post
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
            if "joint" in cues and frame.last:
                running.status = frame.last.status
        if "leave" in cues:
            running.status = "left"
        if "mention" in cues:
            running.status = "mentioned"

    def _word(self, token: Token, index: int) -> None:
        """A title with a name straight after it is how the news speaks of someone."""
        if self._follows_title(index):
            is_name = opens_like_a_name(token.text) and not meanings(token.text)
            if is_name or self._news_follows(index):
                self._frame.mention()

    def _follows_title(self, index: int) -> bool:
        before = self._tokens[index - 1]
        return index > 0 and before.kind == "POS" and before.end == self._tokens[index].start

    def _news_follows(self, index: int) -> bool:
        return any("news" in other.cues for other in self._tokens[index + 1 : index + 4])

    def _is_surname(self, token: Token, index: int) -> bool:
        """曾 and 任 are cues too, but not between a title and a given name: 市长曾某某出席."""
        if len(token.text) > 1 or self._kind(index + 1) != "word" or not self._follows_title(index):
            return False
        given = self._tokens[index + 1]
        is_name = given.start == token.end and opens_like_a_name(token.text + given.text)
        is_alone = not self._leads[index] and len(given.text) <= _LONGEST_GIVEN_NAME
        return is_name and (is_alone or self._news_follows(index))

    def _aside(self, token: Token, index: int) -> None:
        """Brackets that hold no span."""
        last = self._frame.last
        period = _period_alone(token)
        if last and last.label == "POS" and self._kind(index - 1) in ("POS", "aside"):
            self._remark(token, last, period)
        elif period:
            self._period(period, index)
        else:
            cues = {cue for inner in token.inner for cue in inner.cues}
            if "study" in cues:
                self._frame.set_activity("study", leads=False)
            if last and "note" in cues:
                self._remark(token, last, None)

    def _remark(self, aside: Token, span: Circumstances, period: Period | None) -> None:
        """What brackets say of the span before them: （兼）, （副处级） or its own dates."""
        if aside.text.startswith(_MEANWHILE):
            return
        span.concurrent |= any(inner.text in _CONCURRENT for inner in aside.inner)
        if period:
            self._frame.date_post(span, _own_dates(span, period))
        else:
            parts = (part.strip() for part in re.split("[，,、；;]", aside.text))
            span.notes += tuple(part for part in parts if part and part not in _CONCURRENT)


def _period_alone(aside: Token) -> Period | None:
    """The period of brackets that hold little else: （2008年起）."""
    if all(inner.period or inner.text in _BESIDE_DATES for inner in aside.inner):
        return next((inner.period for inner in aside.inner if inner.period), None)
    return None


def _own_dates(post: Circumstances, period: Period) -> Dates:
    """（至2008年） moves only the end."""
    keeps_start = period.end and not period.is_range and post.periods
    return post.periods[-1][0] if keeps_start else period.start, period.end
