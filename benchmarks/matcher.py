"""A matcher on the data under DATA: order, evidence, conditions, personal details and speed."""

import json
import random
import statistics
import sys
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click

from benchmarks.applications import data_argument
from benchmarks.development import Development, figure
from benchmarks.timing import cpu_seconds, hardware, in_turns, print_figures
from recipes.matcher.sources import Material
from resume_ner import Matcher, parse_text

_DETAILS = {
    "姓名": "林晚舟 赵砚 欧阳知秋 阿依古丽·买提",
    "性别": "男 女",
    "年龄": "23岁 35岁 52岁",
    "民族": "汉族 回族 维吾尔族",
    "婚姻状况": "已婚 未婚 离异",
    "籍贯": "湖南长沙 新疆喀什 上海",
    "电话": "13800000000 19900000000",
}
_PERSONAS = 4
_TIMED_RESUMES, _ROUNDS = 1_000, 3


def unmoved_by_details(matcher: Matcher, development: Development) -> list[float]:
    """For each resume, whether all its scores stay as they are whoever's details stand on top."""
    rng = random.Random(0)

    def with_details(text: str) -> str:
        lines = (f"{key}：{rng.choice(values.split())}" for key, values in _DETAILS.items())
        return "\n".join([*lines, text])

    texts = [person["text"] for person in development.people]
    resumes = [parse_text(with_details(text)) for text in texts for _ in range(_PERSONAS)]
    scores = development.scores(matcher, development.jobs, resumes).T
    scores = scores.reshape(len(texts), _PERSONAS, -1)
    return list((scores == scores[:, :1]).all(axis=(1, 2)))


def print_speed(development: Development, release: Path) -> None:
    """Each checkout ranks its own parse of the same resumes, with its own shipped matcher."""

    def command(checkout: Path, *arguments: str | Path) -> float:
        return cpu_seconds("env", "-C", checkout, sys.executable, "-m", "resume_ner", *arguments)

    with tempfile.TemporaryDirectory() as name:
        texts, posting, runs = Path(name, "texts.jsonl"), Path(name, "posting.jsonl"), {}
        texts.write_text("\n".join(map(json.dumps, development.people)))
        posting.write_text(json.dumps(development.jobs[0]))
        for side, checkout in {"now": Path.cwd(), "release": release}.items():
            parsed = Path(name, f"{side}.jsonl")
            command(checkout, "parse", texts, "-o", parsed)
            lines = islice(cycle(parsed.read_bytes().splitlines()), _TIMED_RESUMES)
            copies = (json.loads(line) | {"id": str(n)} for n, line in enumerate(lines))
            parsed.write_text("\n".join(map(json.dumps, copies)))
            workers = ["--workers", "1"] * (side == "now")
            runs[side] = partial(command, checkout, "fit", posting, parsed, *workers)
        now, then = map(statistics.median, in_turns(runs, _ROUNDS).values())
    print(f"{_TIMED_RESUMES:,} parsed resumes: {now:.2f} s of CPU time on {hardware()}")
    print(f"The release: {then:.2f} s; {now / then:.2f} times")


@click.command(help=__doc__)
@data_argument
@click.option("--model", help="A matcher's folder.  [default: the shipped matcher]")
@click.option("--release", type=click.Path(exists=True, path_type=Path), help="Its checkout.")
def main(data: Path, model: str | None, release: Path | None) -> None:
    matcher, development = Matcher.load(model), Development(data)
    found = {
        **development.on_pools(matcher),
        "nDCG@10": development.on_jobs(matcher),
        "nDCG@10, other trades": development.on_other_trades(matcher, Material(data)),
        "unmoved by personal details": unmoved_by_details(matcher, development),
    }
    print_figures({name: f"{figure(values)} of {len(values)}" for name, values in found.items()})
    if release:
        print_speed(development, release)


if __name__ == "__main__":
    main()
