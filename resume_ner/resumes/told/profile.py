"""The personal details that a biography or an official's profile gives."""

import re
from collections.abc import Iterator, Sequence

from resume_ner.knowledge.lexicon import BIOGRAPHY, CUES, PEOPLE, any_of
from resume_ner.knowledge.people import SURNAME
from resume_ner.knowledge.places import leading_place, meanings
from resume_ner.resumes.person import Detail
from resume_ner.resumes.told.degrees import degrees_in
from resume_ner.resumes.told.sentences import Clause, Sentence
from resume_ner.text.dates import LOOSE_DATE
from resume_ner.text.folding import plain, simplified

_WORDS = {name: any_of(words) for name, words in BIOGRAPHY.groups("person").items()}
_HONORIFIC = f"(?:(?P<male>{_WORDS['honorifics_male']})|{_WORDS['honorifics_female']})"
_LONG_NAME = r"[一-鿿]{1,8}(?: ?[·•・.] ?[一-鿿]{1,8}){1,3}"
_NOT_ANOTHER = "(?!师从|[与随受在由])"
_NAME = re.compile(
    rf"\W*(?:姓名:|{_WORDS['introductions']})?+ *{_NOT_ANOTHER}"
    rf"(?:(?P<sure>{_LONG_NAME}|[一-鿿] ?[一-鿿]{{1,5}}?)"
    rf"(?:\([^)]{{0,30}}\))?(?:{_HONORIFIC}"
    r"|(?:同志)?[ ,:、(]+(?:[曾原又别][用名].{1,12}?,)?[男女](?![一-鿿]))"
    rf"|(?P<likely>{_LONG_NAME}|(?:{SURNAME}|某)[一-鿿]{{1,2}})(?<![家师员长士])(?:同志|博士|教授)?"
    r"(?:\(\d{4}|[ ,:]+(?:\d{4}|[一-鿿]{1,4}族|生于|出生|中国国?籍|中共党员)))"
)
_NOT_NAMES = PEOPLE.words("person", "not_names")
_ADDRESSED = re.compile(rf"\W*{_NOT_ANOTHER}[一-鿿·•・a-zA-Z ]{{1,8}}?(?:\([^)]*\))?{_HONORIFIC}")
_ALONE = "(?<![^ :、(])({})(?![^ :、.)])"
_FACTS = {
    "gender": _ALONE.format("[男女](?=性?)"),
    "age": r"(?:^|[现今]年|[ :])(\d\d) ?周?岁$",
    "ethnicity": _ALONE.format(f"{any_of(PEOPLE.words('person', 'peoples'))}族|汉"),
    "political_status": _ALONE.format(_WORDS["political"]),
    "birth": rf"(?<![先学])(?:生于|出生(?:日期|年月|时间)?:?) ?({LOOSE_DATE})"
    rf"|({LOOSE_DATE})[日号]? ?(?:出生|生(?:$|[于在人 、.]))",
}
_FACT_PATTERNS = {name: re.compile(pattern) for name, pattern in _FACTS.items()}
_DATED = {
    "party_joined": re.compile(_WORDS["joined_party"]),
    "work_started": re.compile(rf"{any_of(CUES.words('cues', 'first_job'))}|(?<=[\d年月]) ?工作$"),
}
_LIFESPAN = re.compile(
    rf"\W*(?:{_LONG_NAME}|[一-鿿 ]{{2,8}})(?:\([男女]\))?\( ?(\d{{4}}[\d.年月日]*) ?-"
)
_PLACE = r"([一-鿿]{2,20}?)"
# The first of these that a text has is the native place.
_HOMES = [
    re.compile(pattern)
    for pattern in (
        rf"{_WORDS['native_of']}[为是: ]*{_PLACE}人?$|^ *{_PLACE}人氏?(?:$|[ 、])",
        rf"{_WORDS['descended_from']}[为是: ]*{_PLACE}人?$",
    )
]


def details_in(line: str, sentences: Sequence[Sentence], is_opening: bool) -> Iterator[Detail]:
    """Once the career has begun, a word that only looks like a name is taken for none."""
    folded = plain(simplified(line))
    name = _NAME.match(folded)
    if name and (name["sure"] or (is_opening and name["likely"] not in _NOT_NAMES)):
        yield "name", line[slice(*name.span("sure" if name["sure"] else "likely"))]
    clauses = [clause for sentence in sentences for clause in sentence.clauses]
    for clause in clauses:
        yield from _facts(line, clause)
    for sentence in sentences:
        if addressed := _ADDRESSED.match(folded, sentence.start, sentence.end):
            yield "gender", "男" if addressed["male"] else "女"
    is_named = all(phrase.spans[-1].kind != "POS" for phrase, _ in clauses[0].phrases)
    if is_named and (lifespan := _LIFESPAN.match(folded)):
        yield "birth", lifespan[1]
    yield from _homes(line, clauses)


def _facts(line: str, clause: Clause) -> Iterator[Detail]:
    for name, pattern in _FACT_PATTERNS.items():
        if match := pattern.search(clause.text):
            yield name, match[match.lastindex or 0]
    for name, pattern in _DATED.items():
        if match := pattern.search(clause.text):
            before = [p.start for p in clause.periods if p.first < clause.start + match.start()]
            dates = before[-1:] or [p.start for p in clause.periods[:1] if "时间" in clause.text]
            yield from ((name, date) for date in dates if date)
    if "在读" not in clause.text:
        yield from (("highest_degree", degree.level) for degree in degrees_in(clause))


def _homes(line: str, clauses: Sequence[Clause]) -> Iterator[Detail]:
    for pattern in _HOMES:
        for clause in clauses:
            if (match := pattern.search(clause.text)) and _is_place(match[match.lastindex or 0]):
                start, end = match.span(match.lastindex or 0)
                if not any(role == "post" for _, role in clause.phrases):
                    yield "native_place", line[clause.start + start : clause.start + end]


def _is_place(name: str) -> bool:
    return bool(meanings(name)) or any(leading_place(name, short=True))
