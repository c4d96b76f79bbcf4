"""resume-ner train"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from resume_ner.cli.options import Command, stacked
from resume_ner.cli.train_matcher import apjfnn
from resume_ner.cli.training_options import (
    ManyFiles,
    data_options,
    network_options,
    resumable,
    resume_option,
    starting_folder,
)

if TYPE_CHECKING:
    from resume_ner.training.tagger.corpora import Corpus
    from resume_ner.training.tagger.neural import Plan

_FINE_TUNING_RATE = 0.001
_CORPUS = "JSON Lines of text and spans, or CoNLL columns in BMES, BIOES or BIO."


def make_plan(hidden_size: int | None, learning_rate: float | None, **trainer: Any) -> "Plan":
    """The plan that `network_options` describe. This imports torch."""
    from resume_ner.training.tagger.network import NetworkSettings
    from resume_ner.training.tagger.neural import Plan
    from resume_ner.training.trainer import TrainerSettings

    return Plan(
        TrainerSettings(**trainer, learning_rate=learning_rate or TrainerSettings.learning_rate),
        NetworkSettings(hidden_size=hidden_size or NetworkSettings.hidden_size),
    )


def _read(
    train_files: Sequence[str], dev: str | None, encoding: str | None, known: Collection[str] = ()
) -> "Corpus":
    from resume_ner.training.tagger.corpora import checked_corpus
    from resume_ner.training.tagger.corpus_files import read_corpus

    examples = [example for path in train_files for example in read_corpus(path, encoding)]
    names = [Path(path).name for path in train_files]
    return checked_corpus(examples, read_corpus(dev, encoding) if dev else [], names, known)


def _saved(output: Path, score: float | None) -> None:
    click.echo(
        f"Saved {output}" + ("" if score is None else f": dev span F1 {score:.4f}"), err=True
    )


@click.group()
def train() -> None:
    """Train a tagger, whose labels are those of your data, or a matcher."""


train.add_command(apjfnn)


@train.command(cls=ManyFiles)
@data_options(_CORPUS, dev_required=False)
def hmm(train_files: Sequence[str], dev: str | None, output: Path, encoding: str | None) -> None:
    """A first-order hidden Markov model, as a baseline."""
    from resume_ner.training.tagger.baselines import train_hmm

    _saved(output, train_hmm(_read(train_files, dev, encoding), output))


@train.command(cls=ManyFiles)
@data_options(_CORPUS, dev_required=False)
def crf(train_files: Sequence[str], dev: str | None, output: Path, encoding: str | None) -> None:
    """A CRF on character n-grams, as a baseline."""
    from resume_ner.training.tagger.baselines import train_crf

    _saved(output, train_crf(_read(train_files, dev, encoding), output))


def _lstm_options(command: Command) -> Command:
    return stacked(
        data_options(_CORPUS, dev_required=True),
        click.option(
            "--init", metavar="DIR", help="Fine-tune this model; 'tagger' is the shipped one."
        ),
        network_options("128", f"0.004; {_FINE_TUNING_RATE} when fine-tuning"),
        click.option(
            "--teacher",
            metavar="BERT",
            help="Learn from a teacher built on this model, such as google-bert/bert-base-chinese.",
        ),
        click.option(
            "--unlabelled",
            metavar="FILE...",
            multiple=True,
            help="More text for the teacher to label.",
        ),
        resume_option,
    )(command)


@train.command(cls=ManyFiles)
@_lstm_options
def bilstm(**options: Any) -> None:
    """The BiLSTM without its CRF, as a baseline."""
    _train_lstm(with_crf=False, rules=None, **options)


@train.command("bilstm-crf", cls=ManyFiles)
@_lstm_options
@click.option("--rules", metavar="FILE", help="Further impossible and unique transitions, in JSON.")
def bilstm_crf(**options: Any) -> None:
    """A character-level BiLSTM-CRF, like the shipped tagger."""
    _train_lstm(with_crf=True, **options)


def _train_lstm(
    with_crf: bool,
    train_files: Sequence[str],
    dev: str,
    output: Path,
    encoding: str | None,
    init: str | None,
    rules: str | None,
    teacher: str | None,
    unlabelled: Sequence[str],
    resume: bool,
    **options: Any,
) -> None:
    from resume_ner.readers.entries import InputOptions, read_entries
    from resume_ner.runtime.model_folder import ModelFolder
    from resume_ner.tagging.scheme import Rules
    from resume_ner.training.tagger.rules import read_rules

    if unlabelled and not teacher:
        raise click.UsageError("--unlabelled needs a --teacher to label it")
    start = starting_folder(init, "tagger", options["hidden_size"])
    if start:
        options["learning_rate"] = options["learning_rate"] or _FINE_TUNING_RATE
    # Read before torch is imported, so that a wrong file is reported at once.
    corpus = _read(train_files, dev, encoding, ModelFolder(start).labels if start else ())
    user_rules = read_rules(rules) if rules else Rules()
    texts = [
        entry.text
        for path in unlabelled
        for entry in read_entries(
            path, InputOptions(encoding=encoding), lambda cells: [False] * len(cells)
        )
    ]
    plan = replace(
        make_plan(**options),
        crf=with_crf,
        rules=user_rules,
        init=start,
        teacher=teacher,
        unlabelled=texts,
    )

    from resume_ner.training.tagger.neural import train_network

    with resumable(output, resume) as report:
        history = train_network(corpus, output, plan, resume, report)
    _saved(output, max(history.scores))
