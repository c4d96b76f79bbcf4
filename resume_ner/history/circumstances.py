"""What the words around a span say of it: when, whether held, and in what manner.

One rule serves for dates and cue words alike: they speak of what follows them in their clause,
and when nothing does, of what came before. A bracket has its own state, which ends with it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from resume_ner.history import divisions
from resume_ner.history.dates import NOW, Period, in_order
from resume_ner.history.lexicon import WORDS
from resume_ner.history.tokens import LABELS, Token
from resume_ner.records import Status

Dates = tuple[str | None, str | None]

_SURNAMES = WORDS.words("people", "surnames")
_QUITS = WORDS.words("people", "quits")
_CLAUSE_ENDS = {"comma", "pause", "stop", "newline", "close", "period"}
_ACTIVITIES = ("study", "work", "authority", "owner")
_PRESENT: tuple[Dates, ...] = ((None, NOW),)
# With the limit on bodies that share a post, this bounds the appointments for one position.
MOST_PERIODS = 10


@dataclass(slots=True)
class Circumstances:
    periods: tuple[Dates, ...] = ()
    status: Status = "held"
    concurrent: bool = False
    sequential: bool = False
    notes: tuple[str, ...] = ()
    stated: bool = False
    """A verb such as 任 says whose post it is."""
    expected: str | None = None
    """One of the activities, by a word before the span (就读于)."""
    activity: str | None = None
    """The same by a word after it (学习), which counts for more."""
    label: str = ""

    def for_span(self, label: str) -> "Circumstances":
        return Circumstances(
            self.periods,
            self.status,
            self.concurrent,
            self.sequential,
            self.notes,
            self.stated,
            self.expected,
            None,
            label,
        )


@dataclass(slots=True)
class _Frame:
    running: Circumstances = field(default_factory=Circumstances)
    """What the next span will get."""
    sentence: list[Circumstances] = field(default_factory=list)
    """The spans since the last full stop or new period."""
    clause: list[Circumstances] = field(default_factory=list)
    last: Circumstances | None = None
    after_post: bool = False
    """A position has been named since the last verb or date."""
    new_period: bool = False
    """No span has been named since the last date."""
    joint: bool = False
    """The concurrence comes from a bare 兼, which does not reach as far as 兼任."""
    reporting: bool = False
    """The sentence reports a meeting or a decision, so a body in it is nobody's employer."""


def circumstances(tokens: Sequence[Token]) -> dict[int, Circumstances]:
    """The circumstances of each span, by its start."""
    reader = _Reader(tokens)
    reader.read()
    return reader.found


class _Reader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.found: dict[int, Circumstances] = {}
        self._tokens = tokens
        self._frame = _Frame()
        self._outer: list[_Frame] = []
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
            elif token.kind == "word":
                self._word(token, index)
            else:
                self._punctuation(token.kind)

    def _kind(self, index: int) -> str:
        return self._tokens[index].kind if 0 <= index < len(self._tokens) else ""

    def _span(self, token: Token) -> None:
        frame = self._frame
        if (
            frame.joint
            and frame.after_post
            and (frame.running.sequential or token.kind in ("LOC", "ORG"))
        ):
            frame.joint = frame.running.concurrent = False
        frame.last = self.found[token.start] = frame.running.for_span(token.kind)
        if frame.reporting and not frame.running.stated:
            frame.last.expected = frame.last.expected or "authority"
        frame.sentence.append(frame.last)
        frame.clause.append(frame.last)
        frame.new_period = False
        frame.after_post |= token.kind == "POS"

    def _punctuation(self, kind: str) -> None:
        frame = self._frame
        if kind == "open":
            self._outer.append(frame)
            self._frame = _Frame(Circumstances(frame.running.periods), last=frame.last)
            # What is only mentioned or is being left stays so in its brackets, until a date.
            self._frame.running.status, self._frame.after_post = frame.running.status, True
        elif kind == "close" and self._outer:
            self._frame = self._outer.pop()
        elif kind in ("stop", "newline"):
            self._frame = _Frame()
            if kind == "newline":
                self._outer.clear()
            elif frame.reporting and not frame.after_post:
                # What a meeting decided is told in the next sentence, under the same date.
                self._frame = _Frame(Circumstances(frame.running.periods), reporting=True)
        elif kind in ("comma", "pause"):
            if frame.clause:
                frame.running.notes, frame.running.expected = (), None
                if frame.joint or kind == "pause":
                    frame.joint = frame.running.concurrent = False
            frame.clause = []

    def _begin(self, keep_sequence: bool = False) -> None:
        """A verb or a date after a post opens a new statement."""
        frame = self._frame
        if frame.after_post:
            sequential = keep_sequence and frame.running.sequential
            frame.running = Circumstances(frame.running.periods, sequential=sequential)
            frame.after_post = frame.joint = False

    def _period(self, period: Period, index: int) -> None:
        frame = self._frame
        dates = (period.start, period.end)
        if period.end and not period.start and not self._leads[index] and frame.sentence:
            self._close_periods(period.end)
            return
        leaving = self._tokens[index + 1].text if self._kind(index + 1) == "cue" else ""
        if leaving in _QUITS and period.start and not self._leads[index] and frame.sentence:
            self._close_periods(period.end or period.start)
            return
        undated = [span for span in frame.sentence if not span.periods]
        trails = not self._leads[index] and self._kind(index + 1) not in ("word", "cue")
        complete = {"ORG", "POS"} <= {span.label for span in undated}
        if undated and (period.is_range or trails) and not undated[0].stated:
            # A header may have its date last, or between its fields.
            ends_line = all(
                t.kind in ("close", "stop") for t in self._tokens[index + 1 : index + 3]
            )
            closes = (
                self._kind(index - 1) in LABELS
                or ends_line
                or self._kind(index + 1) in ("pause", "newline")
            )
            if not complete or (trails and closes):
                for span in undated:
                    span.periods = (dates,)
                if complete:
                    frame.sentence = []
                    return

        listed = frame.new_period and self._kind(index - 1) in ("list", "comma")
        listed = listed and self._kind(index - 2) == "period"
        listed = listed and (period.is_range or self._kind(index - 1) == "list")
        self._begin()
        earlier = frame.running.periods[: MOST_PERIODS - 1] if listed else ()
        frame.running.periods = (*earlier, dates)
        frame.new_period, frame.reporting = True, False
        frame.sentence, frame.clause = [], []

    def _close_periods(self, end: str) -> None:
        """An end written after the post: 任局长至今, or 任局长，2015年辞职."""
        for span in self._frame.sentence:
            start, written_end = span.periods[-1] if span.periods else (None, None)
            if written_end is None and in_order(start, end):
                span.periods = (*span.periods[:-1], (start, end))
        self._frame.sentence = []

    def _cue(self, token: Token, index: int) -> None:
        frame, cues, leads = self._frame, token.cues, self._leads[index]
        if "note" in cues:
            if leads and not (self._kind(index - 1) == "POS" and "工作" in token.text):
                self._begin(keep_sequence=True)
                frame.running.notes += (token.text,)
            elif frame.last:
                frame.last.notes += (token.text,)
        for activity in _ACTIVITIES:
            if activity in cues:
                self._activity(activity, leads)
        if "rename" in cues:
            frame.running.expected = "rename"
        if "news" in cues and self._kind(index - 1) == "POS":
            self._mention()
        elif "news" in cues and not self._outer and not frame.running.stated:
            self._activity("authority", leads)
        if "leave" in cues and not leads and (frame.clause or self._kind(index + 1) != "comma"):
            after_duty = any(
                "end" in other.cues for other in self._tokens[max(0, index - 2) : index]
            )
            for span in frame.clause:
                if after_duty or not span.stated:
                    span.status = "left"
        else:
            self._verb(cues, index)

    def _activity(self, activity: str, leads: bool) -> None:
        frame = self._frame
        before = frame.clause or ([frame.last] if frame.last and not leads else [])
        for span in before[-1:] if activity == "owner" else before:
            span.activity = span.activity or activity
        if activity in ("study", "work") and leads:
            frame.running.expected = activity
        frame.reporting |= activity == "authority"

    def _verb(self, cues: frozenset[str] | set[str], index: int) -> None:
        frame = self._frame
        if cues.isdisjoint(_VERBS):
            return
        after_post = frame.after_post
        self._begin(keep_sequence=not cues.isdisjoint(("hold", "joint", "also")))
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
        before = self._tokens[index - 1]
        if index and before.kind == "POS" and before.end == token.start:
            is_name = token.text.startswith(_SURNAMES) and token.end - token.start > 1
            in_news = any("news" in other.cues for other in self._tokens[index + 1 : index + 4])
            if in_news or (is_name and not divisions.codes(token.text)):
                self._mention()

    def _mention(self) -> None:
        for span in self._frame.sentence:
            lasted = any(end for _, end in span.periods)
            if not span.stated and not lasted:
                span.status = "mentioned"
        self._frame.sentence = []

    def _aside(self, token: Token, index: int) -> None:
        frame = self._frame
        periods = [inner.period for inner in token.inner if inner.period]
        rest = [inner for inner in token.inner if not inner.period]
        only_dates = periods and all(
            inner.text in ("兼", "兼任", "任", "起", "至") for inner in rest
        )
        post = (
            frame.last
            if self._kind(index - 1) in ("POS", "aside")
            and frame.last
            and frame.last.label == "POS"
            else None
        )
        if only_dates and not post:
            self._period(periods[0], index)
            return
        if not post:
            if any("study" in inner.cues for inner in rest):
                self._activity("study", leads=False)
            post = frame.last if any("note" in inner.cues for inner in rest) else None
        if not post or token.text.startswith(("其间", "期间", "其中")):
            return
        if any(inner.text in ("兼", "兼任", "兼职") for inner in rest):
            post.concurrent = True
        if only_dates:
            start = periods[0].start
            if not periods[0].is_range and periods[0].end and post.periods:
                start = post.periods[-1][0]
            self._date_post(post, (start, periods[0].end))
        else:
            parts = (part.strip() for part in re.split("[，,、；;]", token.text))
            post.notes += tuple(part for part in parts if part not in ("", "兼", "兼任"))

    def _date_post(self, post: Circumstances, dates: Dates) -> None:
        """Dates in brackets after a post are its own, and those of undated posts at its body."""
        frame = self._frame
        for span in reversed(frame.sentence):
            if span.periods and span is not post:
                break
            span.periods, span.sequential = (dates,), span.sequential and span is not post
            if span.label == "ORG":
                break
        frame.sentence = []


_VERBS = frozenset(
    ["hold", "now", "now_also", "past", "later", "sequence", "also", "joint", "leave", "mention"]
)
