"""The notation of the TOML files, and its expansion into marked text.

A rule is a list of templates, or a string of words with _ for a space. One of them is chosen.

    3*…            a choice three times as likely
    {rule}         the rule; {rule?} half of the time, {rule?20} in 20% of cases
    {rule/scope}   the rule, with those of the table [scope] in place of their namesakes
    {^rule}        what the rule gave last time; {^rule+3} adds 0 to 3 to that number
    {a|b|}         a choice made in place
    {=a|b}         a choice kept for the whole resume
    {~a|b}         a choice kept within a scope, and often from one scope to the next
    {%a|b|c}       all of them, in an order that is kept like a ~ choice

A rule whose first item is = or ~ is kept in the same way. drafts.py describes the marks for lines,
roles and fields, which pass through here as text.
"""

import random
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

Template = Callable[["Writer"], str]
Rules = dict[str, Template]

_REFERENCE = re.compile(r"(\w+)(?:/(\w+))?(?:(\?)(\d*))?")
_REPETITION = re.compile(r"\^(\w+)(?:\+(\d+))?")
_WEIGHT = re.compile(r"(\d+)\*(?!\*)")
_SPACE_IN_A_WORD = re.compile(r"_(?![\w/?]*})")
_KEPT_ACROSS_SCOPES = 0.65


class Grammar:
    """Later files replace the rules of earlier ones."""

    def __init__(self, files: Iterable[Path], data: Mapping[str, Sequence[str]]) -> None:
        rules = {name: _choice(choices, "") for name, choices in data.items()}
        self._scopes: dict[str, Rules] = {}
        for file in files:
            for name, value in tomllib.loads(file.read_text(encoding="utf-8")).items():
                if isinstance(value, dict):
                    self._scopes[name] = {key: _rule(items) for key, items in value.items()}
                else:
                    rules[name] = _rule(value)
        self._within: dict[tuple[str, ...], Rules] = {(): rules}

    def rules(self, scopes: tuple[str, ...]) -> Rules:
        if scopes not in self._within:
            self._within[scopes] = self.rules(scopes[:-1]) | self._scopes[scopes[-1]]
        return self._within[scopes]


class Writer:
    """Expands the rules for one resume, and remembers its habits."""

    def __init__(self, grammar: Grammar, rng: random.Random, lapses: float = 0) -> None:
        """`lapses` is the chance that a ~ choice is made afresh."""
        self.rng = rng
        self._grammar = grammar
        self._lapses = lapses
        self._scopes: tuple[str, ...] = ()
        self._rules = grammar.rules(())
        self._habits: dict[object, float] = {}
        self._last: dict[str, str] = {}

    def write(self, rule: str, scope: str | None = None) -> str:
        if scope:
            outer = self._scopes, self._rules
            self._scopes += (scope,)
            self._rules = self._grammar.rules(self._scopes)
            text = self._rules[rule](self)
            self._scopes, self._rules = outer
        else:
            text = self._rules[rule](self)
        self._last[rule] = text
        return text

    def repeat(self, rule: str) -> str:
        return self._last.get(rule) or self.write(rule)

    def habit(self, choice: object, kind: str) -> float:
        """A number from 0 to 1 that stays the same for as long as the choice is kept."""
        habits, draw = self._habits, self.rng.random
        if kind == "=":
            return habits.setdefault(choice, draw())
        if draw() < self._lapses:
            return draw()
        key = choice, self._scopes
        if key not in habits:
            usual = habits.setdefault(choice, draw())
            habits[key] = usual if draw() < _KEPT_ACROSS_SCOPES else draw()
        return habits[key]


def _rule(value: str | list[str]) -> Template:
    items = value
    if isinstance(items, str):
        items = [_SPACE_IN_A_WORD.sub(" ", word) for word in items.split()]
    kind = items[0] if items[0] in ("=", "~") else ""
    return _choice(_weighted(items[1:] if kind else items), kind)


def _weighted(items: Iterable[str]) -> list[str]:
    choices = []
    for item in items:
        weight = _WEIGHT.match(item)
        choices += [item[weight.end() :]] * int(weight[1]) if weight else [item]
    return choices


def _choice(items: Sequence[str], kind: str) -> Template:
    compiled = {item: _template(item) for item in items if "{" in item}

    def choose(writer: Writer) -> str:
        number = writer.habit(choose, kind) if kind else writer.rng.random()
        item = items[int(number * len(items))]
        return compiled[item](writer) if item in compiled else item

    return choose


def _shuffled(items: Sequence[str]) -> Template:
    parts = [_template(item) for item in items]

    def shuffle(writer: Writer) -> str:
        # The habit's digits, in a mixed radix, pick the parts one by one.
        number, left, text = writer.habit(shuffle, "~"), list(parts), ""
        while left:
            index, number = divmod(number * len(left), 1)
            text += left.pop(int(index))(writer)
        return text

    return shuffle


def _template(text: str) -> Template:
    parts: list[str | Template] = []
    start = depth = 0
    for brace in re.finditer("[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if brace[0] == "{" and depth == 1:
            parts.append(text[start : brace.start()])
            start = brace.end()
        elif depth == 0:
            parts.append(_braced(text[start : brace.start()]))
            start = brace.end()
    if depth:
        raise ValueError(f"unbalanced braces in {text!r}")
    parts = [part for part in (*parts, text[start:]) if part]
    return lambda writer: "".join([p if isinstance(p, str) else p(writer) for p in parts])


def _braced(text: str) -> Template:
    if repetition := _REPETITION.fullmatch(text):
        rule, most = repetition.groups()
        if most:
            return lambda writer: str(int(writer.repeat(rule)) + writer.rng.randint(0, int(most)))
        return lambda writer: writer.repeat(rule)
    if reference := _REFERENCE.fullmatch(text):
        rule, scope, optional, percent = reference.groups()
        if optional:
            share = int(percent or 50) / 100
            return lambda writer: writer.write(rule, scope) if writer.rng.random() < share else ""
        return lambda writer: writer.write(rule, scope)
    kind = text[0] if text[0] in "=~%" else ""
    items = _alternatives(text.removeprefix(kind))
    return _shuffled(items) if kind == "%" else _choice(_weighted(items), kind)


def _alternatives(text: str) -> list[str]:
    items, depth = [""], 0
    for character in text:
        depth += (character == "{") - (character == "}")
        if character == "|" and depth == 0:
            items.append("")
        else:
            items[-1] += character
    return items
