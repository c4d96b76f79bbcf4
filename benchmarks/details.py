"""F1 of `parse` on the details that `resume-files/dev` has no labels for, in one of its folders.

The labels in `details.jsonl` are model-labelled, and have checksums in place of their text.
"""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import click

import resume_ner
from recipes.parser.digests import digest_of

_LABELS = Path(__file__).with_suffix(".jsonl")
_FIELDS = ("skills", "certificates", "languages", "city", "native_place", "political_status")


def _digests(resume: resume_ner.Resume, field: str) -> Iterable[str]:
    person = asdict(resume.person)
    return map(
        digest_of, filter(None, [person[field]] if field in person else getattr(resume, field))
    )


def scores(resumes: Iterable[resume_ner.Resume]) -> dict[str, float]:
    labels = {row["id"]: row for row in map(json.loads, _LABELS.read_text("utf-8").splitlines())}
    right, total = Counter[str](), Counter[str]()
    for resume in resumes:
        for field in _FIELDS:
            wanted, found = set(labels[resume.id][field]), set(_digests(resume, field))
            right[field] += len(wanted & found)
            total[field] += len(wanted) + len(found)
    return {field: round(200 * right[field] / total[field], 1) for field in _FIELDS}


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    click.echo(json.dumps(scores(resume_ner.parse(folder))))


if __name__ == "__main__":
    main()
