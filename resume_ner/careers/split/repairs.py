"""The tagger's spans in the form in which the linker can use them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from resume_ner.careers.split.tokens import RANK, without
from resume_ner.knowledge.lexicon import BODIES, CUES, TITLES, any_of
from resume_ner.knowledge.places import meanings
from resume_ner.records import Span
from resume_ner.text.folding import plain

_RANK = re.compile(RANK)
# A rare name reads like a body. This one opens a biography: 路远舟，男 or 路远舟（1951.4- ）.
_SUBJECT = re.compile(
    r"\W*[一-鿿]{2,4}(?=先生|女士|[,，:： ]+[男女](?![一-鿿])"
    r"| ?[（(]1[89][0-8]\d[\d.年月日]* ?[-－—]+ ?[）)])"
)
_NAME_AND_TITLE = re.compile(
    f"(.{{4,}}?)(?:常务|执行|独立)?副?{any_of(TITLES.words('titles', 'top'))}"
)
_PLACE_AND_TITLE = re.compile("(.{2,}?)(?:常务)?[副代]?([省市县区])长")
_DESCRIBES = CUES.words("cues", "describes")
_MAJORED = CUES.words("life", "majored")
_UNCLOSED = re.compile("[（(][^）)]*$")
_OWNED = BODIES.words("bodies", "owned")
_BRANCHES = BODIES.words("bodies", "branches")
_PLACE_FOLLOWS = BODIES.words("bodies", "place_follows")
_PARTIES = (*BODIES.groups("parties"), *BODIES.group_of("parties"))
_PARTY = re.compile(f"{any_of(_PARTIES)}(?=中央|[一-鿿]{{0,12}}?[省市县区州]委)")
_SAME_SCHOOL_WORDS = CUES.words("life", "same_school")
_SAME_SCHOOL = re.compile(any_of(CUES.words("life", "stayed_on") + _SAME_SCHOOL_WORDS))


def linkable(text: str, spans: Sequence[Span]) -> list[Span]:
    subject = _SUBJECT.match(text)
    ordered = sorted(
        (span for span in spans if not subject or span.end > subject.end()), key=attrgetter("start")
    )
    ordered = _with_parties(text, ordered)
    kept: list[Span] = []
    loose = without(text, ordered)
    for span in (part for whole in ordered for part in _recut(whole, loose)):
        # A rank alone is no post, and is read as a note: 副局长、正处级.
        if span.label == "POS" and _RANK.fullmatch(span.text):
            continue
        kept.append(span)
        if span.label == "ORG" and len(kept) > 1 and _is_bracketed_seat(kept[-2], span, text):
            del kept[-2]
        if span.label == "SUB" and len(kept) > 2 and kept[-2].label == "LOC":
            _join_branch(kept, text)
    return _with_school_pointers(text, kept) if "校" in text else kept


def _with_parties(text: str, spans: list[Span]) -> list[Span]:
    """The tagger often leaves out or cuts the party in 民盟河北省委."""
    for party in _PARTY.finditer(text):
        start, end = party.span()
        # 移民建镇 is no party.
        if any(span.start < start < span.end for span in spans):
            continue
        spans = [
            replace(span, start=end, text=text[end : span.end])
            if start <= span.start < end
            else span
            for span in spans
            if span.start < start or span.end > end
        ]
        spans = sorted([*spans, Span(start, end, "ORG", party[0])], key=attrgetter("start"))
    return spans


def _recut(span: Span, text: str) -> Sequence[Span]:
    """What stands for one span: nothing, itself with better bounds, or its two parts.

    All spans are masked in `text`, so that none grows into another.
    """
    if text.endswith(_MAJORED, 0, span.start):
        return []
    if span.text in _SAME_SCHOOL_WORDS:
        return [replace(span, text="该校")]
    if span.label == "POS":
        return _subsidiary_in_title(span, text) or _place_in_title(span) or [span]
    if _UNCLOSED.search(span.text) and text.startswith(("）", ")"), span.end):
        return [replace(span, end=span.end + 1, text=span.text + text[span.end])]
    if span.text == "公司" and text.endswith(_OWNED, 0, span.start):
        # 下属公司 is not the company that 公司 would point to.
        start = span.start - next(len(w) for w in _OWNED if text.endswith(w, 0, span.start))
        return [Span(start, span.end, "SUB", text[start : span.start] + span.text)]
    return [span]


def _subsidiary_in_title(title: Span, text: str) -> Sequence[Span] | None:
    """子公司 is followed by the firm's name, though that may not say what it is: 青岚物流总裁."""
    fused = text.endswith(_DESCRIBES, 0, title.start) and _NAME_AND_TITLE.fullmatch(title.text)
    return _cut(title, fused.end(1), "SUB") if fused else None


def _place_in_title(title: Span) -> Sequence[Span] | None:
    """正定县长"""
    fused = _PLACE_AND_TITLE.fullmatch(title.text)
    return _cut(title, fused.end(1), "LOC") if fused and meanings(fused[1] + fused[2]) else None


def _cut(title: Span, length: int, label: str) -> Sequence[Span]:
    middle = title.start + length
    return [
        Span(title.start, middle, label, title.text[:length]),
        Span(middle, title.end, "POS", title.text[length:]),
    ]


def _is_bracketed_seat(place: Span, body: Span, text: str) -> bool:
    """The place in （香港）云杉公司 is a note on the firm, and no stay of its own."""
    around = text[place.start - 1 : place.start] + text[place.end : body.start]
    return place.label == "LOC" and plain(around) == "()"


def _join_branch(spans: list[Span], text: str) -> None:
    """The places in 云杉银行湖南省衡阳市分行 are part of the branch's name."""
    first = len(spans) - 1
    while first and spans[first - 1].label == "LOC" and spans[first - 1].end == spans[first].start:
        first -= 1
    owner, start, end = spans[first - 1], spans[first].start, spans[-1].end
    is_owned = first > 0 and owner.label == "ORG" and owner.end == start
    is_branch = spans[-1].text.endswith(_BRANCHES)
    if is_owned and is_branch and not owner.text.endswith(_PLACE_FOLLOWS):
        spans[first:] = [Span(start, end, "SUB", text[start:end])]


def _with_school_pointers(text: str, spans: list[Span]) -> list[Span]:
    """留校 names an employer and 同校 a school, as 该校 would."""
    named = min((span.end for span in spans if span.label == "ORG"), default=len(text))
    taken = {place for span in spans for place in range(span.start, span.end + 1)}
    pointers = [
        Span(match.start(), match.end(), "ORG", "该校")
        for match in _SAME_SCHOOL.finditer(text, named)
        if taken.isdisjoint(range(*match.span()))
    ]
    return sorted([*spans, *pointers], key=attrgetter("start"))
