"""A user's transition rules, from a JSON file."""

import json

from resume_ner.errors import InputError
from resume_ner.readers.text import read_lines
from resume_ner.tagging.scheme import Rules

_SHAPE = '{"impossible": [["E-POS", "B-LOC"]], "unique": {"E-LOC": "B-ORG"}}'


def read_rules(path: str) -> Rules:
    try:
        content = json.loads("\n".join(line for _, line in read_lines(path)))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON: {error.msg}") from None
    try:
        rules = Rules(**content)
        return Rules(tuple((a, b) for a, b in rules.impossible), {**rules.unique})
    except (TypeError, ValueError):
        raise InputError(f"{path}: expected rules such as {_SHAPE}") from None
