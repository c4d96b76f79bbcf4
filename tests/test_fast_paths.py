"""Each short cut against the plain way that it stands for."""

import numpy as np
import pytest

from resume_ner.errors import InputError
from resume_ner.readers import text
from resume_ner.runtime.model_folder import ModelFolder, shipped_model
from resume_ner.tagging.lines import BREAK, KeyIndex, Lines, look_up
from resume_ner.tagging.lstm import LstmScorer
from resume_ner.tagging.sweep import sweep
from resume_ner.tagging.windows import windows
from resume_ner.training.tagger.export import save_network
from resume_ner.training.tagger.initial import load_network
from resume_ner.writers.spans import span_records
from tests.support import toy_examples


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
    starts, stops, kept_starts, kept_stops = windows(lines)
    assert ((starts <= kept_starts) & (kept_stops <= stops) & (stops - starts <= 384)).all()
    scored = np.concatenate(list(map(np.arange, kept_starts, kept_stops)))
    assert sorted(scored) == np.flatnonzero(lines.codes == ord("局")).tolist()


def steps_to_sum_every_window(texts, stride):
    """Sweeps with a running sum for the network, and checks it against each window's own."""
    lines, read = Lines.of(texts), []

    def running_sum(places, hidden, cell):
        read.append(places.size)
        sums = hidden + np.cumsum(lines.codes[places], axis=0)[..., None]
        return sums, sums[-1], cell

    expected = np.zeros(len(lines.codes))
    for start, stop, kept_start, kept_stop in zip(*windows(lines), strict=True):
        sums = np.cumsum(lines.codes[start:stop][::stride])[::stride]
        expected[kept_start:kept_stop] = sums[kept_start - start : kept_stop - start]
    scores = sweep(lines, windows(lines), stride, running_sum, units=1, tags=1)
    np.testing.assert_array_equal(scores[:, 0], expected)
    return sum(read)


@pytest.mark.parametrize("stride", [1, -1])
def test_what_lines_have_in_common_is_read_once(stride):
    texts = [f"甲乙丙丁{chr(0x5000 + number)}戊己庚辛" for number in range(700)]
    # The fourth character is read with the fifth, which differs.
    assert steps_to_sum_every_window(texts, stride) == 3 + 700 * 6


@pytest.mark.parametrize("stride", [1, -1])
@pytest.mark.parametrize("alphabet", ["甲", "甲乙", "甲乙丙丁戊己庚辛壬癸"])
def test_lines_of_any_length_are_swept_as_each_alone(alphabet, stride):
    rng = np.random.default_rng(0)
    lengths = [*rng.integers(1, 40, 300), *rng.integers(380, 1200, 20)]
    texts = ["".join(rng.choice(list(alphabet), length)) for length in lengths]
    assert steps_to_sum_every_window(texts, stride) > 0


def test_an_exported_graph_scores_a_line_alike_in_any_company(tmp_path, sample_lines):
    network = load_network(ModelFolder(shipped_model("tagger")))
    save_network(network, tmp_path / "model", {})
    scorer = LstmScorer(ModelFolder(tmp_path / "model"))
    short = [*sample_lines, *(example.text for example in toy_examples(150))]
    texts = [*short, "".join(short)]
    together = scorer.emissions(Lines.of(texts))
    alone = [scorer.emissions(Lines.of([text]))[1:] for text in texts]
    np.testing.assert_array_equal(together[1:], np.concatenate(alone))

    lines = Lines.of(short)
    gaps = np.abs(scorer.emissions(lines) - network.emissions(lines))[lines.codes != BREAK]
    assert gaps.mean() < 0.05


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
