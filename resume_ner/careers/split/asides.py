"""What brackets with no span in them say of the span before: （兼）, a rank or its dates."""

import re

from resume_ner.careers.split.circumstances import Circumstances, Dates, Frame
from resume_ner.careers.split.tokens import Token
from resume_ner.knowledge.lexicon import CUES
from resume_ner.text.dates import Period
from resume_ner.text.months import NOW, in_order

_CONCURRENT = CUES.words("brackets", "concurrent")
_UNTIL = CUES.words("brackets", "until") + CUES.words("life", "quits")
_BESIDE_DATES = (*_CONCURRENT, *_UNTIL, *CUES.words("brackets", "beside_dates"))
_MEANWHILE = CUES.words("brackets", "meanwhile")


def period_alone(aside: Token) -> Period | None:
    """The period of brackets that hold little else: （2008年起）."""
    if all(inner.period or inner.text in _BESIDE_DATES for inner in aside.inner):
        return next((inner.period for inner in aside.inner if inner.period), None)
    return None


def remark_on(span: Circumstances, aside: Token, period: Period | None, frame: Frame) -> None:
    if aside.text.startswith(_MEANWHILE):
        return
    span.concurrent |= any(inner.text in _CONCURRENT for inner in aside.inner)
    if period:
        frame.date_post(span, _own_dates(span, period, aside))
    else:
        parts = (part.strip() for part in re.split("[，,、；;]", aside.text))
        span.notes += tuple(part for part in parts if part and part not in _CONCURRENT)


def _own_dates(post: Circumstances, period: Period, aside: Token) -> Dates:
    """（2004.06） moves only the start, and （至2008年） or （2008.03免） only the end."""
    if period.is_range:
        return period.start, period.end
    start, end = post.periods[-1] if post.periods else (None, None)
    if period.end or aside.text.endswith(_UNTIL):
        end = period.end or period.start
        return start if in_order(start, end) else None, end
    is_promotion = len(aside.inner) == 1 and end != NOW and in_order(period.start, end)
    return period.start, end if is_promotion else None
