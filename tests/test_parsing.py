"""From a resume's text to its experiences and sections."""

import random
from pathlib import Path

import pytest

from resume_ner import parse_text
from tests.support import LAYOUTS, work


@pytest.mark.parametrize(("text", "expected"), LAYOUTS, ids=range(len(LAYOUTS)))
def test_layouts(text, expected):
    assert work(parse_text(text)) == expected


RESUME = """姓名：林某  性别：女
求职意向：产品总监

工作经历
2021.03-至今  杭州云杉网络科技有限公司  产品经理兼项目经理
1、负责会员体系，向产品总监汇报；
2、2022年与招商银行联合发卡。
2019.07-2021.02  上海栖木咨询有限公司  咨询顾问：撰写行业报告。

项目经历
2020.01-2020.06  岚山银行信贷系统  项目经理

教育背景
2015.09-2019.06  青禾大学  统计学  本科
主修抽样调查。

专业技能
SQL、Axure"""


def test_each_experience_has_the_description_under_its_header():
    shared = "1、负责会员体系，向产品总监汇报；\n2、2022年与招商银行联合发卡。"
    assert [
        (e.kind, e.position, e.concurrent, e.description) for e in parse_text(RESUME).experiences
    ] == [
        ("work", "产品经理", False, shared),
        ("work", "项目经理", True, shared),
        ("work", "咨询顾问", False, "撰写行业报告。"),
        ("study", None, False, "主修抽样调查。"),
    ]


def test_the_rest_is_kept_in_sections():
    assert [(section.kind, section.text) for section in parse_text(RESUME).sections] == [
        ("profile", "姓名：林某  性别：女\n求职意向：产品总监"),
        ("projects", "2020.01-2020.06  岚山银行信贷系统  项目经理"),
        ("education", "2015.09-2019.06  青禾大学  统计学  本科\n主修抽样调查。"),
        ("skills", "SQL、Axure"),
    ]


def test_letter_spaced_text_is_closed_up():
    assert work(parse_text("工 作 经 历\n2019.03-至今  云 杉 出 行  产 品 经 理")) == [
        "2019-03~now 云杉出行产品经理"
    ]


def test_a_dated_list_infers_ends_from_its_main_entries():
    text = """1986.09 湘潭大学经济系学习
1990.07 岳阳市统计局科员
（其间：1992.09—1994.07 湖南省委党校学习）
1996.03 岳阳市统计局副局长
1998.01 兼任岳阳市统计学会会长
2003.05—2011.02 岳阳市统计局局长
2011.02 岳阳市副市长
2016.12 辞去岳阳市副市长职务
2018.01 岳阳市政协副主席"""
    assert [(e.start, e.end, e.end_inferred) for e in parse_text(text).experiences] == [
        ("1986-09", None, "1990-07"),
        ("1990-07", None, "1996-03"),
        ("1992-09", "1994-07", None),
        ("1996-03", None, "2003-05"),
        ("1998-01", None, "2003-05"),
        ("2003-05", "2011-02", None),
        ("2011-02", None, "2016-12"),
        (None, "2016-12", None),
        ("2018-01", None, None),
    ]


def test_a_bracketed_line_takes_its_place_and_dates_from_the_line_above():
    *_, nested = parse_text("2003-2008 湖南省岳阳市委常委\n（其间：兼任市总工会主席）").experiences
    assert (nested.start, nested.end, nested.text) == ("2003", "2008", "湖南省岳阳市总工会主席")


def test_a_biography_infers_no_end_and_a_graduation_is_one():
    text = "邵某，男，1993年毕业于青禾大学。2015年起任云杉股份有限公司董事，2018年起任岚泽股份有限公司董事。"
    assert [(e.kind, e.start, e.end, e.end_inferred) for e in parse_text(text).experiences] == [
        ("study", None, "1993", None),
        ("work", "2015", None, None),
        ("work", "2018", None, None),
    ]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [("## 项目实践", "projects"), ("▌在校实践：", "campus"), ("Professional Skills", "skills")],
)
def test_a_heading_ends_a_description(heading, kind):
    below = {"projects": "会员小程序改版", "campus": "学生会干事", "skills": "熟练使用SQL"}[kind]
    resume = parse_text(f"工作经历\n2019.03-至今 云杉出行 产品经理\n负责会员。\n{heading}\n{below}")
    assert [e.description for e in resume.experiences] == ["负责会员。"]
    assert [(section.kind, section.text) for section in resume.sections] == [(kind, below)]


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_lines_parses_and_every_long_line_is_somewhere(seed):
    rng = random.Random(seed)
    lines = (Path(__file__).parent / "data" / "layouts.txt").read_text("utf-8").splitlines()
    for _ in range(60):
        chosen = [
            line[rng.choice([0, 0, 3]) :] + rng.choice(["", "", "（", "："])
            for line in rng.choices(lines, k=10)
        ]
        marker = "这一句话没有任何机构或职位，只是必须保留下来。"
        chosen.insert(rng.randrange(11), marker)
        resume = parse_text("\n".join(chosen))
        kept = [e.description + e.source for e in resume.experiences]
        kept += [section.text for section in resume.sections]
        assert all(part in "".join(kept) for part in (marker[:4], marker[-5:-1])), chosen


@pytest.mark.parametrize("text", ["", " \n\n", "你好"])
def test_a_text_with_no_history_has_no_experience(text):
    assert parse_text(text).experiences == ()


def test_a_job_under_the_education_heading_is_still_work():
    text = "教育背景\n2015.09-2019.06 青禾大学 统计学 班长\n2019.07-至今 杭州云杉科技有限公司 数据分析师"
    assert [e.kind for e in parse_text(text).experiences] == ["study", "work"]


def test_a_biography_keeps_its_opening_words_and_its_present_post():
    text = "邵某，男，大学学历，历任云杉股份有限公司会计。2001年至2005年任岚泽股份有限公司董事。现任岚泽股份有限公司董事。"
    resume = parse_text(text)
    assert [(e.position, e.end) for e in resume.experiences] == [
        ("会计", None),
        ("董事", "2005"),
        ("董事", "now"),
    ]
    assert resume.sections[0].text == text


def test_a_lone_phrase_is_split_as_a_post():
    assert work(parse_text("青川市统计局局长兼党组书记")) == [
        "~ 青川市统计局局长",
        "~ 青川市统计局党组书记",
    ]
