"""More examples from the same ones, by swapping spans."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable

from resume_ner.records import Example, Span


def rewrite(example: Example, new_text: Callable[[Span], str]) -> Example:
    """The example with each span's text replaced, and the offsets moved to suit."""
    text, end = "", 0
    spans = []
    for span in example.spans:
        text += example.text[end : span.start]
        written = new_text(span)
        spans.append(Span(len(text), len(text) + len(written), span.label, written))
        text += written
        end = span.end
    return Example(text + example.text[end:], tuple(spans), example.source)


class SpanSwapper:
    """Swaps spans for others of the same label and ending, so that lines stay plausible."""

    def __init__(self, examples: Iterable[Example], share: float = 0.5) -> None:
        self._share = share
        alike: dict[tuple[str, str], set[str]] = defaultdict(set)
        for example in examples:
            for span in example.spans:
                alike[self._kind(span)].add(span.text)
        self._alike = {kind: sorted(texts) for kind, texts in alike.items()}

    @staticmethod
    def _kind(span: Span) -> tuple[str, str]:
        # A short span (市, 委, 公司) often points back to a name, and is a kind of its own.
        return span.label, span.text if len(span.text) <= 2 else f"…{span.text[-2:]}"

    def other(self, span: Span, rng: random.Random) -> str:
        return rng.choice(self._alike.get(self._kind(span), [span.text]))

    def __call__(self, example: Example, rng: random.Random) -> Example:
        return rewrite(
            example, lambda span: self.other(span, rng) if rng.random() < self._share else span.text
        )
