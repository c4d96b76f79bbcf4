import numpy as np
import pytest

from recipes.tagger.generate import parse_marked
from resume_ner.errors import InputError
from resume_ner.tagging.lines import Lines
from resume_ner.tagging.scheme import Rules, Scheme
from tests.support import marked

SCHEME = Scheme(["LOC", "ORG", "POS", "SUB"])


def followers(allowed, tag):
    row = allowed[[*SCHEME.tags, "START"].index(tag)]
    return {name for name, fine in zip([*SCHEME.tags, "END"], row, strict=True) if fine}


def test_the_scheme_alone_rules_out_only_malformed_spans():
    openers = {"O", "END", *(f"{part}-{label}" for part in "BS" for label in SCHEME.labels)}
    assert followers(SCHEME.legal, "B-ORG") == {"M-ORG", "E-ORG"}
    assert followers(SCHEME.legal, "M-POS") == {"M-POS", "E-POS"}
    for tag in ("START", "O", "E-LOC", "S-ORG"):
        assert followers(SCHEME.legal, tag) == openers


def test_impossible_and_unique_rules():
    allowed = SCHEME.allowed(Rules([("START", "B-POS"), ("E-SUB", "END")], {"E-LOC": "B-ORG"}))
    assert followers(allowed, "E-LOC") == {"B-ORG"}
    assert followers(SCHEME.legal, "START") - followers(allowed, "START") == {"B-POS"}
    assert followers(SCHEME.legal, "E-SUB") - followers(allowed, "E-SUB") == {"END"}


def test_a_rule_with_an_unknown_tag_is_refused():
    with pytest.raises(InputError, match="B-NAME"):
        SCHEME.allowed(Rules(unique={"E-LOC": "B-NAME"}))


def test_spans_survive_the_way_through_tags():
    written = ["  «L市»«O政\u200b府»\t\t«PData  Analyst» ", "", "😀«O𠮷田公司»\n«P店长»"]
    examples = [parse_marked(text) for text in written]
    lines = Lines.of([example.text for example in examples])
    found = SCHEME.spans(lines, SCHEME.encode(lines, [example.spans for example in examples]))
    assert [marked(e.text, spans) for e, spans in zip(examples, found, strict=True)] == written


@pytest.mark.parametrize(
    "tags", ["M-ORG M-ORG M-ORG", "B-ORG M-ORG O", "O M-ORG E-ORG", "B-ORG M-POS E-ORG"]
)
def test_a_malformed_run_gives_no_span(tags):
    numbers = np.array([0, *map(SCHEME.tags.index, tags.split()), 0])
    assert SCHEME.spans(Lines.of(["统计局"]), numbers) == [[]]
