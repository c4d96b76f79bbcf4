"""resume-ner compare"""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from resume_ner.cli.options import choose_output, encoding_option, output_options
from resume_ner.cli.train import make_plan
from resume_ner.cli.training_options import network_options
from resume_ner.errors import InputError
from resume_ner.records import Example

if TYPE_CHECKING:
    from resume_ner.training.tagger.corpora import Corpus

_FORMATS = ("text", "jsonl", "csv", "xlsx")


@click.command()
@click.argument("data")
@click.option("--dev", metavar="FILE", help="With --test, makes DATA the training set alone.")
@click.option("--test", metavar="FILE")
@output_options(_FORMATS)
@encoding_option
@click.option("--save", metavar="DIR", type=Path, help="Keep the four taggers in this folder.")
@click.option("--by-posting", is_flag=True, help="Keep each posting on one side of the split.")
@click.option("--curve", is_flag=True, help="Also train the matchers on 40% to 70% of the data.")
@network_options("128 for taggers, 48 for matchers", "that of `train`")
def compare(
    data: str,
    dev: str | None,
    test: str | None,
    output: str | None,
    output_format: str | None,
    encoding: str | None,
    save: Path | None,
    by_posting: bool,
    curve: bool,
    **options: Any,
) -> None:
    """Train several models on your data, and score them side by side.

    DATA is a folder of train.*, dev.* and test.* files, or one file, which is split 8:1:1. A tagged
    corpus compares the HMM, CRF, BiLSTM and BiLSTM-CRF. Applications (posting, resume, label)
    compare APJFNN with BPJFNN, ten classifiers, BM25 and a cosine.
    """
    from resume_ner.cli.compare_matchers import matcher_rows
    from resume_ner.training.matcher.applications import holds_applications
    from resume_ner.writers import matching_scores, scores
    from resume_ner.writers.output import open_output, write_json_lines, write_text_lines
    from resume_ner.writers.sheets import write_table

    if bool(dev) != bool(test):
        raise click.UsageError("give both --dev and --test, or neither")
    paths = [data, dev, test] if dev and test else _files_of(data)
    output, output_format = choose_output(output, output_format, _FORMATS, paths)
    of_matchers = holds_applications(paths[0], encoding)
    if of_matchers and save:
        raise click.UsageError("--save is for taggers; `train apjfnn` saves a matcher")
    if not of_matchers and (by_posting or curve):
        raise click.UsageError("--by-posting and --curve are for applications, not a tagged corpus")
    if by_posting and len(paths) > 1:
        raise click.UsageError("--by-posting splits one file, and this data is split already")
    with open_output(output) as file:
        if of_matchers:
            rows = matcher_rows(paths, encoding, by_posting, curve, options)
        else:
            rows = _tagger_rows(paths, encoding, save, options)
        if output_format == "text":
            write_text_lines(
                (matching_scores if of_matchers else scores).comparison_lines(rows), file
            )
        elif output_format == "jsonl":
            write_json_lines(rows, file)
        else:
            write_table(
                map(matching_scores.flat, rows) if of_matchers else rows, (), file, output_format
            )


def _tagger_rows(
    paths: list[str], encoding: str | None, save: Path | None, options: dict[str, Any]
) -> list[dict[str, Any]]:
    data, test = _read(paths, encoding, options["seed"])
    plan = make_plan(**options)

    from resume_ner.cli.progress import training_progress
    from resume_ner.training.tagger.comparison import KINDS, train_and_score

    sizes = f"{len(data.train):,} / {len(data.dev):,} / {len(test):,}"
    click.echo(f"Train / dev / test: {sizes} lines", err=True)
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for kind in KINDS:
            click.echo(f"Training {kind}", err=True)
            with training_progress() as report:
                folder = Path(save or scratch, kind)
                rows.append(train_and_score(kind, data, test, folder, plan, report))
    return rows


def _files_of(corpus: str) -> list[str]:
    if not Path(corpus).is_dir():
        return [corpus]
    paths = []
    for part in ("train", "dev", "test"):
        found = list(Path(corpus).glob(f"{part}.*"))
        if len(found) != 1:
            raise InputError(
                f"{corpus}: holds {len(found)} files named {part}.*, not one; "
                "name the training file, with --dev and --test"
            )
        paths.append(str(found[0]))
    return paths


def _read(paths: list[str], encoding: str | None, seed: int) -> tuple["Corpus", list[Example]]:
    from resume_ner.training.tagger import corpora
    from resume_ner.training.tagger.corpus_files import read_corpus

    parts = [read_corpus(path, encoding) for path in paths]
    # In one file, a rare label may by chance fall outside train. That is a miss, not a fault.
    known = corpora.labels_of(parts[0])
    train, dev, test = corpora.split_examples(parts[0], seed) if len(parts) == 1 else parts
    corpus = corpora.checked_corpus(train, dev, [Path(paths[0]).name], known)
    corpora.check_labelled(test, "test")
    corpora.check_labels(test, known, "those of the training data")
    return corpus, test
