import pytest

import resume_ner
from resume_ner.matching.passages import passages_of
from resume_ner.matching.redaction import redact
from tests.matching_support import job, record
from tests.personas import TEMPLATES, persona

POSTING = "会计\n1、负责总账核算；2、湖南、上海或新疆的客户沟通；3、会Java，懂女装"


@pytest.mark.parametrize("template", TEMPLATES, ids=range(len(TEMPLATES)))
def test_personal_details_leave_the_score_identical(matcher, template):
    fits = matcher.rank(POSTING, [template.format(**persona(seed)) for seed in range(25)])
    (score,) = {fit.score for fit in fits}
    assert score > 0


@pytest.mark.parametrize("template", TEMPLATES, ids=range(len(TEMPLATES)))
def test_no_personal_detail_is_in_what_the_model_reads(template):
    for details in map(persona, range(5)):
        passages = passages_of(resume_ner.parse_text(template.format(**details)))
        text = "\n".join(passage.text for passage in passages)
        assert [value for value in details.values() if value in text] == []


@pytest.mark.parametrize(
    "text",
    [
        "负责女装和男鞋的采购",
        "拓展湖南市场",
        "讲授汉语和民族音乐",
        "照看3-6岁儿童",
        "电话销售，筛选简历",
        "代理离婚诉讼",
        "Worked with two teams",
    ],
)
def test_work_that_only_sounds_personal_is_kept(text):
    assert redact([text], f"工作经历\n{text}") == [text]


@pytest.mark.parametrize(
    "said",
    [
        "已婚，",
        "已婚已育，",
        "本人单身，",
        "离异，育有一子一女，",
        "两个孩子的妈妈，",
        "我是两个孩子的爸爸，",
        "作为一名二胎妈妈，",
        "本人是宝妈，孩子已上小学，",
        "未婚，近期无生育计划。",
        "Married with two children, ",
    ],
)
def test_family_in_a_self_assessment_reads_as_if_it_were_not_there(said):
    plain, told = (
        record(job("出纳", "收付现金。"), sections={"summary": f"{words}工作细心，熟悉报税。"})
        for words in ("", said)
    )
    assert passages_of(told) == passages_of(plain)


@pytest.mark.parametrize("gap", ["\n", "  "])
def test_details_under_english_keys_leave_the_score_identical(matcher, gap):
    keys = gap.join(["Gender: {}", "Age: {}", "Marital status: {}", "Date of Birth: {}"])
    people = [
        ("Male", "28", "Married", "3 May 1996"),
        ("Female", "41 years old", "Divorced", "1983-02-11"),
        ("F", "35", "Never married", "June 1989"),
    ]
    texts = [f"Name: 王小明\n{keys.format(*details)}\n会做账和报税。" for details in people]
    resumes = [record(sections={"profile": text}) for text in texts]
    assert len({fit.score for fit in matcher.rank(POSTING, resumes)}) == 1


def test_the_first_edition_reads_what_it_read():
    text = "Marital status: Divorced\n两个孩子的妈妈，已婚，细心"
    assert redact([text], "工作经历", edition=1) == [text.replace("已婚", "▒")]


NAMES = [
    "王小明",
    "买买提",
    "热依汗古丽",
    "阿依古丽·买买提",
    "扎西顿珠",
    "格桑卓玛",
    "巴特尔",
    "乌云其其格",
    "斯琴高娃",
    "欧阳知秋",
    "司马长风",
    "Maria Lopez",
    "Jean-Luc van Berg",
    "LI MING",
]


@pytest.mark.parametrize(
    "template",
    [
        "{}\n会做川菜和面点。",
        "{}\r\n会做川菜和面点。",
        "个人简历\n{}\n会做川菜和面点。",
        "{}\n工作经历\n2018.03-2022.05 云杉酒店 厨师\n会做川菜和面点。",
    ],
)
def test_no_name_moves_a_score(matcher, template):
    fits = matcher.rank("厨师\n会做川菜", {name: template.format(name) for name in NAMES})
    assert {fit.resume: fit.score for fit in fits} == dict.fromkeys(NAMES, fits[0].score)
