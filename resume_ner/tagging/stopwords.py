"""The published preprocessing: hide adverbs and other stop words before tagging."""

from functools import cache
from typing import Any

# jieba's adverbs, conjunctions, particles, interjections and modal words.
_STOP_TAGS = ("d", "c", "u", "e", "y")
# The tagger passes over this character, so offsets stay those of the text as written.
_INVISIBLE = "\u200b"


@cache
def _segmenter() -> Any:
    import jieba
    import jieba.posseg

    tokenizer = jieba.Tokenizer()
    # Loaded by hand: jieba's own way logs, and shares a cache file between all users.
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return jieba.posseg.POSTokenizer(tokenizer)


def hide_stopwords(text: str) -> str:
    """The text at the same length, with its stop words made invisible. 兼 is never one."""
    return "".join(
        _INVISIBLE * len(word) if tag.startswith(_STOP_TAGS) and "兼" not in word else word
        for word, tag in _segmenter().cut(text, HMM=False)
    )
