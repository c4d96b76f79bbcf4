"""resume-ner train apjfnn"""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from resume_ner.cli.training_options import (
    ManyFiles,
    data_options,
    network_options,
    resumable,
    resume_option,
    starting_folder,
)


@click.command(cls=ManyFiles)
@data_options("JSON Lines or tables of posting, resume and label (0 or 1).", dev_required=False)
@click.option(
    "--preset",
    type=click.Choice(["default", "paper"]),
    help="'paper' is the published model exactly, which is slow and needs far more data.",
)
@click.option("--init", metavar="DIR", help="Fine-tune this model; 'matcher' is the shipped one.")
@network_options(
    "48; 200 with --preset paper", "0.002; 0.006 with --init matcher; 0.001 with --preset paper"
)
@resume_option
def apjfnn(
    train_files: Sequence[str],
    dev: str | None,
    output: Path,
    encoding: str | None,
    preset: str | None,
    init: str | None,
    resume: bool,
    **options: Any,
) -> None:
    """A matcher, from your own hiring history. Without --dev, a tenth of it is held out."""
    from resume_ner.training.matcher.applications import read_applications

    if init and preset:
        raise click.UsageError("--preset cannot change the model in --init")
    folder = starting_folder(init, "matcher", options["hidden_size"])
    # Read before torch is imported, so that a wrong file is reported at once.
    applications = read_applications(train_files, encoding)
    judged = read_applications([dev], encoding) if dev else []

    from resume_ner.training.matcher.pairs import pairs_of, split_pairs, under_sampled
    from resume_ner.training.matcher.run import PRESETS, Start, plan_of, train_matcher

    start = Start.saved(folder) if folder else Start()
    credits = [{"name": Path(path).name} for path in train_files]
    start = replace(start, sources=[*credits, *start.sources])
    plan = (plan_of(start.folder) if start.folder else PRESETS[preset or "default"]).tuned(
        **options
    )
    place, seed = ", ".join(train_files), plan.trainer.seed
    pairs = pairs_of(applications, plan.limits)
    if cut := sum(bool(pair.posting.warnings or pair.resume.warnings) for pair in pairs):
        click.echo(
            f"Warning: {cut:,} of {len(pairs):,} pairs are cut at the model's limits",
            err=True,
        )
    if plan.under_sample:
        pairs = under_sampled(pairs, place, random.Random(seed))
    train, held_out = (
        (pairs, pairs_of(judged, plan.limits)) if dev else split_pairs(pairs, (9, 1), place, seed)
    )
    click.echo(f"Train / dev: {len(train):,} / {len(held_out):,} pairs", err=True)
    with resumable(output, resume) as report:
        score = train_matcher(train, held_out, output, plan, start, resume, report)
    click.echo(f"Saved {output}: dev AUC {score:.4f}", err=True)
