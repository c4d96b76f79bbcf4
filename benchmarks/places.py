"""How many places get a code: `python -m benchmarks.places dev|test`. Needs RESUME_NER_DATA.

What is a place is decided by names/divisions.csv.gz, a table that the product does not use.
"""

import csv
import gzip
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import resume_ner
from resume_ner.records import Appointment, Example
from resume_ner.training.tagger.corpus_files import read_corpus

_LEVEL = re.compile("(?<=..)(?:自治[区州县旗]|地区|[省市州盟县区旗])$")


class Coverage(NamedTuple):
    placed: int
    coded: int
    agreed: int
    """Of the coded, those whose code the table gives to a name of the reference."""


def codes_by_opening(corpora: Path) -> Mapping[str, set[str]]:
    """Each way to begin a division's name, with the codes of those that begin so."""
    codes = defaultdict(set)
    with gzip.open(corpora / "names" / "divisions.csv.gz", "rt", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            for length in range(2, len(row["名称"]) + 1):
                codes[row["名称"][:length]].add(row["代码"])
    return dict(codes)


def coverage(examples: Iterable[Example], corpora: Path, use_spans: bool) -> Coverage:
    """A reference appointment is coded if one with its title is, so a lost post is a miss."""
    table = codes_by_opening(corpora)
    placed = coded = agreed = 0
    for example in examples:
        found = resume_ner.split(example.text, example.spans if use_spans else None)
        for wanted in example.appointments or ():
            names = (_LEVEL.sub("", name) for name in wanted["location"])
            codes = {code for name in names for code in table.get(name, ())}
            if not codes:
                continue
            placed += 1
            alike = [a for a in found if a.position == wanted["position"] and _code(a)]
            if alike:
                match = max(alike, key=lambda a: _code(a) in codes)
                found.remove(match)
                coded += 1
                agreed += _code(match) in codes
    return Coverage(placed, coded, agreed)


def _code(post: Appointment) -> str | None:
    return post.normalized.division_code


def main() -> None:
    if "RESUME_NER_DATA" not in os.environ or sys.argv[1:] not in (["dev"], ["test"]):
        sys.exit("Set RESUME_NER_DATA to the folder of corpora, and name dev or test.")
    corpora = Path(os.environ["RESUME_NER_DATA"])
    examples = read_corpus(str(corpora / "career-lines" / f"{sys.argv[1]}.jsonl"))
    for name, use_spans in (("shipped tagger", False), ("reference spans", True)):
        placed, coded, agreed = coverage(examples, corpora, use_spans)
        print(f"{name}: {coded} of {placed} coded, {coded / placed:.1%}; {agreed} as in the table")


if __name__ == "__main__":
    main()
