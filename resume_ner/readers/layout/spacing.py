"""Words that were set apart for their looks, put back together, and bullets given their items."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import Block, block_of, is_same_size, rows_of
from resume_ner.readers.layout.rules import Rules
from resume_ner.readers.page import Piece

_H = f"[{cues.HANZI}]"
_LETTER = cues.LONE_LETTER.pattern
_OPENS_KEY = re.compile(rf"(?:[{cues.BULLETS}] ?)?{_LETTER}")
_CLOSES_KEY = re.compile(rf"{_LETTER}(?:$| ?[:：])")
_SPACED = re.compile(rf"(?<![^\s:：|/]){_LETTER}(?:[ \u3000\xa0]+{_LETTER}(?![^\s:：|/]))+")
_SPACED_LATIN = re.compile(r"(?<!\S)(?:[A-Z] ){3,}[A-Z](?!\S)")
_WIDE_SPACE = re.compile(r"\s*\t\s*|\s{3,}|\s\u3000|\u3000\s")
_LETTER_GAP_EMS = 3.2
_UNEVEN_EMS = 0.3
_BULLET_GAP_EMS = 3.0
_STACKED_GAP_EMS = 1.0
_OPEN_WORDS = 8


def blocks_of(pieces: Iterable[Piece], rules: Rules) -> list[Block]:
    blocks = [block_of(piece) for piece in pieces if piece.text.strip()]
    for block in blocks:
        text = closed_up(block.text)
        if text != block.text:
            block.set_text(text)
    rows = [_with_bullets(_with_colons(_with_letters(row, rules))) for row in rows_of(blocks)]
    blocks = _with_stacked_letters([block for row in rows for block in row], rules)
    # A bullet or a divider that is still alone is an ornament.
    return [b for b in blocks if b.text.strip(cues.BULLETS + " \t_|/")]


def closed_up(text: str) -> str:
    """教 育 背 景 as one word, and a wide run of spaces as a tab."""
    text = _SPACED.sub(_without_even_gaps, text)
    text = _SPACED_LATIN.sub(lambda match: match[0].replace(" ", ""), text)
    return " ".join(filter(None, _WIDE_SPACE.sub("\t", text).split(" ")))


def _without_even_gaps(match: re.Match[str]) -> str:
    """A gap that is wider than the first one parts two words."""
    first = len(re.split(_H, match[0])[1])
    return re.sub(r"\s+", lambda gap: "\t" * (len(gap[0]) > first + 1), match[0])


def _is_same_text(one: Block, other: Block) -> bool:
    return (
        is_same_size(one, other)
        and one.piece.bold == other.piece.bold
        and one.piece.frame == other.piece.frame
        and one.piece.cell == other.piece.cell
    )


def _with_letters(row: Sequence[Block], rules: Rules) -> list[Block]:
    joined: list[Block] = []
    # Of the word being joined: None before it has two letters, and negative once it has ended.
    pitch: float | None = -1.0
    for block in row:
        word = joined[-1] if joined else block
        gap = (block.left - word.right) / block.size
        if (
            joined
            and _CLOSES_KEY.match(block.text)
            and (gap < _LETTER_GAP_EMS if pitch is None else abs(gap - pitch) < _UNEVEN_EMS)
            and _is_same_text(word, block)
            and not rules.part_across(word, block)
        ):
            word.take(block)
            pitch = gap if len(block.text) == 1 else -1.0
        else:
            joined.append(block)
            pitch = None if _OPENS_KEY.fullmatch(block.text) else -1.0
    return joined


def _with_colons(row: Sequence[Block]) -> list[Block]:
    """A colon that is lined up with those above and below belongs to the key before it."""
    joined: list[Block] = []
    for block in row:
        if joined and block.text[0] in "：:" and cues.is_label(joined[-1].text):
            joined[-1].take(block)
        else:
            joined.append(block)
    return joined


def _with_bullets(row: list[Block]) -> list[Block]:
    marks = set()
    for mark, item in pairwise(row):
        if (
            cues.LIST_MARK.fullmatch(mark.text)
            and item.left - mark.right < _BULLET_GAP_EMS * item.size
            and any(map(str.isalnum, item.text))
            and not (mark.text in "-–" and mark is not row[0])
        ):
            item.set_text(f"{mark.text} {item.text}")
            item.left = mark.left
            marks.add(mark)
    return [block for block in row if block not in marks]


def _with_stacked_letters(blocks: Sequence[Block], rules: Rules) -> list[Block]:
    """A heading that is written downwards, a character to a row."""
    words: list[Block] = []
    taken = set()
    for block in blocks:
        if not cues.LONE_LETTER.fullmatch(block.text):
            continue
        for word in words[-_OPEN_WORDS:]:
            if (
                abs(word.left - block.left) < _UNEVEN_EMS * block.size
                and -block.size / 2 < block.top - word.bottom < _STACKED_GAP_EMS * block.size
                and _is_same_text(word, block)
                and not rules.part_down(word, block)
            ):
                word.take(block)
                taken.add(block)
                break
        else:
            words.append(block)
    return [block for block in blocks if block not in taken]
