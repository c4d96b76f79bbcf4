"""What is known of a span besides its text, and the state in which that is gathered."""

from dataclasses import dataclass, field

from resume_ner.records import Status
from resume_ner.text.months import in_order

Dates = tuple[str | None, str | None]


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
class Frame:
    """One level of brackets within one sentence."""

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

    def add(self, label: str) -> Circumstances:
        """The circumstances of the next span."""
        running = self.running
        if self.joint and self.after_post and (running.sequential or label in ("LOC", "ORG")):
            self.joint = running.concurrent = False
        self.last = span = running.for_span(label)
        if self.reporting and not running.stated:
            span.expected = span.expected or "authority"
        self.sentence.append(span)
        self.clause.append(span)
        self.new_period = False
        self.after_post |= label == "POS"
        return span

    def begin(self, keep_sequence: bool = False) -> None:
        """A verb or a date after a post opens a new statement."""
        if self.after_post:
            sequential = keep_sequence and self.running.sequential
            self.running = Circumstances(self.running.periods, sequential=sequential)
            self.after_post = self.joint = False

    def close_periods(self, end: str) -> None:
        """An end written after the post: 任局长至今, or 任局长，2015年辞职."""
        for span in self.sentence:
            start, written_end = span.periods[-1] if span.periods else (None, None)
            if written_end is None and in_order(start, end):
                span.periods = (*span.periods[:-1], (start, end))
        self.sentence = []

    def date_post(self, post: Circumstances, dates: Dates) -> None:
        """Dates in brackets after a post are its own, and those of undated posts at its body."""
        for span in reversed(self.sentence):
            if span.periods and span is not post:
                break
            span.periods, span.sequential = (dates,), span.sequential and span is not post
            if span.label == "ORG":
                break
        self.sentence = []

    def mention(self) -> None:
        """The titles so far are only how the news speaks of someone."""
        for span in self.sentence:
            lasted = any(end for _, end in span.periods)
            if not span.stated and not lasted:
                span.status = "mentioned"
        self.sentence = []

    def set_activity(self, activity: str, leads: bool) -> None:
        before = self.clause or ([self.last] if self.last and not leads else [])
        for span in before[-1:] if activity == "owner" else reversed(before):
            if span.activity:
                break
            span.activity = activity
        if activity in ("study", "work") and leads:
            self.running.expected = activity
        self.reporting |= activity == "authority"
