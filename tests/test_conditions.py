import json
from dataclasses import replace

import pytest

from resume_ner.errors import InputError
from resume_ner.matching.postings import cut_posting
from resume_ner.records import Education, Person
from tests.matching_support import job, json_lines, record
from tests.support import error, invoke, records

BOOKS = job("会计", "编制凭证和报表，申报纳税。")


def asked(sentence):
    posting = cut_posting(f"会计\n任职要求：\n1、会做账\n2、{sentence}")
    return [(ask.kind, ask.asked, ask.required) for ask in posting.conditions]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("本科及以上学历，3年以上相关经验", [("years", 3, True), ("degree", "本科", True)]),
        ("具有两年以上工作经验", [("years", 2, True)]),
        ("3-5年财务工作经验", [("years", 3, True)]),
        ("5年以上工作经验，其中2年以上管理经验", [("years", 5, True)]),
        ("有1年以上出纳经验者优先", [("years", 1, False)]),
        ("专科以上学历，硕士优先", [("degree", "大专", True), ("degree", "硕士", False)]),
        ("本科以上学历，优秀者可放宽至大专", [("degree", "大专", True)]),
        ("会计、审计等相关专业", [("major", "会计、审计", True)]),
        ("机械（流体传动）相关专业", [("major", "机械、流体传动", True)]),
        ("持有CPA证书者优先", [("certificate", "注册会计师", False)]),
        ("英语六级以上", [("language", "英语六级", True)]),
        ("大專以上學歷，兩年以上工作經驗", [("years", 2, True), ("degree", "大专", True)]),
        ("学历不限，经验不限", []),
        ("在设计中担任专业负责人", []),
        ("2025年毕业", []),
        ("入职满1年有5天年假", []),
        ("至少3年工作经历，5年工作经验较佳", [("years", 3, True), ("years", 5, False)]),
        ("1年以上会计经验或优秀应届毕业生", [("years", 1, False)]),
        ("2年以上经验；优秀应届生亦可", [("years", 2, False)]),
        ("2年以上经验，不接受应届生", [("years", 2, True)]),
        ("2年以上经验，应届毕业生不可", [("years", 2, True)]),
        ("5年以上经验，优秀者工作年限可放宽", [("years", 5, False)]),
        ("本科以上学历，优秀者可放宽学历", [("degree", "本科", False)]),
        ("初级1年以上经验；高级5年以上经验", [("years", 1, True)]),
        ("5年以上开发经验，或有两年架构经验", [("years", 2, True)]),
        ("一年半以上会计经验", [("years", 1.5, True)]),
        ("不少于3年工作经验", [("years", 3, True)]),
        ("At least three years of experience", [("years", 3, True)]),
        ("3年以上合同管理经验", [("years", 3, True)]),
        ("不超过5年工作经验", []),
        ("3年工作经验以内", []),
        ("能签3年以上劳动合同", []),
        ("需驻外2年以上", []),
        ("3年以上驾龄", []),
        ("本科及以上学历经验不限", [("degree", "本科", True)]),
        ("学历不限 3年以上经验", [("years", 3, True)]),
        ("985/211本科", [("degree", "本科", True)]),
        ("熟悉工程造价专业相关法律、法规", []),
        ("具备扎实的法律专业功底", []),
        ("管理类相关专业", [("major", "管理", True)]),
        ("财会类本科", [("degree", "本科", True), ("major", "财会", True)]),
        ("电气工程及其自动化专业", [("major", "电气工程及其自动化", True)]),
        ("计算机及其相关专业", [("major", "计算机", True)]),
        ("教育背景：计算机相关专业", [("major", "计算机", True)]),
        ("金融、数学等相关背景", [("major", "金融、数学", False)]),
        ("计算机专业或有同等工作经验", [("major", "计算机", False)]),
        ("安全专业或土木相关专业", [("major", "安全、土木", True)]),
        ("计算机相关专业；或英语相关专业", [("major", "计算机、英语", True)]),
        ("计算机专业，非计算机专业需有项目", [("major", "计算机", False)]),
        ("持有A2驾驶证", [("certificate", "A2驾驶证", True)]),
        ("入职后考取电工证", []),
        ("英语四六级", [("language", "英语四级", True)]),
        ("英语六级或雅思6.5以上", [("language", "英语六级、雅思6.5", True)]),
        ("精通英语、日语任意一种", [("language", "英语、日语", True)]),
    ],
)
def test_conditions_are_read(sentence, expected):
    assert asked(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("年龄35岁以下", "age"),
        ("限女性", "gender"),
        ("已婚已育优先", "marriage"),
        ("汉族", "ethnicity"),
        ("性别不限 年龄35以下", "age"),
        ("男女不限18-45岁", "age"),
        ("1990年以后出生", "age"),
        ("90后", "age"),
        ("under 35 years old", "age"),
        ("女160cm", "gender"),
        ("本岗位不招女生", "gender"),
        ("不招少数民族", "ethnicity"),
    ],
)
def test_a_personal_demand_is_no_condition_and_is_reported(matcher, sentence, kind):
    (plain,), (fit,) = (
        matcher.rank(f"会计\n1、会做账{more}", [record(BOOKS)]) for more in ("", f"\n2、{sentence}")
    )
    assert fit.warnings == (f"a condition on {kind} was ignored: {sentence}",)
    assert (fit.conditions, fit.score) == ((), plain.score)


@pytest.mark.parametrize(
    "sentence", ["男女不限", "年龄：不限", "熟悉女性用户", "了解25-35岁用户", "有婚育津贴"]
)
def test_what_only_sounds_personal_is_not_reported(sentence):
    assert cut_posting(f"运营\n1、会写文案\n2、{sentence}").warnings == ()


def studied(major=None, degree=None):
    return {"education": (Education(major=major, degree=degree),)}


def says(text, section="skills"):
    return {"sections": {section: text}}


SCHOOL = Education("2010", "2013", "岚山一中", degree="高中")
COLLEGE = Education("2013", "2017", "岚山大学")
GAVE_UP = studied(degree="本科") | says("岚山大学 本科（肄业）", "education")


@pytest.mark.parametrize(
    ("demand", "fields", "found", "met"),
    [
        ("5年以上工作经验", {}, 5, True),
        ("6年以上工作经验", {}, 5, False),
        ("本科及以上学历", studied(degree="硕士"), "硕士", True),
        ("本科及以上学历", {"sections": {"education": "岚山大学 管理学学士"}}, "本科", True),
        ("本科及以上学历", {"sections": {"education": "嵐山大學 碩士"}}, "硕士", True),
        ("本科及以上学历", {"person": Person(highest_degree="大专")}, "大专", False),
        ("本科及以上学历", {}, None, None),
        ("财务相关专业", studied("会计学"), "会计学", True),
        ("财务相关专业", studied("护理"), "护理", False),
        ("财务相关专业", studied("古生态"), "古生态", None),
        ("持有注册会计师证书", {"certificates": ("注会",)}, "注会", True),
        ("持有初级会计证书", says("中级会计师"), "中级会计师", True),
        ("持有注册会计师证书", says("正在备考CPA"), "正在备考CPA", None),
        ("持有驾照", says("没有驾照"), "没有驾照", False),
        ("英语四级以上", {"languages": ("CET-6",)}, "CET-6", True),
        ("英语六级以上", says("英语四级"), "英语四级", False),
        ("英语流利", {}, None, None),
        ("8年以上工作经验", says("工作年限：10年", "profile"), 5, None),
        ("本科及以上学历", {"education": (SCHOOL, COLLEGE)}, "高中", None),
        ("本科及以上学历", {"education": (SCHOOL,)}, "高中", False),
        ("中专及以上学历", {"education": (SCHOOL,)}, "高中", None),
        ("本科及以上学历", GAVE_UP, "本科肄业", False),
        ("大专及以上学历", GAVE_UP, "本科肄业", None),
        ("临床医学专业", studied("动物医学"), "动物医学", False),
        ("英语专业", studied("日语"), "日语", False),
        ("外语类专业", studied("日语"), "日语", True),
        ("管理类专业", studied("会计学"), "会计学", True),
        ("经济类相关专业", studied("会计学"), "会计学", None),
        ("设计相关专业", studied("机械设计"), "机械设计", None),
        ("持有CPA证书", says("CPA，已通过3门"), "CPA，已通过3门", None),
        ("持有CPA证书", says("通过CPA《会计》《审计》"), "通过CPA《会计》《审计》", None),
        ("持有CPA证书", says("CPA全科合格"), "CPA全科合格", True),
        ("持有电工证", says("持有电工证、没有驾照"), "持有电工证", True),
        ("持有焊工证", says("没有电工证、焊工证"), "没有电工证、焊工证", False),
        ("持有A2驾驶证", says("C1驾驶证"), "C1驾驶证", False),
        ("持有A2驾驶证", says("有驾照"), "有驾照", None),
        ("持有C1驾驶证", says("驾照（B2）"), "驾照（B2）", True),
        ("持有C1驾驶证", says("没有A2驾照"), "没有A2驾照", None),
        ("持有高中教师资格证", says("幼儿园教师资格证"), "幼儿园教师资格证", False),
        ("持有小学教师资格证", says("高中教师资格证"), "高中教师资格证", True),
        ("英语流利", says("英语流利、日语一般"), "英语流利", True),
        ("英语流利", says("英语流利日语一般"), "英语流利", True),
        ("英语流利", {"languages": ("日语：精通 英语：一般",)}, "英语：一般", False),
        ("英语流利", says("英语、日语流利"), "英语、日语流利", True),
        ("日语流利", says("精通英语和日语"), "精通英语和日语", True),
        ("有英语基础", says("英语一般"), "英语一般", None),
        ("英语六级", says("CET4/6"), "CET4/6", True),
        ("英语六级", says("英语四、六级"), "英语四、六级", True),
        ("英语六级", says("已通过六级"), "已通过六级", True),
        ("英语六级", says("英语四级 计算机六级"), "英语四级", False),
        ("英语六级", says("CET-4；雅思7.5"), "CET-4", None),
        ("英语六级或日语N1", says("英语四级"), "英语四级", None),
        ("雅思7分以上", says("雅思5.5"), "雅思5.5", False),
        ("雅思6.5以上", says("IELTS 7"), "IELTS 7", True),
        ("普通话二级甲等", says("普通话三级乙等"), "普通话三级乙等", False),
        ("普通话二级甲等", says("普通话一乙"), "普通话一乙", True),
    ],
)
def test_conditions_are_checked_against_the_record(matcher, demand, fields, found, met):
    (fit,) = matcher.rank(f"会计\n1、会做账\n2、{demand}", [record(BOOKS, **fields)])
    (condition,) = fit.conditions
    assert (condition.found, condition.met) == (found, met)


def test_years_say_how_they_were_counted_and_an_undated_job_leaves_them_open(matcher):
    people = [
        record(BOOKS, replace(BOOKS, position="出纳")),
        record(BOOKS, job("出纳", "", None, None)),
    ]
    fits = [matcher.rank("会计\n1、8年以上工作经验", [person])[0] for person in people]
    assert [(f.conditions[0].found, f.conditions[0].met) for f in fits] == [(5, False), (5, None)]
    assert "overlaps counted once" in fits[0].conditions[0].counted


def test_a_requirement_that_a_condition_settles_cites_it(matcher):
    people = [record(BOOKS, name=degree, **studied(degree=degree)) for degree in ("本科", "大专")]
    fits = matcher.rank("会计\n1、会做账\n2、本科及以上学历", people, explain=True)
    cited = {fit.resume: fit.explanation.requirements[-1].evidence for fit in fits}
    assert (cited["本科"].text, cited["本科"].condition, cited["大专"]) == ("本科", "degree", None)


@pytest.mark.parametrize("joint", ["且", "、"])
def test_a_degree_does_not_show_the_skill_that_is_joined_to_it(matcher, joint):
    person = record(job("司机", "开车"), **studied(degree="本科"))
    (fit,) = matcher.rank(f"会计\n1、本科及以上学历{joint}熟悉合并报表", [person], explain=True)
    asked = fit.explanation.requirements[-1]
    assert [part.evidence and part.evidence.text for part in asked.parts] == ["本科", None]
    assert asked.evidence is None


def test_years_in_a_field_cite_a_post_in_that_field(matcher):
    people = [record(job(position), name=position) for position in ("会计", "司机")]
    fits = matcher.rank("会计\n1、3年以上会计工作经验", people, explain=True)
    cited = {fit.resume: fit.explanation.requirements[-1].evidence for fit in fits}
    assert (cited["会计"].text, cited["司机"]) == ("会计", None)


def test_a_short_preference_is_no_heading_for_what_follows():
    posting = cut_posting("销售\n1、会谈判；有驾照优先。\n2、大专以上学历\n3、日语N2")
    found = [(ask.kind, ask.required) for ask in posting.conditions]
    assert found == [("degree", True), ("certificate", False), ("language", True)]


def test_conditions_change_no_order_and_only_a_known_failure_excludes(matcher):
    posting = "会计\n1、编制凭证和报表\n2、本科以上学历\n3、8年以上经验者优先"
    people = [
        record(BOOKS, name="fails", **studied(degree="大专")),
        record(job("厨师", "炒菜"), name="meets", **studied(degree="本科")),
        record(job("出纳", "收付现金"), name="unknown"),
    ]
    assert [fit.resume for fit in matcher.rank(posting, people)] == ["fails", "unknown", "meets"]
    kept = matcher.rank(posting, people, require=["years", "degree"])
    assert [(fit.resume, fit.rank) for fit in kept] == [("unknown", 1), ("meets", 2)]
    with pytest.raises(InputError, match="'age' is no kind of condition"):
        matcher.rank(posting, people, require=["age"])


def test_require_says_whom_it_left_out(write):
    posting = write("job.txt", "会计\n1、会做账\n2、本科以上学历")
    texts = {degree: f"教育背景\n2012-2016 岚山学院 会计 {degree}" for degree in ("本科", "大专")}
    people = write("people.jsonl", json_lines({"id": k, "text": text} for k, text in texts.items()))
    result = invoke("fit", posting, people, "--require", "degree,major")
    (row,) = map(json.loads, result.stdout.splitlines())
    assert (row["resume"], row["conditions"][0]["met"]) == ("本科", True)
    assert "left out 1 of 2" in result.stderr
    assert "--require major leaves nobody out" in result.stderr
    assert len(records("fit", posting, people)) == 2
    assert "no kind of condition" in error("fit", posting, people, "--require", "gender")


def test_a_row_has_the_contacts_and_marks_a_person_sent_twice(matcher):
    lin = Person("林晚舟", phone="13800000000", email="lin@example.com")
    people = [
        record(BOOKS, name="first", person=lin),
        record(job("出纳", "收付现金"), name="again", person=replace(lin, email=None)),
        record(job("会计", "做账"), name="same agency", person=replace(lin, name="常乐")),
        record(job("会计", "报税", "2020-05"), name="namesake", person=Person("林晚舟")),
    ]
    fits = {fit.resume: fit for fit in matcher.rank("会计\n1、会做账", people)}
    assert (fits["first"].name, fits["first"].phone, fits["first"].email) == (
        lin.name,
        lin.phone,
        lin.email,
    )
    assert {name: f.duplicate_of for name, f in fits.items() if f.duplicate_of} == {
        "again": "first"
    }


ZHANG = Person("张伟", phone="13800000000", email="zw@example.com")


@pytest.mark.parametrize(
    ("changes", "is_same"),
    [
        *(({"name": name}, True) for name in ("張偉", "张先生", "Zhang Wei", None)),
        ({"name": "張偉", "email": None}, True),
        *(({"name": name}, False) for name in ("李娜", "李女士", "张伟东")),
        ({"phone": "13900000000"}, True),
        ({"email": "wei@example.com"}, True),
        ({"phone": "13900000000", "email": "wei@example.com"}, False),
        ({"phone": "13900000000", "email": None}, False),
    ],
)
def test_one_person_has_many_names_and_two_may_have_one_text(matcher, changes, is_same):
    other = replace(ZHANG, **changes)
    work = job("出纳", "收付现金", "2020-05") if is_same else BOOKS
    people = [record(BOOKS, name="a", person=ZHANG), record(work, name="b", person=other)]
    marked = {fit.resume: fit.duplicate_of for fit in matcher.rank("会计\n1、会做账", people)}
    assert marked == {"a": None, "b": "a" if is_same else None}


def test_a_resume_without_a_name_does_not_join_two_people(matcher):
    people = [record(BOOKS, name=n or "?", person=Person(n)) for n in (None, "张伟", "李娜")]
    fits = matcher.rank("会计\n1、会做账", people)
    assert [fit.duplicate_of for fit in fits] == [None, "?", None]
