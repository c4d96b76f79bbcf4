"""Labelled lines made from the grammar in this folder's TOML files."""

import random
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from recipes.parser.generated import notation
from resume_ner.records import Example, Span
from resume_ner.training.tagger.augment import rewrite

LABELS = {"L": "LOC", "O": "ORG", "S": "SUB", "P": "POS"}

_HERE = Path(__file__).parent
_FILES = [_HERE / f"{name}.toml" for name in ("words", "grammar", "academics", "prose")]
_PARSER_WORDS = _HERE.parent / "parser" / "generated" / "words" / "work.toml"
_BORROWED = ("shop", "chain", "bureau", "small_title", "plain_title")
_HEADER_LAYOUTS = 6_000
_SEPARATORS = [
    *[" "] * 9,
    *[" | ", "，"] * 3,
    *["|", ""] * 2,
    ", ",
    " / ",
    " - ",
    " · ",
    "——",
    *"/-·；、",
]


def parse_marked(marked: str) -> Example:
    """«L深圳市»«O统计局» as a text and its spans."""
    text = ""
    spans = []
    for outside, letter, inside in re.findall("([^«]*)(?:«(.)([^»]*)»)?", marked):
        text += outside
        if inside:
            spans.append(Span(len(text), len(text) + len(inside), LABELS[letter], inside))
            text += inside
    return Example(text, tuple(spans))


def marked(example: Example) -> str:
    return rewrite(example, lambda span: f"«{span.label[0]}{span.text}»").text


class Grammar:
    def __init__(self, data_rules: Mapping[str, list[str]]) -> None:
        rng = random.Random(0)
        headers = [_header(rng) for _ in range(_HEADER_LAYOUTS)]
        words = tomllib.loads(_PARSER_WORDS.read_text(encoding="utf-8"))
        borrowed = {rule: words[rule].replace("_", "").split() for rule in _BORROWED}
        self._grammar = notation.Grammar(_FILES, {**data_rules, **borrowed, "header": headers})

    def examples(self, count: int, rng: random.Random) -> list[Example]:
        return [parse_marked(self.write("line", rng)) for _ in range(count)]

    def write(self, rule: str, rng: random.Random) -> str:
        return notation.Writer(self._grammar, rng).write(rule)


def _header(rng: random.Random) -> str:
    """Date, employer, department and title in any order, with one separator between them."""
    keys = {
        "{period}": "{date_key}",
        "（{period}）": "{date_key}",
        "{employer}": "{employer_key}",
        "{department}": "{department_key}",
        "{titles}": "{title_key}",
    }
    shares = {"{period}": 0.85, "{employer}": 1, "{department}": 0.4, "{titles}": 0.93}
    fields = [field for field, share in shares.items() if rng.random() < share]
    separator = rng.choice(_SEPARATORS)
    style = rng.random()
    if style < 0.25 and separator:
        rng.shuffle(fields)
    elif style < 0.5 and fields[0] == "{period}":
        fields = [*fields[1:], rng.choice(["{period}", "{period}", "（{period}）"])]

    style = rng.random()
    if style < 0.08:
        return "{bullet}" + (separator or " ").join(f"{keys[f]}：{f}" for f in fields)
    if style < 0.13:
        place = rng.randrange(len(fields))
        fields[place] = rng.choice(["【%s】", "[%s]", "**%s**", "（%s）"]) % fields[place]
    elif style < 0.2 and separator:
        fields.insert(rng.randint(min(2, len(fields)), len(fields)), "{aside}")
    elif style < 0.24:
        fields[-1] += rng.choice("：， ") + "{duty}"
    # People often leave the separator out between two fields, or put a space by the date.
    gaps = [rng.choices([separator, " ", ""], [17, 2, 1])[0] for _ in fields[1:]]
    return "{bullet}" + "".join(f + gap for f, gap in zip(fields, [*gaps, ""], strict=True))
