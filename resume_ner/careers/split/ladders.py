"""Titles of one period that nobody holds together, so that one followed another: 副局长、局长."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from resume_ner.careers.split.linker import Post
from resume_ner.careers.split.scopes import bare_post
from resume_ner.knowledge.lexicon import TITLES
from resume_ner.text.months import NOW

_LADDER_OF = TITLES.group_of("ladders")
_BESIDE = TITLES.words("titles", "beside_grade")
_ACTING = ("代理", "代")


def mark_promotions(posts: Sequence[Post]) -> None:
    ladders: dict[tuple[object, ...], list[Post]] = defaultdict(list)
    for post in posts:
        facts = post.circumstances
        if post.position and facts.status == "held" and facts.periods != ((None, NOW),):
            ladders[_body(post), facts.periods, _ladder(post.position)].append(post)
    for steps in ladders.values():
        if len(steps) > 1 and _are_successive([step.position or "" for step in steps]):
            for step in steps:
                step.circumstances.sequential = True


def _body(post: Post) -> tuple[object, ...]:
    """A head of government is written now with 政府, now without."""
    scope = post.scope
    is_government = (scope.organization or "").endswith("政府")
    return scope.location[-1:], None if is_government else scope.organization, scope.units


@lru_cache(maxsize=20_000)
def _ladder(title: str) -> str:
    if title.startswith(_BESIDE) or title.endswith(_BESIDE):
        return f"{title} alone"
    return _LADDER_OF.get(title) or _LADDER_OF.get(bare_post(title)) or bare_post(title)


def _are_successive(titles: Sequence[str]) -> bool:
    """An acting head is a deputy as well: 副市长、代市长."""
    grades = {title for title in titles if not title.startswith(_ACTING)}
    is_promoted = any(title == bare_post(title) for title in grades)
    return len(grades) > 1 or (is_promoted and len(grades) < len(set(titles)))
