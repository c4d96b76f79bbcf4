"""From marked lines to the record. The marks are written out here, so no model decides them."""

from dataclasses import replace

import pytest

from recipes.parser.sources import written_lines
from resume_ner import Document, Education, Project
from resume_ner.records import Box, Notice
from resume_ner.resumes.assembly import Assembly
from resume_ner.resumes.recutting import recut
from resume_ner.resumes.teachers import with_teachers_at_work
from resume_ner.resumes.wrapped import unwrapped
from tests.support import work


@pytest.fixture
def assembled(tagger):
    def assembled(marked, confidence=1.0):
        lines = [line._replace(confidence=confidence) for line in written_lines(marked)]
        assembly = Assembly(Document("", ""), lines)
        return assembly.resume({text: tagger(text) for text in assembly.texts})

    return assembled


@pytest.mark.parametrize(
    ("periods", "expected"),
    [
        ("⟦2019.03-2021.06¦period⟧", "2019-03~2021-06"),
        ("⟦2019.03-2021.0¦period⟧6", "2019-03~2021-06"),
        ("⟦2021.06¦period⟧\njob+ ⟦2019.03¦period⟧", "2019-03~2021-06"),
        ("⟦至今¦period⟧\njob+ ⟦2019.03¦period⟧", "2019-03~now"),
        ("⟦2019.03-¦period⟧\njob. 记账。\njob+ ⟦2021.06¦period⟧", "2019-03~2021-06"),
        ("⟦2019.03-20¦period⟧\njob+ ⟦21.06¦period⟧", "2019-03~2021-06"),
        ("⟦20 19.03-2021.06¦period⟧", "2019-03~2021-06"),
        ("⟦2019.03年至今¦period⟧", "2019-03~now"),
        ("⟦2019 / 2021¦period⟧", "2019~2021"),
        ("⟦2021.06-2019.03¦period⟧", "2021-06~2019-03"),
        ("⟦2019年3到6月¦period⟧", "2019-03~2019-06"),
        ("⟦2019年寒假¦period⟧", "2019~"),
        ("⟦20XX.03-20XX.06¦period⟧", "~"),
    ],
)
def test_a_headers_dates(assembled, periods, expected):
    assert work(assembled(f"job ⟦云杉出行¦employer⟧ {periods}")) == [f"{expected} 云杉出行"]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("⟦专员/助理¦title⟧", ["行政部专员/助理"]),
        ("⟦专员¦title⟧、⟦助理¦title⟧", ["行政部专员、助理"]),
        ("⟦主管兼司机¦title⟧", ["行政部主管", "行政部司机"]),
        ("⟦主管（兼司机）¦title⟧", ["行政部主管", "行政部司机"]),
        ("⟦主管兼财务部经理¦title⟧", ["行政部主管", "财务部经理"]),
        ("⟦周末兼职文员¦title⟧", ["行政部周末兼职文员"]),
    ],
)
def test_only_a_joint_title_is_two_jobs(assembled, title, expected):
    found = assembled(f"job ⟦云杉出行¦employer⟧ ⟦行政部¦department⟧ {title}").experiences
    assert [e.text.removeprefix("云杉出行") for e in found] == expected


def test_posts_share_the_employer_above_them(assembled):
    resume = assembled(
        "job ⟦2012-2020¦period⟧ ⟦云杉制药¦employer⟧\n"
        "post ⟦2016-2020¦period⟧ ⟦地区经理¦title⟧\njob. 带六人。\npost ⟦医药代表¦title⟧"
    )
    assert work(resume) == ["2016~2020 云杉制药地区经理", "2012~2020 云杉制药医药代表"]
    assert resume.sections == ()


@pytest.mark.parametrize(
    "header",
    [
        "job ⟦2018-2019¦period⟧ ⟦云杉¦employer⟧ ⟦会计¦title⟧；⟦2020-2021¦period⟧ ⟦青禾¦employer⟧ ⟦出纳¦title⟧",
        "job ⟦2018-2019¦period⟧\t⟦2020-2021¦period⟧\njob+ ⟦云杉¦employer⟧\t⟦青禾¦employer⟧\njob+ ⟦会计¦title⟧\t⟦出纳¦title⟧",
    ],
)
def test_two_jobs_in_one_header(assembled, header):
    assert work(assembled(header)) == ["2018~2019 云杉会计", "2020~2021 青禾出纳"]


def test_a_description_goes_on_past_a_sidebar(assembled):
    resume = assembled(
        "job ⟦云杉¦employer⟧ ⟦会计¦title⟧（实习） ⟦职责：¦label⟧⟦记账。¦text⟧\n"
        "profile ⟦139-0000-1234¦phone⟧\njob. ⟦业绩：¦label⟧无差错。"
    )
    (job,) = resume.experiences
    assert (job.description, job.source) == ("记账。\n业绩：无差错。", "云杉 会计（实习）")
    assert (job.internship, job.notes, resume.person.phone) == (True, ("实习",), "13900001234")


def test_the_profile_gives_a_study_or_completes_the_only_one(assembled):
    profile = "profile ⟦青禾大学¦school⟧ ⟦工学学士¦degree⟧ ⟦2018.06¦graduated⟧\n"
    assert assembled(profile).education == (Education(None, "2018-06", "青禾大学", None, "本科"),)
    one = "study ⟦2018¦period⟧ ⟦青禾大学¦school⟧ ⟦法学¦major⟧\n"
    assert assembled(profile + one).education == (
        Education(None, "2018", "青禾大学", "法学", "本科"),
    )
    two = one + "study ⟦岚山大学¦school⟧"
    assert [study.degree for study in assembled(profile + two).education] == [None, None]


def test_the_profiles_school_is_a_study_unless_an_entry_names_it(assembled):
    profile = "profile ⟦青禾大学¦school⟧ ⟦法学¦major⟧\n"
    same, other = (f"study ⟦{school}¦school⟧" for school in ("青禾大学", "岚山中学"))
    assert [(s.school, s.major) for s in assembled(profile + same).education] == [
        ("青禾大学", "法学")
    ]
    assert [s.school for s in assembled(profile + other).education] == ["岚山中学", "青禾大学"]


def test_the_first_of_two_titles_is_the_employer_that_was_missed(assembled):
    (job,) = assembled("job ⟦云杉设计¦title⟧\t⟦市场总监¦title⟧").experiences
    assert (job.employer, job.position) == ("云杉设计", "市场总监")


def test_a_wrapped_name_is_joined_and_a_bare_one_is_no_job(assembled):
    marked = (
        "job ⟦云杉网络¦employer⟧\t⟦会计¦title⟧\njob+ ⟦有限公司¦employer⟧\njob ⟦青禾园区¦employer⟧"
    )
    assert work(assembled(marked)) == ["~ 云杉网络有限公司会计"]


def test_a_title_may_stand_under_its_description(assembled):
    rows = "job+ ⟦{}¦period⟧\njob+ ⟦{}¦employer⟧\njob. 记账。\njob 职位：⟦{}¦title⟧\n"
    marked = rows.format("2020-2021", "云杉", "会计") + rows.format("2018-2019", "青禾", "出纳")
    assert work(assembled(marked)) == ["2020~2021 云杉会计", "2018~2019 青禾出纳"]


@pytest.mark.parametrize(("said", "age"), [("本人27岁，踏实。", 27), ("我18岁就离家学厨。", None)])
def test_an_age_in_a_self_assessment(assembled, said, age):
    assert assembled(f"summary {said}").person.age == age


def test_a_project_is_no_job_and_stays_in_its_section(assembled):
    resume = assembled(
        "heading ⟦项目经历¦heading:projects⟧ Projects\n"
        "project ⟦2020.03¦period⟧ ⟦会员改版¦project⟧ ⟦组长¦role⟧\nproject. 排期。"
    )
    assert resume.projects == (Project("2020-03", None, "会员改版", "组长", "排期。"),)
    assert [(s.kind, s.text) for s in resume.sections] == [
        ("projects", "2020.03 会员改版 组长\n排期。")
    ]
    assert (resume.experiences, resume.months_worked) == ((), None)


def test_overlapping_months_count_once(assembled):
    jobs = (
        f"job ⟦{p}¦period⟧ ⟦云杉¦employer⟧ ⟦会计¦title⟧" for p in ("2020.1-2020.3", "2020.3-2020.4")
    )
    assert assembled("\n".join(jobs)).months_worked == 4


JOB = "job ⟦2010.03-2012.06¦period⟧ ⟦云杉¦employer⟧ ⟦会计¦title⟧"


@pytest.mark.parametrize(
    ("marked", "codes"),
    [
        (JOB, []),
        ("job ⟦云杉¦employer⟧ ⟦会计¦title⟧", ["job_without_dates"]),
        ("job ⟦2010-2012¦period⟧ ⟦会计¦title⟧", ["job_without_employer"]),
        (JOB.replace("2012", "2009"), ["dates_out_of_order"]),
        (f"profile ⟦1999.01¦birth⟧\n{JOB}", ["dates_too_early"]),
        ("heading ⟦工作经历¦heading:work⟧\nstudy ⟦青禾大学¦school⟧", ["no_job_found"]),
        ("job ⟦2010-2012¦period⟧ ⟦Spruce¦employer⟧ ⟦Clerk¦title⟧", ["not_chinese"]),
        ("other 本周食堂菜单", ["not_a_resume"]),
    ],
)
def test_warnings(assembled, marked, codes):
    assert [warning.code for warning in assembled(marked).warnings] == codes


def test_an_unsure_line_is_quoted(assembled):
    (warning,) = assembled(JOB, confidence=0.2).warnings
    assert (warning.code, "云杉 会计" in warning.message) == ("low_confidence", True)


@pytest.mark.parametrize(("code", "is_kept"), [("hidden_text", True), ("hidden_scrap", False)])
def test_a_templates_scrap_sends_no_resume_to_a_person(code, is_kept):
    document = Document("", "", warnings=(Notice(code, ""),))
    assert (code in [w.code for w in Assembly(document, []).resume({}).warnings]) == is_kept


@pytest.mark.parametrize(("major", "kind"), [("数学教师", "job"), ("教师教育", "study")])
def test_a_teachers_title_is_no_major(major, kind):
    marked = f"study ⟦青禾大学¦school⟧ ⟦{major}¦major⟧\nstudy. 两个班。\nstudy ⟦岚山大学¦school⟧"
    lines = with_teachers_at_work(list(written_lines(marked)))
    assert [line.role for line in lines] == [kind, f"{kind}.", "study"]
    assert lines[0].values("title") == [major] * (kind == "job")


@pytest.mark.parametrize(
    ("upper", "right", "count"),
    [("云杉有限公", 200, 2), ("云杉有限公", 150, 3), ("云杉公司", 200, 3)],
)
def test_a_header_is_joined_where_its_column_broke_a_word(upper, right, count):
    marked = written_lines(f"job ⟦{upper}¦employer⟧\njob+ 司 ⟦会计¦title⟧\njob. 记账。")
    lines = [
        m._replace(line=replace(m.line, size=10, box=Box(20, 15 * n, edge, 15 * n + 10)))
        for n, (m, edge) in enumerate(zip(marked, (right, 70, 200), strict=True))
    ]
    assert len(unwrapped(lines)) == count


STACKED = """study ⟦岚山大学¦school⟧
study+ ⟦硕士¦degree⟧
{} ⟦2016-2019¦period⟧
{} ⟦青川学院¦school⟧
study+ ⟦本科¦degree⟧
"""


def test_entries_that_were_cut_early_are_cut_again():
    last = "study+ ⟦2012-2016¦period⟧"
    early = list(written_lines(STACKED.format("study", "study+") + last))
    assert recut(early) == list(written_lines(STACKED.format("study+", "study") + last))


def test_an_entry_that_lacks_its_dates_is_not_cut_again():
    lines = list(written_lines(STACKED.format("study", "study+")))
    assert recut(lines) == lines


def test_an_internship_with_one_date_does_not_last_until_the_next_job(assembled):
    resume = assembled(
        "job ⟦2019.07¦period⟧ ⟦云杉出行¦employer⟧ ⟦实习生¦title⟧\n"
        "job ⟦2023.07-2023.12¦period⟧ ⟦岚溪包装¦employer⟧ ⟦仓管员¦title⟧"
    )
    assert (resume.experiences[0].end_inferred, resume.months_worked) == (None, 6)


@pytest.mark.parametrize("name", ["小青禾儿童摄影工作室", "丽人坊美容养生会所", "老周五金经营部"])
def test_a_shops_name_is_not_cut_into_units(assembled, name):
    (job,) = assembled(f"job ⟦2021.05-至今¦period⟧ ⟦{name}¦employer⟧ ⟦店长¦title⟧").experiences
    assert (job.employer, job.units) == (name, ())


@pytest.mark.parametrize(
    ("profile", "others", "majors"),
    [
        ("专业：⟦会计¦major⟧", "", ["会计"]),
        ("⟦岚山大学¦school⟧ ⟦会计¦major⟧", "study ⟦青川中学¦school⟧", ["会计", None]),
        ("专业：⟦会计¦major⟧", "study ⟦青川中学¦school⟧", [None, None]),
    ],
)
def test_the_profile_gives_a_major_to_the_study_that_it_means(assembled, profile, others, majors):
    resume = assembled(f"profile {profile}\nstudy ⟦2016-2020¦period⟧ ⟦岚山大学¦school⟧\n{others}")
    assert [study.major for study in resume.education] == majors
