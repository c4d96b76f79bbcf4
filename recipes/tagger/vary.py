"""Real lines varied as other people's would be: other names, spacing and length."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from recipes.tagger.generate import Grammar
from resume_ner.records import Example, Span
from resume_ner.training.tagger.augment import rewrite

# A span that fits a pattern may be replaced by what the grammar makes of the rule.
_NAMES = [
    ("LOC", r".{2,}省", "province"),
    ("LOC", r".{2,}市", "city_in_full"),
    ("LOC", r".{2,}(州|地区|盟|市)", "prefecture"),
    ("LOC", r".{2,}[县区旗市]", "county"),
    ("LOC", r".{2,}(镇|乡|街道)", "township"),
    ("LOC", r".[^省市县区州镇乡盟旗]", "city"),
    ("ORG", r".{3,}公司", "company"),
    ("ORG", r".{2,}(大学|学院)", "university"),
]
# By the ending of the position that follows.
_VERBS = {
    "生": ["攻读", "就读", "读", "学习，"],
    "知青": ["插队", "下乡", "插队，"],
    "": "任 担任 工作 工作， 工作任 历任 先后任 曾任 聘为 挂职任 借调任 兼任 出任 做".split(),
}


class NameSwapper:
    """Swaps spans for names from the lists, or for others of the same label and ending."""

    def __init__(self, examples: Sequence[Example], grammar: Grammar) -> None:
        self._grammar = grammar
        alike: dict[tuple[str, str], set[str]] = defaultdict(set)
        for example in examples:
            for span in example.spans:
                alike[self._kind(span)].add(span.text)
        self._alike = {kind: sorted(texts) for kind, texts in alike.items()}

    @staticmethod
    def _kind(span: Span) -> tuple[str, str]:
        # A short span (市, 委, 公司) often points back to a name, and is a kind of its own.
        return span.label, span.text if len(span.text) <= 2 else f"…{span.text[-2:]}"

    def __call__(self, example: Example, rng: random.Random) -> Example:
        return rewrite(
            example, lambda span: self._other(span, rng) if rng.random() < 0.4 else span.text
        )

    def _other(self, span: Span, rng: random.Random) -> str:
        rules = [
            rule
            for label, pattern, rule in _NAMES
            if label == span.label and re.fullmatch(pattern, span.text)
        ]
        if rules and rng.random() < 0.7:
            name = self._grammar.write(rng.choice(rules), rng)
            # 泰安市 + 委 needs its last character; a bare 泰安 or a university does not.
            if span.label == "ORG" or len(span.text) == 2 or name[-1] == span.text[-1]:
                return name
        return rng.choice(self._alike.get(self._kind(span), [span.text]))


def _moved(span: Span, by: int) -> Span:
    return replace(span, start=span.start + by, end=span.end + by)


def joined(examples: Sequence[Example], separator: str) -> Example:
    text = ""
    spans: list[Span] = []
    for example in examples:
        if text and text[-1] not in "。；;":
            text += separator
        spans += [_moved(span, len(text)) for span in example.spans]
        text += example.text
    return Example(text, tuple(spans))


def _bare(example: Example) -> Example:
    """Without the date before the first span, or the full stop after the last."""
    first = example.spans[0].start
    spans = tuple(_moved(span, -first) for span in example.spans)
    return Example(example.text[first:].rstrip("。；;"), spans)


def _spaced(example: Example, rng: random.Random) -> Example:
    """With spaces between some spans, as typed, or inside one, as a wrapped line leaves them."""

    def space(span: Span) -> str:
        cut = rng.randrange(len(span.text)) if rng.random() < 0.06 else 0
        inside = f"{span.text[:cut]} {span.text[cut:]}".strip()
        # The scheme leaves a space at a span's edge outside it.
        return f" {inside}" if len(span.text) > 1 and rng.random() < 0.4 else inside

    return rewrite(example, space)


def _linked(example: Example, rng: random.Random) -> Example:
    """With a verb between a body and its position, where it must stay outside both."""
    places = [
        after
        for before, after in pairwise(example.spans)
        if before.end == after.start and before.label != "POS" and after.label == "POS"
    ]
    if not places:
        return example
    post = rng.choice(places)
    verb = rng.choice(next(verbs for end, verbs in _VERBS.items() if post.text.endswith(end)))
    spans = tuple(
        _moved(span, len(verb)) if span.start >= post.start else span for span in example.spans
    )
    return Example(example.text[: post.start] + verb + example.text[post.start :], spans)


def untidy(examples: Sequence[Example], rng: random.Random) -> list[Example]:
    """The examples, a few of them stripped, spaced, reworded or run together as a paragraph."""
    varied = []
    waiting = list(examples)
    while waiting:
        example, chance = waiting.pop(), rng.random()
        if chance < 0.03:
            others = [waiting.pop() for _ in range(min(len(waiting), rng.randint(1, 4)))]
            example = joined([example, *others], rng.choice("。；； "))
        elif chance < 0.07:
            example = _spaced(example, rng)
        elif chance < 0.12:
            example = _linked(example, rng)
        elif chance < 0.22 and example.spans:
            example = _bare(example)
        varied.append(example)
    return varied
