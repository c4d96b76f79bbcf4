"""The entry point, and the one place where errors become messages and exit codes."""

import io
import logging
import os
import signal
import sys
from typing import Any

import click

from resume_ner import __version__
from resume_ner.cli.compare import compare
from resume_ner.cli.evaluate import evaluate
from resume_ner.cli.fit import fit
from resume_ner.cli.panel import panel
from resume_ner.cli.parse import parse
from resume_ner.cli.people import people
from resume_ner.cli.read import read
from resume_ner.cli.serve import serve
from resume_ner.cli.split import split
from resume_ner.cli.tag import tag
from resume_ner.cli.train import train
from resume_ner.cli.tree import tree
from resume_ner.errors import ResumeNerError
from resume_ner.writers.terminal import printable

_EXTRAS = {
    **dict.fromkeys(
        (
            "gensim",
            "onnx",
            "scipy",
            "pycrfsuite",
            "seqeval",
            "sklearn",
            "torch",
            "torchcrf",
            "tqdm",
        ),
        "train",
    ),
    "transformers": "teacher",
    **dict.fromkeys(("fastapi", "pydantic", "starlette", "uvicorn"), "server"),
}


class _Warnings(logging.Handler):
    """What the readers chose or passed over, which a program gets through `logging`."""

    def emit(self, record: logging.LogRecord) -> None:
        click.echo(f"Warning: {printable(record.getMessage())}", err=True)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        log, handler = logging.getLogger("resume_ner"), _Warnings()
        log.addHandler(handler)
        ctx.call_on_close(lambda: log.removeHandler(handler))
        try:
            return super().invoke(ctx)
        except ResumeNerError as error:
            raise click.ClickException(printable(str(error))) from None
        except ModuleNotFoundError as error:
            module = str(error.name).partition(".")[0]
            if module == "gensim" and sys.version_info >= (3, 14):
                raise click.ClickException(
                    "learning word vectors needs gensim, which is not built for this Python; "
                    "use Python 3.13, or start from a matcher with --init"
                ) from None
            if module not in _EXTRAS:
                raise
            raise click.ClickException(
                f"this command needs {module}; "
                f'in the resume-ner folder, run pip install ".[{_EXTRAS[module]}]"'
            ) from None
        except BrokenPipeError:
            # The reader has had enough, as `head` does. Python must not flush to it on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="resume-ner")
def cli() -> None:
    """Read Chinese job histories."""


for _command in (
    tag,
    split,
    read,
    parse,
    people,
    panel,
    fit,
    tree,
    serve,
    train,
    evaluate,
    compare,
):
    cli.add_command(_command)


def main() -> None:
    # As an exception, a kill still removes the unfinished output.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The help has Chinese in it, which not every stream can take.
        sys.stdout.reconfigure(errors="backslashreplace")
    cli(prog_name="resume-ner")
