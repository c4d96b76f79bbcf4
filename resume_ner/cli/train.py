"""resume-ner train"""

from pathlib import Path
from typing import Any

import click

from resume_ner.cli.options import encoding_option

_FINE_TUNING_RATE = 0.001


class _ManyTrainFiles(click.Command):
    """Lets `--train a b` mean `--train a --train b`, as a shell pattern expands to the first."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled: list[str] = []
        for argument in args:
            if spelled[-2:-1] == ["--train"] and not argument.startswith("-"):
                spelled.append("--train")
            spelled.append(argument)
        return super().parse_args(ctx, spelled)


@click.group()
def train() -> None:
    """Train a model on your own data."""


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


@train.command("bilstm-crf", cls=_ManyTrainFiles, context_settings={"show_default": True})
@click.option(
    "--train",
    "train_files",
    metavar="FILE...",
    multiple=True,
    required=True,
    help="JSON Lines of text and spans, or CoNLL columns in BMES, BIOES or BIO.",
)
@click.option("--dev", metavar="FILE", required=True, help="Picks the best epoch.")
@click.option("-o", "--output", metavar="DIR", type=Path, required=True, help="The model folder.")
@encoding_option
@click.option("--init", metavar="DIR", help="Fine-tune this model; 'tagger' is the shipped one.")
@click.option("--rules", metavar="FILE", help="Further impossible and unique transitions, in JSON.")
@click.option("--swap", is_flag=True, help="Also train on copies with like spans swapped.")
@click.option("--hidden-size", type=click.IntRange(1), show_default="128")
@click.option("--epochs", type=click.IntRange(1), default=30, help="The most to run.")
@click.option(
    "--patience", type=click.IntRange(1), default=5, help="Epochs to wait for a better score."
)
@click.option(
    "--learning-rate",
    type=click.FloatRange(0, min_open=True),
    show_default=f"0.004; {_FINE_TUNING_RATE} with --init",
)
@click.option("--seed", type=click.IntRange(0, 2**32), default=0)
@click.option("--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto")
@click.option("--resume", is_flag=True, help="Go on from the last epoch of an unfinished run.")
def bilstm_crf(
    train_files: tuple[str, ...],
    dev: str,
    output: Path,
    encoding: str | None,
    init: str | None,
    rules: str | None,
    swap: bool,
    hidden_size: int | None,
    learning_rate: float | None,
    resume: bool,
    **trainer: Any,
) -> None:
    """Train a character-level BiLSTM-CRF tagger. Its labels are those of the training data."""
    from resume_ner.io.corpus import read_corpus
    from resume_ner.io.model_folder import shipped_model
    from resume_ner.tagging.scheme import Rules
    from resume_ner.training.rules import read_rules

    if init and hidden_size:
        raise click.UsageError("--hidden-size cannot change the size of the model in --init")
    # Read before torch is imported, so that a wrong file is reported at once.
    examples = [example for path in train_files for example in read_corpus(path, encoding)]
    dev_examples = read_corpus(dev, encoding)
    user_rules = read_rules(rules) if rules else Rules()

    from resume_ner.cli.progress import training_progress
    from resume_ner.training.network import NetworkSettings
    from resume_ner.training.neural import Plan, checkpoint_path, train_network
    from resume_ner.training.trainer import TrainerSettings

    start = Path(init) if init else None
    if init in ("tagger", "models/tagger") and not Path(init).exists():
        start = shipped_model("tagger")
    rate = learning_rate or (_FINE_TUNING_RATE if init else None)
    plan = Plan(
        TrainerSettings(**trainer, **_given(learning_rate=rate)),
        NetworkSettings(**_given(hidden_size=hidden_size)),
        user_rules,
        start,
        swap,
    )
    if resume and not checkpoint_path(output).exists():
        click.echo("No checkpoint to resume; starting from the first epoch.", err=True)
    names = [Path(path).name for path in train_files]
    try:
        with training_progress() as report:
            history = train_network(examples, dev_examples, output, plan, names, resume, report)
    except KeyboardInterrupt:
        click.echo("Stopped. Repeat the command with --resume to go on.", err=True)
        raise SystemExit(130) from None
    click.echo(
        f"Saved {output}: dev span F1 {max(history.scores):.4f} at epoch {history.best_epoch}",
        err=True,
    )
