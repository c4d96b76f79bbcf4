"""The format of runs and paragraphs, through their styles and the document's defaults."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from resume_ner.readers.docx import colours
from resume_ner.readers.docx.formats import Format, changed_format
from resume_ner.readers.docx.markup import (
    HALF_POINT,
    VAL,
    A,
    Element,
    W,
    attribute,
    first,
    is_on,
    number,
    parts_of,
    points,
)

_SWITCHES = {W + "b": "bold", W + "vanish": "vanished"}
_EFFECTS = (W + "outline", W + "shadow", W + "emboss", W + "imprint")
_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"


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
        self._format = changed_format(Format(), parts_of(defaults.get("pPrDefault")).get("pPr"))
        self._looks: dict[tuple[object, ...], Look] = {}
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
        name = attribute(first(properties, W + "pStyle"))
        if name not in self._styles:
            name = self._defaults.get("paragraph")
        if (name, table) not in self._resolved:
            form, look = self._format, self._look
            for style in self.chain(table) + self.chain(name):
                form = changed_format(form, style.find(W + "pPr"))
                look = self._changed(look, style.find(W + "rPr"))
            self._resolved[name, table] = form, look
        form, look = self._resolved[name, table]
        if (listing := first(properties, W + "numPr")) is not None:
            level = attribute(listing.find(W + "numId")), attribute(listing.find(W + "ilvl")) or "0"
            form = changed_format(form, self._levels.get(level))
        return changed_format(form, properties), look

    def run(self, look: Look, properties: Element | None) -> Look:
        if properties is None:
            return look
        # A document has few kinds of run, and many of each.
        key = look, *[(part.tag, *part.items()) for part in properties.iterdescendants()]
        if (found := self._looks.get(key)) is None:
            for style in self.chain(attribute(first(properties, W + "rStyle"))):
                look = self._changed(look, first(style, W + "rPr"))
            found = self._looks[key] = self._changed(look, properties)
        return found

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
    if theme is None:
        return
    for rank in ("major", "minor"):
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
