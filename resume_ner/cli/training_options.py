"""What the commands that train share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from resume_ner.cli.options import Command, encoding_option, stacked

if TYPE_CHECKING:
    from resume_ner.training.tagger.neural import Report

_MANY = ("--train", "--unlabelled")


class ManyFiles(click.Command):
    """Lets `--train a b` mean `--train a --train b`, as a shell pattern expands to the first."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled: list[str] = []
        for argument in args:
            if len(spelled) > 1 and spelled[-2] in _MANY and not argument.startswith("-"):
                spelled.append(spelled[-2])
            spelled.append(argument)
        return super().parse_args(ctx, spelled)


def data_options(holding: str, dev_required: bool) -> Callable[[Command], Command]:
    return stacked(
        click.option(
            "--train", "train_files", metavar="FILE...", multiple=True, required=True, help=holding
        ),
        click.option("--dev", metavar="FILE", required=dev_required, help="The data to score on."),
        click.option(
            "-o", "--output", metavar="DIR", type=Path, required=True, help="The model folder."
        ),
        encoding_option,
    )


def network_options(hidden_size: str, learning_rate: str) -> Callable[[Command], Command]:
    """The arguments are the defaults, in words."""
    positive = click.IntRange(1)
    return stacked(
        click.option("--hidden-size", type=positive, help=f"[default: {hidden_size}]"),
        click.option(
            "--epochs", type=positive, default=30, show_default=True, help="The most to run."
        ),
        click.option(
            "--patience",
            type=positive,
            default=5,
            show_default=True,
            help="Epochs to wait for a better score.",
        ),
        click.option(
            "--learning-rate",
            type=click.FloatRange(0, min_open=True),
            help=f"[default: {learning_rate}]",
        ),
        click.option("--seed", type=click.IntRange(0, 2**32), default=0, show_default=True),
        click.option(
            "--device",
            type=click.Choice(["auto", "cpu", "cuda"]),
            default="auto",
            show_default=True,
        ),
    )


resume_option = click.option(
    "--resume", is_flag=True, help="Go on from the last epoch of an unfinished run."
)


def starting_folder(init: str | None, shipped: str, hidden_size: int | None) -> Path | None:
    """The folder that --init names. `shipped` is the name that stands for the shipped model."""
    from resume_ner.runtime.model_folder import shipped_model

    if init and hidden_size:
        raise click.UsageError("--hidden-size cannot change the size of the model in --init")
    if init in (shipped, f"models/{shipped}") and not Path(init).exists():
        return shipped_model(shipped)
    return Path(init) if init else None


@contextmanager
def resumable(output: Path, resume: bool) -> Iterator["Report"]:
    """Shows a run's progress, and says how to go on after Ctrl-C."""
    from resume_ner.cli.progress import training_progress
    from resume_ner.training.tagger.neural import work_folder

    if resume and not work_folder(output).exists():
        click.echo("No checkpoint to resume; starting from the first epoch.", err=True)
    try:
        with training_progress() as report:
            yield report
    except KeyboardInterrupt:
        click.echo("Stopped. Repeat the command with --resume to go on.", err=True)
        raise SystemExit(130) from None
