"""Evidence from a matcher that was taught what shows a requirement, and whose deed a word is."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from resume_ner.knowledge.lexicon import SKILLS, any_of
from resume_ner.matching.engine import Attention, Engine
from resume_ner.matching.explanation import (
    Evidence,
    Explanation,
    PartFit,
    Quote,
    ReadPassage,
    RequirementFit,
    key_words,
    read_passages,
    shades_of,
    telling,
)
from resume_ner.matching.parts import covered, finer_parts_of
from resume_ner.matching.passages import Passage
from resume_ner.matching.postings import Posting, Requirement
from resume_ner.matching.sides import CLAUSE, COMMA, ROLES, SENTENCE, Segment, Side
from resume_ner.matching.stances import DONE
from resume_ner.matching.tokens import EDITION, Word, comparable, words_of

_KINDS, _SHORT_FORMS = SKILLS.groups("kinds"), SKILLS.groups("short_forms")
_LONG_FORMS = SKILLS.group_of("short_forms")
_PRODUCT = re.compile(any_of(SKILLS.words("names", "products")))
_ENDS_NO_DEED, _OPENS_NO_DEED = (
    any_of(word.replace("_", " ") for word in SKILLS.words("not_done", name))
    for name in ("closing", "opening")
)
_NOT_DONE = re.compile(
    rf"[^\s、,;。但]{{0,30}} ?{_ENDS_NO_DEED}(?=[悉练过]?(?!\w))"
    rf"|(?:^|(?<=[\n,;。:.])) ?(?:本人)?{_OPENS_NO_DEED}[^\n,;。.]*"
)
_POSITION = ROLES.index("position")
# The logit from which a requirement, or a part of one, counts as shown.
_SHOWN = 0.3
# What a clause's words leave out at its two ends: 3年, 30%.
_OPENING, _CLOSING = re.compile(r"\d[\d.]*\w*$"), re.compile(r"[\w.%+）)]*")
_MOST_PARTS = 200


class _Part(NamedTuple):
    text: str
    own: slice
    """Its words, among the requirement's."""
    row: int | None
    """Its place in the side of parts. A requirement's only part has none."""


class _Clause(NamedTuple):
    """A stretch that can be cited, less what at its ends is not the writer's own deed."""

    number: int
    quote: Quote
    deeds: frozenset[str]
    is_position: bool
    is_refuted: bool = False
    """The model takes it for a deed, and a rule knows better."""


def _not_done(passage: ReadPassage) -> set[int]:
    """The places of the words that a rule finds to be denied, demanded or given as a benefit."""
    stretches = (found.span() for found in _NOT_DONE.finditer(comparable(passage.passage.text)))
    return {n for _, own in covered(stretches, passage.words) for n in range(own.start, own.stop)}


def _clauses(read: Sequence[ReadPassage], resume: Side, attention: Attention) -> Iterator[_Clause]:
    is_done, number = attention.judged["stances"].argmax(axis=-1) == DONE, 0
    for passage, segment in zip(read, resume.segments, strict=True):
        done = is_done[passage.first : passage.first + len(segment.words)].tolist()
        refuted = _not_done(passage)
        stops = [n for n, kind in enumerate(segment.breaks) if kind >= CLAUSE]
        for start, end in pairwise([*stops, len(done)]):
            commas = [n for n in range(start, end) if segment.breaks[n] >= COMMA]
            own = [(a, b) for a, b in pairwise([*commas, end]) if 2 * sum(done[a:b]) > b - a]
            kept = [(a, b) for a, b in own if not refuted.issuperset(range(a, b))]
            if cited := kept or own:
                quote = _widened(passage.quote(slice(cited[0][0], cited[-1][1])))
                places = [n for a, b in kept for n in range(a, b) if done[n] and n not in refuted]
                words = [segment.words[n] for n in places]
                # The segmenter may cut a product's name.
                deeds = frozenset([*words, *_PRODUCT.findall("".join(words))])
                yield _Clause(number, quote, deeds, segment.roles[start] == _POSITION, not kept)
            number += 1


def _widened(quote: Quote) -> Quote:
    text = quote.passage.text
    opening = _OPENING.search(text, max(0, quote.start - 8), quote.start)
    closing = _CLOSING.match(text, quote.end, quote.end + 12)
    start = opening.start() if opening else quote.start
    return quote._replace(start=start, end=closing.end() if closing else quote.end)


def _best(clauses: Sequence[_Clause], attention: Attention, row: int) -> Evidence | None:
    answers = attention.judged["answers"][row]
    best = max(clauses, key=lambda clause: answers[clause.number], default=None)
    return best.quote.evidence(attention.gamma[row]) if best and not best.is_refuted else None


def _shown(clauses: Sequence[_Clause], attention: Attention, row: int) -> Evidence | None:
    return _best(clauses, attention, row) if attention.judged["shown"][row] > _SHOWN else None


def _title(clauses: Sequence[_Clause], attention: Attention, row: int) -> Evidence | None:
    """A title is shown by a post of that trade, or where none is named by what was done in one."""
    kinship = attention.judged["kinship"][:, -1]
    held = [c for c in clauses if kinship[c.quote.number] > 0 and c.quote.passage.kind != "summary"]
    posts = [c for c in held if c.is_position and c.quote.passage.tenure.is_job]
    return _best(posts or held, attention, row)


def _tools(part: str, words: Sequence[Word], alpha: Sequence[float]) -> set[str]:
    """The products in a part, or its Latin names if they are what it is about."""
    # 用友等财务软件 asks for any of that kind.
    if "等" not in part and (products := _PRODUCT.findall(comparable(part))):
        return {*products, *(word.text for word in words if word.text in _KINDS)}
    texts = [word.text for word in words]
    weighed = list(compress(zip(texts, alpha, strict=True), telling(texts)))
    named = [(text, weight) for text, weight in weighed if text.isascii()]
    is_prose = len(named) > 4 and len(named) == len(words)
    is_about = sum(weight for _, weight in named) > 0.6 * sum(weight for _, weight in weighed)
    return {name for name, _ in named} if is_about and not is_prose else set()


def _showing(tool: str) -> list[str]:
    """The names that show a tool."""
    return [tool, *_KINDS.get(tool, ()), *_SHORT_FORMS.get(tool, ()), _LONG_FORMS.get(tool, tool)]


class JudgedExplainer:
    def __init__(self, engine: Engine, posting: Posting, side: Side) -> None:
        self._engine = engine
        self._asked = [posting.requirements[segment.source] for segment in side.segments]
        rows = list(zip(self._asked, side.segments, strict=True))
        self._words = [words_of(asked.text)[: len(segment.words)] for asked, segment in rows]
        # The title stays, as the trade of a job is judged by it.
        segments = [segment for asked, segment in rows if asked.kind == "title"]
        self._parts: list[list[_Part]] = []
        for (asked, segment), words in zip(rows, self._words, strict=True):
            found = list(covered(finer_parts_of(asked.text), words))
            if len(found) == 1 or asked.kind == "title" or len(segments) > _MOST_PARTS:
                self._parts.append([_Part(asked.text, slice(0, len(words)), None)])
                continue
            listed = enumerate(found, len(segments))
            self._parts.append([_Part(asked.text[slice(*at)], own, n) for n, (at, own) in listed])
            segments += [_part_of(segment, own) for _, own in found]
        self._sides = [side, Side(segments or side.segments)]
        self._encoded = [engine.postings([one])[0] for one in self._sides]

    def __call__(self, passages: Sequence[Passage], resume: Side) -> Explanation:
        whole, by_part = (
            self._engine.attention(side, resume, encoded)
            for side, encoded in zip(self._sides, self._encoded, strict=True)
        )
        read = list(read_passages(passages, resume, whole, EDITION))
        clauses = list(_clauses(read, resume, whole))
        fits = (self._fit(n, a, clauses, whole, by_part) for n, a in enumerate(self._asked))
        return Explanation(tuple(fits), tuple(passage.fit for passage in read))

    def _fit(
        self,
        row: int,
        asked: Requirement,
        clauses: Sequence[_Clause],
        whole: Attention,
        by_part: Attention,
    ) -> RequirementFit:
        words, alpha = self._words[row], whole.alpha[row]
        evidence = (_title if asked.kind == "title" else _shown)(clauses, whole, row)
        parts, is_tool = [], []
        for part in self._parts[row]:
            place = (whole, row) if part.row is None else (by_part, part.row)
            weights = alpha[part.own].tolist()
            tools = _tools(part.text, words[part.own], weights) if asked.kind != "title" else ()
            # Vectors put Vue beside React, so a tool is shown only by its name.
            names = {name for tool in tools for name in _showing(tool)}
            if names:
                found = _best([clause for clause in clauses if names & clause.deeds], *place)
            else:
                found = evidence if part.row is None else _shown(clauses, *place)
            parts.append(PartFit(part.text, round(float(alpha[part.own].sum()), 4), found))
            is_tool.append(bool(names))
        shown = [part for part in parts if part.evidence]
        if shown and not evidence and sum(part.weight for part in shown) >= 0.5:
            evidence = max(shown, key=lambda part: part.weight).evidence
        elif not shown and all(is_tool):
            evidence = None
        shades, weight = shades_of(words, alpha), round(float(whole.beta[row]), 4)
        named = key_words(asked.text, shades)
        return RequirementFit(asked.text, asked.kind, weight, named, evidence, shades, tuple(parts))


def _part_of(segment: Segment, own: slice) -> Segment:
    breaks = [SENTENCE, *segment.breaks[own][1:]]
    return Segment(segment.source, segment.words[own], segment.roles[own], breaks)
