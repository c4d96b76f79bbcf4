"""resume-ner compare"""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from resume_ner.cli.options import choose_output, encoding_option, output_options
from resume_ner.cli.train import ManyFiles, make_plan, network_options
from resume_ner.errors import InputError
from resume_ner.records import Example

if TYPE_CHECKING:
    from resume_ner.training.corpora import Corpus

_FORMATS = ("text", "jsonl", "csv", "xlsx")


@click.command(cls=ManyFiles)
@click.argument("corpus")
@click.option("--dev", metavar="FILE", help="With --test, makes CORPUS the training set alone.")
@click.option("--test", metavar="FILE")
@output_options(_FORMATS)
@encoding_option
@click.option("--save", metavar="DIR", type=Path, help="Keep the four models in this folder.")
@network_options
def compare(
    corpus: str,
    dev: str | None,
    test: str | None,
    output: str | None,
    output_format: str | None,
    encoding: str | None,
    save: Path | None,
    **options: Any,
) -> None:
    """Train the HMM, CRF, BiLSTM and BiLSTM-CRF, and score them side by side.

    CORPUS is a folder of train.*, dev.* and test.* files, or one file, which is split 8:1:1.
    """
    from resume_ner.io.output import open_output, write_json_lines, write_text_lines
    from resume_ner.io.sheets import write_table
    from resume_ner.report.scores import comparison_lines

    if bool(dev) != bool(test):
        raise click.UsageError("give both --dev and --test, or neither")
    paths = [corpus, dev, test] if dev and test else _files_of(corpus)
    output, output_format = choose_output(output, output_format, _FORMATS, paths)
    data, test_examples = _read(paths, encoding, options["seed"])
    plan = make_plan(**options)

    from resume_ner.cli.progress import training_progress
    from resume_ner.training.comparison import KINDS, train_and_score

    sizes = f"{len(data.train):,} / {len(data.dev):,} / {len(test_examples):,}"
    click.echo(f"Train / dev / test: {sizes} lines", err=True)
    with open_output(output) as file, tempfile.TemporaryDirectory() as scratch:
        rows = []
        for kind in KINDS:
            click.echo(f"Training {kind}", err=True)
            with training_progress() as report:
                folder = Path(save or scratch, kind)
                rows.append(train_and_score(kind, data, test_examples, folder, plan, report))
        if output_format == "text":
            write_text_lines(comparison_lines(rows), file)
        elif output_format == "jsonl":
            write_json_lines(rows, file)
        else:
            write_table(rows, (), file, output_format)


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
    from resume_ner.io.corpus import read_corpus
    from resume_ner.training import corpora

    parts = [read_corpus(path, encoding) for path in paths]
    # In one file, a rare label may by chance fall outside train. That is a miss, not a fault.
    known = corpora.labels_of(parts[0])
    train, dev, test = corpora.split_examples(parts[0], seed) if len(parts) == 1 else parts
    corpus = corpora.checked_corpus(train, dev, [Path(paths[0]).name], known)
    corpora.check_labelled(test, "test")
    corpora.check_labels(test, known, "those of the training data")
    return corpus, test
