"""A line's phrases, and the features by which the role of each is judged.

A phrase is a run of spans with nothing between them, up to and with a position. The features are
part of the clause model's format: after changing them, train it again.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from resume_ner.careers.split.tokens import LABELS, Token
from resume_ner.text.months import NOW

# In a line's outline, each phrase, date and aside is one capital. Other letters are in lower case.
JOB, TITLE, BODY, PLACE = "JTBL"
_LONE_DATE, _RANGE, _PRESENT, _ASIDE = "DRNA"
_BOUNDARY = "[,:;()]"
_LISTED_BEFORE = re.compile("(?:[JTBL]A?[、,和及与兼]?)+(?=[JTBL]A?[、,和及与兼])")
_LISTED_AFTER = re.compile("(?<=[、,和及与兼])(?:[JTBL]A?[、,和及与兼])+(?=[JTBL])")
_GOES_ON = re.compile("A?(?:[、和及与]|以及)[JBL]")
_UNREAD = re.compile(r"[\s|/&·•●■*#-]+")
_DIGITS = re.compile(r"\d+")
_MARKS = re.compile("[A-Z、]")
# In characters of the outline. These keep the work in proportion to a line's length.
_REACH, _READ = 80, 30


class Phrase(NamedTuple):
    spans: list[Token]
    kind: str
    """JOB is a body or a place with a position, and TITLE a position alone."""
    before: str
    after: str
    """The outline of its sentence on either side."""


def phrases_of(tokens: Sequence[Token], folded: str) -> list[Phrase]:
    """`folded` is the `plain` form of the text that the tokens were made from."""
    runs: list[tuple[int, list[Token]]] = []
    outline, end, is_open = "", 0, False
    for token in tokens:
        if token.kind in LABELS:
            if not is_open:
                outline += _loose(folded[end : token.start]) + BODY
                runs.append((len(outline) - 1, []))
            runs[-1][1].append(token)
            end, is_open = token.end, token.kind != "POS"
        elif token.kind != "aside" or not is_open:
            is_open = False
            if token.period or token.kind in ("aside", "newline"):
                outline += _loose(folded[end : token.start]) + _mark(token)
                end = token.end
        else:
            end = token.end
    marks = list(outline + _loose(folded[end:]))
    for place, spans in runs:
        marks[place] = _kind(spans)
    outline = "".join(marks)
    return [
        Phrase(
            spans,
            outline[place],
            outline[max(0, place - _REACH) : place].rpartition("。")[2],
            "".join(outline[place + 1 : place + _REACH].partition("。")[:2]),
        )
        for place, spans in runs
    ]


def _loose(text: str) -> str:
    return (
        _DIGITS.sub("0", _UNREAD.sub("", text.lower())) if len(text) > 1 else text.strip().lower()
    )


def _mark(token: Token) -> str:
    if token.period is None:
        return _ASIDE if token.kind == "aside" else "。"
    return _PRESENT if token.period.end == NOW else _RANGE if token.period.is_range else _LONE_DATE


def _kind(spans: Sequence[Token]) -> str:
    if spans[-1].kind == "POS":
        return JOB if len(spans) > 1 else TITLE
    return PLACE if spans[0].kind == spans[-1].kind == "LOC" else BODY


def is_listed(phrase: Phrase) -> bool:
    """Whether it is a body or a place in a list, and not the last."""
    return phrase.kind in (BODY, PLACE) and bool(_GOES_ON.match(phrase.after))


def names_of(phrase: Phrase) -> tuple[str, str]:
    """Its last span, and the ending of the one before."""
    spans = phrase.spans
    return spans[-1].text, spans[-2].text[-2:] if len(spans) > 1 else ""


def name_features(kind: str, name: str, body: str) -> list[str]:
    features = ["", f"name {name}", f"first {name[:2]}", f"body {body}", f"long {len(name) // 4}"]
    features += [f"last {name[-size:]}" for size in (1, 2, 3)]
    features += [f"has {pair}" for pair in _grams(name[-8:], 2)]
    group = "title" if kind in (JOB, TITLE) else "body"
    return [f"{scope} {feature}" for feature in features for scope in (kind, group)]


def context_features(kind: str, before: str, after: str) -> list[str]:
    """A list counts as one item, so that its verb is as near to the last as to the first."""
    before = _LISTED_BEFORE.sub("", before)[-_READ:]
    after = _LISTED_AFTER.sub("", after)[:_READ]
    *earlier, opening = re.split(_BOUNDARY, before)
    closing, *later = re.split(_BOUNDARY, after)
    opening_words, closing_words = _MARKS.sub("", opening), _MARKS.sub("", closing)
    features = [
        *(f"before {f'^{before}'[-size:]}" for size in range(1, 6)),
        *(f"after {f'{after}$'[:size]}" for size in range(1, 5)),
        *(f"opens {gram}" for size in (1, 2) for gram in _grams(opening, size)),
        *(f"closes {gram}" for size in (1, 2) for gram in _grams(closing, size)),
        *(f"earlier {gram}" for gram in _grams(",".join(earlier), 2)),
        *(f"later {gram}" for gram in _grams(",".join(later)[:12], 2)),
        f"between {f'^{before}'[-1]}{f'{after}$'[0]}",
        f"verb {_MARKS.sub('', re.sub(_BOUNDARY, '', before))[-2:]}",
        f"loose before {len(opening_words).bit_length()}",
        f"loose after {len(closing_words).bit_length()}",
        f"loose {(len(opening_words) + len(closing_words)).bit_length()}",
    ]
    return [f"{scope} {feature}" for feature in features for scope in (kind, "any")]


def _grams(text: str, size: int) -> Iterator[str]:
    return iter(dict.fromkeys(text[i : i + size] for i in range(len(text) - size + 1)))
