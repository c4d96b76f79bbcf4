"""One row for a person: who they are, and what their career adds up to."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

from resume_ner.careers.panel.posts import Held, by_weight
from resume_ner.careers.ranks.tables import STEP, sectors
from resume_ner.knowledge.degrees import DEGREES
from resume_ner.knowledge.lexicon import PLACES, Lexicon
from resume_ner.records import Education, Person, Resume
from resume_ner.text.folding import tidy
from resume_ner.text.months import NOW, month_number

_WORDS = Lexicon("backgrounds").groups("words")
_ABROAD = (*PLACES.words("places", "abroad"), *_WORDS["universities_abroad"])


def _body(one: Held) -> str:
    return one.standing.body.own_name or ""


def _is_financial(one: Held) -> bool:
    is_regulator = any(word in _body(one) for word in _WORDS["regulators"])
    return one.post.kind == "work" and (one.code.sector == "finance" or is_regulator)


def _is_academic(one: Held) -> bool:
    if one.post.kind != "work" or one.title.startswith(_WORDS["visiting"]):
        return False
    is_university = _body(one).endswith(("大学", "学院")) and "行政学院" not in _body(one)
    is_scholar = one.code.sector == "education" and (
        is_university or one.title.endswith(_WORDS["scholars"])
    )
    return is_scholar or one.code.sector == "research"


def _is_overseas(one: Held) -> bool:
    place, name = one.standing.place, tidy(one.post.employer or "")
    is_abroad = bool(place and not place.is_mainland) or name.startswith(_ABROAD)
    return is_abroad and not any(word in one.post.text for word in _WORDS["at_home"])


def _is_government(one: Held) -> bool:
    return one.post.kind == "work" and one.code.sector in ("party", "government")


def _is_political(one: Held) -> bool:
    return one.code.sector in ("congress", "consultative")


_BACKGROUNDS: dict[str, Callable[[Held], bool]] = {
    "financial": _is_financial,
    "academic": _is_academic,
    "overseas": _is_overseas,
    "government": _is_government,
    "congress_or_cppcc": _is_political,
}
_PERSON = tuple(field.name for field in fields(Person))
_YEARS = {sector: f"years_{sector}" for sector in sectors()}
COLUMNS = (
    *_PERSON,
    *("school", "major", "latest_employer", "latest_position", "latest_start", "latest_end"),
    *("months_worked", "highest_rank", "highest_rank_since", "highest_rank_post"),
    *_YEARS.values(),
    *("ended_by", "ended", "ended_source"),
    *(column for name in _BACKGROUNDS for column in (name, f"{name}_post")),
    "warnings",
)


def summary(resume: Resume, held: Sequence[Held], now: str) -> dict[str, Any]:
    jobs = by_weight([one for one in held if one.post.kind == "work"])
    study = _highest_study(resume.education, resume.person.highest_degree)
    latest = _latest(jobs, now)
    return {
        "id": resume.id,
        **resume.columns,
        **{key: getattr(resume.person, key) for key in _PERSON},
        "school": study.school,
        "major": study.major,
        "latest_employer": latest and latest.post.employer,
        "latest_position": latest and latest.post.position,
        "latest_start": latest and latest.post.start,
        "latest_end": latest and latest.end,
        "months_worked": resume.months_worked,
        **_highest_rank(jobs),
        **_years_by_sector(jobs),
        **_ending(resume, latest),
        **_backgrounds(held),
        "warnings": [{"code": w.code, "message": w.message} for w in resume.warnings],
    }


def _highest_study(education: Sequence[Education], degree: str | None) -> Education:
    """A school with no degree beside it is shown only where no other degree is known."""
    known = [study for study in education if study.degree in DEGREES and study.degree == degree]
    unknown = [study for study in education if study.degree is None]
    likely = known or (unknown if not degree or len(education) == 1 else [])
    return max(likely, key=lambda study: study.end or study.start or "", default=Education())


def _latest(jobs: Sequence[Held], now: str) -> Held | None:
    """Of posts that end together, the weightiest."""

    def last_month(one: Held) -> int:
        date = one.end or one.post.start
        if date == NOW or (one.post.start and not one.end):
            return month_number(now) + 1 if date == NOW else one.months.start + 1
        return month_number(date) if date else 0

    # Of a 历任 list, only the last post is held at its end.
    ending = [one for one in jobs if one.sure_months.stop == one.months.stop or not one.months]
    return max(ending or jobs, key=last_month, default=None)


def _highest_rank(jobs: Sequence[Held]) -> dict[str, str | None]:
    """A secondment's title is no promotion."""
    promoted = (one for one in jobs if one.code.rank_stated or not one.is_seconded)
    ranked = [(since, rank, one) for one in promoted for since, rank in one.stages if rank]
    if not ranked:
        return dict.fromkeys(("highest_rank", "highest_rank_since", "highest_rank_post"))
    since, rank, first = min(ranked, key=lambda stage: (-STEP[stage[1]], stage[0] or "9999"))
    # The start of a 历任 list is not that of its later posts.
    is_dated = since != first.post.start or first.sure_months.start == first.months.start
    return {
        "highest_rank": rank,
        "highest_rank_since": since if is_dated else None,
        "highest_rank_post": first.post.text,
    }


def _years_by_sector(jobs: Sequence[Held]) -> dict[str, float | None]:
    """Each month counts once, for its main post. With no dated job, nothing is known."""
    months: Counter[str | None] = Counter()
    taken = 0
    for one in jobs:
        if one.post.start and one.months:
            own = ((1 << len(one.months)) - 1) << max(0, one.months.start - 1800 * 12)
            months[one.code.sector] += (own & ~taken).bit_count()
            taken |= own
    return {key: round(months[sector] / 12, 1) if taken else None for sector, key in _YEARS.items()}


def _ending(resume: Resume, latest: Held | None) -> dict[str, str | None]:
    how, when, source = None, None, None
    if resume.ending:
        how, when, source = resume.ending.how, resume.ending.date, resume.ending.source
    elif latest and (latest.end == NOW or latest.post.first_seen):
        how = "in_post"
    elif latest and latest.end:
        how, when, source = "unstated", latest.end, latest.post.source or latest.post.text
    return {"ended_by": how, "ended": when, "ended_source": source}


def _backgrounds(held: Sequence[Held]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, shows in _BACKGROUNDS.items():
        post = next((one.post.text for one in held if shows(one)), None)
        found |= {name: post is not None, f"{name}_post": post}
    return found
