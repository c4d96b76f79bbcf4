"""The layout's word lists, from lexicon.toml."""

from resume_ner.history.lexicon import Lexicon

LAYOUT = Lexicon("resume_ner.parsing")
