"""Evaluations and comparisons for people to read."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from resume_ner.writers.terminal import aligned, printable

Record = Mapping[str, Any]

_BAR_WIDTH = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"


def percent(score: float | None) -> str:
    return "-" if score is None else f"{100 * score:.2f}"


def _score_table(rows: Mapping[str, Record], total_name: str, total: Record) -> list[str]:
    cells = [
        [
            name,
            *(percent(row[key]) for key in ("precision", "recall", "f1")),
            f"{row['support']:,}",
        ]
        for name, row in [*rows.items(), (total_name, total)]
    ]
    return aligned([["", "precision", "recall", "F1", "support"], *cells], numbers=True)


def _confusion_table(confusion: Mapping[str, Mapping[str, int]]) -> list[str]:
    """With the tag's two parts as two header rows, to keep the table narrow."""
    parts = [tag.partition("-") for tag in confusion]
    header = [["", *(part for part, _, _ in parts)], ["", *(label[:3] for _, _, label in parts)]]
    cells = [
        [tag, *(str(row.get(other, ".")) for other in confusion)] for tag, row in confusion.items()
    ]
    return aligned([*header, *cells], numbers=True, gap=" ")


def evaluation_lines(result: Record) -> Iterator[str]:
    entity, token = result["entity"], result["token"]
    yield f"Entity level: exact span and label, on {result['lines']:,} lines"
    yield from _score_table(entity["labels"], "all", entity)
    yield "\nPer character: weighted by support, O included"
    yield from _score_table(token["tags"], "weighted", token)
    yield "\nConfusion of characters: reference down, predicted across"
    yield from _confusion_table(token["confusion"])
    yield f"\nLines with an illegal tag sequence: {result['illegal_lines']:,}"
    if "appointments" in result:
        yield "\nAppointments"
        scores = result["appointments"].items()
        yield from aligned([[name, percent(score)] for name, score in scores], numbers=True)
    for error in result.get("errors", ()):
        yield "\n" + printable(f"{error['source']}: {error['text']}")
        for side in ("missed", "extra"):
            items = [f"[{span['text']} {span['label']}]" for span in error[side]]
            if items := [*items, *error[f"{side}_appointments"]]:
                yield printable(f"  {side:6}  {'  '.join(items)}")


def bar(share: float) -> str:
    whole, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths]).ljust(_BAR_WIDTH + 1)


def comparison_lines(rows: Sequence[Record]) -> Iterator[str]:
    header = ["model", "entity F1", "per-character F1", "training", "characters/s", "size"]
    cells = [
        [
            row["model"],
            percent(row["entity_f1"]),
            percent(row["token_f1"]),
            f"{row['train_seconds']:.1f} s",
            f"{row['characters_per_second']:,}",
            f"{row['size_bytes'] / 1e6:.2f} MB",
        ]
        for row in rows
    ]
    yield from aligned([header, *cells], numbers=True)
    # Good scores differ by little, so the bars show what is left to get right.
    keys = {"entity_f1": "Entity", "token_f1": "Per-character"}
    longest = max(1 - row[key] for row in rows for key in keys) or 1
    for key, name in keys.items():
        yield f"\n{name} error, 100 - F1 (shorter is better)"
        for row in rows:
            yield f"{row['model']:11}{bar((1 - row[key]) / longest)}{percent(1 - row[key]):>6}"
