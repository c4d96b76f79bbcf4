"""jieba, kept quiet and private."""

import warnings
from functools import cache
from typing import Any


@cache
def segmenter() -> Any:
    with warnings.catch_warnings(action="ignore"):
        import jieba

    tokenizer = jieba.Tokenizer()
    # Loaded by hand: jieba's own way logs, and shares a cache file between all users.
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer
