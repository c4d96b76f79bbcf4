"""Lines that continue one post, joined."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from resume_ner.careers.panel.posts import Held


@dataclass(slots=True, eq=False)
class Spell:
    """One unbroken time in one post, acting or not."""

    parts: list[Held]
    latest: Held
    """The part that ends last."""

    @property
    def start(self) -> str | None:
        first = self.parts[0]
        return first.post.start if first.sure_months.start == first.months.start else None

    @property
    def end(self) -> str | None:
        last = self.latest
        return last.end if last.sure_months.stop == last.months.stop else None

    @property
    def has_ended(self) -> bool:
        """On a date that the career gives."""
        return self.end is not None and self.latest.has_ended


def spells_of(posts: Iterable[Held]) -> Iterator[Spell]:
    alike = defaultdict(list)
    for one in posts:
        if one.sure_months or (one.post.start and not one.post.sequential):
            alike[one.identity].append(one)
    for parts in alike.values():
        spell = None
        for one in sorted(parts, key=lambda one: (one.sure_months.start, one.sure_months.stop)):
            if spell is None or not _continues(spell.latest, one):
                if spell:
                    yield spell
                spell = Spell([], one)
            spell.parts.append(one)
            if one.sure_months.stop > spell.latest.sure_months.stop:
                spell.latest = one
        if spell:
            yield spell


def _continues(before: Held, after: Held) -> bool:
    """May then June is no break, and nor is 2008 then 2008-11."""
    end, start = before.end or "", after.post.start or ""
    is_same_year = 4 in (len(end), len(start)) and end[:4] == start[:4]
    return is_same_year or after.sure_months.start <= before.sure_months.stop + 1
