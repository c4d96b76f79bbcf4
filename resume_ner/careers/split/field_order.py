"""A header's fields come in any order. The linker reads them as employer, units, positions."""

import re
from collections.abc import Mapping, Sequence

from resume_ner.careers.split.circumstances import Circumstances
from resume_ner.careers.split.tokens import LABELS, Token

# By the labels' first letters: something after the last position, or a unit before its employer.
_UNUSUAL = re.compile("P[LOS]+$|^S+L*O.*P")
_EMPLOYER = re.compile("L*O(?:L+(?=S))?")
_ACTIVITIES = ("work", "study")


def in_usual_order(tokens: Sequence[Token], found: Mapping[int, Circumstances]) -> Sequence[Token]:
    """The tokens as they are, unless they are one stay's fields in an unusual order."""
    spans = [token for token in tokens if token.kind in LABELS]
    shape = "".join(token.kind[0] for token in spans)
    if shape.count("O") > 1 or not _UNUSUAL.search(shape[-200:]):
        return tokens
    first, last = found[spans[0].start], found[spans[-1].start]
    has_sentences = any(token.kind in ("stop", "pause", "newline") for token in tokens[:-1])
    if has_sentences or last.periods != first.periods or _ends_apart(tokens, spans[-1], last):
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


def _ends_apart(tokens: Sequence[Token], span: Token, facts: Circumstances) -> bool:
    """Whether the last span is no field: a place of work or study of its own, or nobody's."""
    if span.kind == "POS":
        return False
    title = max(index for index, token in enumerate(tokens) if token.kind == "POS")
    is_told = any(not token.cues.isdisjoint(_ACTIVITIES) for token in tokens[title:])
    return is_told or (span.kind != "LOC" and facts.role not in ("post", "study"))
