"""Scores for spans."""

from collections.abc import Iterable, Sequence

from resume_ner.records import Example, Span
from resume_ner.tagging.tagger import Tagger


def span_f1(gold: Iterable[Sequence[Span]], predicted: Iterable[Sequence[Span]]) -> float:
    """Micro F1 in 0..1, where a span is right only with its exact start, end and label."""
    hits = total = 0
    for pair in zip(gold, predicted, strict=True):
        wanted, found = ({(s.start, s.end, s.label) for s in spans} for spans in pair)
        hits += len(wanted & found)
        total += len(wanted) + len(found)
    return 2 * hits / total if total else 0.0


def tagger_f1(tagger: Tagger, examples: Sequence[Example]) -> float:
    return span_f1((e.spans for e in examples), tagger.pipe(e.text for e in examples))
