"""A docx file as lines, in the order that the eye reads them."""

import zipfile
import zlib
from collections.abc import Callable, Sequence
from itertools import count

from resume_ner.errors import InputError
from resume_ner.limits import MAX_RESUME_CHARACTERS, MAX_RESUME_PAGES
from resume_ner.readers.docx import colours
from resume_ner.readers.docx.flow import Flow
from resume_ner.readers.docx.lines import LineReader
from resume_ner.readers.docx.margins import Margins
from resume_ner.readers.docx.markup import Element, W, attribute, is_on, number, parts_of, points
from resume_ner.readers.docx.model import Chunk, Fill, Setting, Text
from resume_ner.readers.docx.order import in_order
from resume_ner.readers.docx.package import Package
from resume_ner.readers.docx.sections import Section, sections_of
from resume_ner.readers.docx.stories import lay_out_story
from resume_ner.readers.docx.styles import Styles
from resume_ner.readers.docx.visibility import remove_hidden
from resume_ner.readers.page import Reading
from resume_ner.records import Box, Line, Notice

# What zipfile and lxml raise on damaged bytes. lxml's own error is a SyntaxError.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    SyntaxError,
    ValueError,
    EOFError,
    OSError,
    RuntimeError,
    OverflowError,
)
_USUAL_TAB_POINTS = 36.0
# A picture of this share of a page, with no more text than a caption, may be the resume.
_SCAN_SHARE = 0.25
_CAPTION_CHARACTERS = 50
_WORD_2013 = 15


def read_docx(content: bytes, name: str, read_embedded: Callable[[bytes, str], Reading]) -> Reading:
    """`read_embedded` reads a document that this one holds whole, from its bytes and its name."""
    try:
        return _Document(Package(content, name), name, read_embedded).read()
    except _DAMAGE as error:
        cause = " ".join(str(error).split()) or "it ends too soon"
        raise InputError(f"{name}: damaged, or not a docx file ({cause})") from None


class _Document:
    def __init__(
        self, package: Package, name: str, read_embedded: Callable[[bytes, str], Reading]
    ) -> None:
        self._package, self._name, self._read_embedded = package, name, read_embedded
        part = package.main_part()
        self._root, self._links = package.xml(part), package.links(part)
        self._options = parts_of(package.first_of_kind(self._links, "settings"))
        self._warnings: list[Notice] = []

    def read(self) -> Reading:
        body = self._root.find(W + "body")
        if body is None:
            raise ValueError("its main part is not a Word document")
        sections = list(sections_of(body, is_on(self._options.get("evenAndOddHeaders"))))
        setting = self._setting()
        margins = Margins(self._package, self._links, setting)
        flow = Flow(has_recorded_breaks=body.find(f".//{W}lastRenderedPageBreak") is not None)
        for section, following in zip(sections, [*sections[1:], None], strict=True):
            is_balanced = following is not None and following.is_continuous
            flow.pour(margins.add(section), setting._replace(grid=section.grid), is_balanced)
        self._check_limits(flow)
        backdrops = margins.fills() + _page_colour(self._root, sections[0])
        self._warnings += remove_hidden(margins.marks + flow.marks, flow.pages, backdrops)
        reader = LineReader(self._chunk_lines)
        flowing, floating = reader.units(flow.items), reader.units(flow.floating)
        lines = margins.around(in_order(flowing, floating, flow), reader)
        self._check_pictures(flow, lines)
        return Reading(lines, self._warnings)

    def _setting(self) -> Setting:
        kinds = ("styles", "theme", "numbering")
        switches = parts_of(self._options.get("compat"))
        tab = points(attribute(self._options.get("defaultTabStop")))
        return Setting(
            Styles(*(self._package.first_of_kind(self._links, kind) for kind in kinds)),
            lay_out_story,
            count(),
            self._linked,
            tab=tab if tab > 0 else _USUAL_TAB_POINTS,
            is_old_layout=_version(self._options.get("compat")) < _WORD_2013,
            has_wide_spaces=is_on(switches.get("balanceSingleByteDoubleByteWidth")),
            has_grid_in_tables=is_on(switches.get("adjustLineHeightInTable")),
        )

    def _linked(self, link: str) -> Element | None:
        return self._package.xml(self._links[link].part) if link in self._links else None

    def _check_limits(self, flow: Flow) -> None:
        if len(flow.pages) > MAX_RESUME_PAGES:
            raise InputError(f"{self._name}: more than {MAX_RESUME_PAGES} pages")
        texts = (mark for mark in flow.marks if isinstance(mark, Text))
        if sum(len(run.text) for text in texts for run in text.runs) > MAX_RESUME_CHARACTERS:
            raise InputError(f"{self._name}: more than {MAX_RESUME_CHARACTERS:,} characters")

    def _check_pictures(self, flow: Flow, lines: Sequence[Line]) -> None:
        """A scan or a screenshot pasted into Word has no text to read."""
        pictures = [mark.box for mark in flow.marks if isinstance(mark, Fill) and mark.is_picture]
        advice = "save it as PDF, which OCR can read"
        if pictures and not lines:
            raise InputError(f"{self._name}: holds pictures and no text; {advice}")
        least = _SCAN_SHARE * flow.pages[0].width * flow.pages[0].height
        has_scan = any((box.right - box.left) * (box.bottom - box.top) > least for box in pictures)
        if has_scan and sum(len(line.text) for line in lines) < _CAPTION_CHARACTERS:
            message = f"holds little but pictures, which were not read; {advice}"
            self._warnings.append(Notice("picture_skipped", message))

    def _chunk_lines(self, chunk: Chunk) -> Sequence[Line]:
        reading = _skipped("it is not in the file")
        if link := self._links.get(chunk.link):
            content = self._package.read(link.part)
            try:
                reading = self._read_embedded(content, link.part)
            except InputError as error:
                reading = _skipped(str(error))
        self._warnings += reading.warnings
        return reading.lines


def _skipped(cause: str) -> Reading:
    return Reading((), [Notice("part_skipped", f"an embedded part was not read: {cause}")])


def _version(compatibility: Element | None) -> float:
    for option in () if compatibility is None else compatibility:
        if attribute(option, "name") == "compatibilityMode":
            return number(attribute(option))
    return 0.0


def _page_colour(root: Element, section: Section) -> list[Fill]:
    background = root.find(W + "background")
    if background is None:
        return []
    has_picture = background.find(".//{*}fill[@type]") is not None
    colour = colours.MIXED if has_picture else colours.written(attribute(background, "color"))
    return [] if colour is None else [Fill(Box(0.0, 0.0, section.width, section.height), colour)]
