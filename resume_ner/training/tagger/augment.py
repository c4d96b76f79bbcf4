"""More text from the same examples."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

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


def mutations(examples: Sequence[Example], count: int, rng: random.Random) -> list[str]:
    """New texts for a teacher to label: spans swapped, cut short, or spliced with one another.

    They need not be right, only varied. Cutting gives what corpora have too few of, such as a
    company's short name with no 公司 to end it.
    """
    by_label = defaultdict(list)
    for span in (span for example in examples for span in example.spans):
        by_label[span.label].append(span.text)
    distinct = {label: sorted(set(texts)) for label, texts in by_label.items()}

    def mutate(span: Span) -> str:
        chance, other = rng.random(), rng.choice(distinct[span.label])
        if chance < 0.35:
            return span.text
        if chance < 0.6:
            return other
        if chance < 0.8 and len(other) > 5:
            first = rng.randrange(4)
            return other[first : first + rng.randint(2, 5)]
        return other[: rng.randint(1, len(other))] + span.text[rng.randrange(len(span.text)) :]

    labelled = [example for example in examples if example.spans]
    return [rewrite(rng.choice(labelled), mutate).text for _ in range(count)]
