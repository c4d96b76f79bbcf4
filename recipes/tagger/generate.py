"""Labelled lines made from grammar.toml."""

import random
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from resume_ner.records import Example, Span

_LABELS = {"L": "LOC", "O": "ORG", "S": "SUB", "P": "POS"}


def _read(name: str) -> dict[str, list[str]]:
    rules = tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    return {rule: _choices(value) for rule, value in rules.items()}


def _choices(value: str | list[str]) -> list[str]:
    if isinstance(value, str):
        return [word.replace("_", " ") for word in value.split()]
    choices = []
    for choice in value:
        weight = re.match(r"(\d+)\*", choice)
        choices += [choice[weight.end() :]] * int(weight[1]) if weight else [choice]
    return choices


def parse_marked(marked: str) -> Example:
    """«L深圳市»«O统计局» as a text and its spans."""
    text = ""
    spans = []
    for outside, letter, inside in re.findall("([^«]*)(?:«(.)([^»]*)»)?", marked):
        text += outside
        if inside:
            spans.append(Span(len(text), len(text) + len(inside), _LABELS[letter], inside))
            text += inside
    return Example(text, tuple(spans))


class Grammar:
    def __init__(self, data_rules: Mapping[str, list[str]]) -> None:
        self._rules = {**_read("words.toml"), **_read("grammar.toml"), **data_rules}

    def examples(self, count: int, rng: random.Random) -> list[Example]:
        return [parse_marked(self.expand("{line}", rng)) for _ in range(count)]

    def expand(self, template: str, rng: random.Random) -> str:
        def choose(reference: re.Match[str]) -> str:
            if reference[2] and rng.random() < 0.5:
                return ""
            if reference[1] == "header":
                return self.expand(self._header(rng), rng)
            return self.expand(rng.choice(self._rules[reference[1]]), rng)

        return re.sub(r"\{(\w+)(\?)?\}", choose, template)

    def _header(self, rng: random.Random) -> str:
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
        separator = rng.choice(self._rules["separator"])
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
