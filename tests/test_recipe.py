"""The generated and varied lines that the shipped tagger is trained on."""

import random

from recipes.tagger.corrections import corrected, entry
from recipes.tagger.generate import Grammar, parse_marked
from recipes.tagger.vary import NameSwapper, untidy
from tests.support import marked, toy_examples

DATA_RULES = {
    "province": ["青川省"],
    "province_stem": ["青川"],
    "city": ["白沙"],
    "county_stem": ["岚山"],
    "resume_employer": ["«O云杉书店»"],
    "resume_title": ["接待"],
    "prefecture": ["白沙地区"],
    "county": ["岚山县"],
    "autonomous_place": ["岚山苗族自治县"],
    "township": ["柳河镇"],
    "university": ["青禾大学"],
    "short_name": ["云杉"],
    "posting_title": ["测试工程师"],
    "duty": ["负责日常报表"],
    "english_title": ["Data Analyst"],
    "english_duty": ["Wrote the weekly reports."],
    "initials": ["QXR"],
    "fragment": ["按时交付"],
    "keyword": ["预算"],
    "real_position": ["主任"],
    "executive_position": ["董事"],
    "real_post": ["«L白沙市»«O统计局»«P局长»"],
    "date": ["2019年"],
    "day": ["3月5日"],
    "numeric_period": ["2019-2020"],
}


def test_marks_become_spans():
    example = parse_marked("任«L白沙市»«P市长»。")
    assert example.text == "任白沙市市长。"
    assert [(s.start, s.end, s.label) for s in example.spans] == [(1, 4, "LOC"), (4, 6, "POS")]


def test_corrections_hold_no_text_and_are_found_again(tmp_path):
    examples = [parse_marked("任«L白沙市»«P市长»。"), parse_marked("获评劳动模范")]
    file = tmp_path / "corrections.txt"
    file.write_text("\n".join(map(entry, examples)), encoding="ascii")
    assert corrected(["别的句子", *(example.text for example in examples)], file) == examples


def test_every_rule_expands_and_spans_stay_true_when_lines_are_varied():
    rng, grammar = random.Random(0), Grammar(DATA_RULES)
    examples = grammar.examples(4000, rng) + toy_examples(200)
    swap = NameSwapper(examples, grammar)
    for example in untidy([swap(example, rng) for example in examples], rng):
        assert not set(example.text) & set("{}«»"), example
        assert parse_marked(marked(example.text, example.spans)).text == example.text
