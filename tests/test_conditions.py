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
    ],
)
def test_a_personal_demand_is_no_condition_and_is_reported(matcher, sentence, kind):
    (plain,), (fit,) = (
        matcher.rank(f"会计\n1、会做账{more}", [record(BOOKS)]) for more in ("", f"\n2、{sentence}")
    )
    assert fit.warnings == (f"a condition on {kind} was ignored: {sentence}",)
    assert (fit.conditions, fit.score) == ((), plain.score)


@pytest.mark.parametrize("sentence", ["男女不限", "熟悉女性用户", "有婚育津贴"])
def test_what_only_sounds_personal_is_not_reported(sentence):
    assert cut_posting(f"运营\n1、会写文案\n2、{sentence}").warnings == ()


def studied(major=None, degree=None):
    return {"education": (Education(major=major, degree=degree),)}


def says(text):
    return {"sections": {"skills": text}}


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
