"""A person's details, from the words in which a resume gives them."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from resume_ner.knowledge.degrees import degree_in, highest
from resume_ner.knowledge.lexicon import PEOPLE, any_of
from resume_ner.knowledge.places import leading_place, meanings
from resume_ner.records import Person
from resume_ner.text.dates import find_periods, read_date
from resume_ner.text.folding import folded, plain, tidy

Detail = tuple[str, str]
"""The name of one of `Person`'s fields, and its value as written."""

DATES = ("birth", "party_joined", "work_started")

_PEOPLE = re.compile(f"({any_of(PEOPLE.words('person', 'peoples'))})族?")
_GENDERS = {"男": "男", "女": "女", "male": "男", "female": "女"}
_COUNTRY_CODE = re.compile(r"^\D*(?:00)?86\D*(?=1\d\d)")
_PHONE_DIGITS = range(7, 16)
_AGES = range(14, 100)


def person_of(details: Iterable[Detail]) -> Person:
    """The first readable value of each field counts, and of degrees the highest."""
    found: dict[str, Any] = {}
    for name, written in details:
        value = _READERS.get(name, _as_written)(written)
        if name == "highest_degree":
            found[name] = highest([found.get(name), value])
        elif found.get(name) is None:
            found[name] = value
    return Person(**found, native_province=_province(found.get("native_place") or ""))


def _as_written(text: str) -> str | None:
    return re.sub(r"(?<=[一-鿿])\s+(?=[一-鿿])", "", text.strip()) or None


def _date(text: str) -> str | None:
    return read_date(text) or next((p.start or p.end for p in find_periods(plain(text))), None)


def _gender(text: str) -> str | None:
    return next((g for word, g in _GENDERS.items() if folded(text).startswith(word)), None)


def _age(text: str) -> int | None:
    number = re.search(r"\d+", text)
    return int(number[0]) if number and int(number[0]) in _AGES else None


def _phone(text: str) -> str | None:
    """None for a number that is masked, as 138****0000 is."""
    text = folded(text)
    digits = re.sub("[^0-9]", "", _COUNTRY_CODE.sub("", text))
    return digits if len(digits) in _PHONE_DIGITS and not re.search("[x*×]", text) else None


def _email(text: str) -> str | None:
    return "".join(plain(text).split()) or None


def _ethnicity(text: str) -> str | None:
    people = _PEOPLE.fullmatch("".join(text.split()))
    return f"{people[1]}族" if people else _as_written(text)


def _province(place: str) -> str | None:
    """Null where the place's name is known in several provinces."""
    name = tidy(place)
    heads = [name, *(head for head, _ in leading_place(name, short=True))]
    divisions = next(filter(None, map(meanings, heads)), ())
    widest = min((division.level for division in divisions), default=0)
    provinces = {d.chain()[0].name for d in divisions if d.level == widest}
    return provinces.pop() if len(provinces) == 1 else None


_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(DATES, _date),
    "gender": _gender,
    "age": _age,
    "phone": _phone,
    "email": _email,
    "ethnicity": _ethnicity,
    "highest_degree": degree_in,
}
