"""Write made-up applications for `resume-ner compare`, from the postings under DATA."""

import random
from itertools import islice
from pathlib import Path

import click

from recipes.matcher.pairs import PairMaker
from recipes.matcher.sources import Material
from resume_ner.matching.model import matcher_folder
from resume_ner.matching.table import WordTable
from resume_ner.training.matcher.applications import Application
from resume_ner.writers.output import open_output, write_json_lines

data_argument = click.argument("data", type=click.Path(exists=True, path_type=Path))


def held_out_applications(material: Material, count: int, each: int) -> list[Application]:
    """Of postings that neither the shipped matcher nor its word vectors were trained on."""
    maker = PairMaker(material.held_out, material, WordTable.load(matcher_folder(None)))
    return list(islice(maker.from_postings(random.Random(1), each), count))


@click.command(help=__doc__)
@data_argument
@click.argument("output")
@click.option("--pairs", default=5_000, show_default=True)
def main(data: Path, output: str, pairs: int) -> None:
    applications = held_out_applications(Material(data), pairs, each=5)
    keys = ("title", "posting", "resume", "label")
    with open_output(output) as file:
        write_json_lines(({key: getattr(a, key) for key in keys} for a in applications), file)


if __name__ == "__main__":
    main()
