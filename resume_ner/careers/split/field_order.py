"""A header's fields come in any order. The linker reads them as employer, units, positions."""

import re
from collections.abc import Mapping, Sequence

from resume_ner.careers.split.circumstances import Circumstances
from resume_ner.careers.split.tokens import LABELS, Token

# By the labels' first letters: something after the last position, or a unit before its employer.
_UNUSUAL = re.compile("P[LOS]+$|^S+L*O.*P")
_EMPLOYER = re.compile("L*O(?:L+(?=S))?")


def in_usual_order(tokens: Sequence[Token], found: Mapping[int, Circumstances]) -> Sequence[Token]:
    """The tokens as they are, unless they are one stay's fields in an unusual order."""
    spans = [token for token in tokens if token.kind in LABELS]
    shape = "".join(token.kind[0] for token in spans)
    if shape.count("O") > 1 or not _UNUSUAL.search(shape[-200:]):
        return tokens
    first, last = found[spans[0].start], found[spans[-1].start]
    has_sentences = any(token.kind in ("stop", "pause", "newline") for token in tokens[:-1])
    is_own_stay = shape[-1] != "P" and (last.activity or last.expected)
    if has_sentences or is_own_stay or last.periods != first.periods:
        return tokens
    employer = _EMPLOYER.search(shape)
    if employer is None and "L" in shape:
        return tokens
    stray = len(shape.rstrip("LOS"))
    # Any other place is where the job was, and no part of the employer's name.
    return [
        *(spans[slice(*employer.span())] if employer else []),
        *(span for span in spans[stray:] if span.kind == "SUB"),
        *(span for span in spans[:stray] if span.kind in ("SUB", "POS")),
    ]
