"""The affiliation tree, and one person's colleagues, for a terminal."""

from collections.abc import Iterator, Sequence

import click

from resume_ner.affiliation.colleagues import Edge
from resume_ner.affiliation.tree import Holder, Node
from resume_ner.writers.terminal import aligned, printable

_COLOURS = {"LOC": "green", "ORG": "blue", "SUB": "magenta", "POS": "yellow"}


def tree_lines(root: Node, depth: int | None, colour: bool) -> Iterator[str]:
    """Each node with its number of people, and under it those who held it, `depth` levels down."""

    def heading(node: Node, parent: Node) -> str:
        name = printable(node.name)
        note = f"({node.count})"
        if node.owner is not None and parent.owner is None:
            note = f"(unresolved, of {printable(node.owner)})"
        if colour:
            name, note = click.style(name, fg=_COLOURS[node.label]), click.style(note, dim=True)
        return f"{name} {note}"

    def below(node: Node, indent: str, level: int) -> Iterator[str]:
        if level == depth:
            return
        yield from (f"{indent}{'│ ' if node.children else ''}{_term(h)}" for h in node.people)
        for number, child in enumerate(node.children, 1):
            branch, stem = ("└─ ", "   ") if number == len(node.children) else ("├─ ", "│  ")
            yield f"{indent}{branch}{heading(child, node)}"
            yield from below(child, indent + stem, level + 1)

    yield f"{root.count:,} {'person' if root.count == 1 else 'people'}"
    yield from below(root, "", 0)


def _term(holder: Holder) -> str:
    end = holder.end or (f"about {holder.end_inferred}" if holder.end_inferred else "")
    parts = [
        printable(holder.id),
        f"{holder.start or ''} ~ {end}".strip() if holder.start or end else "",
        "study" if holder.kind == "study" else "",
        "concurrent" if holder.concurrent else "",
        "sequential" if holder.sequential else "",
    ]
    return "  ".join(filter(None, parts))


def colleague_lines(person: str, edges: Sequence[Edge]) -> list[str]:
    rows = [
        [e.b, f"{e.start} ~ {e.end}", f"{e.months} months", e.body]
        if e.months is not None
        else [e.b, "-", "-", e.body]
        for e in edges
    ]
    return [printable(person), *(f"    {row}" for row in aligned(rows) or ["(no colleague found)"])]
