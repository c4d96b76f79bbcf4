"""resume-ner compare, on applications"""

import random
from collections.abc import Sequence
from typing import Any

import click


def matcher_rows(
    paths: Sequence[str],
    encoding: str | None,
    by_posting: bool,
    curve: bool,
    options: dict[str, Any],
) -> list[dict[str, Any]]:
    from resume_ner.matching.sides import Limits
    from resume_ner.training.matcher.applications import read_applications
    from resume_ner.training.matcher.pairs import pairs_of, split_pairs, under_sampled

    seed = options["seed"]
    read = [read_applications([path], encoding) for path in paths]
    parts = [pairs_of(applications, Limits()) for applications in read]
    # A dev or test file is scored whole, as it was given.
    parts[0] = under_sampled(parts[0], paths[0], random.Random(seed))
    if len(parts) == 1:
        parts = split_pairs(parts[0], (8, 1, 1), paths[0], seed, by_posting)
    train, dev, test = parts

    from resume_ner.cli.progress import training_progress
    from resume_ner.training.matcher.comparison import CURVE, Contest, plans, share_of
    from resume_ner.training.trainer import choose_device

    choose_device(options["device"])
    sizes = " / ".join(f"{len(part):,}" for part in parts)
    click.echo(f"Train / dev / test, after under-sampling: {sizes} pairs", err=True)
    rows: dict[str, dict[str, Any]] = {}
    points: dict[str, list[dict[str, float]]] = {}
    for share in CURVE if curve else CURVE[-1:]:
        contest = Contest(share_of(train, share, seed), dev, *plans(options))
        for name in contest.entrants:
            click.echo(f"Training {name} on {share:.0%} of the data", err=True)
            with training_progress() as report:
                rows[name] = row = contest.row(name, test, report)
            point = {
                "share": share,
                **{key: row[key] for key in ("train_pairs", "accuracy", "f1", "auc")},
            }
            points.setdefault(name, []).append(point)
    return [row | ({"curve": points[name]} if curve else {}) for name, row in rows.items()]
