"""The affiliation tree as one HTML page that needs no network."""

import base64
import hashlib
from importlib.resources import files
from string import Template

import orjson

from resume_ner.affiliation.tree import Node, Tree


def tree_page(tree: Tree, now: str) -> str:
    """`now` is the month at which the bar of a post still held ends."""
    template, style, script = (
        files(__package__).joinpath(f"tree_page.{kind}").read_text("utf-8")
        for kind in ("html", "css", "js")
    )
    people = {person: number for number, person in enumerate(tree.ids)}

    def packed(node: Node) -> list[object]:
        """In the order in which the script's `unpack` reads it."""
        terms = [
            [people[h.id], h.start, h.end, h.end_inferred, *map(int, flags)]
            for h in node.people
            for flags in [(h.kind == "study", h.concurrent, h.sequential)]
        ]
        children = [packed(child) for child in node.children]
        unresolved = int(node.owner is not None)
        facts = [node.name, node.label, node.division_code, unresolved, node.count]
        return [*facts, [name for name in node.written if name != node.name], terms, children]

    data = orjson.dumps({"now": now, "people": tree.ids, "root": packed(tree.root)}).decode()
    return Template(template).substitute(
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        # With no "<" in it, no name can end the element that holds the data.
        data=data.replace("<", "\\u003c"),
    )


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
