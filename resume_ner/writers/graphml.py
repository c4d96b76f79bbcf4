"""The affiliation tree as GraphML: a node for each body, post and person."""

import re
from collections.abc import Iterator, Mapping
from html import escape

from resume_ner.affiliation.tree import Tree

_KEYS = {
    "node": {
        **dict.fromkeys(("name", "label", "node_type", "division_code"), "string"),
        "resolved": "boolean",
        "count": "int",
    },
    "edge": {
        **dict.fromkeys(("relation", "start", "end", "end_inferred", "kind"), "string"),
        **dict.fromkeys(("concurrent", "sequential"), "boolean"),
        **dict.fromkeys(("rank", "first_seen"), "string"),
    },
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml_lines(tree: Tree) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, keys in _KEYS.items():
        for key, kind in keys.items():
            yield f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>'
    yield '<graph edgedefault="directed">'
    people = {person: f"p{number}" for number, person in enumerate(tree.ids)}
    for person, key in people.items():
        yield f'<node id="{key}">{_data(_named(person, "PERSON", tree.names.get(person)))}</node>'
    keys_of = {}
    for number, (*above, node) in enumerate(tree.root.walk()):
        key = keys_of[node] = f"n{number}"
        values = {
            **_named(node.name, node.label),
            "division_code": node.division_code,
            "resolved": node.owner is None,
            "count": node.count,
        }
        yield f'<node id="{key}">{_data(values)}</node>'
        if above:
            yield _edge(keys_of[above[-1]], key, {"relation": "contains"})
        for holder in node.people:
            values = {"relation": "held", **holder._asdict(), "id": None, "source": None}
            yield _edge(people[holder.id], key, values)
    yield "</graph>"
    yield "</graphml>"


def _named(name: str, node_type: str, caption: str | None = None) -> dict[str, str]:
    """Gephi takes `label` for the caption."""
    return {"name": name, "label": caption or name, "node_type": node_type}


def _edge(source: str, target: str, values: Mapping[str, object]) -> str:
    return f'<edge source="{source}" target="{target}">{_data(values)}</edge>'


def _data(values: Mapping[str, object]) -> str:
    return "".join(
        f'<data key="{key}">{_text(value)}</data>'
        for key, value in values.items()
        if value is not None
    )


def _text(value: object) -> str:
    if isinstance(value, str):
        return escape(_NOT_XML.sub("\ufffd", value), quote=False)
    return str(value).lower()
