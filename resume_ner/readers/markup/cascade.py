"""Which CSS declarations apply to each element of a page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

Declared = dict[str, str]

_PROPERTIES = re.compile(
    r"display|visibility|opacity|float|clear|position|left|top|overflow|(min-)?width|(max-)?height"
    r"|color|background(-color|-image)?|font(-size|-weight)?|white-space|text-indent|mso-hide"
    r"|(margin|padding)(-left|-right)?|flex-(direction|flow|wrap)|grid-template-columns"
    r"|list-style(-type)?|transform|clip"
)
_OTHER_MEDIA = re.compile(r"^(?!.*screen).*print|max-(device-)?width|dark|speech")
_PSEUDO_ELEMENT = re.compile(r"::|:(before|after|first-l|hover|focus|active|visited)")
_ID, _CLASS, _TAG = map(re.compile, (r"#", r"[.\[:]", r"(?:^|[\s>+~])[a-zA-Z]"))
_BROWSER_SHEET = """
    h1 { font-size: 2em } h2 { font-size: 1.5em } h3 { font-size: 1.17em }
    h5 { font-size: .83em } h6 { font-size: .67em } small { font-size: .83em }
    big { font-size: 1.2em } h1, h2, h3, h4, h5, h6, b, strong, th { font-weight: bold }
    pre, textarea { white-space: pre } [hidden] { display: none } li { display: list-item }
    ul { list-style: disc } ol { list-style: decimal } table[align=left] { float: left }
    address, article, aside, blockquote, body, caption, center, dd, details, div, dl, dt, fieldset,
    figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, main, nav, ol, p,
    pre, section, summary, table, tbody, td, tfoot, th, thead, tr, ul { display: block }
"""
_ATTRIBUTES = {"bgcolor": "background-color", "background": "background-image", "color": "color"}
_FONT_SIZES = dict(zip("1234567", ("7.5", "10", "12", "13.5", "18", "24", "36"), strict=True))


class Cascade:
    def __init__(self, tree: LexborHTMLParser, sheets: Iterable[str]) -> None:
        self._defaults = _matched(tree, [_BROWSER_SHEET])
        self._authored = _matched(tree, sheets)
        self._inline: dict[str, Declared] = {}

    def declared(self, node: LexborNode) -> Declared:
        attributes = node.attributes
        style = attributes.get("style") or ""
        if style not in self._inline:
            self._inline[style] = _declarations(style)
        declared = {
            **self._defaults.get(node.mem_id, {}),
            **_presentational(node.tag, attributes),
            **self._authored.get(node.mem_id, {}),
            **self._inline[style],
        }
        return declared | {key[1:]: value for key, value in declared.items() if key[0] == "!"}


def _presentational(tag: str | None, attributes: dict[str, str | None]) -> Declared:
    declared = {
        name: value.lower() for key, name in _ATTRIBUTES.items() if (value := attributes.get(key))
    }
    if tag == "font" and (size := _FONT_SIZES.get(attributes.get("size") or "")):
        declared["font-size"] = f"{size}pt"
    if "hidden" in attributes:
        declared["display"] = "none"
    return declared


def _matched(tree: LexborHTMLParser, sheets: Iterable[str]) -> dict[int, Declared]:
    rules = [rule for sheet in sheets for rule in _rules(sheet)]
    matched: dict[int, Declared] = defaultdict(dict)
    for selector, declared in sorted(rules, key=lambda rule: _specificity(rule[0])):
        try:
            nodes = tree.css(selector)
        except SelectolaxError:
            continue  # A browser, too, passes over a selector that it does not know.
        for node in nodes:
            matched[node.mem_id] |= declared
    return matched


def _rules(sheet: str | list[Any]) -> Iterator[tuple[str, Declared]]:
    """Those for a wide screen, one selector at a time."""
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "error" or not rule.content:
            continue
        prelude = _written(rule.prelude)
        if rule.type == "at-rule":
            if rule.lower_at_keyword in ("media", "layer") and not _OTHER_MEDIA.search(prelude):
                yield from _rules(rule.content)
        elif declared := _declarations(rule.content):
            for selector in re.split(r",(?![^(]*\))", prelude):
                if selector.strip() and not _PSEUDO_ELEMENT.search(selector):
                    yield selector.strip(), declared


def _declarations(block: str | list[Any]) -> Declared:
    """The name of an important one starts with "!"."""
    return {
        "!" * item.important + _longhand(item.lower_name): _written(item.value).lower()
        for item in tinycss2.parse_blocks_contents(block, skip_comments=True)
        if item.type == "declaration" and _PROPERTIES.fullmatch(item.lower_name)
    }


def _longhand(name: str) -> str:
    """One name for a shorthand and the part of it that is used, so that the later one wins."""
    return {
        "background": "background-color",
        "list-style-type": "list-style",
        "flex-flow": "flex-direction",
    }.get(name, name)


def _written(tokens: list[Any]) -> str:
    return str(tinycss2.serialize(token for token in tokens if token.type != "error")).strip()


def _specificity(selector: str) -> tuple[int, ...]:
    return tuple(len(part.findall(selector)) for part in (_ID, _CLASS, _TAG))
