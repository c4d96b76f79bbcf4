"""The format of a paragraph: its spacing, indents and tab stops."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from resume_ner.readers.docx import colours
from resume_ner.readers.docx.markup import TWIP, VAL, Element, W, attribute, is_on, parts_of, points

# Spacing in lines counts 240 to a line.
_LINE_UNIT = 240


class Format(NamedTuple):
    """The format of a paragraph. Lengths are in points."""

    before: float = 0.0
    after: float = 0.0
    line: float = 1.0
    """A count of lines if `line_rule` is auto."""
    line_rule: str = "auto"
    left: float = 0.0
    right: float = 0.0
    first_line: float = 0.0
    align: str = "left"
    snaps: bool = True
    starts_page: bool = False
    is_listed: bool = False
    shading: int | None = None
    tabs: tuple[tuple[float, str], ...] = ()
    frame: tuple[tuple[str, str], ...] = ()


def changed_format(form: Format, properties: Element | None) -> Format:
    changes: dict[str, Any] = {}
    for name, element in parts_of(properties).items():
        if name == "spacing":
            changes.update(_spacing(element))
        elif name == "ind":
            changes.update(_indents(element))
        elif name == "jc":
            changes["align"] = element.get(VAL)
        elif name == "snapToGrid":
            changes["snaps"] = is_on(element)
        elif name == "pageBreakBefore":
            changes["starts_page"] = is_on(element)
        elif name == "numPr":
            changes["is_listed"] = attribute(element.find(W + "numId")) != "0"
        elif name == "shd":
            changes["shading"] = colours.shading(element)
        elif name == "tabs":
            stops = dict(form.tabs) | {points(t.get(W + "pos")): t.get(VAL, "") for t in element}
            changes["tabs"] = tuple(sorted(stop for stop in stops.items() if stop[1] != "clear"))
        elif name == "framePr" and element.get(W + "dropCap", "none") == "none":
            changes["frame"] = tuple(sorted((k.removeprefix(W), v) for k, v in element.items()))
    return form._replace(**changes) if changes else form


def _spacing(spacing: Element) -> Iterator[tuple[str, float | str]]:
    for side in ("before", "after"):
        if (value := spacing.get(W + side)) is not None:
            yield side, max(points(value), 0.0)
    if line := abs(points(spacing.get(W + "line"))):
        rule = spacing.get(W + "lineRule", "auto")
        yield "line_rule", rule
        yield "line", line / TWIP / _LINE_UNIT if rule == "auto" else line


def _indents(indents: Element) -> Iterator[tuple[str, float]]:
    for name, field, sign in (
        ("left", "left", 1),
        ("start", "left", 1),
        ("right", "right", 1),
        ("end", "right", 1),
        ("firstLine", "first_line", 1),
        ("hanging", "first_line", -1),
    ):
        if (value := indents.get(W + name)) is not None:
            yield field, sign * points(value)
