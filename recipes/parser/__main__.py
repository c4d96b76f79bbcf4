"""Build the shipped line model from DATA into OUTPUT. A broken run goes on where it stopped."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch

from recipes.parser import sources
from recipes.parser.generated.resumes import generate, generated_resume, load_grammar
from recipes.parser.varying import varied_file, varied_text, with_odd_names
from resume_ner.cli.progress import training_progress
from resume_ner.resumes.model.features import characters_of
from resume_ner.resumes.model.labels import Marked
from resume_ner.resumes.model.marker import Marker
from resume_ner.tagging.lines import Ints, look_up
from resume_ner.training.muon import Muon
from resume_ner.training.parser.export import save_parser
from resume_ner.training.parser.network import ParserNetwork, ParserSettings
from resume_ner.training.parser.task import Labelled, ParserTask
from resume_ner.training.tagger.bert import Bert
from resume_ner.training.trainer import Trainer, TrainerSettings

BERT = "google-bert/bert-base-chinese"
NETWORK = ParserSettings()
EPOCH_RESUMES = 4_000
WRITTEN_SHARE = 0.35
# Networks that differ only in their seed err on different templates, so their mean errs less.
MEMBERS = 3


class Stage(NamedTuple):
    training: TrainerSettings
    file_share: float
    """Of the resumes drawn. Those that are neither files nor written are generated."""


# The real files are few and would be learnt by heart, so they come in late.
STAGES = {
    "made up": Stage(
        TrainerSettings(10, patience=10, learning_rate=0.003, decay=0.95, averaging=0.999), 0
    ),
    "mixed": Stage(TrainerSettings(4, learning_rate=0.002, decay=0.8, averaging=0.999), 0.2),
}
META = {
    "settings": {"training": {name: asdict(stage.training) for name, stage in STAGES.items()}},
    "sources": sources.CREDITS,
}
VOCABULARY_RESUMES, MOST_BIGRAMS = 6_000, 23_000
SCORED_MADE_UP = 400
SCORED_FIELDS = "period employer title school major project name target".split()


class Resumes:
    """All that the model learns from."""

    def __init__(self, data: Path) -> None:
        self.files = sources.labelled_files(data, "train") + sources.templates(data)
        self.written = sources.written()
        self.grammar = load_grammar(data)

    def draw(self, rng: random.Random, file_share: float) -> Labelled:
        chance, unmarked = rng.random(), frozenset[str]()
        if chance < file_share:
            original, unmarked = rng.choice(self.files)
            lines = varied_file(original, self.grammar, rng)
        elif chance < file_share + WRITTEN_SHARE:
            lines = varied_text(rng.choice(self.written), self.grammar, rng)
        else:
            lines = generated_resume(self.grammar, rng)
        return Labelled(with_odd_names(lines, self.grammar, rng), unmarked)

    def vocabulary(self, pretrained: Ints) -> tuple[Ints, Ints]:
        """The characters that were seen or have a vector, and the commonest bigrams."""
        rng = random.Random(0)
        drawn = (self.draw(rng, STAGES["mixed"].file_share) for _ in range(VOCABULARY_RESUMES))
        text = characters_of([marked.line for resume in drawn for marked in resume.lines])
        keys, counts = np.unique(text.bigrams, return_counts=True)
        commonest = keys[np.argsort(-counts, kind="stable")[:MOST_BIGRAMS]]
        return np.union1d(text.codes, pretrained), np.sort(commonest)


def field_f1(marker: Marker, resumes: Sequence[Labelled]) -> float:
    def fields(lines: Sequence[Marked]) -> Iterator[tuple[str, str]]:
        return ((n, value) for line in lines for n in SCORED_FIELDS for value in line.values(n))

    right = total = 0
    for lines, _ in resumes:
        wanted, found = Counter(fields(lines)), Counter(fields(marker([m.line for m in lines])))
        right, total = right + (wanted & found).total(), total + (wanted + found).total()
    return 2 * right / total


def pretrained_vectors() -> tuple[Ints, torch.Tensor]:
    """The Chinese characters that BERT knows, and their vectors."""
    vectors = Bert(BERT).character_vectors(NETWORK.character_size)
    chinese = {ord(c): vector for c, vector in vectors.items() if "一" <= c <= "鿿"}
    return np.array(list(chinese)), torch.tensor(np.stack(list(chinese.values())))


def new_network(vocabulary: tuple[Ints, Ints], codes: Ints, vectors: torch.Tensor) -> ParserNetwork:
    network = ParserNetwork(NETWORK, *map(len, vocabulary))
    weight = network.character_vectors.weight.detach()
    weight[look_up(vocabulary[0], codes)] = vectors * weight.std() / vectors.std()
    return network


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
@click.option("--work", type=click.Path(path_type=Path), default="build/parser", show_default=True)
def main(data: Path, output: Path, work: Path) -> None:
    torch.set_num_threads(1)
    work.mkdir(parents=True, exist_ok=True)
    resumes, dev = Resumes(data), sources.labelled_files(data, "dev")
    # Alone, the few dev files would often choose an early epoch by chance.
    made_up = map(Labelled, islice(generate(data, seed=-1), SCORED_MADE_UP))
    score = partial(field_f1, resumes=[*dev, *made_up])
    codes, vectors = pretrained_vectors()
    vocabulary, networks = resumes.vocabulary(codes), []
    for member in range(MEMBERS):
        torch.manual_seed(member)
        networks.append(new_network(vocabulary, codes, vectors))
        for number, (stage, (settings, file_share)) in enumerate(STAGES.items()):
            draw = partial(resumes.draw, file_share=file_share)
            task = ParserTask(networks[-1], vocabulary, draw, EPOCH_RESUMES, score)
            name, seeded = f"{stage} {member}", replace(settings, seed=2 * member + number)
            with training_progress() as report:
                Trainer(task, seeded, work / f"{name}.checkpoint", report, name, Muon).fit()
    save_parser(networks, vocabulary, output, META)
    click.echo(f"Saved {output}: dev field F1 {field_f1(Marker.load(output), dev):.4f}", err=True)


if __name__ == "__main__":
    main()
