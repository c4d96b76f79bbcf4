"""The one step that keeps personal details from the matcher.

What the parser found is blanked wherever it stands. The patterns are a second net, for what it
missed and for files that were parsed without a person.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from resume_ner.knowledge.lexicon import PEOPLE, any_of
from resume_ner.knowledge.people import SURNAME
from resume_ner.knowledge.places import full_names
from resume_ner.matching.tokens import EDITION, comparable
from resume_ner.records import Person
from resume_ner.text.dates import LOOSE_DATE

HIDDEN = "▒"
_NOBODY = Person()


def _listed(name: str) -> str:
    return any_of(PEOPLE.words("person", name))


def _spaced(name: str) -> str:
    """A key as forms set it too: 姓 名."""
    words = sorted(PEOPLE.words("person", name), key=len, reverse=True)
    return f"(?:{'|'.join(w if w.isascii() else ' {0,4}'.join(w) for w in words)})"


_OPEN, _CLOSE = r"(?<![^\W\d_])", r"(?![^\W\d_])"
_NAME_KEY, _KEY = _spaced("name_keys"), _spaced("keys")
_AFTER_KEY = r"(?: ?[:\]】]|(?=\s))[\s:|]*"
_ANY_KEY = rf"(?:{_NAME_KEY}|{_KEY}|[一-鿿]{{2,4}} ?:)"
# A value runs to punctuation or the next key. A space ends it, but not in 张 三 or Li Ming.
_PIECE = rf"(?:(?!(?:{_NAME_KEY}|{_KEY}) ?:)[^\s,;。|(/])"
_LETTER_SPACED = rf"[一-鿿](?: {{1,2}}(?![男女]|{_KEY})[一-鿿]{{1,2}}{_CLOSE}(?! ?:)){{1,2}}"
_VALUE = rf"(?:{_LETTER_SPACED}|[a-z]+(?: [a-z]+\b(?! ?:)){{1,2}}|{_PIECE}+)"

_NAME = rf"(?:[一-鿿]{{1,6}}(?:[·•・.][一-鿿]{{1,8}})+|{SURNAME} {{0,2}}[一-鿿x*]{{1,2}})"
_ANY_NAME = rf"(?:{_NAME}|[一-鿿]{{2,5}}|[a-z]+(?: [a-z]+){{0,2}})"
_ETHNIC = f"{_listed('peoples')}族"
_PERSON_FOLLOWS = rf"[\s,|/(:·]+(?:性别|(?:男|女|男性|女性|male|female){_CLOSE}|\d\d ?岁|{_ETHNIC})"

_NAMED = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"{_OPEN}{_NAME_KEY}{_AFTER_KEY}(?!{_ANY_KEY})({_VALUE})",
        rf"(?:我叫|本人叫|名叫|名字[是叫])({_ANY_NAME}){_CLOSE}",
        rf"(?:我是|本人)({_NAME}){_CLOSE}",
        rf"(?:^|(?<=[。:|\t\]】])|(?<=简历 ))[^\w\n]*(?!{_KEY})"
        rf"(?:我是|我叫|本人)?({_ANY_NAME})(?={_PERSON_FOLLOWS})",
        rf"{_OPEN}([一-鿿]{{1,4}}|{_NAME}) ?(?:先生|女士|小姐|同志)",
        rf"^\W*({_ANY_NAME}) ?(?:的|[-_—]+ ?)(?:个人|求职)?简历\W*$",
        rf"^\W*({_NAME}) ?(?:个人|求职)?简历\W*$",
    )
]
_FIRST_WORDS = re.compile(
    rf"(?:\W*(?:个人|求职)?(?:简历|履历|简介|resume|cv))?[\W_]*"
    rf"(?:({_NAME})(?:{_CLOSE}(?! ?:)|(?=[现曾历]任|毕业|出生|[a-z]))"
    r"|([一-鿿]{2,6}|[a-z][a-z.'-]*(?: [a-z][a-z.'-]*){1,3})[ *]*(?=\n))"
)
_NOT_NAMES = frozenset(PEOPLE.words("person", "not_names"))
# A name as long as this is written with a dot, so the parser took a phrase for one.
_PHRASE = re.compile("[一-鿿]{6,}")
_TRADE_ENDINGS = tuple(PEOPLE.words("person", "trade_endings"))

_DETAILS = re.compile(
    "|".join(
        [
            r"[a-z\d][a-z\d._+-]{0,63} ?@ ?[a-z\d-]+(?:\.[a-z\d-]+)+",
            r"(?:https?://|www\.|(?<![a-z\d.-])[a-z\d.-]+\.(?:com|cn|io|me|org)/)[!-~]*",
            r"(?<![\d.])(?:1[\dx*]{2}[ -]?[\dx*]{4}[ -]?[\dx*]{4}"
            r"|\d{17}[\dx]|0\d{2,3}-\d{7,8})(?!\d)",
            r"(?:微信号?|qq号?|vx|wx)[是为 ]?(?=[a-z\d_-]*[\d_])[a-z\d_-]{5,}",
            rf"{_OPEN}(?:{_NAME_KEY}|{_KEY}){_AFTER_KEY}(?:(?!{_ANY_KEY}){_VALUE})?",
            r"(?:(?:今年|现年|年龄) ?)?(?<![\d~-])"
            r"(?:[1-7]\d|[二三四五六]?十[一二三四五六七八九]?)[多余]? ?周?岁",
            rf"(?:出生|(?<![发产诞])生)于 ?{LOOSE_DATE}",
            rf"(?<!\d){LOOSE_DATE} ?(?:出生|生(?![产物活]))",
            r"(?<!\d)\d[05]后",
            # Whether a line that holds a name counts as a heading depends on the name.
            r"(?:的?个人|的?求职|的)简历(?![^\n])",
            rf"{_ETHNIC}(?!自治|乡|地区)|(?:一名|一位|一个|本人|性别|我是|的)(?:男|女)[性生士孩人]?{_CLOSE}",
            rf"(?:育?有|带着)?[一二两三\d]个?(?:孩子?|娃|子女|儿子|女儿|[子女儿])(?:[一二两\d][子女儿])?{_CLOSE}",
            rf"{_listed('anywhere')}|{_OPEN}{_listed('alone')}{_CLOSE}|属[鼠牛虎兔龙蛇马羊猴鸡狗猪]{_CLOSE}",
        ]
    )
)

# What follows is hidden from the second edition only, so that older models score as they did.
_ENGLISH_KEY, _STATE, _CHILD, _PARENT, _LEAD = (
    any_of(word.replace("_", " ") for word in PEOPLE.words("hidden", name))
    for name in ("keys", "states", "children", "parents", "leads")
)
_IN_ENGLISH = re.compile(
    rf"{_OPEN}(?:{_ENGLISH_KEY}|(?=[a-z]){_KEY}) ?:"
    rf"(?: *(?!{_ENGLISH_KEY} ?:)[a-z\d./-]+\b(?! ?:)){{0,4}}|\d\d years? old"
)
_CHILDREN = rf"(?:[一二两三俩\d]个?(?:\d\d?岁的?)?{_CHILD}){{1,2}}"
_OF_FAMILY = "|".join(
    [
        rf"(?:{_CHILDREN}|孩子|双胞胎)的?{_PARENT}",
        rf"(?:[育家]?有|带着)?{_CHILDREN}",
        r"(?:孩子|小孩|子女)(?:均?已|由|有人)[一-鿿]{1,8}",
        r"(?:暂|近期|短期内)?(?:无|没有)(?:生育|婚育|结婚|二胎)(?:计划|打算)",
        r"(?:(?:a )?(?:mother|father) of|with) (?:a|one|two|three|\d)"
        r"(?: kids?| child(?:ren)?|(?![ \w]))",
        _STATE,
    ]
)
_FAMILY = re.compile(
    rf"{_OPEN}{_LEAD}{{0,4}}(?:(?:{_OF_FAMILY})[且并]?){{1,4}}(?:的我|(?=我)|{_CLOSE})"
)
_PAUSE = re.compile("[,、;。. ]*")
_PLACE_ENDING = re.compile(r"[一-鿿]{1,5}?[镇乡村]|自治[区州县]|地区|[省市县区州]")
_SAID = re.compile(
    r"(?:籍贯|祖籍|老家|家乡|户[籍口]|来自|出生|生于|现居住?|家住|定居)[是在于为]?|(?:我是|本人)(?=[一-鿿]+人)"
)


def _names(text: str) -> set[str]:
    """The writer's names: those that the text introduces as such, and the one it opens with."""
    found = [match[1] for named in _NAMED for match in named.finditer(text)]
    first = _FIRST_WORDS.match(text)
    if first and (first[1] or not first[2].endswith(_TRADE_ENDINGS)):
        found.append(first[1] or first[2])
    found += [part for name in found for part in re.split("[·•・]", name) if len(part) > 1]
    return {name for name in found if name not in _NOT_NAMES}


def _place_length(text: str) -> int:
    """How much of the text's start is divisions, one after another, with any town or village."""
    end = 0
    while size := next((n for n in range(9, 1, -1) if _is_place(text[end : end + n], n)), 0):
        end += size
        while ending := _PLACE_ENDING.match(text, end):
            end = ending.end()
    return end


def _is_place(name: str, size: int) -> bool:
    return len(name) == size and bool(full_names(name))


def _origins(text: str) -> Iterator[tuple[int, int]]:
    """Places that someone comes from or lives in, and those that stand alone."""
    for run in re.finditer("[一-鿿]+", text):
        words = run[0]
        for start, first in [(0, 0), *(said.span() for said in _SAID.finditer(words))]:
            if size := _place_length(words[first : first + 30]):
                rest = words[first + size :]
                is_native = re.fullmatch("[一-鿿]{0,3}(?<![负责始办理伙法器])(?:人|人氏|籍)", rest)
                if is_native or first or not rest:
                    end = len(words) if is_native else first + size
                    yield run.start() + start, run.start() + end


def _details(text: str, names: Iterable[str]) -> Iterator[tuple[int, int]]:
    for name in names:
        pattern = " {0,2}".join(map(re.escape, name.replace(" ", "")))
        if len(name) == 1:
            pattern += "(?= ?(?:先生|女士|小姐|同志))"
        edges = (r"(?<![a-z])", r"(?![a-z])") if name.isascii() else ("", "")
        yield from (match.span() for match in re.finditer(pattern.join(edges), text))
    yield from (match.span() for match in _DETAILS.finditer(text))
    yield from _origins(text)


def _parsed(person: Person) -> set[str]:
    """Those details that are blanked by their text. The rest are also words of work: 湖南, 男."""
    found = (comparable(value).strip() for value in (person.name, person.email) if value)
    return {v for v in found if len(v) > 1 and v not in _NOT_NAMES and not _PHRASE.fullmatch(v)}


def _merged(stretches: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(stretches):
        if merged and first <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged


def redact(
    texts: Sequence[str], whole: str, person: Person = _NOBODY, edition: int = EDITION
) -> list[str]:
    """Parts of one resume with each personal detail as ▒. More names are learned from `whole`.

    A clause on marriage or children leaves no mark, so that its line reads as one without it.
    """
    names = _parsed(person) | _names(comparable(whole))
    patterns = [_IN_ENGLISH] * (edition > 1)
    if person.phone:
        patterns.append(re.compile("[ ()-]{0,2}".join(map(re.escape, person.phone))))
    redacted = []
    for text in texts:
        plain = comparable(text)
        family = [match.span() for match in _FAMILY.finditer(plain)] if edition > 1 else []
        found = [match.span() for pattern in patterns for match in pattern.finditer(plain)]
        kept: list[str] = []
        end = 0
        for first, last in _merged([*family, *found, *_details(plain, names)] if text else ()):
            pause = _PAUSE.match(plain, last) if (first, last) in family else None
            kept += [text[end:first], "" if pause else HIDDEN]
            end = pause.end() if pause else last
        redacted.append("".join([*kept, text[end:]]))
    return redacted
