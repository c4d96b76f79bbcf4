"""What the shipped matcher tells apart, on records, so that the parser has no part in it."""

from dataclasses import replace

import pytest
from opencc import OpenCC

from resume_ner.matching.passages import passages_of
from resume_ner.matching.tokens import words_of
from resume_ner.records import Person, Project
from tests.matching_support import job, record

POSTING = """薪酬专员
1、负责员工工资和奖金的核算
2、办理社保、公积金的缴纳
3、参与薪酬调研，制定调薪方案
4、申报个人所得税"""
DEEDS = "每月核算五百人的工资和奖金。办理社保和公积金缴纳。做市场薪酬调研并提出调薪方案。申报个税。"
PAYROLL = job("薪酬专员", DEEDS)
DRIVER = job("货车司机", "驾驶货车跑长途，保养车辆。")


def explained(matcher, posting, resume):
    (fit,) = matcher.rank(posting, [resume], explain=True)
    return fit.explanation


def cited(matcher, resume, posting=POSTING):
    return [
        r.evidence and r.evidence.text for r in explained(matcher, posting, resume).requirements
    ]


def test_each_requirement_cites_its_own_deed_and_says_where_it_stands(matcher):
    why = explained(matcher, POSTING, record(job("司机", "开车", "2015-01", "2018-12"), PAYROLL))
    assert [r.evidence.text for r in why.requirements] == ["薪酬专员", *DEEDS.split("。")[:-1]]
    for found in (requirement.evidence for requirement in why.requirements):
        assert (found.section, found.period) == ("experience", "2019-01 ~ 2023-12")
        assert why.passages[found.passage].text[found.start :].startswith(found.text)


@pytest.mark.parametrize(
    "resume",
    [
        record(DRIVER, sections={"other": "求职意向：薪酬专员\n希望以后能做工资核算和薪酬调研"}),
        record(DRIVER, sections={"summary": "要求单位缴纳社保、公积金"}),
        record(DRIVER, sections={"summary": "我没干过工资核算，也不会申报个人所得税"}),
        record(DRIVER, sections={"summary": "要求有社保、公积金。"}),
        record(job("收银员", "收银理货。公司提供社保、公积金。")),
        record(job("销售经理", "向企业推销工资核算、社保公积金缴纳和个税申报软件。")),
        record(
            sections={"profile": "求职意向：薪酬专员"}, person=Person(target_position="薪酬专员")
        ),
    ],
)
def test_a_wish_a_denial_or_a_sales_pitch_is_no_evidence(matcher, resume):
    assert not any(cited(matcher, resume))


def test_a_denial_beside_a_deed_takes_nothing_from_it(matcher):
    found = cited(matcher, record(job("薪酬专员", "每月核算工资和奖金，没有做过薪酬调研。")))
    assert (found[1], found[3]) == ("每月核算工资和奖金", None)


def test_applicants_of_one_trade_are_told_apart(matcher):
    people = {
        "fits": [PAYROLL],
        "junior": [replace(PAYROLL, start="2023-06")],
        "partial": [job("薪酬专员", "每月核算工资。整理考勤和档案。")],
        "long ago": [
            replace(PAYROLL, start="2010-01", end="2011-01"),
            replace(DRIVER, start="2011-02"),
        ],
        "neighbour": [job("招聘专员", "筛选简历，安排面试，办理入职。")],
        "stranger": [DRIVER],
    }
    score = {name: matcher.score(POSTING, record(*jobs)) for name, jobs in people.items()}
    assert score["fits"] > max(score["junior"], score["partial"])
    assert min(score["junior"], score["partial"]) > max(score["long ago"], score["neighbour"])
    assert min(score["long ago"], score["neighbour"]) > score["stranger"]


@pytest.mark.parametrize(
    "spellings",
    [
        "NodeJS Node.js node Node.js的",
        "Vue Vue2 vue.js VUE3",
        "注会 CPA 注册会计师 註冊會計師",
        "K8s kubernetes",
    ],
)
def test_the_spellings_of_a_skill_are_one_word(spellings):
    assert len({word.text for word in words_of(spellings)}) == 1


def test_numbers_that_are_part_of_a_name_stay():
    assert [word.text for word in words_of("STM32 ISO9001 C++11")] == ["stm32", "iso9001", "c++"]


def test_a_list_of_skills_is_judged_part_by_part(matcher):
    resume = record(
        job("前端开发", "用Vue2开发商城。用Node.js写接口。不熟悉React。数据存在MySQL里。")
    )
    _, listed = explained(
        matcher, "前端工程师\n1、精通NodeJS、Vue、React、Angular、SQL", resume
    ).requirements
    assert listed.evidence
    assert {part.text: part.evidence and part.evidence.text for part in listed.parts} == {
        "精通NodeJS": "用Node.js写接口",
        "Vue": "用Vue2开发商城",
        "React": None,
        "Angular": None,
        "SQL": "数据存在MySQL里",
    }


@pytest.mark.parametrize(
    ("asked", "told", "shown"),
    [
        ("精通Vue/React/Angular", "用Vue开发后台", {"精通Vue": 1, "React": 0, "Angular": 0}),
        ("熟悉TCP/IP、C/C++", "用C++写TCP服务", {"熟悉TCP/IP": 1, "C": 0, "C++": 1}),
        ("精通Vue、React", "熟悉Vue，对React不熟", {"精通Vue": 1, "React": 0}),
        ("精通Vue、React", "熟悉Vue，React正在学习中", {"精通Vue": 1, "React": 0}),
        ("熟练使用金蝶、用友", "用金蝶做账", {"熟练使用金蝶": 1, "用友": 0}),
        ("熟练使用金蝶、用友", "用用友U8做账", {"熟练使用金蝶": 0, "用友": 1}),
        ("ES、SolidWorks", "用Elasticsearch检索，用SW出图", {"ES": 1, "SolidWorks": 1}),
        ("Word、Excel", "熟练使用Office办公软件", {"Word": 1, "Excel": 1}),
        ("精通Java", "Seeking a Java position. No experience with Java yet.", {"精通Java": 0}),
    ],
)
def test_a_part_is_shown_only_by_a_deed_with_its_name(matcher, asked, told, shown):
    _, listed = explained(matcher, f"专员\n1、{asked}", record(job("专员", told))).requirements
    assert {part.text: bool(part.evidence) for part in listed.parts} == shown


def test_a_service_to_a_firm_is_no_benefit(matcher):
    told = "为公司提供社保、公积金的缴纳服务"
    assert cited(matcher, record(job("薪酬专员", told)))[2] == told


def test_projects_and_skills_of_the_record_are_read_once(matcher):
    project = Project("2022-01", "2022-06", "调薪项目", "负责人", "开展薪酬调研，制定调薪方案")
    sections = {"projects": f"2022.01-2022.06 调薪项目 负责人\n{project.description}"}
    resume = record(
        job("人事专员"), sections=sections, projects=(project,), skills=("申报个人所得税",)
    )
    why = explained(matcher, POSTING, resume)
    assert [passage.kind for passage in why.passages] == ["experience", "projects", "skills"]
    survey, tax = (requirement.evidence for requirement in why.requirements[-2:])
    assert (survey.section, survey.period, tax.section) == (
        "projects",
        "2022-01 ~ 2022-06",
        "skills",
    )


def test_what_the_parser_found_is_hidden_wherever_it_stands(matcher):
    people = [Person("云中鹤影", phone="85261234567"), Person("Bo Ek", phone="4670123456")]
    resumes = [
        record(job("薪酬专员", f"{DEEDS}同事都夸{p.name}细心，可致电{p.phone}核实"), person=p)
        for p in people
    ]
    (text,) = {passages_of(resume)[0].description for resume in resumes}
    assert text.endswith("同事都夸▒细心，可致电▒核实")
    assert len({matcher.score(POSTING, resume) for resume in resumes}) == 1


def test_traditional_characters_score_alike_and_are_quoted_as_written(matcher):
    traditional = OpenCC("s2t").convert
    posting = f"{POSTING}\n5、本科以上学历，35岁以下\n福利待遇：\n节日礼品，年度体检"
    told = f"{DEEDS}籍贯：湖南，现年30岁"
    (plain,) = matcher.rank(posting, [record(job("薪酬专员", told))], explain=True)
    resume = record(job(*map(traditional, ("薪酬专员", told))))
    (fit,) = matcher.rank(traditional(posting), [resume], explain=True)
    assert fit.score == plain.score
    assert [(c.text, c.asked) for c in fit.conditions] == [("本科以上學歷", "本科")]
    for ours, theirs in zip(*(f.explanation.requirements[:5] for f in (plain, fit)), strict=True):
        assert (theirs.text, theirs.evidence.text) == (
            traditional(ours.text),
            traditional(ours.evidence.text),
        )
