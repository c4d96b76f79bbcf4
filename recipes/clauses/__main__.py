"""Build the clause model from the corpora in DATA, into FOLDER."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from recipes.clauses.generate import generated
from recipes.clauses.labels import Labelled, checksum, labelled, real_lines
from recipes.tagger.sources import Sources
from resume_ner.careers.split.phrases import context_features, name_features, names_of
from resume_ner.careers.split.roles import BUCKETS, ROLES, buckets_of
from resume_ner.careers.split.splitter import phrases_in
from resume_ner.records import Span
from resume_ner.runtime.model_folder import save_model
from resume_ner.tagging.tagger import Tagger

GENERATED_LINES = 36_000
REAL_WEIGHT = 3
INVERSE_PENALTY = 0.3
MISSED_SHARE, STRAY_SHARE = 0.06, 0.4
STRAY_LABELS = {"credential": "POS", "event": "ORG"}
Row = tuple[list[int], int]
"""A phrase's buckets, and the number of its role."""


def rows_of(lines: Sequence[Labelled], found: Iterable[Sequence[Span]]) -> list[Row]:
    """The phrases are the tagger's, so that the model learns what to make of its mistakes too."""
    rows = []
    for (text, stretches), spans in zip(lines, found, strict=True):
        for phrase in phrases_in(text, spans):
            last = phrase.spans[-1].end
            if role := next((s.role for s in stretches if s.start < last <= s.end), None):
                features = name_features(phrase.kind, *names_of(phrase))
                features += context_features(phrase.kind, phrase.before, phrase.after)
                rows.append((buckets_of(features), ROLES.index(role)))
    return rows


def with_mistakes(line: Labelled, spans: Sequence[Span], rng: random.Random) -> Sequence[Span]:
    """The spans as a worse tagger would give them: less a title, or with more than are posts."""
    if len(spans) > 1 and spans[-1].label == "POS" and rng.random() < MISSED_SHARE:
        return spans[:-1]
    stray = [
        Span(start, end, STRAY_LABELS[role], line.text[start:end])
        for start, end, role in line.stretches
        if role in STRAY_LABELS
        and line.text[start:end].isalpha()
        and not any(start < span.end and span.start < end for span in spans)
        and rng.random() < STRAY_SHARE
    ]
    return [*spans, *stray]


def _matrix(rows: Sequence[Row]) -> Any:
    columns = np.concatenate([buckets for buckets, _ in rows])
    starts = np.cumsum([0, *(len(buckets) for buckets, _ in rows)])
    return csr_matrix((np.ones(len(columns), "float32"), columns, starts), (len(rows), BUCKETS))


def fitted(rows: Sequence[Row]) -> NDArray[np.float16]:
    model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, max_iter=150)
    model.fit(_matrix(rows), [role for _, role in rows])
    return np.asarray(model.coef_.T, np.float16)


def scores(weights: NDArray[np.float16], rows: Sequence[Row]) -> dict[str, float]:
    """F1 for each role, in percent."""
    wanted = np.array([role for _, role in rows])
    found = (_matrix(rows) @ weights.astype("float32")).argmax(axis=1)
    hits = np.bincount(wanted[wanted == found], minlength=len(ROLES))
    totals = np.bincount(np.concatenate([wanted, found]), minlength=len(ROLES))
    return dict(zip(ROLES, (200 * hits / totals).round(1).tolist(), strict=True))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
def main(data: Path, folder: Path) -> None:
    sources, tagger = Sources(data), Tagger.load()
    real = list(labelled(real_lines(sources)))
    made = generated(sources.corpus("career-lines", "train"), GENERATED_LINES, random.Random(0))
    held_out = [line for line in real if checksum(line.text).endswith(("0", "1"))]
    kept = [line for line in real if not checksum(line.text).endswith(("0", "1"))]
    tagged, rng = zip(made, tagger.pipe(line.text for line in made), strict=True), random.Random(0)
    of_made = rows_of(made, (with_mistakes(line, spans, rng) for line, spans in tagged))
    of_kept, check = (
        rows_of(lines, tagger.pipe(line.text for line in lines)) for lines in (kept, held_out)
    )
    train = of_made + of_kept * REAL_WEIGHT
    meta = {
        "kind": "clauses",
        "labels": list(ROLES),
        "settings": {"buckets": BUCKETS, "inverse_penalty": INVERSE_PENALTY},
        "data": {"real_lines": len(real), "generated_lines": len(made)},
        "held_out_f1": scores(fitted(train), check),
    }
    save_model(folder, meta, {"weights": fitted(train + check * REAL_WEIGHT)}, {})
    click.echo(meta["held_out_f1"])


if __name__ == "__main__":
    main()
