"""Each short cut against the plain way that it stands for."""

import numpy as np
import pytest

from resume_ner.errors import InputError
from resume_ner.io import text
from resume_ner.io.corpus import span_records
from resume_ner.tagging.lines import KeyIndex, Lines, look_up
from resume_ner.tagging.windows import windows


@pytest.mark.parametrize("count", [0, 1, 5000])
def test_the_hash_table_finds_what_binary_search_does(count):
    rng = np.random.default_rng(0)
    known = np.unique(rng.integers(1, 2**63, count))
    keys = np.concatenate([known, rng.integers(0, 2**63, 5000), [0]])
    assert KeyIndex(known).look_up(keys).tolist() == look_up(known, keys).tolist()


@pytest.mark.parametrize("confidence", [False, True])
def test_records_are_the_spans(tagger, sample_lines, confidence):
    texts = ["", *sample_lines, " ", "其方案为同行所认可"]
    expected = list(map(span_records, tagger.pipe(texts, confidence=confidence)))
    assert list(tagger.span_records(texts, confidence=confidence)) == expected


def test_each_character_is_scored_by_one_window():
    lines = Lines.of(["局" * length for length in (1, 384, 385, 640, 641, 2000, 385)])
    scored = [
        place
        for starts, size, kept in windows(lines)
        for start in starts
        for place in range(start, start + size)[kept]
    ]
    assert sorted(scored) == np.flatnonzero(lines.codes == ord("局")).tolist()


@pytest.mark.parametrize("block", [1, 2, 3, 7])
def test_lines_do_not_depend_on_where_blocks_end(write, monkeypatch, block):
    monkeypatch.setattr(text, "_BLOCK_CHARACTERS", block)
    monkeypatch.setattr(text, "MAX_RECORD_CHARACTERS", 8)
    content = "\ufeff局长\r\n\r\n\ufeff主任\r12345678\n\n"
    expected = list(enumerate(["局长", "", "\ufeff主任", "12345678", ""], 1))
    assert list(text.read_lines(str(write("a.txt", content)))) == expected
    lines = text.read_lines(str(write("a.txt", f"{content}123456789\n")))
    assert [next(lines) for _ in expected] == expected
    with pytest.raises(InputError, match="line 6: longer than 8"):
        next(lines)
