"""Marked lines gathered into entries (jobs, studies and projects) and sections."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise, repeat
from typing import NamedTuple

from resume_ner.records import Section
from resume_ner.resumes.model.labels import ENTRIES, Marked
from resume_ner.text.folding import neat

_SECTIONS = {"job": "work", "study": "education", "project": "projects", "prose": "profile"}
_LINKS = {
    **dict.fromkeys(("employer", "project", "school"), ("", " ")),
    **dict.fromkeys(("title", "target"), ("", " ", "/", " / ", "、", "-", "&", "兼", "兼任")),
    **dict.fromkeys(("major", "name"), ("",)),
}
_NAME_AND_DETAIL = {
    "job": ("employer", "title"),
    "study": ("school", "major"),
    "project": ("project", "role"),
}
_END_OF_A_FIRM = re.compile("(?:科技|[股份责任集团有限分公])*[司团]")
DATE = re.compile(r"(?:19|20)\d\d|今")
_LONGEST_LABEL = 12
_SURE = 0.9
_BOLD = "**"
_AROUND_A_HEADING = " \t\u3000:：|｜】〗]］"


class Value(NamedTuple):
    """A field, where it stands in its line."""

    name: str
    line: str
    start: int
    end: int
    sureness: float = 1.0

    @property
    def text(self) -> str:
        return self.line[self.start : self.end]


@dataclass(slots=True)
class Entry:
    kind: str
    place: int
    """The number of its first line."""
    heading: str
    """The kind of the heading above it, if any."""
    is_post: bool = False
    header: list[Marked] = field(default_factory=list)
    below: list[Marked] = field(default_factory=list)

    @property
    def values(self) -> list[Value]:
        values = [value for marked in (*self.header, *self.below) for value in values_in(marked)]
        return _with_a_name(_unwrapped(values), *_NAME_AND_DETAIL[self.kind])

    @property
    def source(self) -> str:
        """The header as written, less any description in its lines."""
        lines = (_headless(marked, _description_start(marked)) for marked in self.header)
        return "\n".join(filter(None, lines))

    @property
    def description(self) -> str:
        """Less its own label."""
        starts = [(marked, _description_start(marked)) for marked in self.header]
        lines: list[str] = []
        for marked, start in (*starts, *((marked, 0) for marked in self.below)):
            labels = (e for s, e, name in marked.fields if name == "label" and s <= start + 1)
            if not lines and (end := next(labels, 0)) <= start + _LONGEST_LABEL:
                start = max(start, end)
            lines += filter(None, [marked.line.text[start:].strip()])
        return "\n".join(lines)


def values_in(marked: Marked) -> list[Value]:
    """Pieces of one name are joined: 建设银行 苏州分行, and 专员/助理."""
    values: list[Value] = []
    text = marked.line.text
    for (start, end, name), sureness in zip(
        marked.fields, chain(marked.sureness, repeat(1.0)), strict=False
    ):
        before = values[-1] if values and values[-1].name == name else None
        if before and text[before.end : start] in _LINKS.get(name, ()):
            is_alias = before.text.isascii() != text[start:end].isascii() and start > before.end
            if not is_alias and before.text != text[start:end]:
                start, sureness = values.pop().start, max(sureness, before.sureness)
        # Markdown that was pasted as text. Stars that are not closed mask a name.
        if text.startswith(_BOLD, start) and text.startswith(_BOLD, end):
            start += len(_BOLD)
        values.append(Value(name, text, start, end, sureness))
    return values


def _unwrapped(values: Sequence[Value]) -> list[Value]:
    """A narrow box puts the end of a firm's name on the next line."""
    joined: list[Value] = []
    for value in values:
        heads = [index for index, other in enumerate(joined) if other.name == "employer"]
        if heads and value.name == "employer" and _END_OF_A_FIRM.fullmatch(value.text):
            name = joined[heads[-1]].text + value.text
            joined[heads[-1]] = Value("employer", name, 0, len(name))
        else:
            joined.append(value)
    return joined


def _with_a_name(values: list[Value], name: str, detail: str) -> list[Value]:
    """Of two titles far apart in a header with no employer, the first is that; and likewise."""
    details = [value for value in values if value.name == detail and not value.text.isascii()]
    if names(values, name) or len(names(details, detail)) != 2:
        return values
    first, second = details[:2]
    if first.line == second.line and "\t" not in first.line[first.end : second.start]:
        return values
    return [value._replace(name=name) if value is first else value for value in values]


def names(values: Sequence[Value], name: str) -> list[str]:
    """The distinct values of a field, as results spell them."""
    return list(dict.fromkeys(filter(None, (neat(v.text) for v in values if v.name == name))))


def first_of(values: Sequence[Value], name: str) -> str | None:
    """A Chinese one if there is any, since English beside it is a translation."""
    surest = sorted(values, key=lambda value: value.sureness < _SURE)
    return min(names(surest, name), key=str.isascii, default=None)


def stays(values: Sequence[Value], *keys: str) -> list[Sequence[Value]]:
    """The values of each stay in a header. It has several only if two of `keys` come again."""
    repeated = [key for key in keys if len(names(values, key)) > 1]
    if len(repeated) < 2 or "period" not in repeated:
        return [values]
    leader = next(value.name for value in values if value.name in repeated)
    cuts = [index for index, value in enumerate(values) if value.name == leader][1:]
    parts = [values[first:stop] for first, stop in pairwise([0, *cuts, len(values)])]
    if all(names(part, key) for part in parts for key in repeated):
        return parts
    # They stand side by side, so each row has one field of each.
    columns = [[value for value in values if value.name == key] for key in keys]
    return [[row[index] for row in columns if index < len(row)] for index in range(len(parts))]


def heading_of(marked: Marked) -> str:
    """The kind of section that a line opens. A description's line opens none."""
    kinds = (name.removeprefix("heading:") for *_, name in marked.fields if ":" in name)
    return "" if marked.role.endswith(".") else next(kinds, "")


def _description_start(marked: Marked) -> int:
    starts = (start for start, _, name in marked.fields if name in ("label", "text"))
    return next(starts, len(marked.line.text))


def _headless(marked: Marked, stop: int | None = None) -> str:
    """The text after the heading that leads the line, if one does."""
    text, start = marked.line.text, 0
    for first, end, name in marked.fields if heading_of(marked) else ():
        if ":" in name and sum(map(str.isalnum, text[start:first])) < 2:
            start = end
    return text[start:stop].lstrip(_AROUND_A_HEADING if start else None).strip()


def entries_of(lines: Sequence[Marked]) -> list[Entry]:
    """A description goes to the last entry of its kind, even past a sidebar or a page's foot."""
    entries: list[Entry] = []
    latest: dict[str, Entry] = {}
    heading = ""
    for place, marked in enumerate(lines):
        heading = heading_of(marked) or heading
        role, kind = marked.role, marked.kind
        if kind not in ENTRIES:
            continue
        entry = latest.get(kind)
        if entry and (role.endswith(".") or (role.endswith("+") and not marked.fields)):
            (entry.below if entry.below or role.endswith(".") else entry.header).append(marked)
        elif entry and _goes_on(entry, marked):
            entry.header.append(marked)
        elif not role.endswith("."):
            latest[kind] = Entry(kind, place, heading, marked.role == "post", [marked])
            entries.append(latest[kind])
    return entries


def _goes_on(entry: Entry, marked: Marked) -> bool:
    if marked.role.endswith("+"):
        return not _begins_anew(entry, marked)
    return marked.role == "job" and _is_late_title(entry, marked)


def _begins_anew(entry: Entry, marked: Marked) -> bool:
    """After a description, a field that comes again is of another entry, unless half a period."""
    if not entry.below:
        return False
    values = entry.values
    given = {value.name for value in values} - {"label", "text"}
    periods = [value.text for value in (*values, *values_in(marked)) if value.name == "period"]
    if len(periods) == 2 and all(len(DATE.findall(half)) == 1 for half in periods):
        given.discard("period")
    return any(name in given for *_, name in marked.fields)


def _is_late_title(entry: Entry, marked: Marked) -> bool:
    """It stands under the description of a job that has none."""
    is_alone = [name for *_, name in marked.fields] == ["title"]
    return is_alone and bool(entry.below) and not names(entry.values, "title")


def sections_of(lines: Sequence[Marked], used: Sequence[Marked]) -> tuple[Section, ...]:
    """All text but the headings and the `used` lines, which the jobs hold."""
    held = set(map(id, used))

    def rows() -> Iterator[tuple[int, str, str]]:
        number, kind = 0, "other"
        for marked in lines:
            number += bool(heading_of(marked))
            role, text = marked.kind, _headless(marked)
            if role == "heading":
                # What is left of one is an ornament or a translation, unless it is in Chinese.
                text = text if any("一" <= c <= "鿿" for c in text) else ""
            else:
                kind = _SECTIONS.get(role, role)
            if id(marked) not in held and any(map(str.isalnum, text)):
                yield number, kind, text

    return tuple(
        Section(kind, "\n".join(text for *_, text in run))
        for (_, kind), run in groupby(rows(), lambda row: row[:2])
    )
