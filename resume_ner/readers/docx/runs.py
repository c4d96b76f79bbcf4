"""A paragraph's content in order: text, breaks and drawings."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from resume_ner.readers.docx import fonts
from resume_ner.readers.docx.drawingml import read_drawing
from resume_ner.readers.docx.markup import MC, WP, Element, W, chosen, first, nearest
from resume_ner.readers.docx.model import Drawing, Run, Setting
from resume_ner.readers.docx.styles import Look
from resume_ner.readers.docx.vml import SHAPE_TAGS, read_vml

# Stands for a page number in a header or a footer.
PAGE_NUMBER = "\ufffc"
# Takes the room of an icon, and is dropped from the text with the other private characters.
_ICON = "\ue000"
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "noBreakHyphen": "-", W + "sym": _ICON}
_MATH_RUN = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_TEXTS = (W + "t", _MATH_RUN + "t")
_RUNS = (W + "r", W + "fldSimple", _MATH_RUN + "r")
_RUN_FORMAT = W + "rPr"
_LONGEST_JOINED_CHARACTERS = 1000
_PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES")


class Break(NamedTuple):
    kind: str
    """line, column, page, or seen where Word last turned the page."""
    look: Look


Token: TypeAlias = Run | Break | Drawing


def tokens_of(paragraph: Element, look: Look, setting: Setting) -> list[Token]:
    tokens: list[Token] = []
    for run in nearest(paragraph, _RUNS):
        if run.tag != W + "fldSimple":
            for token in _content(run, setting.styles.run(look, first(run, _RUN_FORMAT)), setting):
                _append(tokens, token)
        elif setting.is_margin and _is_page_field(run.get(W + "instr")):
            tokens.append(Run(PAGE_NUMBER, look))
        else:
            tokens += tokens_of(run, look, setting)
    return tokens


def _append(tokens: list[Token], token: Token) -> None:
    """Word cuts text into many runs that look alike."""
    last = tokens[-1] if tokens else None
    if isinstance(token, Run) and isinstance(last, Run) and last.look is token.look:
        is_short = len(last.text) < _LONGEST_JOINED_CHARACTERS
        if is_short and "\t" not in (last.text, token.text):
            tokens[-1] = Run(last.text + token.text, last.look)
            return
    tokens.append(token)


def _is_page_field(instruction: str | None) -> bool:
    return (instruction or "").strip().upper().partition(" ")[0] in _PAGE_FIELDS


def _content(run: Element, look: Look, setting: Setting) -> Iterator[Token]:
    for element in run:
        tag = element.tag
        if tag == _RUN_FORMAT:
            continue
        if tag in _TEXTS:
            yield Run(_shown(element.text or "", look), look)
        elif tag in _CHARACTERS:
            yield Run(_CHARACTERS[tag], look)
        elif tag in (W + "br", W + "cr") and not look.vanished:
            kind = element.get(W + "type")
            yield Break(kind if kind in ("page", "column") else "line", look)
        elif tag == W + "lastRenderedPageBreak":
            yield Break("seen", look)
        elif tag == W + "instrText" and setting.is_margin and _is_page_field(element.text):
            yield Run(PAGE_NUMBER, look)
        elif tag == MC + "AlternateContent":
            yield from _content(chosen(element), look, setting)
        elif tag == W + "drawing":
            for holder in element.iterchildren(WP + "anchor", WP + "inline"):
                yield read_drawing(holder, setting)
        elif tag in (W + "pict", W + "object"):
            for shape in element.iterchildren(*SHAPE_TAGS):
                yield read_vml(shape, setting)
        elif tag == W + "ruby":
            for base in element.iterchildren(W + "rubyBase"):
                yield from tokens_of(base, look, setting)


def _shown(text: str, look: Look) -> str:
    if fonts.is_icons(look.latin_font):
        return "".join(_ICON if " " < character <= "\xff" else character for character in text)
    return text
