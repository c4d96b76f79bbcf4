"""Matchers' evaluations and comparisons for people to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from resume_ner.writers.scores import Record, bar, percent
from resume_ner.writers.terminal import aligned, printable

_NAMES = {"f1": "F1", "auc": "AUC", "ndcg@10": "nDCG@10"}
_INTERVALS = "In brackets, the 95% bootstrap interval."


def _figure(row: Record, metric: str) -> str:
    if row[metric] is None:
        return "-"
    low, high = row["intervals"][metric]
    return f"{100 * row[metric]:.1f} ({100 * low:.0f}-{100 * high:.0f})"


def evaluation_lines(result: Record) -> Iterator[str]:
    yield f"{result['pairs']:,} pairs of {result['postings']:,} postings. {_INTERVALS}"
    yield from aligned([[_NAMES.get(m, m), _figure(result, m)] for m in result["intervals"]], True)
    for error in result.get("errors", ()):
        yield printable(f"{error['source']}: label {error['label']}, score {error['score']:.3f}")


def comparison_lines(rows: Sequence[Record]) -> Iterator[str]:
    metrics = list(rows[0]["intervals"])
    header = ["model", *(_NAMES.get(metric, metric) for metric in metrics), "training"]
    cells = [
        [row["model"], *(_figure(row, m) for m in metrics), f"{row['train_seconds']:.0f} s"]
        for row in rows
    ]
    yield from aligned([header, *cells], numbers=True)
    yield _INTERVALS
    yield "\nAUC, from chance (50) to 100"
    best_first = sorted(rows, key=lambda row: -row["auc"])
    yield from aligned(
        [[r["model"], bar(max(0, 2 * r["auc"] - 1)), percent(r["auc"])] for r in best_first]
    )
    if "curve" in rows[0]:
        yield "\nAUC, by the share of the data that is trained on"
        shares = ["model", *(f"{point['share']:.0%}" for point in rows[0]["curve"])]
        curves = [[r["model"], *(percent(point["auc"]) for point in r["curve"])] for r in rows]
        yield from aligned([shares, *curves], numbers=True)


def flat(row: Record) -> dict[str, Any]:
    """With a column for each end of an interval and each point of the curve."""
    cells = {key: value for key, value in row.items() if key not in ("intervals", "curve")}
    for metric, interval in row["intervals"].items():
        cells[f"{metric}_low"], cells[f"{metric}_high"] = interval or (None, None)
    return cells | {f"auc_at_{point['share']:.0%}": point["auc"] for point in row.get("curve", ())}
