import pytest

from resume_ner.errors import InputError
from resume_ner.matching.postings import cut_posting
from resume_ner.matching.sides import Limits, posting_side

ASKED = ["熟悉总账核算", "有3年以上制造业经验", "会用金蝶软件"]


def texts(text, **options):
    return [r.text for r in cut_posting(text, **options).requirements]


@pytest.mark.parametrize(
    "form",
    [
        "1、{}\n2、{}\n3、{}",
        "1. {}；\r\n2. {}；\r\n3. {}。",
        "①{}②{}③{}",
        "- {}\n- {}\n- {}",
        "{}；{}；{}。",
        "（1）{} （2）{} （3）{}",
        "任职要求：1、{} 2、{} 3、{}",
        "【任职要求】\n• {}\n\n• {}\n\n• {}",
        "## 任职要求\n* {}\n* {}\n* {}",
        "一、{}\n二、{}\n三、{}",
        "１、{}\n２、{}\n３、{}",
    ],
)
def test_lists_as_people_write_them(form):
    assert texts(form.format(*ASKED)) == ASKED


@pytest.mark.parametrize("gap", ["\n", " ", ""])
@pytest.mark.parametrize("step", [1, -1])
def test_duties_and_requirements_in_either_order(gap, step):
    parts = [f"岗位职责：{gap}1、编制月度报表；", f"任职要求：{gap}1、熟悉税法。"]
    found = cut_posting(gap.join(parts[::step])).requirements
    assert [(r.kind, r.text) for r in found][::step] == [
        ("duty", "编制月度报表"),
        ("requirement", "熟悉税法"),
    ]


def test_benefits_blurb_and_personal_conditions_are_left_out():
    text = """云杉食品成立于2009年，总部位于青川。
岗位职责：
1、负责薪资核算和五险一金办理
任职要求：
1、会计专业，年龄35岁以下，女性优先
2、五险一金，周末双休
福利待遇：
1、每年两次调薪
2、免费班车
工作地点：青川市高新区"""
    assert texts(text) == ["负责薪资核算和五险一金办理", "会计专业"]


@pytest.mark.parametrize(
    ("text", "given", "title"),
    [
        ("总账会计\n1、编制报表", None, "总账会计"),
        ("总账会计\n1、编制报表", "会计主管", "会计主管"),
        ("职位名称：总账会计\n1、编制报表", None, "总账会计"),
        ("岗位职责\n1、编制报表", None, None),
        ("负责编制报表\n负责纳税申报", None, None),
    ],
)
def test_the_title(text, given, title):
    assert cut_posting(text, given).title == title


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "is empty"), (" \n---\n", "is empty"), ("福利待遇：\n1、五险一金", "names no duty")],
)
def test_a_posting_that_asks_nothing_is_an_error(text, cause):
    with pytest.raises(InputError, match=cause):
        cut_posting(text)


def test_a_posting_with_no_word_that_the_model_reads_is_an_error():
    with pytest.raises(InputError, match="no Chinese or English"):
        cut_posting("Требуется бухгалтер")


def test_text_past_the_limits_is_reported():
    side = posting_side(cut_posting("；".join(ASKED)), Limits(requirements=2, requirement_words=2))
    assert [len(segment.words) for segment in side.segments] == [2, 2]
    assert "first 2 of the posting's 3" in side.warnings[0]
    assert "not read" in side.warnings[1]
