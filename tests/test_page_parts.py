"""What the pages are made from: messages in Chinese, and the places of evidence."""

import re

import pytest

from resume_ner import Notice, Pipeline, ResumeNerError
from resume_ner.matching.explanation import Evidence, Explanation, PassageFit, RequirementFit, Shade
from resume_ner.server.page.locating import located
from resume_ner.writers.pages.marking import Cited
from resume_ner.writers.pages.messages import code_of, in_words
from tests.conftest import ROOT

OTHER = in_words("something new").zh


def test_every_warning_in_the_source_has_its_chinese():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "resume_ner").rglob("*.py"))
    codes = set(re.findall(r'Notice\(\s*"(\w+)"', source))
    assert len(codes) > 10
    assert [code for code in codes if in_words(Notice(code, "reworded")).zh == OTHER] == []


@pytest.mark.parametrize(
    ("message", "chinese"),
    [
        ("pages 2, 3: read by OCR, which may mistake characters", "文字由图片识别而来，可能有错字（第 2, 3 页）"),
        ("no dates were read for “云杉公司 会计”", "这段工作没有读到起止时间：“云杉公司 会计”"),
        ("no dates were read for “note: damaged”", "这段工作没有读到起止时间：“note: damaged”"),
        ("a.jsonl, line 3: no key 'text'; it has a", "第 3 行：这条数据里没有简历的文字"),
        ("something new", "有一处没能正常处理，切换到英文可看详情"),
    ],
)  # fmt: skip
def test_a_message_keeps_its_detail(message, chinese):
    assert (in_words(message).zh, in_words(message).en) == (chinese, message)


def test_the_warnings_of_a_real_ranking_are_in_chinese():
    jobs = "\n".join(f"{y}.01-{y}.12 云杉{y}号公司 会计\n每月结账。" for y in range(1980, 2025))
    resumes = [
        "",
        "会做账。",
        "A cook.",
        f"工作经历\n{jobs}",
        "工作经历\n云杉公司 会计\n" + "结账，报税。" * 900,
    ]
    posting = "会计\n任职要求：\n35岁以下\n" + "\n".join(f"熟悉第{n}套账" for n in range(99))
    warnings = {w for fit in Pipeline().rank(posting, resumes) for w in fit.warnings}
    assert len(warnings) > 4
    assert [warning for warning in warnings if in_words(warning).zh == OTHER] == []


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.pdf", b"", "no_text"),
        ("a.docx", b"PK\x03\x04", "damaged"),
        ("a.exe", b"MZ", "unknown_format"),
        ("a.rar", b"Rar!\x1a\x07\x01\x00", "needs_unpacking"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c\x00", "needs_unpacking"),
        ("a.txt", "字".encode() * 200_002, "too_large"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_readers_error_has_a_code(name, content, code):
    with pytest.raises(ResumeNerError) as raised:
        Pipeline().parse_bytes(content, name)
    assert code_of(str(raised.value)) == code


TEXT = "求职意向：会计\n2017 白沙公司\t会计\n核算成本，对接王芳经理。\n2021 禾丰公司\t会计兼税务专员\n每月 结账，编制\n报表。"
PASSAGES = [
    "会计\n白沙公司\n核算成本，对接▒经理。",
    "会计 税务专员\n禾丰公司\n每月结账，编制报表。",
]


@pytest.mark.parametrize(
    ("quoted", "passage", "before", "marked"),
    [
        ("会计", 0, "白沙公司\t", "会计"),
        ("会计", 1, "禾丰公司\t", "会计"),
        ("会计 税务专员", 1, "禾丰公司\t", "会计兼税务专员"),
        ("每月结账，编制报表", 1, "专员\n", "每月 结账，编制\n报表"),
        ("对接▒经理", 0, "成本，", "对接王芳经理"),
    ],
)
def test_evidence_is_found_in_the_text_that_was_read(quoted, passage, before, marked):
    found = Evidence(quoted, "", (), (), "experience", "", passage, PASSAGES[passage].index(quoted))
    why = Explanation(
        (RequirementFit("", "duty", 1.0, (), found, ()),),
        tuple(PassageFit(text, "experience", "", 0.5, ()) for text in PASSAGES),
    )
    start, end = located(why, TEXT)[found]
    assert (TEXT[:start].endswith(before), TEXT[start:end]) == (True, marked)
    assert located(why, "别的字") == {}


def test_evidence_from_one_of_two_jobs_told_alike_is_found_under_its_dates():
    told = "云杉公司 会计\n每月结账。"
    text = f"2018年9月至今\n{told}\n2015年9月-2018年9月\n{told}"
    for period, place in {"2018-09 ~ now": text.index, "2015-09 ~ 2018-09": text.rindex}.items():
        found = Evidence("每月结账", "", (), (), "experience", period, 0, told.index("每"))
        why = Explanation(
            (RequirementFit("", "duty", 1.0, (), found, ()),),
            (PassageFit(told, "experience", period, 1.0, ()),),
        )
        assert located(why, text)[found][0] == place("每月结账")


def test_stretches_that_overlap_are_one_target_and_text_is_escaped():
    cited = Cited("<a>结账报税&", [(4, 7), (3, 5)], "c1")
    assert cited.anchor(4) == "c1-3"
    assert cited.html([Shade(5, 7, 1.0)]) == (
        '&lt;a&gt;<span class="cited" id="c1-3" tabindex="-1">结账<mark class="s3">报税</mark></span>&amp;'
    )
