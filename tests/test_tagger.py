"""The shipped tagger, through the Python API."""

import random
import subprocess
import sys

import numpy as np
import pytest
import torch

import resume_ner
from recipes.tagger.generate import parse_marked
from resume_ner.runtime.model_folder import ModelFolder, shipped_model
from resume_ner.tagging.lines import BREAK, Lines
from resume_ner.tagging.lstm import LstmScorer
from resume_ner.tagging.scheme import Scheme
from resume_ner.training.tagger.initial import load_network, with_summed_inputs
from resume_ner.training.tagger.task import LineBatches
from tests.conftest import ROOT
from tests.support import marked, toy_examples


@pytest.mark.parametrize(
    "expected",
    [
        "«L深圳市»«O统计局»«S行政处»«P主任»",
        "«O澜序（苏州）精密仪器有限公司»«S采购部»«P经理»",
        "«L宁波»«O翊珩斋食品有限公司»«P厂长»",
        "其方案为同行所认可",
        "2019.03-至今 «O字节跳动» «S电商部» «P高级Java工程师»",
        "«P产品经理» | «L上海»«O栖木网络科技有限公司» | 2016/7~2019/2",
        "«O云杉出行»，«P数据分析师»，2020年5月至今",
        "公司：«L成都»«O岚泽软件有限公司»\t职位：«PData Analyst»",
        "2021.08，辞去«L莆田市»«P市长»职务",
        "曾先后任«L泰安市»«O委»«P常委»、«S宣传部»«P部长»，并同时兼任«L市»«O总工会»«P主席»",
        "负责订单系统的设计与开发，参与代码评审。",
        "2021.07-2021.09 «O陈记烧腊店» «P收银»",
        "2012年外派至«O岚泽电子有限公司»任«P总经理»",
        "曾任«O中国光学学会»«P副理事长»、«O《光子技术学报》»«P主编»",
        "岩土力学专家，1962年获«O青禾大学»工学博士学位",
        "彼於2015年獲委任為«O雲杉控股有限公司»«P獨立非執行董事»",
    ],
)
def test_lines_come_out_right(expected):
    text = parse_marked(expected).text
    assert marked(text, resume_ner.tag(text)) == expected


def test_offsets_hold_with_spaces_emoji_and_rare_characters():
    text = "  😀 ２０１９．０３－至今\u3000𠮷田贸易有限公司\u200b  高级Ｊａｖａ工程师 👍🏽"
    spans = resume_ner.tag(text)
    assert [span.text for span in spans] == ["𠮷田贸易有限公司", "高级Ｊａｖａ工程师"]
    assert all(text[span.start : span.end] == span.text for span in spans)


def test_full_width_forms_tag_like_half_width(tagger, sample_lines):
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
    for line in sample_lines:
        found = (tagger(text, confidence=True) for text in (line, line.translate(wide)))
        narrow, full = ([(s.start, s.end, s.label, s.confidence) for s in spans] for spans in found)
        assert narrow == full


def test_traditional_characters_tag_like_simplified_and_stay_as_written(tagger):
    simple, traditional = "曾任广东省财政厅预算处处长", "曾任廣東省財政廳預算處處長"
    found = tagger(traditional)
    assert [span.text for span in found] == ["廣東省", "財政廳", "預算處", "處長"]
    assert [span.label for span in found] == [span.label for span in tagger(simple)]


def test_a_very_long_line_is_tagged_to_its_end(tagger):
    sentence = "2001年任深圳市统计局行政处主任；"
    spans = tagger(sentence * 2800, confidence=True)
    assert [span.text for span in spans] == ["深圳市", "统计局", "行政处", "主任"] * 2800
    assert all(0.5 < span.confidence <= 1 for span in spans)


def test_a_line_past_the_limit_is_refused(tagger):
    with pytest.raises(resume_ner.ResumeNerError, match="200,000"):
        tagger("局" * 200_001)


def test_line_breaks_part_a_text_into_lines(tagger, sample_lines):
    together = tagger("\r\n\n".join(sample_lines))
    apart = [span for spans in tagger.pipe(sample_lines) for span in spans]
    assert [(s.label, s.text) for s in together] == [(s.label, s.text) for s in apart]


def varied_lines(sample_lines, count):
    """Scraps of real lines, on which the model is unsure and a small difference would show."""
    rng = random.Random(0)
    text = "".join(sample_lines)
    return [
        "".join(text[i : i + 4] for i in rng.sample(range(len(text)), rng.randint(1, 6)))
        for _ in range(count)
    ]


def test_spans_do_not_depend_on_the_batch(tagger, sample_lines):
    texts = [*varied_lines(sample_lines, 700), "", " "]
    assert list(tagger.pipe(texts)) == [tagger(text) for text in texts]

    scorer = LstmScorer(ModelFolder(shipped_model("tagger")))
    together, alone = (scorer.emissions(Lines.of(texts[:count])) for count in (700, 1))
    np.testing.assert_allclose(together[: len(alone)], alone, atol=1e-5)


def crf_decode(scorer, lines, emissions):
    tags = np.zeros(len(lines.codes), np.int64)
    for batch in LineBatches(lines, {"places": np.arange(len(tags))}, 2000):
        places = batch["places"].numpy()
        paths = scorer.network.crf.decode(torch.tensor(emissions[places]), batch["mask"])
        for start, path in zip(places[0], paths, strict=True):
            tags[start : start + len(path)] = path
    return scorer.scheme.spans(lines, tags)


def test_onnx_and_viterbi_agree_with_torch_and_crf_decode(tagger, sample_lines):
    real = [*sample_lines, *(example.text for example in toy_examples(100))]
    texts = [text.replace(" ", "") for text in real + varied_lines(sample_lines, 300)]
    lines = Lines.of(texts)
    folder = ModelFolder(shipped_model("tagger"))
    scorer = load_network(folder)
    in_onnx, in_torch = LstmScorer(folder).emissions(lines), scorer.emissions(lines)
    found = list(tagger.pipe(texts))

    assert crf_decode(scorer, lines, in_onnx) == found
    # The graph rounds to 8 bits, which can tip only a line that is all but tied.
    gaps = np.abs(in_onnx - in_torch)[lines.codes != BREAK]
    assert gaps.mean() < 0.03
    assert gaps.max() < 0.4
    from_torch = crf_decode(scorer, lines, in_torch)
    assert from_torch[: len(real)] == found[: len(real)]
    assert sum(ours != theirs for ours, theirs in zip(found, from_torch, strict=True)) <= 8


def test_summing_inputs_keeps_the_scores_of_a_network_with_fewer_gates_than_inputs(sample_lines):
    wide = load_network(ModelFolder(ROOT / "tests" / "data" / "released" / "bilstm-crf"))
    narrow, lines = with_summed_inputs(wide), Lines.of(sample_lines)
    assert narrow.network.rightward.input_size == wide.network.rightward.input_size / 2
    np.testing.assert_allclose(narrow.emissions(lines), wide.emissions(lines), atol=1e-3)


def test_the_shipped_model_is_small_and_still_constrained(tagger):
    folder = ModelFolder(shipped_model("tagger"))
    assert sum(path.stat().st_size for path in folder.path.iterdir()) <= 10_000_000
    assert (folder.tensor("transitions")[~Scheme(tagger.labels).legal] == -10000).all()


def test_any_text_gives_ordered_spans_of_it(tagger):
    rng = random.Random(1)
    alphabet = "深圳市局长、兼（）a1 \t\n\0\u200b\ufeff\ud800😀𠮷İ㍿é"
    texts = ["".join(rng.choices(alphabet, k=rng.randrange(30))) for _ in range(500)]
    for text, spans in zip(texts, tagger.pipe(texts, confidence=True), strict=True):
        end = 0
        for span in spans:
            assert end <= span.start < span.end
            assert span.text == text[span.start : span.end] == span.text.strip()
            assert 0 <= span.confidence <= 1
            end = span.end


def test_pipe_is_lazy(tagger):
    def endless():
        while True:
            yield from (example.text for example in toy_examples(10))

    assert next(tagger.pipe(endless()))


def test_pipe_refuses_what_is_not_texts(tagger):
    with pytest.raises(TypeError, match="many texts"):
        tagger.pipe("深圳市统计局")
    with pytest.raises(TypeError, match="text 2 is float"):
        list(tagger.pipe(["局长", float("nan")]))


def test_heavy_libraries_are_imported_late():
    program = (
        "import sys, resume_ner; assert 'numpy' not in sys.modules;"
        "resume_ner.split('深圳市统计局局长');"
        "assert not {'torch', 'jieba', 'openpyxl', 'resume_ner.training'} & set(sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
