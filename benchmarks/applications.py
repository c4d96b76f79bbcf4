"""Write made-up applications for `resume-ner compare`, from the postings under DATA."""

import random
from itertools import islice
from pathlib import Path

import click

from benchmarks.made_up_pairs import PairMaker
from recipes.matcher.sources import Material
from resume_ner.training.matcher.network import MatcherSettings
from resume_ner.training.matcher.vectors import learn_table
from resume_ner.writers.output import open_output, write_json_lines

data_argument = click.argument("data", type=click.Path(exists=True, path_type=Path))


@click.command(help=__doc__)
@data_argument
@click.argument("output")
@click.option("--pairs", default=5_000, show_default=True)
def main(data: Path, output: str, pairs: int) -> None:
    material = Material(data)
    table = learn_table(material.documents, MatcherSettings().word_size, 0, extended=True)
    maker = PairMaker(material.held_out, material, table)
    applications = islice(maker.from_postings(random.Random(1), each=5), pairs)
    keys = ("title", "posting", "resume", "label")
    with open_output(output) as file:
        write_json_lines(({key: getattr(a, key) for key in keys} for a in applications), file)


if __name__ == "__main__":
    main()
