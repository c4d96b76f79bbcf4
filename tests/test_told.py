"""Biographies and dated lists on given spans, so that no test here depends on the tagger."""

import random
from dataclasses import asdict, astuple

import pytest

from benchmarks.biographies import scores
from recipes.tagger.generate import parse_marked
from resume_ner import Span
from resume_ner.careers.split.splitter import is_own
from resume_ner.resumes.person import person_of
from resume_ner.resumes.told.biography import read_told
from resume_ner.resumes.told.dated_lists import start_of_list


def told(marked):
    return read_told([(e.text, e.spans) for e in map(parse_marked, marked.split("\n"))])


def dated(posts):
    return [f"{e.start or ''}~{e.end or ''} {e.text}" for e in posts]


PEOPLE = {
    "我叫白砚，男，今年31岁。": {"name": "白砚", "gender": "男", "age": 31},
    "本人顾清禾，女，大本学历。": {"name": "顾清禾", "gender": "女", "highest_degree": "本科"},
    "顾清禾，女，回族，1962年8月生，河南濮阳人，1980年7月参加工作，1984年6月加入中国共产党，在职研究生学历，法学博士。": {
        "name": "顾清禾", "gender": "女", "ethnicity": "回族", "birth": "1962-08", "native_place": "河南濮阳", "native_province": "河南省",
        "work_started": "1980-07", "party_joined": "1984-06", "highest_degree": "博士",
    },
    "路远舟，男，汉，生于1958年，1976年3月参加工作，同年12月入党，«O中央党校»大学学历。": {
        "name": "路远舟", "gender": "男", "ethnicity": "汉族", "birth": "1958", "work_started": "1976-03", "party_joined": "1976-12", "highest_degree": "本科",
    },
    "白砚先生：48岁，中共党员，大学专科毕业，«P高级会计师»。": {
        "name": "白砚", "gender": "男", "age": 48, "political_status": "中共党员", "highest_degree": "大专",
    },
    "«O路远舟»（1951.4.12- ）«P土壤生态学家»，祖籍山东，湖南省宁乡县人。": {
        "name": "路远舟", "birth": "1951-04", "native_place": "湖南省宁乡县", "native_province": "湖南省",
    },
    "阿依古丽·买买提，女，维吾尔族，1970年1月出生于新疆。": {
        "name": "阿依古丽·买买提", "gender": "女", "ethnicity": "维吾尔族", "birth": "1970-01",
    },
    "陳遠舟先生，52歲，籍貫廣東梅縣，持有工商管理碩士學位。": {
        "name": "陳遠舟", "gender": "男", "age": 52, "native_place": "廣東梅縣", "native_province": "广东省", "highest_degree": "硕士",
    },
    "1987年7月工作，1991年5月入党。": {"work_started": "1987-07", "party_joined": "1991-05"},
    "经查，2006年至2017年，某乙收受财物。": {},
    "2008-2013 «L云溪市»«P市长»\n同时，2006年至2017年收受财物。\n其间，2009年受处分。\n后来，2018年获刑。": {},
    "林先生于2004年任«O云杉公司»«P董事»。": {"gender": "男"},
    "师从白砚先生。培养博士、硕士60名。获«O青岚大学»名誉博士学位。任«O云溪大学»«P博士生导师»。": {},
    "1980年生，本科学历，硕士在读。": {"birth": "1980", "highest_degree": "本科"},
}  # fmt: skip


@pytest.mark.parametrize("marked", PEOPLE)
def test_the_person(marked):
    person = asdict(person_of(told(marked).details))
    assert {name: value for name, value in person.items() if value} == PEOPLE[marked]


STUDIES = {
    "1984年毕业于«O青岚大学»«S物理系»。": ["- 1984 青岚大学 - -"],
    "1984年毕业于«O青岚大学»«S会计专业»，获学士学位。": ["- 1984 青岚大学 会计 本科"],
    "2003年获«L美国»«O松湾大学»工商管理硕士学位。": ["- 2003 美国松湾大学 工商管理 硕士"],
    "1985年毕业于«O青岚大学»，1991年在«O该校»获工学博士学位。": ["- 1985 青岚大学 - -", "- 1991 青岚大学 - 博士"],
    "1987年、1990年先后获«O中国科学院»«S青岚研究所»硕士、博士学位。": ["- 1987 中国科学院青岚研究所 - 硕士", "- 1990 中国科学院青岚研究所 - 博士"],
    "在«O青岚大学»分别于1987年和1990年获硕士、博士学位。": ["- 1987 青岚大学 - 硕士", "- 1990 青岚大学 - 博士"],
    "1982年毕业于«O青岚大学»，1988年获博士学位。": ["- 1982 青岚大学 - -"],
    "1978年考入«O青岚大学»«S林学系»，1982年毕业。": ["1978 1982 青岚大学 - -"],
    "1978年考入«O青岚大学»。1982年毕业于«O青岚大学»。": ["1978 1982 青岚大学 - -"],
    "«O青岚大学»理学学士、«O云溪大学»EMBA。": ["- - 青岚大学 - 本科", "- - 云溪大学 - 硕士"],
    "毕业于«O青岚大学»，«O云溪大学»«P硕士研究生»。": ["- - 青岚大学 - -", "- - 云溪大学 - 硕士"],
    "1964年毕业于«O青岚大学»并留校任教。": ["- 1964 青岚大学 - -"],
    "1974年9月参加工作，«O青岚大学»«S法律专业»毕业，大学学历。": ["- - 青岚大学 法律 本科"],
    "1996.09-1999.07 «O青岚大学»«S经济学专业»«P在职研究生»学习，获经济学博士学位": ["1996-09 1999-07 青岚大学 经济学 博士"],
    "2001-2005 «O甲局»«P局长»（其间：2002.09-2004.07«L江西省»«O委»«S党校»«S法学专业»学习；2003.03-2003.06«O中央党校»«S中青年干部培训班»学习）": ["2002-09 2004-07 江西省委党校 法学 -"],
    "1994年毕业于«O青岚工学院»，«S电器专业»。": ["- 1994 青岚工学院 电器 -"],
    "«O青岚大学»«P法学硕士研究生»毕业。": ["- - 青岚大学 法学 硕士"],
    "«O青岚大学»«S在职研究生公共管理专业»毕业。": ["- - 青岚大学 公共管理 -"],
    "毕业于«O青岚大学»«SMBA专业»，获工商管理硕士学位。": ["- - 青岚大学 工商管理 硕士"],
    "1982年毕业于«O青岚大学»，1985年获同校硕士学位。": ["- 1982 青岚大学 - -", "- 1985 青岚大学 - 硕士"],
    "毕业于«O青岚大学»，主修«P会计»。": ["- - 青岚大学 会计 -"],
    "«O青岚大学»«SMBA»«P硕士研究生»毕业。": ["- - 青岚大学 - 硕士"],
    "1982年毕业于«O青岚大学»，1985年获«O同校»博士学位。": ["- 1982 青岚大学 - -", "- 1985 青岚大学 - 博士"],
    "«O青岚大学»«S法学专业»毕业，大学学历。\n1984-1988 «O青岚大学»«S法律系»学习": ["1984 1988 青岚大学 法学 本科"],
    "«O青岚大学»毕业，管理学博士。\n1984-1988 «O青岚大学»学习\n2003-2007 «O云溪大学»学习，获博士学位": ["1984 1988 青岚大学 - -", "2003 2007 云溪大学 - 博士"],
    "«O青岚大学»毕业，在职研究生学历。\n1982-1986 «O青岚大学»学习\n1997-1999 «O中央党校»学习": ["1982 1986 青岚大学 - -", "1997 1999 中央党校 - -"],
    "«L省»«O委»«S党校»研究生学历。\n1997-1999 «L江西省»«O委»«S党校»学习": ["1997 1999 江西省委党校 - 硕士"],
    "«O青岚大学»学士。\n2003-2007 «O青岚大学»学习，获博士学位": ["- - 青岚大学 - 本科", "2003 2007 青岚大学 - 博士"],
    "本科学历，毕业于«O青岚大学»。": ["- - 青岚大学 - 本科"],
    "大专学历，«P会计师»，毕业于«O青岚大学»。": ["- - 青岚大学 - 大专"],
    "法学学士，«O青岚大学»EMBA在读。": ["- - 青岚大学 - -"],
    "本科及研究生毕业于«O青岚大学»。": ["- - 青岚大学 - 本科", "- - 青岚大学 - 硕士"],
    "本科、硕士均毕业于«O青岚大学»。": ["- - 青岚大学 - 本科", "- - 青岚大学 - 硕士"],
    "硕士，1991年毕业于«O青岚大学»，2001年毕业于«O云溪大学»。": ["- 1991 青岚大学 - -", "- 2001 云溪大学 - -"],
    "於一九九五年畢業於«O青嵐大學»，獲工商管理碩士學位。": ["- 1995 青嵐大學 工商管理 硕士"],
}  # fmt: skip


@pytest.mark.parametrize("marked", STUDIES)
def test_education(marked):
    found = [" ".join(value or "-" for value in astuple(e)) for e in told(marked).education]
    assert found == STUDIES[marked]


def test_each_degree_ends_its_own_study():
    found = told("1987年、1990年先后获«O青岚大学»硕士、博士学位。").experiences
    assert [(e.kind, e.start, e.end) for e in found] == [
        ("study", None, "1987"),
        ("study", None, "1990"),
    ]


POSTS = {
    "«P冶金装备专家»。1961年生。«O青岚工业大学»«P教授»。2005年当选为«O中国工程院»«P院士»。": ["~ 青岚工业大学教授"],
    "«O路远舟»（1951.4- ）«P土壤学家»，«O青岚大学»«P教授»。": ["~ 青岚大学教授"],
    "某甲，男。1995年加入«O云杉公司»，历任«P会计»、«P财务总监»。": ["1995~ 云杉公司", "~ 云杉公司会计", "~ 云杉公司财务总监"],
    "1995年加入«O云杉公司»，历任«P会计»、«P财务总监»。": ["1995~ 云杉公司会计", "1995~ 云杉公司财务总监"],
    "现任«O云杉公司»«P董事»。兼任«O泊远公司»«P监事»。曾任«O甲局»«P科长»。": ["~now 云杉公司董事", "~now 泊远公司监事", "~ 甲局科长"],
    "2001年就职于«O泊远公司»。2003年起任«O公司»«P总经理»。": ["2001~ 泊远公司", "2003~ 公司总经理"],
    "1982年毕业于«O青岚大学»，现任«S财务部»«P经理»。": ["~now 财务部经理"],
    "1982年毕业于«O青岚大学»，留校任教。": ["~ 青岚大学"],
    "2012.08- «L云溪市»«O委»«P副书记»，提名为«L云溪市»«P市长候选人»": ["2012-08~ 云溪市委副书记"],
    "2001-2005 «O甲局»«P局长»\n其间：2002-2003挂职任«L青岚县»«P副县长»": ["2001~2005 甲局局长", "2002~2003 青岚县副县长"],
}  # fmt: skip


@pytest.mark.parametrize("marked", POSTS)
def test_the_posts_that_were_held(marked):
    assert dated(e for e in told(marked).experiences if e.kind == "work") == POSTS[marked]


MAYOR, SECRETARY = "«L云溪市»«P市长»", "«L云溪市»«O委»«P书记»"
ENDS = {
    f"2008年1月，任{MAYOR}。\n2013年2月，任{SECRETARY}。": ["2013-02", None],
    f"2008年1月，任{MAYOR}；2013年2月，任{SECRETARY}。": ["2013-02", None],
    f"2008年1月任{MAYOR}，2013年2月任{SECRETARY}。2018年任«O云杉公司»«P董事长»。": ["2013-02", "2018", None],
    f"2008年1月任«L云溪市»«O委»«P副书记»，2008年3月任«P市长»。2013年任{SECRETARY}。": ["2013", "2013", None],
    f"2016.05-2022.10 {MAYOR}\n2022.10- {SECRETARY}": [None, "now"],
    f"2016.05— {MAYOR}\n2022年10月至 {SECRETARY}": ["2022-10", "now"],
    f"2008年任{MAYOR}。\n2010年当选«O书法家协会»«P主席»。\n2011年当选«L省»«O人大»«P代表»。\n2013年任{SECRETARY}。": ["2013", None, None, None],
    f"2008年任{MAYOR}。\n2010年在«O中央党校»学习。\n2013年任{SECRETARY}。": ["2013", "2013", None],
    f"2010年3月任{SECRETARY}。\n2014年6月，接受组织调查。\n2014年7月，被免职。": ["2014-07"],
    f"2010年3月任{SECRETARY}。\n2014年7月退休。\n2015年任«O云杉公司»«P董事长»。": ["2014-07", None],
    f"2010年3月任{MAYOR}。\n2014年7月，被免去«P市长»职务。": ["2014-07", None],
    f"2012.04— {MAYOR}\n2016年10月9日，因病逝世。": ["2016-10"],
    f"2010年3月任{MAYOR}。\n2015年1月，被罢免。": ["2015-01"],
    f"某甲，现任{SECRETARY}，曾任{MAYOR}。\n2008-2013 {MAYOR}\n2013年 {SECRETARY}": [None, "now"],
    f"某甲，现任{MAYOR}。\n2008-2013 {MAYOR}": [None, None],
    "2015年任«O甲公司»«P董事»。2018年任«O乙公司»«P监事»。": [None, None],
    f"2008年任{MAYOR}。\n2010年兼任«O书法家协会»«P主席»。\n2013年任{SECRETARY}。": ["2013", "2013", None],
    f"2012.04至今 {MAYOR}\n2016年10月，因公殉职。": ["2016-10"],
    f"2001-2005 {SECRETARY}（2003.06兼«L市»«O人大»«P主任»）": [None, "2005"],
    # Leaving, in words that name no post.
    f"2015年4月任{MAYOR}。2020年6月任期届满离任。": ["2020-06"],
    f"2015年4月任{MAYOR}。\n2017年6月，不再担任该职。\n2019年任{SECRETARY}。": ["2017-06", None],
    f"2015年4月任{MAYOR}。2017年6月接受离任审计。": [None],
    "2012年任«O甲公司»«P董事»。2015年任«O乙公司»«P监事»。2018年卸任。": [None, "2018"],
    # A post that another replaces.
    "2016年3月任«L云溪市»«P代市长»，2017年1月当选«P市长»。": ["2017-01", None],
    "2016年3月任«L云溪市»«P副市长»，同年9月任«P代市长»。": [None, None],
    "2015年獲委任為«O本公司»«P非執行董事»，並於2018年調任為«P執行董事»。": ["2018", None],
    f"2019年1月任{MAYOR}，同年9月调任«O甲局»«P局长»。": ["2019-09", None],
    f"2010年任{MAYOR}。2015年改任«L省»«O政府»«P参事»。": ["2015", None],
    # A professor's other roles.
    "1990年任«O青岚大学»«P副教授»，1995年任«P教授»，1998年任«P博士生导师»，2005年任«P副校长»。": ["1995", None, None, None],
    "1995年任«O青岚大学»«P教授»。2005年任«O云溪大学»«P校长»。": ["2005", None],
    "1995年任«O云杉证券»«P研究员»。2005年任«O云杉证券»«P副总裁»。": ["2005", None],
}  # fmt: skip


@pytest.mark.parametrize("marked", ENDS)
def test_inferred_ends(marked):
    assert [e.end_inferred for e in told(marked).experiences] == ENDS[marked]


@pytest.mark.parametrize(
    ("marked", "ends", "is_retired"),
    [
        ("2013年起任«O本公司»«P独立董事»。曾任«O青岚大学»«P教授»，已于2015年退休。", [None, "2015"], False),
        ("2008年起任«O本公司»«P独立董事»。2010年任«O云杉银行»«P行长»，2015年退休。", [None, "2015"], False),
        ("曾任«O甲局»«P科长»、«P局长»，2015年退休。", [None, "2015"], True),
        (f"2008年当选«O书法家协会»«P主席»。2010年任{MAYOR}，2015年退休。", ["2015", "2015"], True),
    ],
)  # fmt: skip
def test_retiring_from_one_employer_ends_no_post_at_another(marked, ends, is_retired):
    found = told(marked)
    assert [e.end_inferred for e in found.experiences] == ends
    assert bool(found.ending) == is_retired


def test_source_description_and_internship():
    first, second = told(
        "某甲，男。2018年在«O云杉公司»实习，负责整理合同。独立完成年度审计。\n"
        "2019年至今任«O泊远公司»«P会计»（正科级）。2021年获表彰。"
    ).experiences
    assert (first.source, first.internship) == ("2018年在云杉公司实习，负责整理合同。", True)
    assert first.description == "负责整理合同。独立完成年度审计。"
    assert (second.source, second.description) == ("2019年至今任泊远公司会计（正科级）。", "")
    assert not second.internship


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("1991-1999 云杉公司副经理、经理\n2016.08 退休", 0),
        ("某甲简历\n1991-1999 云溪市市长\n（其间：1995-1996 在党校学习）\n于2016年逝世。", 1),
        ("1991-1999 云溪市市长\n此外，还曾兼任云溪市红十字会会长。", 0),
        ("1991-1999 云杉公司经理\n负责销售，完成任务。", None),
        ("1991-1999 云杉公司 经理", None),
        ("1991-1999 云杉公司经理\n负责销售。", None),
        ("曾任云杉公司经理。", None),
    ],
)
def test_a_dated_list_is_told_from_a_resume(text, start):
    assert start_of_list(text.split("\n")) == start


PIECES = """某甲 先生 ，男 1965年生 1987年 2001-2005 2019.03- 至今 同年 毕业于 获 分别 硕士 博士学位 大学学历 在读 该校 留校 青岚大学 法律专业 党校 局长 研究生
任 历任 辞去 退休 逝世 入党 湖南人 獲 、 ， ； 。 （ ） 其间： 😀"""


@pytest.mark.parametrize("seed", range(3))
def test_any_lines_with_any_legal_spans(seed):
    rng = random.Random(seed)
    for _ in range(400):
        lines = []
        for _ in range(rng.randrange(4)):
            text, spans = "", []
            for piece in rng.choices(PIECES.split(), k=rng.randrange(20)):
                if rng.random() < 0.3:
                    label = rng.choice(["LOC", "ORG", "SUB", "POS"])
                    spans.append(Span(len(text), len(text) + len(piece), label, piece))
                text += piece
            lines.append((text, spans))
        found = read_told(lines)
        person_of(found.details)
        for entry in (*found.experiences, *found.education):
            assert entry.end in (None, "now") or (entry.start or "")[:4] <= entry.end[:4], lines
        assert all(e.status != "mentioned" and e.source for e in found.experiences), lines


@pytest.mark.parametrize(
    ("name", "floors"),
    [
        ("dev", {"posts": 90.5, "education": 86, "person": 98}),
        ("profiles-dev", {"person": 96}),
    ],
)
def test_floors_on_the_labelled_biographies(corpora, name, floors):
    found = scores(corpora / "biographies" / f"{name}.jsonl")
    assert {key: found[key] for key, floor in floors.items() if found[key] < floor} == {}


@pytest.mark.parametrize(
    ("marked", "own"),
    [
        ("白砚先生：«P董事»、«P财务总监»，1971年生。曾任«O泊远公司»«P会计»。", ["董事", "财务总监"]),
        ("顾清禾女士，1968年生，«P副总经理»。", ["副总经理"]),
        ("白砚先生，1971年生，历任«P战士»、«P班长»。", []),
        ("白砚先生，具有精算师资格，先后任«P审计员»、«P精算师»。", []),
        ("白砚先生，1971年生，«P副县长»。", []),
    ],
)  # fmt: skip
def test_a_title_beside_the_name_is_at_the_writers_employer(marked, own):
    assert [post.position for post in told(marked).experiences if is_own(post)] == own
