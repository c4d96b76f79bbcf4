"""An endless, seeded stream of labelled resumes."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from recipes import tagger
from recipes.parser.generated.drafts import read_drafts
from recipes.parser.generated.lexicon import corpus_rules
from recipes.parser.generated.noise import add_noise
from recipes.parser.generated.notation import Grammar, Writer
from recipes.parser.generated.pages import as_page, as_text
from resume_ner.resumes.model.labels import Marked

_PLAIN_SHARE = 0.45
_ODD_SEPARATOR_SHARE = 0.05


def generate(data: Path, seed: int) -> Iterator[list[Marked]]:
    grammar, rng = load_grammar(data), random.Random(seed)
    while True:
        yield generated_resume(grammar, rng)


@cache
def load_grammar(data: Path) -> Grammar:
    shared_words = Path(tagger.__file__).with_name("words.toml")
    files = sorted(Path(__file__).parent.glob("*/*.toml"))
    return Grammar([shared_words, *files], corpus_rules(data))


def generated_resume(grammar: Grammar, rng: random.Random) -> list[Marked]:
    return _resume(grammar, rng) or generated_resume(grammar, rng)


def _resume(grammar: Grammar, rng: random.Random) -> list[Marked]:
    medium = "typed" if rng.random() < _PLAIN_SHARE else "page"
    writer = Writer(grammar, rng, lapses=rng.choice([0, 0, 0.03, 0.15]))
    marked = writer.write("document", medium)
    usual = {"¦": writer.write("separator", medium), "⇥": writer.write("wide_space", medium)}

    def separator(mark: str) -> str:
        return " " if rng.random() < _ODD_SEPARATOR_SHARE else usual[mark]

    drafts = add_noise(read_drafts(marked, separator), rng)
    return as_text(drafts, rng) if medium == "typed" else as_page(drafts, rng, "▦" in marked)
