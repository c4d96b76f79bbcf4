"""Titles of one period that nobody holds together, so that one followed another: 副局长、局长."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from resume_ner.careers.split.circumstances import Dates
from resume_ner.careers.split.linker import Post
from resume_ner.careers.split.scopes import bare_post
from resume_ner.knowledge.lexicon import TITLES
from resume_ner.text.months import NOW, in_order, is_before

_LADDER_OF = TITLES.group_of("ladders")
_BESIDE = TITLES.words("titles", "beside_grade")
_FIRST_STEPS = TITLES.words("titles", "first_steps")
_ACTING = ("代理", "代")


def mark_promotions(posts: Sequence[Post]) -> None:
    """A step with its own start, as in 副局长、局长（2004.06任）, lasts to the period's end."""
    ladders: dict[tuple[object, ...], list[Post]] = defaultdict(list)
    held = [post for post in posts if post.position and post.circumstances.status == "held"]
    for post, following in zip(held, [*held[1:], None], strict=False):
        title = post.position or ""
        if following and title in _FIRST_STEPS and _body(following) == _body(post):
            title = following.position or ""
        if post.circumstances.periods != ((None, NOW),):
            ladders[_body(post), _ladder(title)].append(post)
    for ladder in ladders.values():
        for steps in _by_period(ladder) if len(ladder) > 1 else ():
            if _are_successive([step.position or "" for step in steps]):
                _mark(steps)


def replaces(later: str, title: str) -> bool:
    """Whether taking the `later` title at the same body gives up the other: 市长 after 代市长."""
    return later != title and _ladder(later) == _ladder(title) and not later.startswith(_ACTING)


def _by_period(ladder: Sequence[Post]) -> Iterator[list[Post]]:
    steps = [ladder[0]]
    for post in ladder[1:]:
        first, own = steps[0].circumstances.periods, post.circumstances.periods
        if own != first and not _starts_within(own, first):
            yield steps
            steps = []
        steps.append(post)
    yield steps


def _starts_within(own: Sequence[Dates], whole: Sequence[Dates]) -> bool:
    if len(own) != 1 or len(whole) != 1:
        return False
    (start, end), (first, last) = own[0], whole[0]
    if not (start and first and last and in_order(first, start)):
        return False
    # One that starts as the period ends is the next post: 2001-2005年任副局长，2005年起任局长.
    return end == last or (end is None and is_before(start, last))


def _mark(steps: Sequence[Post]) -> None:
    whole = steps[0].circumstances.periods
    for step in steps:
        facts = step.circumstances
        if facts.periods == whole:
            facts.sequential = True
        else:
            facts.periods = ((facts.periods[0][0], whole[0][1]),)


def _body(post: Post) -> tuple[object, ...]:
    """A head of government is written now with 政府, now without."""
    scope = post.scope
    is_government = (scope.organization or "").endswith("政府")
    return scope.location[-1:], None if is_government else scope.organization, scope.units


@lru_cache(maxsize=20_000)
def _ladder(title: str) -> str:
    if title in _LADDER_OF:
        return _LADDER_OF[title]
    if title.startswith(_BESIDE) or title.endswith(_BESIDE):
        return f"{title} alone"
    return _LADDER_OF.get(bare_post(title)) or bare_post(title)


def _are_successive(titles: Sequence[str]) -> bool:
    """An acting head is a deputy as well: 副市长、代市长."""
    grades = {title for title in titles if not title.startswith(_ACTING)}
    is_promoted = any(title == bare_post(title) for title in grades)
    return len(grades) > 1 or (is_promoted and len(grades) < len(set(titles)))
