"""A person's stays at schools, from the clauses that tell of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from resume_ner.careers.split.phrases import Phrase
from resume_ner.knowledge.lexicon import BIOGRAPHY, any_of
from resume_ner.records import Appointment, Education
from resume_ner.resumes.told.degrees import Degree, degrees_in
from resume_ner.resumes.told.sentences import Clause, Sentence
from resume_ner.text.dates import Period
from resume_ner.text.folding import simplified
from resume_ner.text.months import in_order

_WORDS = BIOGRAPHY.groups("study")
_ENTERED, _FINISHED, _COURSE = (
    re.compile(any_of(_WORDS[name])) for name in ("entered", "finished", "courses")
)
_NO_SUBJECT = re.compile(
    r"(?:.*(?:获得?|取得|授予?|颁发|颁授|攻读|拥有|持有|在职|[的之于在并 ]))?[、和及]?"
)
_MAJOR = re.compile(r"主修([一-鿿]{2,12}?)(?:专业)?$|([一-鿿]{2,14})专业(?!学位|技术)")
_LONGEST_MAJOR = 20
_HIGHER = ("硕士", "博士")
_NOT_OF_MAJOR = re.compile("(?:专业|方向).*|(?:[硕博学]士|本科|大专|专科|研究生).*")
_MODE_OF_STUDY = re.compile("(?:在职|函授|脱产)?(?:(?:[硕博]士)?研究生|本科|大专)?班?(?=.{2,}专业)")


@dataclass
class _Told:
    """What is said in one breath: 1984年、1987年分别获青岚大学硕士、博士学位."""

    periods: list[Period] = field(default_factory=list)
    schools: list[Education] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    degrees: list[tuple[Degree, str | None]] = field(default_factory=list)
    """Each with the subject that stands before it."""
    text: str = ""


@dataclass
class Stay:
    entry: Education
    places: list[int]
    """The offsets of the appointments that it was read from."""
    is_course: bool
    has_named_degree: bool = False
    degree_before: str | None = None
    """One that an earlier clause gives with no school: 本科学历，毕业于青岚大学."""
    is_degree_loose: bool = False
    """Its degree only stands beside it, and may be another school's: 青岚大学毕业，法学博士."""


def stays_in(line: str, sentence: Sentence) -> list[Stay]:
    stays: list[Stay] = []
    # The stays that a degree or a major in the next clause would speak of.
    current: list[Stay] = []
    studies = {place: post for place, post in sentence.posts if post.kind == "study"}
    waiting: list[Period] = []
    unplaced: str | None = None
    for clause in sentence.clauses:
        for told in _cut(line, clause, studies):
            # In 1994年毕业于青岚工学院，电器专业 the stay is placed at the major.
            goes_on = not told.schools and any(role == "study" for _, role in clause.phrases)
            is_bare_date = goes_on or not (
                told.schools or told.degrees or _FINISHED.search(told.text)
            )
            told.periods, waiting = told.periods or waiting, told.periods if is_bare_date else []
            if any(entry.school for entry in told.schools):
                current = list(_stays(told))
                current[0].degree_before = None if "在读" in told.text else unplaced
                stays += current
            elif current and not goes_on:
                stays += _completed(current, told)
            if told.degrees:
                unplaced = None if stays else told.degrees[-1][0].level
        is_work = any(role == "post" for _, role in clause.phrases)
        if is_work and not any(place >= clause.start for s in current for place in s.places):
            current = current if clause.text.startswith("任") else []
        if not (goes_on or _is_only_date(clause)):
            waiting = []
    return stays


def _is_only_date(clause: Clause) -> bool:
    dated = sum(period.stop - period.first for period in clause.periods)
    return len(re.sub(r"[\s于在自从其期间中:、和]", "", clause.text)) <= dated


def _cut(line: str, clause: Clause, studies: dict[int, Appointment]) -> Iterator[_Told]:
    """A date or a school that follows a degree begins a new statement."""
    items: list[tuple[int, Period | Phrase | Degree]] = [(p.first, p) for p in clause.periods]
    items += [(phrase.spans[0].start, phrase) for phrase, _ in clause.phrases]
    items += [(degree.start, degree) for degree in degrees_in(clause)]
    items.sort(key=lambda item: item[0])
    told, first, loose = _Told(), clause.start, clause.start
    following = [*(place for place, _ in items[1:]), clause.end]
    for (place, item), until in zip(items, following, strict=False):
        is_school = isinstance(item, Phrase) and item.spans[-1].start in studies
        has_degree = told.schools and told.degrees and told.degrees[-1][0].start > told.places[0]
        is_dated = isinstance(item, Period) and _is_next_date(told, is_last=until == clause.end)
        if (is_dated and told.schools) or (is_school and has_degree):
            told.text, first = clause.text[first - clause.start : place - clause.start], place
            yield told
            told = _Told([] if is_dated else told.periods[len(told.degrees) :])
        if isinstance(item, Period):
            told.periods.append(item)
            loose = item.stop
        elif isinstance(item, Degree):
            before = loose if told.degrees else _subject_start(clause, place, loose)
            told.degrees.append((item, _subject(line[before:place])))
            loose = max(loose, item.end)
        else:
            loose = item.spans[-1].end
            if is_school:
                _add_school(told, studies[item.spans[-1].start], item, line[loose:until])
    told.text = clause.text[first - clause.start :]
    if not clause.phrases and (major := _major_in(line[clause.start : clause.end])):
        told.schools.append(Education(major=major))
    yield told


def _subject_start(clause: Clause, degree: int, loose: int) -> int:
    """Where the loose words before a degree begin, or the title that holds it: 法学硕士研究生."""
    titles = (phrase.spans[-1] for phrase, _ in clause.phrases if phrase.spans[-1].kind == "POS")
    return next((title.start for title in titles if title.start <= degree < title.end), loose)


def _is_next_date(told: _Told, is_last: bool) -> bool:
    """Dates may also follow their school: 在青岚大学于1984年、1987年获…, or 青岚大学硕士 1987."""
    has_own = told.periods and told.places and told.periods[0].first < told.places[0]
    return bool(has_own or (told.degrees and not is_last))


def _add_school(told: _Told, post: Appointment, phrase: Phrase, rest: str) -> None:
    school, units = _school(post)
    entry = Education(school=school, major=_major(units) or _major_in(rest))
    # 青岚大学（原云溪学院）法律专业 and 在青岚大学攻读硕士研究生 are each two phrases of one stay.
    if told.schools and phrase.spans[0].kind in ("SUB", "POS"):
        told.schools[-1] = replace(entry, major=entry.major or told.schools[-1].major)
        told.places[-1] = phrase.spans[-1].start
    else:
        told.schools.append(entry)
        told.places.append(phrase.spans[-1].start)


def _school(post: Appointment) -> tuple[str | None, Sequence[str]]:
    """The school of 省委党校 or of an academy's institute is among the units."""
    name = simplified(post.organization or "").lower().partition("（")[0].partition("(")[0]
    is_school = name.endswith(_WORDS["schools"]) and not name.endswith(_WORDS["academies"])
    for depth, unit in enumerate(post.units, 1):
        if simplified(unit).endswith(_WORDS["campuses" if is_school else "inner_schools"]):
            return (post.employer or "") + "".join(post.units[:depth]), post.units[depth:]
    return post.employer, post.units


def _major(units: Sequence[str]) -> str | None:
    for unit in reversed(units):
        name = simplified(unit)
        if (
            "专业" in name
            or name.endswith(("本科", "专科"))
            or not name.endswith(_WORDS["faculties"])
        ):
            lead = _MODE_OF_STUDY.match(name)
            first = lead.end() if lead else 0
            major = unit[first : first + len(_NOT_OF_MAJOR.sub("", name[first:]))]
            return major if "专业" in name else _subject(major)
    return None


def _major_in(text: str) -> str | None:
    if (match := _MAJOR.search(simplified(text))) and len(text) <= _LONGEST_MAJOR:
        return _without_verbs(text[slice(*match.span(match.lastindex or 0))])
    return None


def _without_verbs(text: str) -> str | None:
    lead = _NO_SUBJECT.match(simplified(text))
    subject = text[lead.end() if lead else 0 :].strip()
    subject = subject[:-2] if simplified(subject).endswith("专业") else subject
    return subject if len(subject) > 1 and subject.isalpha() else None


def _subject(text: str) -> str | None:
    """The 会计学 of 获会计学硕士学位."""
    subject = _without_verbs(text)
    name = simplified(subject or "")
    is_other = _FINISHED.search(name) or _ENTERED.search(name) or name in ("大学", "函授", "副")
    return None if is_other or name in _WORDS["disciplines"] else subject


def _dates(period: Period | None, text: str) -> tuple[str | None, str | None]:
    if period is None:
        return None, None
    begins = period.is_open or (_ENTERED.search(text) and not _FINISHED.search(text))
    return (period.start, period.end) if period.end or begins else (None, period.start)


def _stays(told: _Told) -> Iterator[Stay]:
    degrees = _distinct(told.degrees)
    count = max(len(told.schools), len(degrees))
    for index in range(count):
        school = min(index, len(told.schools) - 1)
        entry = told.schools[school]
        periods = told.periods[index:] if len(told.periods) == count else told.periods
        start, end = _dates(next(iter(periods), None), told.text)
        is_course = bool(_COURSE.search(told.text))
        stay = Stay(replace(entry, start=start, end=end), [told.places[school]], is_course)
        if degrees:
            _give(stay, *degrees[min(index, len(degrees) - 1)])
        yield stay


def _distinct(degrees: Sequence[tuple[Degree, str | None]]) -> list[tuple[Degree, str | None]]:
    """本科学历、学士学位 is one degree, and 研究生学历、博士学位 is too."""
    is_exact = any(degree.is_named and degree.level in _HIGHER for degree, _ in degrees)
    named = [pair for pair in degrees if pair[0].is_named or not is_exact]
    by_level: dict[str, tuple[Degree, str | None]] = {}
    for degree, subject in named:
        by_level[degree.level] = degree, subject or by_level.get(degree.level, (None, None))[1]
    return list(by_level.values())


def _give(stay: Stay, degree: Degree, subject: str | None) -> None:
    major = stay.entry.major
    # MBA is the degree's own name.
    major = subject if not major or major.endswith("MBA") else major
    stay.entry = replace(stay.entry, degree=degree.level, major=major)
    stay.has_named_degree = degree.is_named
    stay.is_course &= not degree.is_named


def _completed(current: list[Stay], told: _Told) -> list[Stay]:
    """A clause with no school adds to the stays before it. It gives any more that it implies."""
    last = current[-1]
    if told.schools and not last.entry.major:
        last.entry = replace(last.entry, major=told.schools[0].major)
    if told.periods:
        follows = last.entry.start and in_order(last.entry.start, told.periods[0].start)
        is_finish = follows and _FINISHED.search(told.text)
        if not is_finish and told.periods[0].start != last.entry.end:
            current.clear()
            return []
        last.entry = replace(last.entry, end=last.entry.end or told.periods[0].start)
    degrees = _distinct(told.degrees)
    if last.has_named_degree:
        degrees = [pair for pair in degrees if pair[0].level == last.entry.degree]
    if not degrees:
        return []
    more = [replace(last) for _ in degrees[len(current) :]]
    current += more
    for stay, pair in zip(current[-len(degrees) :], degrees, strict=True):
        _give(stay, *pair)
        stay.is_degree_loose = not _FINISHED.search(told.text)
    return more


def _without_summaries(stays: Sequence[Stay]) -> list[Education]:
    """A profile names a school that the list below it dates. The dated stay takes what it adds."""
    entries = dict(enumerate(stay.entry for stay in stays))
    dated = [at for at, entry in entries.items() if entry.start and entry.end]
    for at, stay in enumerate(stays):
        if twins := [other for other in dated if _sums_up(stay, entries[other])]:
            summary, twin = entries.pop(at), entries[twins[-1]]
            is_taken = any(entries[other].degree == summary.degree for other in dated)
            # A higher degree that only stands beside a school is that of the last one.
            is_later = stay.is_degree_loose and summary.degree in _HIGHER and twins[-1] != dated[-1]
            degree = twin.degree or (None if is_taken or is_later else summary.degree)
            entries[twins[-1]] = replace(twin, major=twin.major or summary.major, degree=degree)
    return list(entries.values())


def _sums_up(stay: Stay, dated: Education) -> bool:
    own = stay.entry
    is_same = not own.start and own.end in (None, dated.end, (dated.end or "")[:4])
    shorter, longer = sorted((own.school or "", dated.school or ""), key=len)
    # 省委党校 is 江西省委党校, but 师范大学 at the end of a name is no school by itself.
    is_same &= shorter == longer or (shorter.endswith("党校") and longer.endswith(shorter))
    shorter, longer = sorted((own.major or "", dated.major or ""), key=len)
    is_same &= shorter in longer
    degrees = {own.degree, dated.degree} - {None}
    return is_same and (stay.is_degree_loose or len(degrees) < 2)


def education_of(stays: Sequence[Stay]) -> tuple[Education, ...]:
    """Less the courses. Entering a school and leaving it, if told apart, are one entry."""
    entries: list[Education] = []
    for entry in dict.fromkeys(_without_summaries([s for s in stays if not s.is_course])):
        before = entries[-1] if entries else Education()
        if before.school == entry.school and before.start and not (before.end or entry.start):
            entries[-1] = replace(entry, start=before.start, major=entry.major or before.major)
        else:
            entries.append(entry)
    if len(entries) == 1 and not entries[0].degree:
        # With several schools, there is no telling whose that degree is.
        return (
            replace(entries[0], degree=next(s.degree_before for s in stays if not s.is_course)),
        )
    return tuple(entries)
