"""The tree of places, organisations, units and positions, with who held each post."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from resume_ner.careers.normalize.career import Standing
from resume_ner.careers.normalize.readings import Place
from resume_ner.careers.panel.posts import Held, held_posts
from resume_ner.careers.ranks.coder import Coder
from resume_ner.knowledge.firms import firm_key, has_brand
from resume_ner.knowledge.gazetteer import Division
from resume_ner.knowledge.places import stem
from resume_ner.records import Kind, Resume, ShortForms
from resume_ner.text.folding import tidy
from resume_ner.text.months import this_month

# Deeper names are joined into one, so that any JSON reader can load the tree.
_MOST_LEVELS = 12
# A university is one body wherever it is said to be; a bank in a city is its branch there.
_SEATLESS = ("大学", "党校")
_NAME_KEYS = ("name", "姓名")
_LABEL_ORDER = {"LOC": 0, "ORG": 1, "POS": 2, "SUB": 3}


class Holder(NamedTuple):
    id: str
    start: str | None
    end: str | None
    end_inferred: str | None
    kind: Kind
    concurrent: bool
    sequential: bool
    source: str = ""
    """The line that the post was read from."""
    rank: str | None = None
    first_seen: str | None = None


@dataclass(eq=False, slots=True)
class Node:
    """A place, a body or a post. docs/tree.md describes the fields."""

    name: str
    label: str
    division_code: str | None = None
    owner: str | None = None
    """The one person whose node it is, where their career does not say what it stands for."""
    by_key: dict[Any, "Node"] = field(default_factory=dict, repr=False)
    people: list[Holder] = field(default_factory=list)
    written: tuple[str, ...] = ()
    """The ways in which the careers write an organisation."""
    count: int = 0
    """How many people are at it or below it."""

    @property
    def children(self) -> list["Node"]:
        return list(self.by_key.values())

    def child(self, label: str, name: str, owner: str | None = None) -> "Node":
        owner = owner or self.owner
        key = label, firm_key(name) if label in ("ORG", "SUB") else name, owner
        if key not in self.by_key:
            self.by_key[key] = Node(name, label, owner=owner)
        return self.by_key[key]

    def walk(self, above: tuple["Node", ...] = ()) -> Iterator[tuple["Node", ...]]:
        """The path to this node and to each below it, parents first."""
        path = (*above, self)
        yield path
        for child in self.children:
            yield from child.walk(path)


class Tree(NamedTuple):
    root: Node
    ids: list[str]
    """Everyone who was read, in order."""
    repeats: list[tuple[str, str]]
    """Each person whose career is the same as an earlier one's, with that one."""
    names: dict[str, str]
    """By id, of those whose name is known."""


def build_tree(resumes: Iterable[Resume], short_forms: ShortForms, coder: Coder) -> Tree:
    builder, now = _Builder(), this_month()
    ids, repeats, names = [], [], {}
    first_with: dict[tuple[Any, ...], str] = {}
    for resume in resumes:
        ids.append(resume.id)
        if name := next(filter(None, map(resume.columns.get, _NAME_KEYS)), resume.person.name):
            names[resume.id] = str(name)
        held = held_posts(resume, short_forms, coder, now)
        posts = {(builder.node(h.standing, resume.id), _holder(resume.id, h)): h.post for h in held}
        for (node, holder), post in posts.items():
            node.people.append(holder._replace(source=post.source or post.text))
        # Two people may well both be 本公司董事.
        if any(s.standing.body.name and (s.post.start or len(held) > 2) for s in held):
            career = tuple(
                sorted((s.post.start or "", s.post.end or "", s.post.text) for s in held)
            )
            if (first := first_with.setdefault(career, resume.id)) != resume.id:
                repeats.append((resume.id, first))
    return Tree(builder.finished(), ids, repeats, names)


def _holder(person: str, held: Held) -> Holder:
    post = held.post
    dates, marks = (post.start, post.end, post.end_inferred), (post.concurrent, post.sequential)
    return Holder(person, *dates, post.kind, *marks, "", held.code.rank, post.first_seen)


class _Builder:
    def __init__(self) -> None:
        self._root = Node("", "ROOT")
        self._divisions: dict[Division | None, Node] = {None: self._root}
        self._spellings: dict[Node, Counter[str]] = defaultdict(Counter)
        """The full names of each body: 武汉钢铁公司, 武汉市钢铁公司."""
        self._placed: dict[str, dict[Node, None]] = defaultdict(dict)
        """The bodies that have a place, by each key that one without it might go by."""

    def node(self, standing: Standing, person: str) -> Node:
        post, place, body, _ = standing
        is_national = body.name is not None and body.name == body.own_name
        if is_national and (body.name or "").endswith(_SEATLESS):
            place = None
        node = self._division(place.division if place else None)
        for name in _capped(place.rest) if place else ():
            node = node.child("LOC", name, None if place and place.is_known else person)
        if body.name and body.own_name:
            node = node.child("ORG", body.own_name)
            if post.organization and post.employer and post.employer not in node.written:
                node.written += (post.employer,)
            self._spellings[node][body.name] += 1
            if not is_national:
                for key in _keys_without_place(body.name, body.own_name, place):
                    self._placed[key][node] = None
        elif body.own_name:
            node = node.child("ORG", tidy(post.organization or body.own_name), person)
        is_adrift = node.label != "ORG" and (bool(body.units) or node is self._root)
        owner = person if is_adrift else None
        for name in _capped(body.units):
            node = node.child("SUB", name, owner)
        if post.position:
            node = node.child("POS", _title(post.position), owner)
        return node

    def _division(self, division: Division | None) -> Node:
        if division is not None and division not in self._divisions:
            node = Node(division.name, "LOC", division.terms[-1].code)
            self._division(division.parent()).by_key[division] = self._divisions[division] = node
        return self._divisions[division]

    def finished(self) -> Node:
        # The tagger reads 沈阳铁路局 now as one name, now as a place and a name.
        for key, (node, *others) in self._placed.items():
            if not others and (twin := self._root.by_key.pop(("ORG", key, None), None)):
                _graft(twin, node)
                self._spellings[node] += self._spellings.pop(twin)
        for node, spellings in self._spellings.items():
            node.name = _fullest(spellings)
        _count_and_sort(self._root)
        return self._root


@lru_cache(maxsize=50_000)
def _keys_without_place(name: str, own_name: str, place: Place | None) -> tuple[str, ...]:
    """深圳市云杉集团有限公司 may be written 深圳云杉集团, and 云杉集团 too."""
    own = firm_key(own_name)
    is_firm = own != own_name or own.endswith("集团")
    if not (is_firm and place and place.division):
        return (firm_key(name),)
    whole = place.division.name
    return firm_key(name), whole + own, stem(whole) + own, *([own] if has_brand(own) else [])


def _fullest(spellings: Counter[str]) -> str:
    """The commonest, of those with the firm's legal form if any has it."""
    return min(spellings, key=lambda name: (firm_key(name) == name, -spellings[name], name))


@lru_cache(maxsize=20_000)
def _title(position: str) -> str:
    """代理市长 and 代市长 are one post."""
    title = tidy(position)
    return (
        title.replace("代理", "代") if title.startswith("代理") and title.endswith("长") else title
    )


def _capped(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(names) <= _MOST_LEVELS:
        return names
    return (*names[: _MOST_LEVELS - 1], "".join(names[_MOST_LEVELS - 1 :]))


def _graft(source: Node, target: Node) -> None:
    target.people += source.people
    target.written = tuple(dict.fromkeys((*target.written, *source.written)))
    for key, child in source.by_key.items():
        if target.by_key.setdefault(key, child) is not child:
            _graft(child, target.by_key[key])


def _count_and_sort(node: Node) -> set[str]:
    people = {holder.id for holder in node.people}
    for child in node.children:
        people |= _count_and_sort(child)
    node.count = len(people)
    node.people.sort(key=lambda holder: holder.start or "9999")
    if len(node.by_key) > 1:
        node.by_key = dict(sorted(node.by_key.items(), key=lambda item: _rank(item[1])))
    return people


def _rank(node: Node) -> tuple[bool, int, int, str]:
    return node.owner is not None, _LABEL_ORDER[node.label], -node.count, node.name


def node_record(node: Node) -> dict[str, Any]:
    """The node and all below it, as JSON."""
    return {
        "name": node.name,
        "label": node.label,
        "division_code": node.division_code,
        "written": node.written,
        "resolved": node.owner is None,
        "count": node.count,
        "people": [holder._asdict() for holder in node.people],
        "children": [node_record(child) for child in node.children],
    }
