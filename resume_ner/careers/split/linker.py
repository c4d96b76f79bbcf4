"""Which body each position belongs to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from resume_ner.careers.split import lists, scopes
from resume_ner.careers.split.circumstances import Circumstances
from resume_ner.careers.split.field_order import in_usual_order
from resume_ner.careers.split.scopes import Scope
from resume_ner.careers.split.tokens import LABELS, Token
from resume_ner.knowledge.lexicon import BODIES, TITLES

_BODIES = BODIES.groups("bodies")
_STUDENTS = TITLES.words("titles", "students")
_NEW_STAGE = ("now", "past", "sequence", "stop")
_NEW_STAY = ("period", "stop", "pause", "study")
# These keep the work in proportion to a line's length, however long it is.
_MOST_REMEMBERED = 40
_MOST_SHARING = 40
_MOST_LEVELS = 12
_SHORTEST_NAME = 4


class Post(NamedTuple):
    scope: Scope
    position: str | None
    circumstances: Circumstances
    order: int
    place: int
    """Where its position, or else its body's last span, starts in the text."""


def link(tokens: Sequence[Token], found: Mapping[int, Circumstances]) -> list[Post]:
    """A post for each position at each of its bodies, and one for each body with no position."""
    posts: list[Post] = []
    linkers = [_Linker(found, posts, [])]
    tokens = in_usual_order(tokens, found)
    for index, token in enumerate(tokens):
        if token.kind == "open":
            linkers.append(linkers[-1].inner())
        elif token.kind == "close" and len(linkers) > 1:
            linkers.pop().finish()
        elif token.kind == "newline":
            while linkers:
                linkers.pop().finish()
            linkers.append(_Linker(found, posts, []))
        else:
            linkers[-1].take(token, index, tokens[index + 1] if index + 1 < len(tokens) else None)
    for linker in linkers:
        linker.finish()
    return sorted(posts, key=lambda post: post.order)


class _Linker:
    """Reads the tokens of one level of brackets."""

    def __init__(
        self, found: Mapping[int, Circumstances], posts: list[Post], earlier: list[Scope]
    ) -> None:
        self._found = found
        self._posts = posts
        self._earlier = earlier
        self._parts: list[Token] = []
        """The spans of the body being read."""
        self._order = 0
        self._gap: set[str] = set()
        """The kinds of token, and of cue, since the last span."""
        self._gap_before_body: set[str] = set()
        self._waiting: list[Post] = []
        """Bodies that have no position yet."""
        self._lists_employers = False
        """They follow a verb such as 就职于, which needs no position."""
        self._sharing: list[Scope] = []
        """The bodies of the last position."""
        self._title = ""
        self._last: Circumstances | None = None
        self._company: Scope | None = None
        """What 公司 has meant so far."""
        self._subsidiary: str | None = None
        """The last company that was said to be one: 下属青岚贸易公司."""
        self._parent: _Linker | None = None
        self._aliases: list[Post] = []
        """Other names of the last body, for a title in brackets: 外经局（外事办）局长（主任）."""

    def inner(self) -> "_Linker":
        self._close_body()
        inner = _Linker(self._found, self._posts, list(self._earlier))
        inner._parent, inner._title, inner._last = self, self._title, self._last
        return inner

    def take(self, token: Token, order: int, following: Token | None) -> None:
        if token.kind not in LABELS:
            self._gap.add(token.kind)
            self._gap.update(token.cues)
            if following and following.kind == "POS" and _names_something(token):
                self._gap.add("unnamed")
            return
        if token.kind == "POS":
            self._close_body()
            self._position(token, order)
        else:
            if not self._continues(token, following):
                self._close_body()
                self._gap_before_body = self._gap
            self._parts.append(token)
            self._order = order
        self._gap = set()

    def finish(self) -> None:
        self._close_body()
        for post in self._waiting:
            self._keep(post)
        self._waiting = []

    def _continues(self, token: Token, following: Token | None) -> bool:
        if not self._parts or len(self._parts) >= _MOST_LEVELS:
            return False
        before, gap = self._parts[-1], self._gap - {"aside"}
        if not gap.isdisjoint(("list", "period", "pause", "stop", "joint")):
            return False
        if "comma" in gap and self._found[before.start].role == "event":
            return False
        if token.kind == "SUB":
            return gap <= {"word", "comma"} or gap - {"word", "comma"} == {"cue", "describes"}
        if token.kind == "ORG":
            return not gap or all(part.kind == "LOC" for part in self._parts)
        if gap:
            return False
        if before.kind == "LOC":
            return True
        before_unit = following is not None and following.kind == "SUB"
        return (
            len(self._parts) == 1
            and before.kind == "ORG"
            and (before_unit or before.text.endswith(_BODIES["place_follows"]))
        )

    def _close_body(self) -> None:
        if not self._parts:
            return
        parts, self._parts, self._aliases = self._parts, [], []
        written, facts, gap = _written(parts), self._found[parts[-1].start], self._gap_before_body
        if facts.role == "event":
            self._pass_over(Post(self._enter(written, facts), None, facts, self._order, 0))
            return
        written = self._beside_subsidiary(written, gap)
        only_units = not written.location and not written.organization
        listed = self._is_listed(gap, facts, only_units)
        if listed and only_units and (before := self._waiting[-1].scope).units:
            scope = before.cut(max(0, len(before.units) - len(written.units)), *written.units)
        elif only_units and len(self._waiting) > 1 and gap.isdisjoint(_NEW_STAY):
            self._give_units_to_each(written.units, facts)
            return
        else:
            scope = written if only_units and self._is_apart(gap) else self._enter(written, facts)
            listed = listed and not only_units
            if listed:
                scope = lists.of_same_party(self._waiting[-1].scope, scope)
                self._waiting = [p for p in self._waiting if not lists.are_joint(p.scope, scope)]
        post = Post(scope, None, facts, self._order, parts[-1].start)
        if listed and len(self._waiting) < _MOST_SHARING:
            self._add_to_list(post)
        else:
            self._begin_list(post, gap)
        self._remember(scope, facts)

    def _is_listed(self, gap: set[str], facts: Circumstances, only_units: bool) -> bool:
        """Whether a body goes on with the list of those that wait for a position."""
        is_study = facts.role == "study"
        return (
            bool(self._waiting)
            and (self._waiting[-1].circumstances.role == "study") == is_study
            and ("list" in gap or ("comma" in gap and (only_units or not is_study)))
            and gap <= {"list", "comma", "aside", "cue", "describes"}
            and ("cue" not in gap or "describes" in gap)
        )

    def _give_units_to_each(self, units: tuple[str, ...], facts: Circumstances) -> None:
        """A unit after a list of bodies is a unit of each."""
        self._waiting = [
            post._replace(scope=post.scope.cut(len(post.scope.units), *units), circumstances=facts)
            for post in self._waiting
        ]
        self._remember(self._waiting[-1].scope, facts)

    def _add_to_list(self, post: Post) -> None:
        earlier = (p._replace(scope=lists.like_last(p.scope, post.scope)) for p in self._waiting)
        self._waiting = [*earlier, post]

    def _begin_list(self, post: Post, gap: set[str]) -> None:
        """A body run together with the next, or said to own it, is only part of its name."""
        for other in self._waiting if gap - {"aside"} else ():
            is_same = _same_stay(other.circumstances, post.circumstances)
            if not (is_same and _within(post.scope, other.scope)):
                self._keep(other)
        self._waiting, self._lists_employers = [post], "work" in gap

    def _beside_subsidiary(self, written: Scope, gap: set[str]) -> Scope:
        """A company listed after a subsidiary is its sister, and no unit of it."""
        if written.organization:
            self._subsidiary = written.organization if "describes" in gap else None
        elif self._subsidiary and "list" in gap and lists.is_company(written):
            return Scope((), written.units[0], written.units[1:])
        return written

    def _pass_over(self, body: Post) -> None:
        """A body that acts, or is only spoken of. In brackets it is another name for the last."""
        self._gap |= self._gap_before_body
        if self._parent:
            self._parent._aliases.append(body)
        self._earlier.append(body.scope)
        del self._earlier[:-_MOST_REMEMBERED]
        self._sharing = []

    def _is_apart(self, gap: set[str]) -> bool:
        """Whether what comes after this gap cannot belong to the body before it."""
        left_school = self._last and self._last.role == "study" and not gap.isdisjoint(_NEW_STAGE)
        return "unnamed" in gap or bool(left_school)

    def _enter(self, written: Scope, facts: Circumstances) -> Scope:
        if self._moves_up(written, facts):
            outer = self._earlier[-1].cut(-1)
            return scopes.enter(written, [*self._earlier[:-1], outer], may_point=True)
        if written.organization != "公司" or written.location:
            return scopes.enter(written, self._earlier, may_point=True)
        if "stop" in self._gap_before_body:
            self._company = written
        elif self._company is None or self._waiting or "period" in self._gap_before_body:
            self._company = scopes.enter(
                written, self._earlier, self._means_last_company(written, facts)
            )
        return self._company.cut(0, *written.units)

    def _moves_up(self, written: Scope, facts: Circumstances) -> bool:
        """Whether a unit comes next in a career, and lies outside the one that was just led."""
        if written.location or written.organization or self._waiting or not self._sharing:
            return False
        if facts.concurrent or (facts.periods and not facts.sequential):
            return False
        return scopes.has_outgrown(self._earlier[-1], self._title, written.units[0])

    def _means_last_company(self, written: Scope, facts: Circumstances) -> bool:
        """公司 is the company just named in a dated entry, and the writer's own in a biography."""
        if not self._earlier or not self._last:
            return False
        before = self._earlier[-1]
        if before.organization in _BODIES["own"] or self._last.role == "study":
            return False
        if self._waiting:
            return True
        dated = any(start for start, _ in facts.periods)
        return facts.periods == self._last.periods and (
            dated or bool(written.units and before.units)
        )

    def _remember(self, scope: Scope, facts: Circumstances) -> None:
        self._earlier.append(scope)
        del self._earlier[:-_MOST_REMEMBERED]
        self._last = facts

    def _keep(self, post: Post) -> None:
        """Keep a body with no position if it is a place of work or study."""
        facts = post.circumstances
        named = post.scope.organization or post.scope.units
        if facts.role == "post" or (facts.role == "study" and named):
            self._posts.append(post)

    def _position(self, token: Token, order: int) -> None:
        title, facts = token.text, self._found[token.start]
        if self._parent and not self._waiting and not self._sharing:
            parent = self._parent
            self._waiting = parent._waiting or parent._aliases[-_MOST_SHARING:]
            parent._waiting, parent._aliases = [], []
        beside = bool(self._waiting)
        if beside:
            bodies = self._waiting_bodies(title, facts)
        elif self._is_apart(self._gap):
            bodies = [Scope()]
        else:
            shared = len(self._sharing) > 1 and self._gap <= {"list", "aside", "cue", "joint"}
            before = self._sharing if shared else self._earlier[-1:] or [Scope()]
            bodies = [scopes.scope_of_title(title, scope, self._title) for scope in before]

        for scope in dict.fromkeys(bodies):
            self._remember(scope, facts)
            governed = scopes.governed_place(title, self._earlier, beside)
            self._posts.append(Post(governed or scope, title, facts, order, token.start))
        self._sharing, self._title = bodies, title

    def _is_summed_up(self, waiting: Sequence[Post]) -> bool:
        """Whether 先后 stands before the bodies, and 曾任 before their titles."""
        return waiting[0].circumstances.sequential and "past" in self._gap

    def _waiting_bodies(self, title: str, facts: Circumstances) -> list[Scope]:
        """Those that take the title. Any other is kept as a stay of its own."""
        waiting, self._waiting, gap = self._waiting, [], self._gap
        # 先后在甲、乙工作，历任科员、科长 does not say which post was held where.
        is_summary = (
            "sequence" in gap or self._is_summed_up(waiting) or ("work" in gap and len(waiting) > 2)
        )
        is_unassigned = len(waiting) > 1 and is_summary and bool(gap & {"comma", "stop"})
        bodies = []
        for post in waiting:
            studied = post.circumstances.role == "study"
            moved_on = studied and not title.endswith(_STUDENTS) and bool(gap - {"aside"})
            takes_it = not is_unassigned and not (moved_on and self._is_apart(gap))
            # 曾任职甲厂、乙公司财务部经理 lists employers, with a title for the last alone.
            if post is not waiting[-1] and self._lists_employers and not gap:
                is_alike = bool(post.scope.units or not waiting[-1].scope.units)
                takes_it &= is_alike and scopes.can_have(post.scope, title)
            apart = not facts.periods or not gap.isdisjoint(("period", "stop", "now"))
            if not takes_it or moved_on or (apart and not _same_stay(post.circumstances, facts)):
                self._keep(post)
            if takes_it:
                scope = lists.for_title(post.scope, waiting[-1].scope, title)
                bodies.append(_without_course(scope) if moved_on else scope)
        return bodies or [Scope()]


def _written(parts: Sequence[Token]) -> Scope:
    location = tuple(part.text for part in parts if part.kind == "LOC")
    names = [part for part in parts if part.kind != "LOC"]
    if names and names[0].kind == "ORG":
        units = tuple(part.text for part in names[1:])
        return Scope(location, names[0].text, units, bool(location) and parts[0].kind == "ORG")
    return Scope(location, None, tuple(part.text for part in names))


def _names_something(token: Token) -> bool:
    """Loose words straight before a title are what it is a title of: 探月工程 总设计师."""
    return token.kind == "word" and len(token.text) >= _SHORTEST_NAME and token.text[-1] != "为"


def _within(scope: Scope, outer: Scope) -> bool:
    is_own = scope.organization in _BODIES["own"] and outer.organization in _BODIES["own"]
    same = is_own or outer.organization in (None, scope.organization)
    return same and scope.units[: len(outer.units)] == outer.units


def _same_stay(body: Circumstances, later: Circumstances) -> bool:
    is_alike = (body.role == "study") == (later.role == "study")
    return is_alike and (not body.periods or body.periods == later.periods)


def _without_course(scope: Scope) -> Scope:
    depth = len(scope.units)
    while depth and scope.units[depth - 1].endswith(_BODIES["courses"]):
        depth -= 1
    return scope.cut(depth)
