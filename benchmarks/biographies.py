"""F1 of `parse` on labelled biographies or profiles: posts, education and personal details."""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import resume_ner
from resume_ner.text.folding import folded

Record = Mapping[str, Any]


def _letters(value: object) -> str:
    return "".join(filter(str.isalnum, folded(str(value or ""))))


def _posts(record: Record) -> Iterable[Hashable]:
    """A post is its dates, innermost place, organisation, units and position."""
    jobs = [post for post in record.get("experiences", ()) if post["kind"] == "work"]
    for post in record.get("appointments", jobs):
        parts = [*post["location"][-1:], post["organization"], *post["units"], post["position"]]
        yield post["start"], post["end"], "".join(map(_letters, parts))


def _studies(record: Record) -> Iterable[Hashable]:
    for study in record["education"]:
        names = _letters(study["school"]), _letters(study["major"]).removesuffix("专业")
        yield study["start"], study["end"], *names, study["degree"]


def scores(path: Path) -> dict[str, float]:
    references = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    # Given the file, parse would read its labels too.
    parsed = [asdict(resume_ner.parse_text(r["text"])) | {"id": r["id"]} for r in references]
    fields = list(references[0]["person"])

    def details(record: Record) -> Iterable[Hashable]:
        return [
            (name, _letters(record["person"][name])) for name in fields if record["person"][name]
        ]

    def f1(items: Callable[[Record], Iterable[Hashable]]) -> float:
        wanted, found = (
            Counter((record["id"], item) for record in records for item in items(record))
            for records in (references, parsed)
        )
        return round(200 * (wanted & found).total() / (wanted.total() + found.total()), 2)

    if "appointments" not in references[0]:
        return {"person": f1(details)}
    return {"posts": f1(_posts), "education": f1(_studies), "person": f1(details)}


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(path: Path) -> None:
    click.echo(json.dumps(scores(path)))


if __name__ == "__main__":
    main()
