"""The published preprocessing: hide adverbs and other stop words before tagging."""

from functools import cache
from typing import Any

from resume_ner.text.segmenter import segmenter

# jieba's adverbs, conjunctions, particles, interjections and modal words.
_STOP_TAGS = ("d", "c", "u", "e", "y")
# The tagger passes over this character, so offsets stay those of the text as written.
_INVISIBLE = "\u200b"


@cache
def _part_of_speech_tagger() -> Any:
    tokenizer = segmenter()
    import jieba.posseg

    return jieba.posseg.POSTokenizer(tokenizer)


def hide_stopwords(text: str) -> str:
    """The text at the same length, with its stop words made invisible. 兼 is never one."""
    return "".join(
        _INVISIBLE * len(word) if tag.startswith(_STOP_TAGS) and "兼" not in word else word
        for word, tag in _part_of_speech_tagger().cut(text, HMM=False)
    )
