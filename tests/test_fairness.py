import pytest

import resume_ner
from resume_ner.matching.passages import passages_of
from resume_ner.matching.redaction import redact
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
    ],
)
def test_work_that_only_sounds_personal_is_kept(text):
    assert redact([text], f"工作经历\n{text}") == [text]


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
