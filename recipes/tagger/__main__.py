"""Build the shipped tagger from DATA into OUTPUT. A broken run goes on where it stopped."""

import random
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

import click
import torch

from recipes.tagger.corrections import corrected
from recipes.tagger.generate import Grammar
from recipes.tagger.lexicon import data_rules
from recipes.tagger.sources import CREDITS, Sources
from recipes.tagger.vary import NameSwapper, untidy
from resume_ner.cli.progress import training_progress
from resume_ner.records import Example
from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.tagging.scheme import Rules, Scheme
from resume_ner.tagging.tagger import Tagger
from resume_ner.training.tagger.augment import mutations
from resume_ner.training.tagger.bert import Bert
from resume_ner.training.tagger.corpora import Corpus
from resume_ner.training.tagger.export import save_network
from resume_ner.training.tagger.initial import (
    load_network,
    new_network,
    set_character_vectors,
    with_summed_inputs,
)
from resume_ner.training.tagger.metrics import tagger_f1
from resume_ner.training.tagger.network import NetworkSettings
from resume_ner.training.tagger.task import TaggingTask
from resume_ner.training.tagger.teacher import Teacher
from resume_ner.training.tagger.vocabulary import Vocabulary
from resume_ner.training.trainer import Trainer, TrainerSettings

SCHEME = Scheme(["LOC", "ORG", "POS", "SUB"])
CORPORA = ("career-lines", "career-platform")

BERT = "google-bert/bert-base-chinese"
TEACHER = TrainerSettings(epochs=5, decay=0.75)
TEACHER_GENERATED = 3_000
ENTRY_VARIANTS = 12_000
# The student learns only lines in which the teacher is at least this sure of every span.
LEAST_CONFIDENCE = 0.5

# With the two units that the exported graph adds, 78 fills whole vector registers.
NETWORK = NetworkSettings(hidden_size=78, dropout=0.3, token_dropout=0.2, summed=True)
STUDENT = TrainerSettings(epochs=16, patience=16, decay=0.85, averaging=0.998)
# For going on from a model that was made in this way.
FURTHER = TrainerSettings(epochs=7, patience=7, learning_rate=0.003, decay=0.75, averaging=0.998)
BATCH_CHARACTERS = 3_200
MOST_BIGRAMS = 80_000
# The commonest, which join those that the model has.
FURTHER_BIGRAMS = 50_000
# Drawn anew for each epoch, beside the labelled lines and a copy of them with names swapped.
EPOCH_GENERATED = 18_000
EPOCH_CAREERS = 8_000
EPOCH_ENTRIES = 4_000
# Generated lines join the dev sets in picking the epoch, since no corpus has their kinds.
DEV_GENERATED = 1_000


def texts(examples: Sequence[Example]) -> list[str]:
    return [example.text for example in examples]


def agrees(labelled: Example, reference: Example) -> bool:
    """Whether the teacher's spans fit ResumeNER's, which are coarser and have other labels."""
    wide = [span for span in reference.spans if span.label in ("ORG", "TITLE", "PRO")]
    starts, ends = {s.start for s in labelled.spans}, {s.end for s in labelled.spans}
    organizations_found = all(
        span.start in starts and span.end in ends for span in wide if span.label == "ORG"
    )
    return organizations_found and all(
        any(outer.start <= span.start and span.end <= outer.end for outer in wide)
        or span.text.endswith("公司")
        for span in labelled.spans
    )


def is_sure(example: Example) -> bool:
    return all((span.confidence or 0) >= LEAST_CONFIDENCE for span in example.spans)


class Recipe:
    def __init__(self, data: Path, work: Path) -> None:
        self.work = work
        self.sources = Sources(data)
        self.train = {name: self.sources.corpus(name, "train") for name in CORPORA}
        self.dev = {name: self.sources.corpus(name, "dev") for name in CORPORA}
        self.careers = self.sources.unlabelled()
        self.executives = self.sources.corpus("resume-ner", "train")
        self.corrected = corrected([*self.careers, *texts(self.executives)])
        self.all_train = [e for corpus in (*self.train.values(), self.corrected) for e in corpus]
        self.all_dev = [example for corpus in self.dev.values() for example in corpus]
        entries = self.train["career-platform"]
        self.entries = mutations(entries, ENTRY_VARIANTS, random.Random(0))
        self.grammar = Grammar(data_rules(self.sources, self.train["career-lines"]))

    @cached_property
    def bert(self) -> Bert:
        return Bert(BERT)

    def dev_scores(self, tagger: Tagger) -> dict[str, float]:
        return {
            f"{name} dev span F1": round(tagger_f1(tagger, dev), 4)
            for name, dev in self.dev.items()
        }

    def bert_teacher(self) -> Tagger:
        generated = self.grammar.examples(TEACHER_GENERATED, random.Random(0))
        corpora = [*self.train.values(), *self.dev.values(), self.corrected, generated]
        groups = [*map(texts, corpora), texts(self.executives), self.careers, self.entries]
        corpus = Corpus([*self.all_train, *generated], self.all_dev, SCHEME)
        with training_progress() as report:
            return Teacher(self.bert, corpus, groups, TEACHER, self.work, report).tagger()

    def labels(self, teacher: Tagger) -> tuple[list[Example], list[Example], list[Example]]:
        """Officials' careers, executives' sentences and short entries, labelled by the teacher."""
        click.echo(f"Teacher: {self.dev_scores(teacher)}", err=True)
        known = set(texts(self.corrected))

        def label(lines: Sequence[str]) -> list[Example]:
            found = teacher.pipe(lines, confidence=True)
            return [Example(text, tuple(spans)) for text, spans in zip(lines, found, strict=True)]

        def usable(examples: Sequence[Example]) -> list[Example]:
            return [e for e in examples if is_sure(e) and e.text not in known]

        pairs = zip(label(texts(self.executives)), self.executives, strict=True)
        return (
            usable(label(self.careers)),
            usable([example for example, reference in pairs if agrees(example, reference)]),
            usable(label(self.entries)),
        )

    def student(
        self,
        careers: list[Example],
        executives: list[Example],
        entries: list[Example],
        output: Path,
        start: Path | None,
    ) -> None:
        swap = NameSwapper([*self.all_train, *careers, *executives], self.grammar)

        labelled = [*self.train["career-lines"], *self.corrected]

        def more(rng: random.Random) -> list[Example]:
            taught = [*rng.sample(careers, EPOCH_CAREERS), *executives]
            lines = [swap(example, rng) for example in labelled]
            lines += [swap(example, rng) if rng.random() < 0.3 else example for example in taught]
            lines += self.grammar.examples(EPOCH_GENERATED, rng)
            rng.shuffle(lines)
            short = [*self.train["career-platform"], *rng.sample(entries, EPOCH_ENTRIES)]
            return [*untidy(lines, rng), *short]

        seen = [*self.all_train, *self.all_train, *careers]
        seen += [example for seed in range(5) for example in more(random.Random(seed))]
        vocabulary = Vocabulary.of(texts(seen), FURTHER_BIGRAMS if start else MOST_BIGRAMS)
        if start:
            scorer = with_summed_inputs(load_network(ModelFolder(start), vocabulary))
            settings = FURTHER
        else:
            scorer, settings = new_network(vocabulary, SCHEME, Rules(), NETWORK), STUDENT
            set_character_vectors(scorer, self.bert.character_vectors(NETWORK.character_size))
        judged = [*self.all_dev, *self.grammar.examples(DEV_GENERATED, random.Random("dev"))]
        task = TaggingTask(scorer, self.all_train, judged, more, BATCH_CHARACTERS)
        with training_progress() as report:
            Trainer(task, settings, self.work / "student.checkpoint", report).fit()

        meta = {"settings": {"training": asdict(settings)}, "sources": CREDITS}
        # Scored as saved, with its vectors in half precision.
        save_network(scorer, output, meta)
        scores = self.dev_scores(Tagger.load(output))
        save_network(scorer, output, {**meta, "scores": scores})
        click.echo(f"Saved {output}: {scores}", err=True)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
@click.option("--work", type=click.Path(path_type=Path), default="build/tagger", show_default=True)
@click.option(
    "--start",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A tagger to go on from. It takes the place of the BERT teacher too.",
)
def main(data: Path, output: Path, work: Path, start: Path | None) -> None:
    torch.set_num_threads(1)
    recipe = Recipe(data, work)
    teacher = Tagger.load(start) if start else recipe.bert_teacher()
    recipe.student(*recipe.labels(teacher), output, start)


if __name__ == "__main__":
    main()
