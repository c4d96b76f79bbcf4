import json
import random
import subprocess
import sys
from itertools import pairwise, product
from pathlib import Path

from click.testing import CliRunner

from recipes.tagger.generate import parse_marked
from resume_ner.cli.main import cli
from resume_ner.writers.spans import span_records

COMMAND = [sys.executable, "-m", "resume_ner"]


def _layout(block):
    lines = block.splitlines()
    text = "\n".join(line for line in lines if not line.startswith("> "))
    return text, [line[2:] for line in lines if line.startswith("> ")]


_LAYOUTS = (Path(__file__).parent / "data" / "layouts.txt").read_text("utf-8")
LAYOUTS = [_layout(block) for block in _LAYOUTS.split("\n", 1)[1].split("=====\n")]


def work(resume):
    posts = (e for e in resume.experiences if e.kind == "work")
    return [f"{e.start or ''}~{e.end or ''} {''.join(e.text.split())}" for e in posts]


def marked(text, spans):
    """The inverse of parse_marked: «L深圳市»«O统计局»."""
    for span in reversed(spans):
        text = f"{text[: span.start]}«{span.label[0]}{span.text}»{text[span.end :]}"
    return text


def invoke(*arguments, stdin=None):
    return CliRunner().invoke(cli, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def records(*arguments, stdin=None):
    result = invoke(*arguments, stdin=stdin)
    assert (result.exit_code, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout_bytes.splitlines()]


def error(*arguments, stdin=None):
    """The one line that a command prints for bad input."""
    result = invoke(*arguments, stdin=stdin)
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    return line


def run(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, **options)


def toy_examples(count, seed=0):
    rng = random.Random(seed)
    choices = [
        ["", "曾任", "2019年任"],
        ["«L青川市»", "«L白沙县»", "«L市»", ""],
        ["«O统计局»", "«O云杉公司»", "«O岚山大学»"],
        ["«S财务部»", "«S办公室»", ""],
        ["«P主任»", "«P副经理»", "«P科员»、«P科长»"],
        ["", "。"],
    ]
    return [parse_marked("".join(map(rng.choice, choices))) for _ in range(count)]


def write_corpus(path, examples):
    rows = ({"text": e.text, "spans": span_records(e.spans)} for e in examples)
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return path


def path_scores(emissions, transitions):
    return {
        path: sum(map(float, emissions[range(len(path)), path]))
        + sum(float(transitions[move]) for move in pairwise([-1, *path, -1]))
        for path in product(range(emissions.shape[1]), repeat=len(emissions))
    }
