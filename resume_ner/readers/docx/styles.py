"""The format of runs and paragraphs, through their styles and the document's defaults."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from resume_ner.readers.docx import colours
from resume_ner.readers.docx.markup import (
    HALF_POINT,
    VAL,
    A,
    Element,
    W,
    attribute,
    is_on,
    number,
    parts_of,
    points,
)

_SWITCHES = {W + "b": "bold", W + "vanish": "vanished"}
_EFFECTS = (W + "outline", W + "shadow", W + "emboss", W + "imprint")
_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
# Spacing in lines counts 240 to a line.
_LINE_UNIT = 240


class Look(NamedTuple):
    """The format of a run."""

    size: float = 10.0
    bold: bool = False
    colour: int | None = None
    vanished: bool = False
    shading: int | None = None
    is_outlined: bool = False
    latin_font: str = "Times New Roman"
    asian_font: str = "SimSun"
    spacing: float = 0.0
    stretch: float = 1.0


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


class Styles:
    def __init__(
        self, styles: Element | None, theme: Element | None, lists: Element | None
    ) -> None:
        self._levels = dict(_list_levels(lists))
        self.palette = colours.Palette(theme)
        self._theme_fonts = dict(_theme_fonts(theme))
        found = [] if styles is None else styles.findall(W + "style")
        self._styles = {style.get(W + "styleId"): style for style in found}
        self._defaults = {
            style.get(W + "type"): style.get(W + "styleId")
            for style in found
            if style.get(W + "default") in ("1", "true", "on")
        }
        defaults = parts_of(None if styles is None else styles.find(W + "docDefaults"))
        self._look = self._changed(Look(), parts_of(defaults.get("rPrDefault")).get("rPr"))
        self._format = _changed(Format(), parts_of(defaults.get("pPrDefault")).get("pPr"))
        self._resolved: dict[tuple[str | None, str | None], tuple[Format, Look]] = {}

    def chain(self, name: str | None) -> list[Element]:
        """A style and those that it is based on, the most basic first."""
        chain: list[Element] = []
        while (style := self._styles.get(name)) is not None and style not in chain:
            chain.insert(0, style)
            name = attribute(style.find(W + "basedOn"))
        return chain

    def paragraph(self, properties: Element | None, table: str | None) -> tuple[Format, Look]:
        """Its format, and the look from which its runs start. `table` is the table's style."""
        name = None if properties is None else attribute(properties.find(W + "pStyle"))
        if name not in self._styles:
            name = self._defaults.get("paragraph")
        if (name, table) not in self._resolved:
            form, look = self._format, self._look
            for style in self.chain(table) + self.chain(name):
                form = _changed(form, style.find(W + "pPr"))
                look = self._changed(look, style.find(W + "rPr"))
            self._resolved[name, table] = form, look
        form, look = self._resolved[name, table]
        if properties is not None and (listing := properties.find(W + "numPr")) is not None:
            level = attribute(listing.find(W + "numId")), attribute(listing.find(W + "ilvl")) or "0"
            form = _changed(form, self._levels.get(level))
        return _changed(form, properties), look

    def run(self, look: Look, properties: Element | None) -> Look:
        if properties is not None and len(properties) and properties[0].tag == W + "rStyle":
            for style in self.chain(properties[0].get(VAL)):
                look = self._changed(look, style.find(W + "rPr"))
        return self._changed(look, properties)

    def _changed(self, look: Look, properties: Element | None) -> Look:
        changes: dict[str, Any] = {}
        for element in () if properties is None else properties:
            tag = element.tag
            if tag == W + "rFonts":
                changes.update(self._fonts(element))
            elif tag == W + "sz":
                changes["size"] = max(points(element.get(VAL), HALF_POINT, look.size), HALF_POINT)
            elif tag == W + "color":
                changes["colour"] = colours.written(element.get(VAL))
            elif tag in _SWITCHES:
                changes[_SWITCHES[tag]] = is_on(element)
            elif tag == W + "spacing":
                changes["spacing"] = points(element.get(VAL))
            elif tag == W + "w":
                changes["stretch"] = number(element.get(VAL, "").rstrip("%"), 100) / 100
            elif tag == W + "highlight":
                changes["shading"] = colours.written(element.get(VAL))
            elif tag == W + "shd" and changes.get("shading") is None:
                changes["shading"] = colours.shading(element)
            elif _is_outline(element):
                changes["is_outlined"] = True
        return look._replace(**changes) if changes else look

    def _fonts(self, fonts: Element) -> Iterator[tuple[str, str]]:
        for field, script in (("latin_font", "ascii"), ("asian_font", "eastAsia")):
            font = self._theme_fonts.get(fonts.get(f"{W}{script}Theme")) or fonts.get(W + script)
            if font:
                yield field, font


def _is_outline(element: Element) -> bool:
    """An edge, a shadow or a gradient shows the letters, whatever their colour."""
    tag = element.tag
    if tag == _W14 + "textFill":
        return element.find(_W14 + "gradFill") is not None
    if tag == _W14 + "textOutline":
        return element.find(_W14 + "noFill") is None
    return tag in (_W14 + "shadow", _W14 + "glow") or (tag in _EFFECTS and is_on(element))


def _list_levels(lists: Element | None) -> Iterator[tuple[tuple[str | None, str], Element]]:
    """The indents of each level of each list."""
    if lists is None:
        return
    kinds = {kind.get(W + "abstractNumId"): kind for kind in lists.iterchildren(W + "abstractNum")}
    for listing in lists.iterchildren(W + "num"):
        for level in kinds.get(attribute(listing.find(W + "abstractNumId")), ()):
            if level.tag == W + "lvl":
                yield (listing.get(W + "numId"), level.get(W + "ilvl")), level.find(W + "pPr")


def _theme_fonts(theme: Element | None) -> Iterator[tuple[str, str]]:
    for rank in () if theme is None else ("major", "minor"):
        path = f"{A}themeElements/{A}fontScheme/{A}{rank}Font/{A}"
        for script, tag in (
            ("HAnsi", "latin"),
            ("Ascii", "latin"),
            ("EastAsia", "font[@script='Hans']"),
            ("EastAsia", "ea"),
        ):
            font = theme.find(path + tag)
            if font is not None and font.get("typeface"):
                yield rank + script, font.get("typeface")


def _changed(form: Format, properties: Element | None) -> Format:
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
        yield "line", line * 20 / _LINE_UNIT if rule == "auto" else line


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
