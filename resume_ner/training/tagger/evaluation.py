"""The figures of `resume-ner evaluate`. Every score is in 0..1."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from resume_ner.careers.split.splitter import split_spans
from resume_ner.records import Example, Span
from resume_ner.tagging.scheme import Scheme, character_tags
from resume_ner.tagging.tagger import Tagger
from resume_ner.training.tagger.corpora import check_labelled, check_labels
from resume_ner.writers.spans import span_records

Tags = Sequence[Sequence[str]]
Record = Mapping[str, Any]


def _figures(row: Mapping[str, float]) -> dict[str, Any]:
    return {
        "precision": float(row["precision"]),
        "recall": float(row["recall"]),
        "f1": float(row["f1-score"]),
        "support": int(row["support"]),
    }


def entity_scores(gold: Tags, predicted: Tags) -> dict[str, Any]:
    """Strict: a span counts only if it is well formed, and its label and both ends are right."""
    from seqeval.metrics import classification_report
    from seqeval.scheme import IOBES

    # seqeval knows no M, and without both the mode and the scheme it is silently lenient.
    renamed = (
        [[f"I{tag[1:]}" if tag[0] == "M" else tag for tag in line] for line in side]
        for side in (gold, predicted)
    )
    report = classification_report(
        *renamed, mode="strict", scheme=IOBES, output_dict=True, zero_division=0
    )
    labels = {name: _figures(row) for name, row in report.items() if not name.endswith(" avg")}
    return {**_figures(report["micro avg"]), "labels": labels}


def token_scores(gold: Tags, predicted: Tags, order: Sequence[str]) -> dict[str, Any]:
    """Per character, weighted by each tag's support and with O included, as published."""
    from sklearn.metrics import classification_report

    wanted, found = ([tag for line in side for tag in line] for side in (gold, predicted))
    pairs = Counter(zip(wanted, found, strict=True))
    tags = [tag for tag in order if any(tag in pair for pair in pairs)]
    report = classification_report(wanted, found, labels=tags, output_dict=True, zero_division=0)
    return {
        **_figures(report["weighted avg"]),
        "tags": {tag: _figures(report[tag]) for tag in tags},
        "confusion": {
            tag: {other: pairs[tag, other] for other in tags if pairs[tag, other]} for tag in tags
        },
    }


def _parts(appointment: Record) -> tuple[Any, ...]:
    """The most specific place, the organisation, the units and the position."""
    a = appointment
    return (
        "".join(a["location"][-1:]),
        a["organization"] or "",
        tuple(a["units"]),
        a["position"] or "",
    )


def _reading(appointment: Record) -> str:
    return "".join("".join(part) for part in _parts(appointment))


def _dated(appointment: Record) -> Hashable:
    return _reading(appointment), appointment["start"], appointment["end"]


def appointment_scores(
    lines: Sequence[tuple[str, Sequence[Record], Sequence[Record]]],
) -> dict[str, Any]:
    """For lines of text, reference appointments and found ones. None where nothing is to score."""

    def f1(key: Callable[[Record], Hashable], holding: str = "") -> float | None:
        hits = total = 0
        for text, wanted, found in lines:
            if holding in text:
                hits += (Counter(map(key, wanted)) & Counter(map(key, found))).total()
                total += len(wanted) + len(found)
        return 2 * hits / total if total else None

    return {
        "f1": f1(_reading),
        "f1_with_dates": f1(_dated),
        "f1_fields": f1(_parts),
        "f1_joint": f1(_reading, "兼"),
    }


def evaluate(tagger: Tagger, examples: Sequence[Example], errors: bool = False) -> dict[str, Any]:
    check_labelled(examples, "reference")
    check_labels(examples, tagger.labels, "the model's")
    texts = [example.text for example in examples]
    gold = [character_tags(len(example.text), example.spans) for example in examples]
    predicted = list(tagger.character_tags(texts))
    spans = list(tagger.pipe(texts))
    result = {
        "lines": len(examples),
        "entity": entity_scores(gold, predicted),
        "token": token_scores(gold, predicted, Scheme(tagger.labels).tags),
        "illegal_lines": sum(
            tags != character_tags(len(tags), found)
            for tags, found in zip(predicted, spans, strict=True)
        ),
    }
    posts = [
        []
        if example.appointments is None
        else [asdict(a) for a in split_spans(example.text, found)]
        for example, found in zip(examples, spans, strict=True)
    ]
    dated = [
        (example.text, example.appointments, found)
        for example, found in zip(examples, posts, strict=True)
        if example.appointments is not None
    ]
    if dated:
        result["appointments"] = appointment_scores(dated)
    if errors:
        result["errors"] = list(filter(None, map(_error, examples, spans, posts)))
    return result


def _error(example: Example, spans: Sequence[Span], posts: Sequence[Record]) -> dict[str, Any]:
    """What a line's result lacks and what it has too much of; empty if it is right."""

    def spelled(appointments: Sequence[Record]) -> Counter[str]:
        return Counter(f"{a['start'] or ''}~{a['end'] or ''} {_reading(a)}" for a in appointments)

    wanted, found = spelled(example.appointments or ()), spelled(posts)
    differences = {
        "missed": span_records([span for span in example.spans if span not in spans]),
        "extra": span_records([span for span in spans if span not in example.spans]),
        "missed_appointments": list((wanted - found).elements()),
        "extra_appointments": list((found - wanted).elements()),
    }
    if not any(differences.values()):
        return {}
    return {"source": example.source, "text": example.text, **differences}
