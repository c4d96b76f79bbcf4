"""What typists, converters and imperfect readers do to a resume."""

import random
import re
from itertools import pairwise

from recipes.parser.generated.drafts import FURTHER, HEADERS, Draft

_ICONS = "\uf0b7\uf06c\uf0d8\uf075\uf0fc\uf095\uf0e0\uf19d\uf0b1\ue600\ue61aëĠÔˌ¬ÃƒŒ◎□•·?lnu✉☎"
_LOOKALIKES = dict(
    zip(
        "口日人士己末大工一司理历经验市01OlI：，",
        "囗曰入土已未太エ—同埋厉径脸巿Ol01l;.",
        strict=True,
    )
)
_SCRIPT_CHANGE = re.compile("(?<=[一-鿿])(?=[0-9A-Za-z])|(?<=[0-9A-Za-z])(?=[一-鿿])")
_DASH_BEFORE_END = re.compile(r"(?<=[\d月]) ?[-—–~～至]+ ?(?=\d{4}|至今)")
_HALF_WIDTH = str.maketrans("：，（）；｜～", ":,();|~")
_BRACKETS = str.maketrans("（）", "()")
_FULL_WIDTH = str.maketrans("0123456789.-/", "０１２３４５６７８９．－／")


def add_noise(drafts: list[Draft], rng: random.Random) -> list[Draft]:
    """Each kind of noise is in a small share of resumes, and then recurs."""
    for share, change in (
        (0.10, _space_scripts),
        (0.07, _space_headings),
        (0.08, _change_width),
        (0.25, _narrow_brackets),
        (0.08, _add_icons),
        (0.04, _misread),
        (0.20, _break_lines),
        (0.10, _join_lines),
        (0.08, _split_periods),
        (0.15, _misplace_heading),
        (0.25, _strand_translations),
        (0.05, _centre_headings),
        (0.04, _drop_headings),
        (0.06, _interleave_sidebar),
    ):
        if rng.random() < share:
            change(drafts, rng)
    return drafts


def _space_scripts(drafts: list[Draft], rng: random.Random) -> None:
    for draft in drafts:
        draft.pieces = [(_SCRIPT_CHANGE.sub(" ", text), field) for text, field in draft.pieces]


def _space_headings(drafts: list[Draft], rng: random.Random) -> None:
    space = rng.choice([" ", " ", " ", "  ", "\u3000"])
    for draft in drafts:
        draft.pieces = [
            (
                space.join(text) if field.startswith("heading") and not text.isascii() else text,
                field,
            )
            for text, field in draft.pieces
        ]


def _change_width(drafts: list[Draft], rng: random.Random) -> None:
    table = _FULL_WIDTH if rng.random() < 0.1 else _HALF_WIDTH
    for draft in drafts:
        draft.pieces = [(text.translate(table), field) for text, field in draft.pieces]


def _narrow_brackets(drafts: list[Draft], rng: random.Random) -> None:
    for draft in drafts:
        draft.pieces = [(text.translate(_BRACKETS), field) for text, field in draft.pieces]


def _add_icons(drafts: list[Draft], rng: random.Random) -> None:
    roles = rng.choice([("heading",), ("heading", "profile"), ("profile",), ()])
    space = rng.choice(["", " ", " ", "\t"])
    for draft in drafts:
        if rng.random() < (0.85 if draft.role in roles else 0.04):
            draft.pieces.insert(0, (rng.choice(_ICONS) + space, ""))


def _misread(drafts: list[Draft], rng: random.Random) -> None:
    def slip(text: str) -> str:
        return "".join(_LOOKALIKES.get(c, c) if rng.random() < 0.06 else c for c in text)

    for draft in drafts:
        draft.pieces = [(slip(text), field) for text, field in draft.pieces]


def _break_lines(drafts: list[Draft], rng: random.Random) -> None:
    """Rows that were left unjoined: all long ones at the margin, or a few anywhere."""
    margin = rng.choice([rng.randint(22, 48), 0])
    index = 0
    while index < len(drafts):
        draft = drafts[index]
        index += 1
        length = sum(len(text) for text, _ in draft.pieces)
        if (
            not length
            or draft.role in ("heading", "prose")
            or draft.pieces[0][1].startswith("heading")
        ):
            continue
        is_header = draft.role.rstrip("+") in FURTHER
        if margin and length > margin and not is_header and draft.role != "profile":
            drafts.insert(index, _cut(draft, margin, inside_fields=True))
        elif not margin and length > 12 and rng.random() < 0.12:
            drafts.insert(index, _cut(draft, rng.randrange(6, length), rng.random() < 0.15))
    drafts[:] = [draft for draft in drafts if any(text.strip() for text, _ in draft.pieces)]


def _cut(draft: Draft, offset: int, inside_fields: bool) -> Draft:
    """Shortens the line, and returns the rest as a line of its own."""
    head: list[tuple[str, str]] = []
    tail: list[tuple[str, str]] = []
    role = FURTHER.get(draft.role, draft.role)
    for text, field in draft.pieces:
        whole = field and field != "text" and not inside_fields
        kept = len(text) if whole and offset > 0 else max(offset, 0)
        if text[:kept]:
            head.append((text[:kept], field))
        if text[kept:] and field == "text" and not any(earlier for _, earlier in tail):
            role = role.replace("+", ".")
            tail.append((text[kept:], ""))
        elif text[kept:]:
            tail.append((text[kept:], field))
        offset -= len(text)
    draft.pieces = head
    return Draft(role, tail)


def _join_lines(drafts: list[Draft], rng: random.Random) -> None:
    """A header that filled its row was taken to wrap into the next line."""
    link = rng.choice(["", "", " ", "\t"])
    for index in range(len(drafts) - 1, 0, -1):
        above, draft = drafts[index - 1 : index + 1]
        if above.role in HEADERS and draft.role[-1] in "+." and rng.random() < 0.6:
            plain = "text" if draft.role.endswith(".") else ""
            above.pieces += [(link, ""), *((text, name or plain) for text, name in draft.pieces)]
            del drafts[index]


def _split_periods(drafts: list[Draft], rng: random.Random) -> None:
    """Dates in a narrow margin wrap, and their second half leads the next row."""
    rows_down = rng.choice([1, 1, 1, 2])
    for draft, *between, below in zip(*(drafts[n:] for n in range(rows_down + 1)), strict=False):
        text, field = draft.pieces[0]
        dash = _DASH_BEFORE_END.search(text)
        goes_on = all(other.role[-1] in "+." for other in (*between, below))
        if field == "period" and dash and draft.role in FURTHER and goes_on:
            cut = rng.choice([dash.start(), dash.end(), dash.end()])
            if below.role.endswith("."):
                below.pieces = [(piece, name or "text") for piece, name in below.pieces]
            draft.pieces[0], below.role = (text[:cut], field), FURTHER[draft.role]
            below.pieces[:0] = [(text[cut:], field), ("\t", "")]


def _strand_translations(drafts: list[Draft], rng: random.Random) -> None:
    """Under a heading in a margin, its English is level with a row of the section."""
    rows_down = rng.choice([1, 1, 2])
    for draft, below in zip(drafts, drafts[rows_down:], strict=False):
        text, field = draft.pieces[-1]
        is_twin = draft.role == "heading" and len(draft.pieces) > 1 and text.isascii()
        if is_twin and field and below.role != "heading":
            below.pieces[:0] = [draft.pieces.pop(), ("\t", "")]


def _misplace_heading(drafts: list[Draft], rng: random.Random) -> None:
    """A heading in a text box or a picture comes too early, too late or not at all."""
    headings = [index for index, draft in enumerate(drafts) if draft.role == "heading"]
    if headings and len(drafts) > 1:
        index = rng.choice(headings)
        heading = drafts.pop(index)
        if rng.random() < 0.6:
            drafts.insert(max(0, index + rng.choice([-1, 1, 1, 2, 3, 99])), heading)


def _centre_headings(drafts: list[Draft], rng: random.Random) -> None:
    """A heading in a margin stands halfway down its section, in a row or between two."""
    starts = [index for index, draft in enumerate(drafts) if draft.role == "heading"]
    is_in_row = rng.random() < 0.6
    for first, stop in reversed(list(pairwise([*starts, len(drafts)]))):
        if stop - first > 1:
            heading, place = drafts.pop(first), first + rng.randrange((stop - first + 1) // 2)
            if is_in_row:
                drafts[place].pieces[:0] = [*heading.pieces, ("\t", "")]
            else:
                drafts.insert(place, heading)


def _drop_headings(drafts: list[Draft], rng: random.Random) -> None:
    """They are pictures, or were all drawn in one box."""
    headings = [draft for draft in drafts if draft.role == "heading"]
    if len(headings) < len(drafts):
        drafts[:] = [draft for draft in drafts if draft.role != "heading"]
        place = rng.choice([0, len(drafts)])
        drafts[place:place] = headings if rng.random() < 0.4 else []


def _interleave_sidebar(drafts: list[Draft], rng: random.Random) -> None:
    """A sidebar was not told from the main column, so its lines fall among the others."""
    side = [draft for draft in drafts if draft.role in ("profile", "skills")]
    main = [draft for draft in drafts if draft.role not in ("profile", "skills")]
    places = sorted(rng.randint(0, len(main)) for _ in side)
    for place, draft in reversed(list(zip(places, side, strict=True))):
        main.insert(place, draft)
    drafts[:] = main
