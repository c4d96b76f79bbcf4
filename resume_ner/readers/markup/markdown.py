"""Markdown as it is shown: it is rendered to HTML, which is then read."""

import re
import textwrap
from functools import cache, lru_cache
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from resume_ner.errors import InputError
from resume_ner.limits import MAX_MARKDOWN_CHARACTERS
from resume_ner.readers.markup.html import read_html
from resume_ner.readers.page import Reading

_STARS = re.compile(r"(?<![\\*])\*{2,}")
_MASKED_CONTACT = re.compile(r"(?<=\d)\*{3,}\d|(?<=\w)\*+[a-z0-9]*@|(?<=某)\*")
_MASKED_NAME = re.compile(
    r"(?<=[\u4e00-\u9fff])\*+[\u4e00-\u9fff]{0,8}(?:公司|集团|大学|学院|中学|银行|医院|研究[所院]|厂|局)"
)
_TYPE_NAME = re.compile(r"<(?!Br>)[A-Z][a-z]\w*>")
_EMBEDDED_DATA = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]+")
# Editors for resumes mark their columns with "::: left" and ":::".
_CONTAINER_FENCE = re.compile(r"^ *:{3,}[ a-z-]*\r?$", re.MULTILINE)
_VERBATIM_HTML = re.compile(r"<(?:style|script|pre|textarea|!--)", re.IGNORECASE)
# A longer line is left to CommonMark's own rules.
_MOST_LINE_CHARACTERS = 2_000


def read_markdown(text: str, name: str) -> Reading:
    text = _CONTAINER_FENCE.sub("", _EMBEDDED_DATA.sub("", text))
    if len(text) > MAX_MARKDOWN_CHARACTERS:
        raise InputError(f"{name}: more than {MAX_MARKDOWN_CHARACTERS:,} characters of Markdown")
    parser, typed = _parser(), re.split(r"\r\n?|\n", text)
    markup = []
    for token in parser.parse(text):
        if token.level == 0 and token.map and token.map[0] and not typed[token.map[0] - 1].strip():
            markup.append("<hr>")
        if token.type == "html_block":
            markup.append(_with_marks_rendered(token.content))
        elif token.type in ("inline", "fence"):
            markup.append(parser.renderer.render([token], parser.options, {}))
        else:
            markup.append(f"<{'/' * (token.nesting < 0)}{token.tag}{_start(token.attrs)}>")
    return read_html("".join(markup), name)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    # In a resume, indented text is not code, and "[电话]: 138…" does not define a link.
    parser.disable(["code", "reference"])
    parser.inline.ruler.before("emphasis", "stars", _stars)
    parser.inline.ruler.before("html_inline", "type_name", _type_name)
    return parser


def _start(attributes: dict[str, str | int | float]) -> str:
    return f' start="{attributes["start"]}"' if "start" in attributes else ""


def _with_marks_rendered(block: str) -> str:
    """CommonMark takes all up to a blank line for HTML, though people go on in Markdown."""
    if _VERBATIM_HTML.search(block):
        return block
    parts = []
    for has_tags, group in groupby(block.splitlines(True), lambda line: "<" in line or ">" in line):
        lines = "".join(group)
        parts.append(lines if has_tags else _parser().render(textwrap.dedent(lines)))
    return "".join(parts)


def _type_name(state: StateInline, silent: bool) -> bool:
    """A renderer would drop the <String> of List<String> as a tag that it does not know."""
    if not (name := _TYPE_NAME.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += name[0]
    state.pos = name.end()
    return True


def _stars(state: StateInline, silent: bool) -> bool:
    """CommonMark takes masks for bold marks, and misses bold marks beside Chinese punctuation."""
    if not (run := _STARS.match(state.src, state.pos, state.posMax)):
        return False
    start = state.src.rfind("\n", 0, state.pos) + 1
    line = state.src[start : start + _MOST_LINE_CHARACTERS].partition("\n")[0]
    if not (shown := _roles(line).get(state.pos - start)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = shown
    state.pos = run.end()
    return True


@lru_cache(maxsize=1)
def _roles(line: str) -> dict[int, str]:
    """For each run of stars that is understood, the HTML that it stands for."""
    runs = list(_STARS.finditer(line))
    roles = {
        run.start(): run[0]
        for run in runs
        if _MASKED_CONTACT.match(line, run.start()) or len(run[0]) > 4
    }
    runs = [run for run in runs if run.start() not in roles]
    opener = None
    for index, run in enumerate(runs):
        later = len(runs) - index - 1
        name = _MASKED_NAME.match(line, run.start())
        if opener and not (name and later % 2) and run[0] == opener[0]:
            roles[opener.start()], roles[run.start()], opener = "<b>", "</b>", None
        elif not opener and later and _can_open(line, run, name):
            opener = run
        elif line[: run.start()][-1:].isalnum() and (name or len(run[0]) != 3):
            roles[run.start()] = run[0]
    return roles


def _can_open(line: str, run: re.Match[str], name: re.Match[str] | None) -> bool:
    if name:
        return line.startswith("*", name.end())
    return len(run[0]) < 4 and line[run.end()] not in " \t，,、|"
