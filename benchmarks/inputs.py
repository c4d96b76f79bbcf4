"""Input of any size in which no line is repeated, so that no cache could earn anything."""

import argparse
import gzip
import json
import os
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from resume_ner import Span, Tagger

_SWAPPED = ("LOC", "ORG")


def argument_parser(description: str | None, lines: int, rounds: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        help="a text file of histories (default: the unlabelled careers under RESUME_NER_DATA)",
    )
    parser.add_argument("--lines", type=int, default=lines, help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=rounds, help="default: %(default)s")
    return parser


def source_lines(path: Path | None) -> list[str]:
    if path:
        lines = path.read_text(encoding="utf-8").splitlines()
    elif "RESUME_NER_DATA" in os.environ:
        path = Path(os.environ["RESUME_NER_DATA"], "career-lines", "unlabelled-careers.jsonl.gz")
        with gzip.open(path, "rt", encoding="utf-8") as file:
            lines = [line for career in file for line in json.loads(career)["entries"]]
    else:
        sys.exit("Name a text file of histories, or set RESUME_NER_DATA.")
    return [line for line in lines if line.strip()]


def distinct_lines(source: Sequence[str]) -> Iterator[str]:
    """The source, round and round. A line that has come before has its names swapped for others."""
    rng = random.Random(0)
    tagged = list(zip(source, Tagger.load().pipe(source), strict=True))
    names = {
        label: [span.text for _, spans in tagged for span in spans if span.label == label]
        for label in _SWAPPED
    }

    def swapped(text: str, spans: Sequence[Span]) -> str:
        for span in reversed(spans):
            if span.label in names:
                text = text[: span.start] + rng.choice(names[span.label]) + text[span.end :]
        return text

    seen: set[str] = set()
    while True:
        before = len(seen)
        for text, spans in tagged:
            line = swapped(text, spans) if text in seen else text
            if line not in seen:
                seen.add(line)
                yield line
        if len(seen) == before:
            sys.exit(f"The source makes only {before:,} distinct lines; give a longer one.")


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path
