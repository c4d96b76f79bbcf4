"""Headers and footers: read once, without their page numbers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from resume_ner.readers.docx.lines import LineReader
from resume_ner.readers.docx.model import Anchor, Fill, Item, Mark, Setting, Text
from resume_ner.readers.docx.package import Link, Package
from resume_ner.readers.docx.runs import PAGE_NUMBER
from resume_ner.readers.docx.sections import Section, place_of
from resume_ner.records import Line

# The field with its last value, and the words or dashes around it.
_PAGE_NUMBER = re.compile(
    rf"(?:[-—–第共/,，]|page|of| )*{PAGE_NUMBER}(?:\d{{1,3}}|[ivx]+\b)?(?: *[-—–页])?"
    r"(?: */ *\d{1,3}\b)?",
    re.IGNORECASE,
)
# A header taller than this share of the page is a backdrop, and was probably misjudged.
_TALLEST_HEADER = 0.3


class Margins:
    def __init__(self, package: Package, links: dict[str, Link], setting: Setting) -> None:
        self._package, self._links = package, links
        self._setting = setting._replace(is_margin=True)
        self._items: dict[str, list[Item]] = {"header": [], "footer": []}
        self._heights: dict[str, float] = {}
        self.marks: list[Mark] = []

    def add(self, section: Section) -> Section:
        """Gives the section with its body below its header."""
        body = section.body
        for side, link in section.margin_links:
            if link in self._links and link not in self._heights:
                self._heights[link] = self._lay_out(side, self._links[link].part, section)
        headers = (link for side, link in section.margin_links if side == "header")
        height = self._heights.get(next(headers, ""), 0.0)
        top = min(section.header_top + height, _TALLEST_HEADER * body.bottom) if height else 0.0
        return section._replace(body=body._replace(top=max(body.top, top)))

    def _lay_out(self, side: str, part: str, section: Section) -> float:
        body = section.body
        story = self._setting.story(self._package.xml(part), body.right - body.left, self._setting)
        top = section.header_top if side == "header" else body.bottom
        self._items[side] += story.items
        self._keep(story.marks, body.left, top, side, section)
        return story.height

    def _keep(
        self, marks: list[Mark], left: float, top: float, side: str, section: Section
    ) -> None:
        for mark in marks:
            mark.move(left, top)
            if isinstance(mark, Anchor):
                box, content = place_of(mark, section), mark.drawing.content
                self._items[side] += content.items
                self._keep(content.marks, box.left, box.top, side, section)
            else:
                self.marks.append(mark)

    def fills(self) -> list[Fill]:
        return [mark for mark in self.marks if isinstance(mark, Fill)]

    def around(self, body: list[Line], reader: LineReader) -> list[Line]:
        """The body between what the headers and the footers add to it."""
        for mark in self.marks:
            if isinstance(mark, Text):
                _drop_page_number(mark)
        known = {line.text for line in body}
        headers, footers = (
            list(_new(reader.lines(self._items[side]), known)) for side in ("header", "footer")
        )
        last = body[-1].page if body else 1
        ends = [replace(line, page=last, after_gap=not i) for i, line in enumerate(footers)]
        return [*headers, *body, *ends]


def _drop_page_number(text: Text) -> None:
    words = "".join(run.text for run in text.runs)
    if PAGE_NUMBER in words:
        text.runs = [text.runs[0]._replace(text=_PAGE_NUMBER.sub("\t", words))]


def _new(lines: list[Line], known: set[str]) -> Iterator[Line]:
    for line in lines:
        if line.text not in known:
            known.add(line.text)
            yield line
