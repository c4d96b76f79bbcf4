"""The affiliation tree as one HTML page that needs no network."""

from resume_ner.affiliation.colleagues import Rules, dated_stays
from resume_ner.affiliation.tree import Node, Tree
from resume_ner.writers.pages.rendering import Templates, embedded, table

_SCRIPTS = ("tree_data.js", "tree_search.js", "timeline.js", "tree.js")


def tree_page(tree: Tree, rules: Rules) -> str:
    """`rules` say who are colleagues, and when the bar of a post still held ends."""
    people = {person: number for number, person in enumerate(tree.ids)}
    sources: dict[str, int] = {}
    stays = dated_stays(tree, rules)

    def packed(node: Node) -> list[object]:
        """In the order in which the script's `unpack` reads it."""
        terms = [
            [people[h.id], h.start, h.end, h.end_inferred, source, h.rank, *map(int, flags)]
            for h in node.people
            for source in [sources.setdefault(h.source, len(sources))]
            for flags in [(h.kind == "study", h.concurrent, h.sequential)]
        ]
        own = stays.get(node, [])
        shared = [[s.person, s.first, s.last, s.start, s.end] for s in own if len(own) > 1]
        written = [name for name in node.written if name != node.name]
        facts = [node.name, node.label, node.division_code, node.owner, node.count, written]
        return [*facts, terms, shared, [packed(child) for child in node.children]]

    data = {
        "now": rules.now,
        "words": {group: table("words")[group] for group in ("label", "remark", "sharing")},
        "level": rules.level,
        "people": [[person, tree.names.get(person)] for person in tree.ids],
        "root": packed(tree.root),
        "sources": list(sources),
    }
    return "".join(Templates().page("tree.html", ["tree.css"], _SCRIPTS, data=embedded(data)))
