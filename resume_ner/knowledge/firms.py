"""The part of a firm's name that stays the same however fully it is written."""

import re
from functools import lru_cache

from resume_ner.knowledge.lexicon import Lexicon, any_of

_FIRMS = Lexicon("firms")
_LEGAL_FORM = re.compile(f"{any_of(_FIRMS.words('names', 'legal_forms'))}$")
_TRADES = _FIRMS.words("names", "trades")
SHOPS = _FIRMS.words("names", "shops")


@lru_cache(maxsize=50_000)
def firm_key(name: str) -> str:
    """云杉集团 for 云杉（集团）股份有限公司. A group and its listed arm stay two."""
    bare = _LEGAL_FORM.sub("", name.replace("（集团）", "集团"))
    return bare if len(bare) > 1 else name


def has_brand(key: str) -> bool:
    """Whether it needs no place to say which firm it is, as 钢铁集团 does."""
    return not key.startswith(_TRADES)
