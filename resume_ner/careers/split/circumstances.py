"""What is known of a span besides its text, and the state in which that is gathered."""

from dataclasses import dataclass, field

from resume_ner.careers.split.roles import Role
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
    role: Role = "post"
    label: str = ""
    in_turn: bool = False
    """Its sentence says that each of the periods is another post's."""

    def for_span(self, label: str, role: Role) -> "Circumstances":
        return Circumstances(
            self.periods,
            self.status,
            self.concurrent,
            self.sequential,
            self.notes,
            self.stated,
            role,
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
    date_spent: bool = False
    """The date is that of a birth, a prize or a degree, and so not that of what comes next."""
    dates_work: bool = False
    """The date is that of starting work."""
    heads_line: bool = False
    """The date is the first thing in its line."""
    in_meeting: bool = False
    in_turn: bool = False

    def add(self, label: str, role: Role) -> Circumstances:
        """The circumstances of the next span."""
        running = self.running
        if self.dates_work and role == "study":
            running.periods = ()
        if self.joint and self.after_post and (running.sequential or label in ("LOC", "ORG")):
            self.joint = running.concurrent = False
        self.last = span = running.for_span(label, role)
        span.in_turn = self.in_turn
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

    def drop_spent_date(self) -> None:
        if self.date_spent:
            self.running.periods, self.date_spent, self.sentence = (), False, []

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
