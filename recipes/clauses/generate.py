"""Sentences from grammar.toml, with the role of each stretch."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from recipes.clauses.labels import ROLE_OF, Labelled, Stretch
from resume_ner.knowledge.lexicon import PEOPLE
from resume_ner.records import Example

_GIVEN = "远舟 清禾 云 立新 某 某某 岚 志川 晓松 文砚 海平 某甲".split()


def generated(examples: Iterable[Example], count: int, rng: random.Random) -> list[Labelled]:
    """The names of bodies and posts are those of the `examples`."""
    written = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text("utf-8"))
    rules = {name: choices.split() for name, choices in written.items()} | _names(examples)
    return [_labelled(_expanded("{line}", rules, rng).replace("_", " ")) for _ in range(count)]


def _expanded(template: str, rules: Mapping[str, list[str]], rng: random.Random) -> str:
    def chosen(reference: re.Match[str]) -> str:
        is_left_out = reference[2] and rng.random() < 0.5
        return "" if is_left_out else _expanded(rng.choice(rules[reference[1]]), rules, rng)

    return re.sub(r"\{(\w+)(\?)?\}", chosen, template)


def _labelled(marked: str) -> Labelled:
    text, stretches = "", []
    for outside, letter, inside in re.findall("([^«]*)(?:«(.)([^»]*)»)?", marked):
        text += outside + inside
        if inside:
            stretches.append(Stretch(len(text) - len(inside), len(text), ROLE_OF[letter]))
    return Labelled(text, stretches)


def _names(examples: Iterable[Example]) -> dict[str, list[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        for rule, name in _names_in(example):
            found[rule].add(name)
    surnames = list("".join(PEOPLE.words("surnames", "common")))
    people = [surname + given for surname in surnames for given in _GIVEN]
    names = {rule: sorted(names) for rule, names in found.items()}
    return {**names, "surname": surnames, "name": people, "employer": names["company"]}


def _names_in(example: Example) -> Iterator[tuple[str, str]]:
    labels = [" "] * len(example.text)
    for span in example.spans:
        labels[span.start : span.end] = span.label[0] * (span.end - span.start)
        if span.label == "LOC" and span.text.endswith(("省", "市")) and len(span.text) > 2:
            yield "city", span.text
        elif span.label == "SUB" and span.text.endswith(("部", "处", "室", "中心")):
            yield "unit", span.text
        elif span.label == "POS" and not span.text.endswith(("生", "员", "师", "士", "选", "人")):
            yield "title", span.text
    for match in re.finditer("(L*O+)(S*)(P*)", "".join(labels)):
        whole, name = example.text[match.start() : match.end()], example.text[slice(*match.span(1))]
        if name.endswith(("大学", "学院")) and "科学院" not in name:
            yield "school", name
        elif len(name) > 3:
            yield "body", example.text[match.start() : match.end(2)]
        if name.endswith(("公司", "集团", "厂", "银行")) and len(name) > 3:
            yield "company", name
        if match[3] and not whole.endswith(("生", "学员", "士", "人选", "候选人")):
            yield "job", whole
