"""Options that several commands share."""

import codecs
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

_EXTENSIONS = {".txt": "text", ".ndjson": "jsonl", ".conll": "bmes"}


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _known_encoding(
    context: click.Context, parameter: click.Parameter, name: str | None
) -> str | None:
    if name is None:
        return None
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"no text encoding is called {name!r}") from None
    return codecs.lookup(name).name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="The input's encoding, if it is not UTF-8, GBK, Big5 or UTF-16.",
)
model_option = click.option(
    "--model", metavar="DIR", help="A tagger's model folder.  [default: the shipped tagger]"
)
lexicon_option = click.option(
    "--lexicon", metavar="FILE", help="Your own short forms and their full names, a pair to a row."
)
ranks_option = click.option(
    "--ranks", metavar="FILE", help="Your own tables of ranks and sectors, as TOML."
)
device_option = click.option(
    "--device",
    type=click.Choice(["cpu", "cuda"]),
    default="cpu",
    show_default=True,
    help="cuda runs the model on a GPU, through torch.",
)


def output_options(formats: Sequence[str]) -> Callable[[Command], Command]:
    return stacked(
        click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output."),
        click.option(
            "-f",
            "--format",
            "output_format",
            type=click.Choice(formats),
            help="[default: by the output's extension; text on a terminal; JSON in a pipe]",
        ),
    )


def choose_output(
    output: str | None,
    asked: str | None,
    formats: Sequence[str],
    inputs: Sequence[str],
    command: str = "",
) -> tuple[str | None, str]:
    """The file to write, or None for standard output, and its format."""
    from resume_ner.writers.output import check_replaceable

    for_programs = "json" if "json" in formats else "jsonl"
    if output is None or output == "-":
        if asked == "xlsx" and sys.stdout.isatty():
            raise click.UsageError("xlsx is not for a terminal; name a file with -o")
        return None, asked or ("text" if sys.stdout.isatty() else for_programs)
    # The writer follows new/../a.txt and a.txt/ to a file, though the system does not.
    target = os.path.realpath(output)
    if os.path.isfile(target) and _is_input(target, inputs, command):
        raise click.UsageError(f"{output} is an input; write the result to another file")
    check_replaceable(output)
    extension = Path(output).suffix.lower()
    chosen = asked or _EXTENSIONS.get(extension, extension[1:] or for_programs)
    if chosen not in formats:
        raise click.UsageError(
            f"the extension of {output} names no format; choose {', '.join(formats)} with --format"
        )
    return output, chosen


def _is_input(output: str, inputs: Sequence[str], command: str) -> bool:
    """Whether it is named as one, or lies in a named folder and is no result of this command."""

    def is_among(paths: Iterable[str]) -> bool:
        return any(os.path.exists(path) and os.path.samefile(path, output) for path in paths)

    named = [os.path.realpath(path) for path in inputs if path != "-"]
    if is_among(named) or ("-" in inputs and _is_standard_input(output)):
        return True
    folders = list(filter(os.path.isdir, named))
    if not folders:
        return False

    from resume_ner.readers.earlier import is_result_of
    from resume_ner.readers.files import files_in

    inside = (file for folder in folders for file in files_in(folder, lambda error: None))
    return is_among(inside) and not is_result_of(command, output)


def _is_standard_input(path: str) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(path))
    return False


def wants_colour(output: str | None) -> bool:
    return output is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
