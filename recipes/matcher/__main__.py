"""Build the shipped matcher from DATA into OUTPUT."""

import random
from itertools import islice
from pathlib import Path

import click
import torch

from recipes.matcher.pairs import PairMaker
from recipes.matcher.sources import CREDITS, Material
from resume_ner.cli.progress import training_progress
from resume_ner.training.matcher.pairs import pairs_of
from resume_ner.training.matcher.run import PRESETS, Start, train_matcher
from resume_ner.training.matcher.vectors import learn_table

# Brief and slow. Trained harder, it fits the made-up pairs better and ranks whole resumes worse.
PLAN = PRESETS["default"].tuned(epochs=1, learning_rate=0.0004)
POSTING_PAIRS, SEEKER_PAIRS, DEV_PAIRS = 6_400, 1_600, 2_000


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
def main(data: Path, output: Path) -> None:
    torch.set_num_threads(1)
    material, rng = Material(data), random.Random(0)
    table = learn_table(material.documents, PLAN.network.word_size, 0, extended=True)
    maker = PairMaker(material.train, material, table)
    applications = [*islice(maker.from_postings(rng), POSTING_PAIRS)]
    applications += islice(maker.from_seekers(rng), SEEKER_PAIRS)
    held_out = [
        *islice(PairMaker(material.held_out, material, table).from_postings(rng), DEV_PAIRS)
    ]
    train, dev = pairs_of(applications, PLAN.limits), pairs_of(held_out, PLAN.limits)
    with training_progress() as report:
        score = train_matcher(train, dev, output, PLAN, Start(table, sources=CREDITS), True, report)
    click.echo(f"Saved {output}: dev AUC {score:.4f}", err=True)


if __name__ == "__main__":
    main()
