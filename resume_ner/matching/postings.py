"""A posting cut into its requirements, without benefits and company blurb."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, cast

from resume_ner.errors import InputError
from resume_ner.knowledge.lexicon import (
    POSTINGS,
    any_of,
)
from resume_ner.matching.conditions.asked import Ask, conditions_of
from resume_ner.matching.conditions.clauses import Sentence
from resume_ner.matching.conditions.personal import ignored_in
from resume_ner.matching.tokens import words_of
from resume_ner.text.folding import folded, simplified

Kind = Literal["title", "duty", "requirement"]

_HEADINGS = {
    kind: re.compile(any_of(POSTINGS.words("headings", kind)))
    for kind in ("title", "other", "duty", "requirement")
}
_INLINE = any_of([*POSTINGS.words("posting", "opening"), *POSTINGS.words("posting", "passing")])
_OPENING = re.compile(r"[【\[]?" + any_of(POSTINGS.words("posting", "opening")))
_BLURB = re.compile(any_of(POSTINGS.words("posting", "blurb")))
_PERK = re.compile(any_of(POSTINGS.words("posting", "perks")))
_WORK = re.compile(any_of(POSTINGS.words("posting", "work")))
_BEARING = re.compile(any_of(POSTINGS.words("headings", "bearing")))
# No resume's answer to these reaches the model, so they could never be met.
_PERSONAL = re.compile(
    r"\d *周?岁|年龄|男女|性别|[男女][性士生]?(?:优先|不限|$)|限[男女]"
    r"|[已未]婚|身高|户[籍口]|\d{7}|@"
)

_NUMBER = r"(?:\d{1,2}|[一二三四五六七八九十])"
_BULLET = "[①-⒛❶-❿•●◆■▪★☆√✔►➢◇○]"
_MARK = rf"[(（]{_NUMBER}[)）]|{_NUMBER} ?[、．)）]|\d\d?[.:：](?!\d)|{_BULLET}"
_BREAK = re.compile(
    "|".join(
        [
            "[;；。！!]+",
            # A number that lists other numbers (95、80后, 3、5年) opens no item.
            r"(?<![\dA-Za-z(（.、-])(?=[(（]?\d\d?(?:[、．)）]|\.(?!\d))(?!\d\d|年))(?!\d+、\d+[^年\d-])",
            rf"(?={_BULLET})|(?<=\s)(?=[-*·]\s|{_NUMBER}、)",
            rf"(?=[【\[]{_INLINE})|(?<![【\[、])(?=(?!加分){_INLINE} ?[:：])|(?<=\s)(?={_INLINE})",
        ]
    )
)
_LEAD = re.compile(
    rf"""[^\w(（【\[“"《]*?
    (?: {_MARK} | {_NUMBER}[,，] | [a-z][)）] | \d\d?\.(?=\d+\ ?[-年]|\D)
    | \d\d?\ ?(?=[熟负具有能参掌精协完])
    | (?=[\w(（【\[“"《]|\.net|$) )
    (?:(?!\.net)[^\w(（【\[“"《])*""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING = re.compile(r"[【\[]?([^\d,，:：】\]]{2,24}?)\s*(?:([:：】\]])[:：\s]*|[?？]?$)")
# 有驾照优先 says what is preferred, and 以下条件优先 only that the lines below do.
_PREFERENCE = re.compile(r"(?!.*(?:以下|如下|下列|条件))\w{3,}优先")
_CLAUSE_END = re.compile(r"(?<=[,，])")
_LONGEST_TITLE = 30
_LONGEST_BARE_HEADING = 9


@dataclass(frozen=True, slots=True)
class Requirement:
    text: str
    kind: Kind


@dataclass(frozen=True, slots=True)
class Posting:
    id: str
    title: str | None
    requirements: tuple[Requirement, ...]
    """The title comes first, if there is one."""
    conditions: tuple[Ask, ...] = ()
    warnings: tuple[str, ...] = ()
    """Of each personal condition that was ignored."""
    ignored: tuple[str, ...] = ()
    """Those conditions. The first edition reads one on ethnicity as a requirement."""


class _Piece(NamedTuple):
    text: str
    kind: str
    """That of the heading that speaks for it, or empty."""
    heading: str
    opens_duties: bool
    preference: str = ""
    """What stands as a heading would, and is a condition by itself."""


def cut_posting(text: str, title: str | None = None, name: str = "", place: str = "") -> Posting:
    """`title` is the posting's, if known; otherwise a short first line is. `name` is its id."""
    # What a carriage return becomes on its way through Excel.
    written = f"{title or ''}\n" + (text := re.sub("_x000[dD]_", "", text))
    posting = _cut(simplified(text), title and simplified(title), name, place)
    return posting if simplified(written) == written else _as_written(posting, written)


def _as_written(posting: Posting, written: str) -> Posting:
    """A posting that was cut in simplified characters, in its own again."""
    written = written.replace("**", "")
    plain = simplified(written)

    def own(text: str) -> str:
        at = plain.find(text)
        if at >= 0:
            return written[at : at + len(text)]
        # A clause was left out of it.
        clauses = _CLAUSE_END.split(text)
        return "".join(map(own, clauses)) if all(clause in plain for clause in clauses) else text

    return replace(
        posting,
        title=posting.title and own(posting.title),
        requirements=tuple(replace(r, text=own(r.text)) for r in posting.requirements),
        conditions=tuple(ask._replace(text=own(ask.text)) for ask in posting.conditions),
        ignored=tuple(map(own, posting.ignored)),
    )


def _cut(text: str, title: str | None, name: str, place: str) -> Posting:
    lines = [line for line in map(str.strip, text.splitlines()) if any(map(str.isalnum, line))]
    title = (title or "").strip() or None
    if lines and _is_title(lines[0], len(lines)) and (not title or _bare(lines[0]) == title):
        title = _bare(lines.pop(0))
    pieces = list(_pieces(lines))
    items = _items(pieces)
    title = title or next((item.text for item in items if item.kind == "title"), None)
    # The same sentence may stand under two headings.
    body = {item.text: item for item in items if item.kind != "title" and item.text != title}
    if not any(map(words_of, [title or "", *body])):
        cause = "names no duty or requirement" if lines else "is empty"
        cause = "has no Chinese or English words to match" if title or body else cause
        raise InputError(f"{place}: the posting {cause}" if place else f"the posting {cause}")
    head = [Requirement(title, "title")] if title else []
    told = (piece for piece in pieces if piece.kind != "other")
    sentences = [Sentence(p.text or p.preference, p.heading, p.kind == "duty") for p in told]
    asked, ignored = (*head, *body.values()), ignored_in(sentences)
    warnings = tuple(ignored.values())
    return Posting(name, title, asked, conditions_of(sentences), warnings, tuple(ignored))


def _bare(line: str) -> str:
    return re.sub(r"^(?:诚聘|急聘|急招|招聘|职位|岗位)[:：\s]+", "", line.strip("#*【】 \t"))


def _is_title(line: str, count: int) -> bool:
    title = _bare(line)
    return (
        len(title) <= (_LONGEST_TITLE if count > 1 else _LONGEST_TITLE // 2)
        and not re.search("[。；;，:：]", title)
        and _without_lead(title) == title
        and not _heading(title, listed=False)
        and not _PERK.match(title)
        and not title.startswith(("负责", "熟悉", "熟练", "精通", "了解"))
        and not title.endswith(("有限公司", "集团"))
    )


def _without_lead(piece: str) -> str:
    lead = _LEAD.match(piece)
    return piece[lead.end() if lead else 0 :]


def _heading(piece: str, listed: bool) -> tuple[str, str] | None:
    """The kind of the heading that a piece opens with, and the text after it."""
    match = _HEADING.match(piece)
    if not match:
        return None
    words = re.sub(r"[\W_]|\(.*", "", folded(match[1]))
    is_known = re.fullmatch(_INLINE, words)
    # 1、薪酬核算 is a duty, and so is the short line 熟悉社保政策.
    if not is_known and (listed or (_WORK.search(words) and "经验" not in words)):
        return None
    if not match[2] and words.isalpha() and not words.isascii():
        endings = [kind for kind, known in _HEADINGS.items() if _ends(known, words)]
        if len(words) > _LONGEST_BARE_HEADING or not endings:
            return None
    kind = next((kind for kind, known in _HEADINGS.items() if known.search(words)), None)
    return (kind, piece[match.end() :]) if kind else None


def _ends(known: re.Pattern[str], words: str) -> bool:
    return any(match.end() >= len(words) - 1 for match in known.finditer(words))


def _pieces(lines: list[str]) -> Iterator[_Piece]:
    section = above = ""
    for line in lines:
        kind, words = section, above
        for written in _BREAK.split(line.replace("**", "")):
            piece, opens_duties, preference = _without_lead(written), False, ""
            listed = bool(re.search(r"[\d①-⒛]", written[: len(written) - len(piece)]))
            if heading := _heading(piece, listed):
                kind, rest = heading[0], _without_lead(heading[1])
                preference = piece if _PREFERENCE.fullmatch(piece) else ""
                head = piece[: len(piece) - len(heading[1])]
                words = above if preference else _telling_heading(head)
                # 工作地点：上海 speaks for its own line, and 学历要求：本科 opens nothing new.
                if (not rest and kind != "title") or _OPENING.match(piece):
                    opens_duties = kind == "duty" and not section
                    section, above = kind, words
                piece = rest
            yield _Piece(piece, kind, words, opens_duties, preference)
            if kind == "title" and piece:
                kind = section


def _telling_heading(heading: str) -> str:
    """Its words, if they bear on the conditions under it, as 加分项 and 年龄要求 do."""
    return folded(heading).strip(" :[]【】") if _BEARING.search(heading) else ""


def _items(pieces: list[_Piece]) -> list[Requirement]:
    items: list[Requirement] = []
    for piece in pieces:
        if piece.opens_duties:
            items = [item for item in items if not _is_preamble(item)]
        if piece.kind != "other" and (text := _asked(piece.text)):
            items.append(Requirement(text, cast(Kind, piece.kind or "requirement")))
    return items


def _is_preamble(item: Requirement) -> bool:
    """Of what stands above the duties with no heading, most is the employer speaking of itself."""
    return item.kind != "title" and not _WORK.search(item.text)


def _asked(sentence: str) -> str:
    """The sentence less its perks and personal conditions, if it asks for anything."""
    text = "".join(filter(_asks_for_work, _CLAUSE_END.split(sentence)))
    is_empty = sum(map(str.isalpha, text)) < 2
    return "" if is_empty or _is_blurb(sentence) else text.strip().rstrip(",，、:：. ")


def _asks_for_work(clause: str) -> bool:
    clause = folded(clause).strip(" ,")
    return not _PERSONAL.search(clause) and not (_PERK.search(clause) and not _WORK.search(clause))


def _is_blurb(sentence: str) -> bool:
    """A sentence about the employer, or one that is mostly perks."""
    if _WORK.search(sentence):
        return False
    clauses = _CLAUSE_END.split(folded(sentence))
    perks = sum(bool(_PERK.search(clause)) for clause in clauses)
    return 2 * perks > len(clauses) or bool(_BLURB.search(sentence))
