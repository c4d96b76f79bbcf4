"""One resume from a person's rows, with 本公司 and "now" as each row means them."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, replace
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from resume_ner.careers.normalize.normalizer import by_line
from resume_ner.careers.panel.posts import TERM_MONTHS, last_month_seen
from resume_ner.careers.split.splitter import is_own
from resume_ner.knowledge.degrees import highest
from resume_ner.knowledge.firms import firm_key
from resume_ner.knowledge.lexicon import CUES, any_of
from resume_ner.knowledge.places import stem
from resume_ner.readers.parsed import own_key
from resume_ner.readers.person_rows import Row, Rows, comparable
from resume_ner.records import Document, Education, Experience, Person, Resume
from resume_ner.resumes.periods import months_worked
from resume_ner.text.folding import tidy
from resume_ner.text.months import NOW, end_as_of, in_order, is_date, month_number, this_month

Item = TypeVar("Item")
Parser = Callable[[Iterable[Document | Resume]], Iterator[Resume]]

_CUES = CUES.groups("cues")
_PAST = re.compile(any_of((*_CUES["past"], *_CUES["later"], *_CUES["sequence"])))
_JOINS = re.compile(any_of(_CUES["joins"]))


def one_each(
    items: Iterable[Document | Resume], parse: Parser, as_of: str | None
) -> Iterator[Resume]:
    """`as_of` is the date of any text that has none of its own."""
    waiting: deque[Rows | None] = deque()

    def documents() -> Iterator[Document | Resume]:
        for item in items:
            waiting.append(item if isinstance(item, Rows) else None)
            if isinstance(item, Rows):
                yield from (row.item for row in item.rows)
            else:
                yield item

    resumes = parse(documents())
    for resume in resumes:
        if rows := waiting.popleft():
            parsed = chain([resume], islice(resumes, len(rows.rows) - 1))
            each = [_resolved(*pair, as_of) for pair in zip(parsed, rows.rows, strict=True)]
            resume = _merged(each)
            warnings = (*resume.warnings, *rows.warnings)
            yield replace(resume, id=rows.id, warnings=warnings)
        else:
            yield _resolved(resume, Row(resume), as_of) if as_of else resume


def _resolved(resume: Resume, row: Row, as_of: str | None) -> Resume:
    employer, as_of = row.employer, row.as_of or as_of
    if row.appointments:
        was_employer, was_as_of = _given_to_split(resume.experiences, row.appointments)
        employer, as_of = employer or was_employer, was_as_of or as_of
    going_on = _going_on(resume.experiences) if employer and as_of else ()
    told = (replace(p, end_inferred=NOW) if p in going_on else p for p in resume.experiences)
    posts = tuple(_resolved_post(post, employer, as_of) for post in told)
    if posts == resume.experiences:
        return resume
    return replace(resume, experiences=posts, months_worked=months_worked(posts, this_month()))


def _going_on(posts: Sequence[Experience]) -> list[Experience]:
    """The posts at the row's firm that nothing ends. The row says that they were still with it."""
    own = [post for post in posts if is_own(post) and post.status == "held"]
    unended = [post for post in own if not (post.end or post.end_inferred)]
    dated = [post for post in unended if post.start]
    undated = [post for post in unended if not post.start and not _follows(_PAST, post)]
    opening = [post for post in undated if post.source == posts[0].source and _introduces(post)]
    if titles := {post.position for post in own if post.end == NOW or post in opening}:
        # The text says what they are now, so the job that they joined in is over.
        dated = [post for post in dated if post.position in titles or not _follows(_JOINS, post)]
    if dated or any(post.end == NOW for post in own):
        return dated + [p for p in opening if all(p.position != d.position for d in dated)]
    return opening + [post for post in undated if post.source == own[-1].source]


def _introduces(post: Experience) -> bool:
    """With no verb of appointment: 某先生，41岁，为本公司执行董事."""
    before = tidy(post.source).partition(tidy(post.organization or post.text))[0]
    return not before[-1:].isalpha() or before.endswith(("为", "是"))


def _follows(words: re.Pattern[str], post: Experience) -> bool:
    """Whether one of the words stands before its title."""
    return bool(words.search(tidy(post.source.rpartition(post.position or post.source)[0])))


def _is_in_first_term(post: Experience, as_of: str) -> bool:
    """A panel counts a post with no end for one term, which must not outlast the text."""
    if not post.start or post.end or post.end_inferred or post.status != "held":
        return False
    return (
        post.kind == "work" and 0 <= last_month_seen(as_of) - month_number(post.start) < TERM_MONTHS
    )


def _resolved_post(post: Experience, employer: str | None, as_of: str | None) -> Experience:
    if employer and is_own(post):
        text = "".join([employer, *post.units, post.position or ""])
        post = replace(post, organization=employer, employer=employer, text=text)
    if as_of and _is_in_first_term(post, as_of):
        post = replace(post, end_inferred=NOW)
    if as_of and NOW in (post.end, post.end_inferred) and in_order(post.start, as_of):
        end, inferred = (end_as_of(post.start, e, as_of) for e in (post.end, post.end_inferred))
        post = replace(post, end=end, end_inferred=inferred, first_seen=as_of)
    return post


def _given_to_split(
    posts: Sequence[Experience], appointments: Sequence[Mapping[str, Any]]
) -> tuple[str | None, str | None]:
    """The employer and the date that `split` put in, by where its posts differ from the text's."""
    employer = as_of = None
    written = {post.organization for post in posts}
    for made in appointments:
        title, start, name, end = map(made.get, ("position", "start", "organization", "end"))
        twins = [post for post in posts if (post.position, post.start) == (title, start)]
        if isinstance(name, str) and name not in written and any(map(is_own, twins)):
            employer = name
        ends = {post.end for post in twins}
        if isinstance(end, str) and end not in ends and NOW in ends and is_date(end):
            as_of = end
    return employer, as_of


def _merged(resumes: Sequence[Resume]) -> Resume:
    if len(resumes) == 1:
        return resumes[0]
    posts = _posts(resumes)
    return Resume(
        resumes[0].id,
        posts,
        _once(r.sections for r in resumes),
        _columns(resumes),
        person=_person([resume.person for resume in resumes]),
        education=_education(_once(r.education for r in resumes)),
        projects=_once(r.projects for r in resumes),
        skills=_once(r.skills for r in resumes),
        certificates=_once(r.certificates for r in resumes),
        languages=_once(r.languages for r in resumes),
        months_worked=months_worked(posts, this_month()),
        warnings=_once(r.warnings for r in resumes),
        ending=next((resume.ending for resume in reversed(resumes) if resume.ending), None),
    )


def _once(lists: Iterable[Iterable[Item]]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


def _columns(resumes: Sequence[Resume]) -> dict[str, Any]:
    """Values that differ are all kept, with a bar between them."""
    distinct: dict[str, dict[Hashable, Any]] = defaultdict(dict)
    for resume in resumes:
        for name, value in resume.columns.items():
            distinct[name].setdefault(comparable(value), value)
    values = {
        name: [value for key, value in found.items() if key or len(found) == 1]
        for name, found in distinct.items()
    }
    columns = {
        name: "|".join(map(str, found)) if len(found) > 1 else found[0]
        for name, found in values.items()
    }
    if len(values.get("row", ())) > 1:
        columns |= {"row": values["row"][0], own_key("merged_rows", columns): columns["row"]}
    return columns


def _person(people: Sequence[Person]) -> Person:
    """Each detail from the last row that has it."""
    details = zip(*map(astuple, reversed(people)), strict=True)
    person = Person(*(next(filter(None, values), None) for values in details))
    return replace(person, highest_degree=highest(other.highest_degree for other in people))


def _education(studies: Sequence[Education]) -> tuple[Education, ...]:
    """Less any that says only part of what another says."""

    def is_part(study: Education, other: Education) -> bool:
        pairs = zip(astuple(study), astuple(other), strict=True)
        return study != other and all(own in (None, theirs) for own, theirs in pairs)

    return tuple(study for study in studies if not any(is_part(study, o) for o in studies))


def _posts(resumes: Sequence[Resume]) -> tuple[Experience, ...]:
    """The fullest row's, in their order, and then what each other row adds."""
    lines: list[list[Experience]] = []
    known: dict[Hashable, list[tuple[list[Experience], int]]] = defaultdict(list)
    for resume in sorted(resumes, key=lambda resume: -len(resume.experiences)):
        added = []
        for posts in by_line(resume.experiences):
            line: list[Experience] = []
            for post in posts:
                alike = known[_identity(post)]
                # One who held a post before and holds it now has it twice in each row.
                for other, at in sorted(alike, key=partial(_differs_in_tense, post)):
                    if _is_repeat(post, other[at]):
                        other[at] = _fuller(other[at], post)
                        break
                else:
                    added.append((alike, line, len(line)))
                    line.append(replace(post, number=len(line) + 1))
            lines.append(line)
        # Only another row repeats a post. One row may tell of two terms.
        for alike, line, at in added:
            alike.append((line, at))
    return tuple(chain.from_iterable(lines))


def _identity(post: Experience) -> Hashable:
    place = stem(tidy(post.location[-1])) if post.location else ""
    name = firm_key(tidy(post.organization or ""))
    name = "" if name.endswith("政府") else name
    return place + name, post.units, tidy(post.position or ""), post.kind, post.status


def _differs_in_tense(post: Experience, placed: tuple[list[Experience], int]) -> bool:
    line, at = placed
    return (post.end is None) != (line[at].end is None)


def _is_repeat(post: Experience, other: Experience) -> bool:
    if post.start and other.start:
        return post.start.startswith(other.start) or other.start.startswith(post.start)
    # 现任, in a year that the other's dates rule out, is another term.
    dated, seen = (post, other.first_seen) if post.start else (other, post.first_seen)
    stated_end = None if dated.first_seen else dated.end
    return in_order(dated.start, seen) and in_order(seen, stated_end)


def _fuller(post: Experience, other: Experience) -> Experience:
    """An end that was written beats one that was inferred, and both beat "now"."""

    def certainty(one: Experience) -> tuple[bool, bool, str]:
        end = one.end or one.end_inferred
        is_over = end not in (None, NOW) and not one.first_seen
        return is_over, is_over and one.end is not None, end or ""

    ended = max(post, other, key=certainty)
    start = max(post.start, other.start, key=lambda date: len(date or ""))
    seen = min(filter(None, (post.first_seen, other.first_seen)), default=None)
    # Without a start, the first sighting is all that is known of when the post began.
    is_needed = bool(ended.first_seen) or not start
    return replace(ended, start=start, first_seen=seen if is_needed else None, number=post.number)
