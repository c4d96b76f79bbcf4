"""Many texts as one array of folded characters, which every back end reads."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from resume_ner.text.folding import INVISIBLE, LINE_BREAK, for_simplifying_tagger, for_tagger

Ints = NDArray[np.int64]

BREAK = ord(LINE_BREAK)
SPACE = ord(" ")
_INVISIBLE = ord(INVISIBLE)
_CODE_BITS = 21
# 2**64 over the golden ratio, which spreads keys evenly over the top bits of their product.
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)
# Filled as characters are met; 0 marks one not met yet.
_folded = np.zeros((2, 0x110000), np.int32)


@dataclass(frozen=True, slots=True)
class Lines:
    """The non-blank lines of some texts, end to end, with a BREAK before and after each.

    Invisible characters and spare white space are left out; `positions` leads back to them.
    """

    texts: Sequence[str]
    codes: Ints
    positions: Ints
    """Where each code stands in the joined texts."""
    text_starts: Ints
    """Where each text begins in the joined texts."""
    starts: Ints
    """Where each line begins in `codes`."""
    lengths: Ints

    @classmethod
    def of(cls, texts: Sequence[str], simplified: bool = True) -> "Lines":
        """Traditional characters are folded too, if `simplified`."""
        joined = "\n".join(["", *texts, ""]).encode("utf-32-le", "surrogatepass")
        written = np.frombuffer(joined, np.uint32)
        folded = _folded[int(simplified)]
        folding = for_simplifying_tagger if simplified else for_tagger
        for code in set(written[folded[written] == 0].tolist()):
            folded[code] = ord(folding[code])
        codes = folded[written].astype(np.int64)

        positions = np.flatnonzero(codes != _INVISIBLE)
        # First the spaces that follow a gap, then the one that may be left before a line's end.
        for shift, gaps in ((1, (SPACE, BREAK)), (-1, (BREAK,))):
            kept = codes[positions]
            positions = positions[(kept != SPACE) | ~np.isin(np.roll(kept, shift), gaps)]
        codes = codes[positions]

        breaks = np.flatnonzero(codes == BREAK)
        lengths = np.diff(breaks) - 1
        text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])[:-1]
        filled = lengths > 0
        return cls(texts, codes, positions, text_starts, breaks[:-1][filled] + 1, lengths[filled])

    def ngrams(self, size: int) -> Ints:
        """For each place, one number for the `size` (at most 3) characters that start there."""
        keys = self.codes
        for shift in range(1, size):
            keys = keys << _CODE_BITS | np.roll(self.codes, -shift)
        return keys

    def owners(self, places: Ints) -> Ints:
        """The index of the text that each place in `codes` belongs to."""
        return np.searchsorted(self.text_starts, self.positions[places], side="right") - 1


def look_up(known: Ints, keys: Ints) -> Ints:
    """The row of each key in a table that has row 0 for the unknown, then the sorted `known`."""
    if not len(known):
        return np.zeros_like(keys)
    rows = np.searchsorted(known, keys, side="right")
    return np.where(known[rows - 1] == keys, rows, 0)


class KeyIndex:
    """`look_up` through a hash table, which pays when the same keys are searched often."""

    def __init__(self, known: Ints) -> None:
        self._known = known
        self._by_row = np.append(-1, known)
        bits = len(known).bit_length() + 3
        self._shift = np.uint64(64 - bits)
        slots, rows = self._slots(known), np.arange(1, len(known) + 1)
        self._rows = np.zeros(1 << bits, np.int32)
        self._rows[slots] = rows
        # The few slots that several keys share are left to the binary search.
        self._rows[slots[self._rows[slots] != rows]] = -1

    def _slots(self, keys: Ints) -> Ints:
        return (keys.view(np.uint64) * _HASH_FACTOR >> self._shift).view(np.int64)

    def look_up(self, keys: Ints) -> Ints:
        rows = self._rows.take(self._slots(keys)).astype(np.int64)
        shared = np.flatnonzero(rows < 0)
        rows[shared] = look_up(self._known, keys[shared])
        return np.where(self._by_row.take(rows) == keys, rows, 0)
