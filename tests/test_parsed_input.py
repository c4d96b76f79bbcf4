import json

import pytest

import resume_ner
from tests.support import LAYOUTS, invoke, records

TEXT = "工作经历\n2019.03-至今 深圳市发改委 科员\n负责项目审批。\n\n技能\nSQL"


def lines(*objects):
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in objects)


@pytest.fixture
def parsed(write):
    return records("parse", write("甲.txt", TEXT))[0]


@pytest.mark.parametrize("name", ["parsed.jsonl", "parsed.txt", "parsed"])
def test_the_output_of_parse_gives_the_same_resumes(write, name):
    raw = write("raw.jsonl", lines(*({"text": text, "来源": "甲"} for text, _ in LAYOUTS)))
    again = write(name, invoke("parse", raw).stdout_bytes)
    assert resume_ner.parse(again) == resume_ner.parse(raw)


def test_a_parsed_table_is_read_with_the_options_of_the_table(write):
    table = write("a.csv", f'编号,部门,简历\n007,甲,"{TEXT}"\n')
    options = "--column", "简历", "--id", "编号", "--keep", "部门"
    first = invoke("parse", table, *options).stdout_bytes
    assert records("parse", "-", *options, stdin=first) == [json.loads(first)]


def test_parsed_and_raw_resumes_keep_their_order(write, parsed):
    mixed = lines({"id": "a", "text": TEXT}, parsed, {"id": "b", "text": TEXT, "format": "pdf"})
    found = resume_ner.parse(write("a.jsonl", mixed))
    assert [resume.id for resume in found] == ["a", "甲", "b"]
    assert len({resume.experiences for resume in found}) == 1


def test_unknown_keys_and_dropped_nulls_change_nothing(write, parsed):
    (expected,) = resume_ner.parse(write("a.jsonl", lines(parsed)))
    kept = {key: value for key, value in parsed["experiences"][0].items() if value is not None}
    changed = {**parsed, "text": "北京市市长", "experiences": [{**kept, "grade": 3}]}
    (found,) = resume_ner.parse(write("b.jsonl", lines(changed)))
    assert (found.experiences, found.sections) == (expected.experiences, expected.sections)


def test_experiences_without_the_format_key_are_not_trusted(write, parsed):
    del parsed["format"]
    (found,) = resume_ner.parse(write("a.jsonl", lines({**parsed, "text": "你好"})))
    assert found.experiences == ()


@pytest.mark.parametrize(
    ("change", "inner", "cause"),
    [
        ({"format": "resume-ner/parsed/2"}, {}, "upgrade resume-ner"),
        ({"sections": None}, {}, "Expected `array`, got `null` - at `$.sections`"),
        ({}, {"units": "财务部"}, "Expected `array`, got `str` - at `$.experiences[0].units`"),
        ({}, {"start": "2019-13"}, "'2019-13' is not a date"),
        ({}, {"status": ["held"]}, "`$.experiences[0].status`"),
    ],
)
def test_a_bad_record_is_named_and_the_rest_are_read(write, parsed, change, inner, cause):
    bad = {**parsed, "experiences": [{**parsed["experiences"][0], **inner}], **change}
    result = invoke("parse", write("a.jsonl", lines(parsed, bad, {**parsed, "id": "乙"})))
    assert result.exit_code == 1
    assert "a.jsonl, line 2: " in result.stderr
    assert cause in result.stderr
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == ["甲", "乙"]


def test_a_file_that_is_not_json_lines_gets_few_errors(write):
    result = invoke("parse", write("a.jsonl", "not JSON\n" * 500))
    assert len(result.stderr.splitlines()) == 10
    assert "the rest is not read" in result.stderr
