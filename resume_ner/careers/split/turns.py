"""A list of dates that goes with a list of posts in turn: 1998年和2003年分别任甲、乙."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from resume_ner.careers.split.linker import Post


def dated_in_turn(posts: Sequence[Post]) -> Iterator[Post]:
    """Where the two lists differ in length, every post keeps all the dates."""
    for periods, group in groupby(posts, key=lambda post: post.circumstances.periods):
        listed = list(group)
        turns = _turns(listed, len(periods))
        for post, turn in zip(listed, turns, strict=False):
            facts = replace(post.circumstances, periods=(periods[turn],), sequential=False)
            yield post._replace(circumstances=facts)
        yield from listed[len(turns) :]


def _turns(posts: Sequence[Post], dates: int) -> Sequence[int]:
    """Which date each post has: one for each body, or else one for each post."""
    facts = posts[0].circumstances
    # Nobody takes each of two degrees twice, so studies need no 分别.
    if dates < 2 or not (facts.in_turn or facts.role == "study"):
        return ()
    bodies = list(dict.fromkeys(post.scope for post in posts))
    if len(bodies) == dates:
        return [bodies.index(post.scope) for post in posts]
    return range(dates) if len(posts) == dates else ()
