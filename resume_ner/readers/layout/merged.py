"""An employer whose ruled cell is merged over several posts."""

from collections.abc import Sequence
from dataclasses import replace

from resume_ner.readers.layout import cues
from resume_ner.readers.layout.blocks import Block
from resume_ner.readers.layout.rules import Rules
from resume_ner.readers.layout.ties import periods_in


def with_employers_repeated(blocks: Sequence[Block], rules: Rules) -> list[Block]:
    """It stands in the row of each of its periods, as it does in a table that has cells."""
    periods = periods_in(blocks)
    return [own for block in blocks for own in _in_each_row(block, periods, rules) or [block]]


def _in_each_row(name: Block, periods: Sequence[Block], rules: Rules) -> list[Block]:
    if name.is_prose or name.has_date or not cues.ENDS_AS_NAME.search(name.text):
        return []
    band = rules.around(name)
    if band is None or rules.left_of(name) is None or rules.right_of(name) is None:
        return []
    posts = [period for period in periods if band[0] < period.middle < band[1]]
    own_bands = {rules.around(period) for period in posts} - {None, band}
    if not 1 < len(posts) == len(own_bands):
        return []
    return [replace(name, top=p.top, bottom=p.bottom, middle=p.middle) for p in posts]
