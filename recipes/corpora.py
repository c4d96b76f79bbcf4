"""Fetch the public corpora into FOLDER, check their hashes and convert them.

Files that are already there are only checked, so a complete folder needs no network.
"""

import hashlib
import http.client
import re
import tomllib
import urllib.request
from collections.abc import Iterator
from pathlib import Path

import click

from resume_ner.errors import InputError, ResumeNerError
from resume_ner.records import Example, Span
from resume_ner.writers.output import open_output, write_json_lines
from resume_ner.writers.spans import span_records

MANIFEST = Path(__file__).parents[1] / "data" / "corpora.toml"
_LABELS = {"L": "LOC", "O": "ORG", "S": "SUB", "P": "POS", "U": None}
_TIMEOUT_SECONDS = 30


def fetch(path: Path, url: str, sha256: str) -> None:
    if path.exists():
        if hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
            raise InputError(f"{path}: its SHA-256 is not the pinned one; delete it and run again")
        return
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content = response.read()
    except (OSError, http.client.HTTPException) as error:
        raise InputError(
            f"cannot fetch {url} ({getattr(error, 'reason', error)}). If this machine is offline, "
            f"download that address elsewhere, save it as {path} and run again; "
            "or set RESUME_NER_DATA to a folder that has the corpora"
        ) from None
    if hashlib.sha256(content).hexdigest() != sha256:
        raise InputError(f"{url}: its SHA-256 is not the pinned one, so it was not saved")
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_output(str(path)) as file:
        file.write(content)


def career_platform_entries(original: str) -> Iterator[Example]:
    """A letter follows each span, and spaces are word breaks. Lines that do not parse are left."""
    for line in original.splitlines():
        pieces = re.findall(r"(.*?[^A-Za-z])([LOSPU])(?![A-Za-z])", line)
        # In TCL电器 the L may or may not be a mark.
        unclear = re.search("[A-Za-z][LOSPU](?![A-Za-z])", line)
        if unclear or not pieces or "".join(map("".join, pieces)) != line.rstrip():
            continue
        text = ""
        spans = []
        for words, letter in pieces:
            written = "".join(words.split())
            if written and (label := _LABELS[letter]):
                spans.append(Span(len(text), len(text) + len(written), label, written))
            text += written
        yield Example(text, tuple(spans))


def convert_career_platform(folder: Path) -> None:
    """The first labelling of each distinct text, sent to a part by the text's hash."""
    distinct: dict[str, Example] = {}
    for example in career_platform_entries((folder / "user_data.csv").read_text(encoding="gbk")):
        distinct.setdefault(example.text, example)
    parts: dict[str, list[Example]] = {"train": [], "dev": [], "test": []}
    for text, example in distinct.items():
        tenth = int(hashlib.sha256(text.encode()).hexdigest(), 16) % 10
        parts[{0: "test", 1: "dev"}.get(tenth, "train")].append(example)
    for name, examples in parts.items():
        if not (path := folder / f"{name}.jsonl").exists():
            with open_output(str(path)) as file:
                records = ({"text": e.text, "spans": span_records(e.spans)} for e in examples)
                write_json_lines(records, file)


@click.command(help=__doc__)
@click.argument("folder", envvar="RESUME_NER_DATA", default="data/corpora", type=Path)
@click.option("--manifest", type=Path, default=MANIFEST, help="The addresses and hashes.")
def main(folder: Path, manifest: Path) -> None:
    try:
        for name, source in tomllib.loads(manifest.read_text(encoding="utf-8")).items():
            fetch(folder / name, source["url"], source["sha256"])
        convert_career_platform(folder / "career-platform")
    except (ResumeNerError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"career-platform and resume-ner are ready in {folder}", err=True)


if __name__ == "__main__":
    main()
