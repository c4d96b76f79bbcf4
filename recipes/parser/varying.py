"""A labelled resume with other names, separators and looks, so that none of them is learnt."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from recipes.parser.generated.drafts import HEADERS, Draft
from recipes.parser.generated.noise import add_noise
from recipes.parser.generated.notation import Grammar, Writer
from recipes.parser.generated.pages import as_page, as_text, joined
from resume_ner.resumes.model.labels import Marked

_RULES = {
    "name": "full_name",
    "email": "email_address",
    "phone": "mobile",
    "target": "usual_title",
    "period": "date_range",
    "employer": "employer_name",
    "department": "department_name",
    "title": "title_name",
    "school": "school_name",
    "major": "major_name",
    "project": "project_name",
}
_WHOLE_PERIOD = re.compile(r"\d{4}.*(?:\d{4}|今)")
_OWN_LOOK_SHARE, _SHUFFLED_SHARE = 0.6, 0.3
_SHORTEST_CUT = 12
_ODD_SHARE = 0.1
_MAY_BE_ODD = ("employer", "title", "school", "major", "project")


def _drafts(lines: Sequence[Marked]) -> Iterator[Draft]:
    for marked in lines:
        text, end, pieces = marked.line.text, 0, []
        for start, stop, name in marked.fields:
            pieces += [(text[end:start], ""), (text[start:stop], name)]
            end = stop
        pieces = [piece for piece in (*pieces, (text[end:], "")) if piece[0]]
        yield Draft(marked.role, pieces, marked.line.after_gap)


def _wrapped(lines: Sequence[Marked]) -> Iterator[tuple[str, str]]:
    """The pieces of a field that goes on in the next line. No whole name can stand for one."""
    for above, marked in pairwise(lines):
        for name in _MAY_BE_ODD if marked.role.endswith("+") else ():
            if above.values(name) and marked.values(name):
                yield from ((text, name) for text in (*above.values(name), *marked.values(name)))


def _changed(lines: Sequence[Marked], grammar: Grammar, rng: random.Random) -> list[Draft]:
    writer, share = Writer(grammar, rng), rng.choice([0, 0.3, 0.6, 0.9])
    separator = writer.write("separator", "typed") if rng.random() < 0.25 else "\t"
    is_brief = rng.random() < 0.6
    swaps = {(text, name): text for text, name in _wrapped(lines)}

    def other(text: str, name: str) -> str:
        # Half of a period, on a line of its own, has no counterpart.
        is_fixed = name not in _RULES or (name == "period" and not _WHOLE_PERIOD.search(text))
        # Templates have stock names, and even a web site's in place of one.
        if is_fixed or (name != "name" and rng.random() >= share):
            return text
        return swaps.setdefault((text, name), writer.write(_RULES[name]))

    drafts = list(_drafts(lines))
    for draft in drafts:
        draft.pieces = [(other(text, name), name) for text, name in draft.pieces]
        (text, name), is_header = draft.pieces[-1], draft.role in HEADERS
        if is_header:
            draft.pieces = [(t.replace("\t", separator or " "), n) for t, n in draft.pieces]
        elif draft.role in ("job.", "project.") and not name and rng.random() < share / 2:
            draft.pieces[-1] = re.split("(?=[一-鿿A-Za-z])", text)[0] + writer.write("duty"), ""
        elif is_brief and not name:
            # Long descriptions cost most of the time, and teach least.
            draft.pieces[-1] = text[: _SHORTEST_CUT + rng.randrange(40)], ""
    return drafts


def _rearranged(lines: Sequence[Marked], rng: random.Random) -> list[Marked]:
    """Its sections in another order, and with fewer lines of description."""
    starts = [number for number, marked in enumerate(lines) if marked.role == "heading"]
    top, *sections = (lines[first:stop] for first, stop in pairwise([0, *starts, len(lines)]))
    if rng.random() < _SHUFFLED_SHARE:
        rng.shuffle(sections)
    dropped_share = rng.choice([0, 0, 0.3, 0.6])
    return [
        marked
        for marked in chain(top, *sections)
        if marked.fields or "." not in marked.role or rng.random() >= dropped_share
    ]


def varied_file(lines: Sequence[Marked], grammar: Grammar, rng: random.Random) -> list[Marked]:
    if rng.random() >= _OWN_LOOK_SHARE:
        return varied_text(lines, grammar, rng)
    lines = _rearranged(lines, rng)
    return [
        Marked(replace(marked.line, text=text), marked.role, fields)
        for marked, draft in zip(lines, _changed(lines, grammar, rng), strict=True)
        for text, fields in [joined(draft)]
    ]


def varied_text(lines: Sequence[Marked], grammar: Grammar, rng: random.Random) -> list[Marked]:
    """It is given a look, as a generated resume is."""
    drafts = _changed(_rearranged(lines, rng), grammar, rng)
    for draft in drafts:
        draft.after_gap |= draft.role in ("heading", "job", "study", "project")
    drafts = add_noise(drafts, rng)
    return as_text(drafts, rng) if rng.random() < 0.5 else as_page(drafts, rng, rng.random() < 0.3)


def with_odd_names(lines: Sequence[Marked], grammar: Grammar, rng: random.Random) -> list[Marked]:
    """Stray words go into some names that stand apart, so that the layout is heeded too."""
    writer = Writer(grammar, rng)

    def odd(name: str) -> str:
        words = "".join(re.findall("[一-鿿]", writer.write(rng.choice(["duty", "project_name"]))))
        first, cut = rng.randrange(len(words) + 1), rng.choice([0, 2, 2, len(name)])
        return name[:cut] + words[first : first + rng.randint(2, 5)] + name[cut:]

    def changed(marked: Marked) -> Marked:
        (draft,), text = _drafts([marked]), f" {marked.line.text} "
        apart = {
            text[start + 1 : end + 1]
            for start, end, name in marked.fields
            if name in _MAY_BE_ODD and (text[start] + text[end + 1]).isspace()
        }
        draft.pieces = [
            (odd(piece) if name and piece in apart and rng.random() < _ODD_SHARE else piece, name)
            for piece, name in draft.pieces
        ]
        text, fields = joined(draft)
        return Marked(replace(marked.line, text=text), marked.role, fields)

    return [changed(marked) if marked.role in HEADERS else marked for marked in lines]
