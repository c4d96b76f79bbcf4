"""Build the shipped matcher from DATA into OUTPUT."""

from pathlib import Path

import click
import torch

from recipes.matcher.build import pools, save, taught, word_table
from recipes.matcher.sources import Material
from resume_ner.cli.progress import training_progress
from resume_ner.training.matcher.judging import JudgingApjfnn, JudgingSettings


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
def main(data: Path, output: Path) -> None:
    torch.set_num_threads(1)
    material = Material(data)
    table = word_table(material)
    train, held_out = pools(material, table)
    torch.manual_seed(0)
    with training_progress() as report:
        task = taught(JudgingApjfnn(JudgingSettings()), table, train, held_out, report)
    click.echo(f"Saved {output}: dev AUC {save(task, table, held_out, output):.4f}", err=True)


if __name__ == "__main__":
    main()
