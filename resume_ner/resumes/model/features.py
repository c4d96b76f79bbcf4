"""Lines as the arrays that the line model reads. Changing this changes what it sees."""

import math
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from resume_ner.records import Line
from resume_ner.tagging.chain import Floats
from resume_ner.tagging.lines import Ints
from resume_ner.text.folding import INVISIBLE, LINE_BREAK, for_tagger, simplified

# Fields are sought this far into a line. The rest of it is only text.
LONGEST_LINE = 400
LOOK_SIZE = 14
_BREAK, _GAP = ord(LINE_BREAK), ord("\t")
_SPARE = re.compile(f"[ {INVISIBLE}{LINE_BREAK}]+")
_WIDE = re.compile(r"[\t\u3000]|\s\s")
_LETTER_SPACED = re.compile(r"(?<!\S)[一-鿿](?: [一-鿿]){2,}(?!\S)")
_CODE_BITS = 21
_PARTINGS = [_BREAK, _GAP, *map(ord, " |:")]
_LAST_ASCII = 127


class Runs(NamedTuple):
    """How characters make pieces, and pieces lines."""

    pieces: Ints
    """Each piece's first character."""
    firsts: Ints
    """Each line's first piece."""
    in_piece: Ints
    """Each character's piece."""
    in_line: Ints
    """Each piece's line."""


class Characters(NamedTuple):
    """Lines end to end, each led by a break."""

    codes: Ints
    offsets: Ints
    """Where each code stands in its line's text."""
    starts: Ints
    """Where each line's break stands."""

    @property
    def lengths(self) -> Ints:
        return np.diff(self.starts, append=len(self.codes))

    @property
    def columns(self) -> Ints:
        """How far each place is from its line's break."""
        return np.arange(len(self.codes)) - np.repeat(self.starts, self.lengths)

    def only(self, places: Ints) -> "Characters":
        """`places` are in order, and include every break."""
        starts = np.searchsorted(places, self.starts)
        return Characters(self.codes[places], self.offsets[places], starts)

    @property
    def bigrams(self) -> Ints:
        """For each place, one number for it and the next."""
        keys: Ints = self.codes << _CODE_BITS | np.append(self.codes[1:], _BREAK)
        return keys

    @property
    def runs(self) -> Runs:
        """A piece starts at a break, or at a mark that parts two fields."""
        is_latin = (self.codes >= ord("A")) & (self.codes <= _LAST_ASCII)
        joins_words = (self.codes == ord(" ")) & np.roll(is_latin, 1) & np.roll(is_latin, -1)
        is_parting = np.isin(self.codes, _PARTINGS) & ~joins_words
        is_empty = np.roll(is_parting, -1)
        pieces = np.flatnonzero(is_parting & ~is_empty | (self.codes == _BREAK))
        firsts = np.searchsorted(pieces, self.starts)
        return Runs(pieces, firsts, _owners(pieces, len(self.codes)), _owners(firsts, len(pieces)))


def _owners(starts: Ints, count: int) -> Ints:
    """For each of `count` places, the number of the run that it is in."""
    return np.repeat(np.arange(len(starts)), np.diff(starts, append=count))


def characters_of(lines: Sequence[Line]) -> Characters:
    """A run of white space is one code: a gap if it is wide, and else a space.

    The spaces of a letter-spaced word are left out.
    """
    codes: list[int] = []
    offsets: list[int] = []
    starts = []
    for line in lines:
        written = line.text[:LONGEST_LINE]
        text, end = for_tagger(simplified(written)), 0
        spaced = [range(*run.span()) for run in _LETTER_SPACED.finditer(text)]
        starts.append(len(codes))
        codes.append(_BREAK)
        offsets.append(-1)
        for spare in _SPARE.finditer(text):
            codes += map(ord, text[end : spare.start()])
            offsets += range(end, spare.start())
            end = spare.end()
            is_inside = spare.start() and end < len(text)
            if " " in spare[0] and is_inside and not any(end in run for run in spaced):
                codes.append(_GAP if _WIDE.search(written, *spare.span()) else ord(" "))
                offsets.append(spare.start())
        codes += map(ord, text[end:])
        offsets += range(end, len(text))
    return Characters(*(np.array(values, np.int64) for values in (codes, offsets, starts)))


def looks_of(lines: Sequence[Line]) -> Floats:
    """Lines × LOOK_SIZE: how each looks beside the rest. What a format does not say is 0."""
    usual_size = statistics.median([line.size for line in lines if line.size] or [10.0])
    usual_colour = Counter(line.colour for line in lines).most_common(1)[0][0]
    mostly_bold = 2 * sum(line.bold for line in lines) > len(lines)
    # Blank lines say nothing in a text that is double-spaced.
    gaps_count = not all(line.after_gap for line in lines[1:])

    def look(number: int, line: Line, before: Line) -> list[float]:
        indent = (line.box.left - before.box.left) / usual_size if line.box and before.box else 0
        rise = bool(line.box and before.box and line.box.top < before.box.top - usual_size)
        return [
            number == 0,
            min(number, 10) / 10,
            math.log(1 + min(len(line.text.strip()), 80)) / 2 - 1,
            line.after_gap and gaps_count and number > 0,
            line.size is not None,
            math.tanh(3 * math.log((line.size or usual_size) / usual_size)),
            line.bold and not mostly_bold,
            line.colour != usual_colour,
            line.box is not None,
            math.tanh(indent / 2),
            abs(indent) > 8,
            rise,
            line.cell is not None,
            bool(number and line.cell and before.cell and line.cell[:2] == before.cell[:2]),
        ]

    rows = map(look, range(len(lines)), lines, [lines[0], *lines])
    return np.array(list(rows), np.float32)
