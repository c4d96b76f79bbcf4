"""The splitter on given spans. An appointment is written places|organisation|units|position."""

import random
from itertools import pairwise

import pytest

import resume_ner
from recipes.tagger.generate import parse_marked
from resume_ner import Span


def split(marked, **options):
    example = parse_marked(marked)
    return resume_ner.split(example.text, example.spans, **options)


def fields(a):
    return "|".join(
        ["/".join(a.location), a.organization or "", "/".join(a.units), a.position or ""]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("深圳市A公司董事、副总经理", "深圳市|A公司||董事 深圳市|A公司||副总经理"),
        ("深圳市A公司董事兼财务部经理", "深圳市|A公司||董事 深圳市|A公司|财务部|经理"),
        ("深圳市A公司财务部经理兼项目部总监", "深圳市|A公司|财务部|经理 深圳市|A公司|项目部|总监"),
        (
            "深圳市统计局行政处主任、办公室主任",
            "深圳市|统计局|行政处|主任 深圳市|统计局|办公室|主任",
        ),
    ],
)
def test_the_published_patterns_from_the_shipped_tagger(text, expected):
    found = resume_ner.split(text)
    assert " ".join(map(fields, found)) == expected
    assert [a.text for a in found] == expected.replace("|", "").split()


LINKS = {
    # Which level a title belongs to.
    "«O统计局»«S行政处»«P科员»、«P副处长»": "|统计局|行政处|科员 |统计局|行政处|副处长",
    "«O统计局»«S行政处»«P处长»、«P副局长»": "|统计局|行政处|处长 |统计局||副局长",
    "«O林业部»«S党组»«P书记»、«P部长»": "|林业部|党组|书记 |林业部||部长",
    "«O发改委»«S办公室»«P主任»、«P副主任»": "|发改委|办公室|主任 |发改委||副主任",
    "«O云杉公司»«S董事局»«P董事»、«P总裁»": "|云杉公司|董事局|董事 |云杉公司||总裁",
    "«O云杉公司»«S市场部»«P副总经理»、«P总经理»": "|云杉公司|市场部|副总经理 |云杉公司|市场部|总经理",
    "«L宜春市»«O委»«P副书记»、«P市长»、«S政法委»«P书记»": "宜春市|委||副书记 宜春市|||市长 宜春市|委|政法委|书记",
    "«L宜春市»«O委»«P常委»、«P副市长»、«S党组»«P成员»": "宜春市|委||常委 宜春市|||副市长 宜春市||党组|成员",
    # Which body a unit belongs to.
    "«O云杉银行»«S岚山分行»«P行长»、«S党委»«P书记»": "|云杉银行|岚山分行|行长 |云杉银行|岚山分行/党委|书记",
    "«O云杉公司»«S财务部»«P经理»、«S党委»«P委员»": "|云杉公司|财务部|经理 |云杉公司|党委|委员",
    "«O云杉公司»«S财务部»«P经理»、«S办公室»«P主任»": "|云杉公司|财务部|经理 |云杉公司|办公室|主任",
    "«O矿务局»«S一矿»«P技术员»、«S生产科»«P科长»、«S二矿»«P矿长»": "|矿务局|一矿|技术员 |矿务局|一矿/生产科|科长 |矿务局|二矿|矿长",
    "«O共青团»«L宜春市»«S委»«S学校部»«P部长»、«P副书记»": "宜春市|共青团|委/学校部|部长 宜春市|共青团|委|副书记",
    # Words that point back.
    "«L江西省»«L宜春市»«O委»«P书记»，«L省»«O委»«P委员»，«L市»«O政府»«P顾问»": "江西省/宜春市|委||书记 江西省|委||委员 江西省/宜春市|政府||顾问",
    "«L广东»«O林业厅»«P厅长»、«L省»«O政府»«P参事»": "广东|林业厅||厅长 广东|政府||参事",
    "«L深圳市»«O统计局»«S行政处»«P处长»、«O局»«S党委»«P委员»": "深圳市|统计局|行政处|处长 深圳市|统计局|党委|委员",
    "1990年任«O云杉公司»«S一厂»«P厂长»，«O公司»«S生产部»«P部长»": "|云杉公司|一厂|厂长 |云杉公司|生产部|部长",
    "现任«O云杉公司»«P董事»，«O公司»«P总经理»": "|云杉公司||董事 |公司||总经理",
    "«O云杉银行»«S岚山分行»«S办公室»«P主任»、«S分行»«P副行长»": "|云杉银行|岚山分行/办公室|主任 |云杉银行|岚山分行|副行长",
    "«L市»«O政府»«P秘书长»": "市|政府||秘书长",
    # Shared posts.
    "«O青禾大学»、«O岚山大学»«P教授»": "|青禾大学||教授 |岚山大学||教授",
    "«O政府»«S办公厅»«S政治处»、«S综合处»«P科员»": "|政府|办公厅/政治处|科员 |政府|办公厅/综合处|科员",
    "«L宝安区»、«L龙岗区»«O教育局»«P督学»": "宝安区|教育局||督学 龙岗区|教育局||督学",
    "«O甲公司»及«O乙公司»«P董事长»、«P总经理»": "|甲公司||董事长 |乙公司||董事长 |甲公司||总经理 |乙公司||总经理",
    # When a place carries over.
    "«L深圳市»«O统计局»«P局长»、«O财政局»«P副局长»": "深圳市|统计局||局长 深圳市|财政局||副局长",
    "«L深圳市»«O统计局»«P局长»、«O云杉公司»«P董事»": "深圳市|统计局||局长 |云杉公司||董事",
    "«L深圳市»«O统计局»«P局长»、«O国家统计局»«P顾问»": "深圳市|统计局||局长 |国家统计局||顾问",
    "«L湖南省»«O委»«P常委»、«L岳阳市»«O委»«P书记»": "湖南省|委||常委 湖南省/岳阳市|委||书记",
    "«L湖南省»«O委»«P常委»（挂职任«L深圳市»«P副市长»）": "湖南省|委||常委 深圳市|||副市长",
    # Brackets.
    "«O统计局»«P局长»（其间：在«O党校»«S青干班»学习）、«S党组»«P书记»": "|统计局||局长 |党校|青干班| |统计局|党组|书记",
    "«O外经局»（«O外事办»）«P局长»（«P主任»）": "|外经局||局长 |外事办||主任",
    "«O云杉公司»（原岚山机械厂）«P董事»": "|云杉公司||董事",
    "«O计委»（2001.02更名为«O发改委»）«P主任»": "|计委||主任",
    # Work or study with no post.
    "就职于«O云杉公司»": "|云杉公司||",
    "在«O云杉公司»工作，历任«S财务部»«P会计»": "|云杉公司|财务部|会计",
    "毕业于«O青禾大学»«S园艺专业»，留校任«P助教»": "|青禾大学|园艺专业| |青禾大学||助教",
    "任«O本公司»控股股东«O云杉集团»«P董事»": "|云杉集团||董事",
    "经«L省»«O委»批准，任«L省»«O林业厅»«P厅长»": "省|林业厅||厅长",
    "曾任职«L云溪市»«O文化局»、«O云溪学院»«S艺术系»«P副主任»": "云溪市|文化局|| |云溪学院|艺术系|副主任",
    "曾任职«O泊远机械厂»、«O云杉公司»«S财务部»«P经理»": "|泊远机械厂|| |云杉公司|财务部|经理",
    "先后在«O甲公司»、«O乙公司»工作，历任«P会计»": "|甲公司|| |乙公司|| |||会计",
    "任«O云杉公司»«P经理»，兼任多家子公司«P董事»": "|云杉公司||经理 |||董事",
    # Two bodies that are one, and one that is two.
    "«L江西省»«O委»、«L省»«O政府»«S信访局»«P局长»": "江西省|政府|信访局|局长",
    "«L江西省»«O委»、«L省»«O政府»«P副秘书长»": "江西省|委||副秘书长 江西省|政府||副秘书长",
    "«O共青团»«L宜春»«S地委»、«L宜春市»«O委»«P书记»": "宜春|共青团|地委|书记 宜春市|共青团|委|书记",
    "«O云杉银行»«L湖南省»«L衡阳市»«S分行»«P行长»": "|云杉银行|湖南省衡阳市分行|行长",
    # What is no post.
    "曾任«O云杉公司»«P财务经理»、«P注册会计师»、«P注册税务师»。": "|云杉公司||财务经理",
    "毕业于«O青禾大学»，«P高级经济师»。": "|青禾大学||",
    "«O财政局»«P副局长»、«P正处级»": "|财政局||副局长",
    "«P空气动力学专家»。": "",
    "2019年5月，«L云溪市»«O中级人民法院»公开宣判某甲受贿案。": "",
    "2003年«O云杉集团»改制后，担任«O青岚公司»«P总经理»。": "|青岚公司||总经理",
    "在«L云溪市»第五届«O人民代表大会»第一次会议上当选«P市长»": "云溪市|||市长",
    # Traditional characters stay as written.
    "«L廣東省»«O發改委»«S辦公室»«P主任»、«P副主任»，«L省»«O政府»«P參事»": "廣東省|發改委|辦公室|主任 廣東省|發改委||副主任 廣東省|政府||參事",
    # Headers in any order.
    "«P产品经理» | «L上海»«O栖木公司» | 2016/7~2019/2": "上海|栖木公司||产品经理",
    "«O栖木公司» «P产品经理» «S电商部»": "|栖木公司|电商部|产品经理",
    "«L安徽»«O栖木公司» | «P产品经理» | «L合肥»": "安徽|栖木公司||产品经理",
    "«S电商部»，«O栖木公司»，«P产品经理»": "|栖木公司|电商部|产品经理",
    "«O栖木公司»（«P产品经理»）": "|栖木公司||产品经理",
    "任（«L香港»）«O甲公司»«P董事»": "|甲公司||董事",
    "«O甲厂»«P厂长»，2003年任«O纪委»«P书记»": "|甲厂||厂长 |甲厂|纪委|书记",
    "«O甲厂»«S化验室»«P主任»、«P技术科长»": "|甲厂|化验室|主任 |甲厂||技术科长",
    "«O甲局»«P科员»，«S甲局»«S人事科»«P科长»": "|甲局||科员 |甲局|人事科|科长",
    "«O甲大学（武汉）»«P教授»，«O校»«S工会»«P主席»": "|甲大学（武汉）||教授 |甲大学（武汉）|工会|主席",
    "先后供职于«O甲厂»、«O乙局»，曾任«P科长»": "|甲厂|| |乙局|| |||科长",
    "«O甲股份»控股子公司«P青岚物流副总经理»": "|甲股份|青岚物流|副总经理",
    "«O甲集团»«P董事»，在下属«O公司»任«P经理»": "|甲集团||董事 |甲集团|下属公司|经理",
    "«O共青团»«L湖南省»«S委»«P书记»，«O共青团»«S中央»«P委员»": "湖南省|共青团|委|书记 |共青团|中央|委员",
    "«O甲研究院（有限公司»）«P院长»": "|甲研究院（有限公司）||院长",
    "«L甲省»«L乙县»«O委»«P书记»、«O团省委»«P委员»": "甲省/乙县|委||书记 甲省|团省委||委员",
    "«L乙县»«O委»«P常委»、«P副县（市）长»": "乙县|委||常委 乙县|||副县（市）长",
    "«P正定县长»": "正定|||县长",
    "«L甲县»«P科技副县长»": "甲县|||科技副县长",
    "«O十九大»«P代表»，«S中央»«P委员»": "|十九大||代表 |中央||委员",
    "下属«O甲公司»«P经理»、«S乙公司»«P经理»": "|甲公司||经理 |乙公司||经理",
    "«O商务局»«P局长»，拟提名为«P县（市、区）长候选人»": "|商务局||局长 |||县（市、区）长候选人",
    "«O甲公司»«P董事»\n«P教授»": "|甲公司||董事 |||教授",
}  # fmt: skip


@pytest.mark.parametrize("marked", LINKS)
def test_each_position_finds_its_body(marked):
    assert " ".join(map(fields, split(marked))) == LINKS[marked]


PERIODS = {
    "2001-2005 «O甲局»«P局长»（其间：2002-2003«O党校»学习）、«P书记»": "2001~2005 2002~2003 2001~2005",
    "2001-2005 «O甲局»«P局长»（其间兼任«O乙局»«P局长»）": "2001~2005 2001~2005",
    "2001-2002、2004-2005任«O甲局»«P局长»": "2001~2002 2004~2005",
    "2001年任«O甲局»«P科长»，同年9月任«P副局长»": "2001~ 2001-09~",
    "曾任«O甲局»«P科长»，现任«P局长»": "~ ~now",
    "自2015年6月起获委任为«O甲公司»«P董事»，并于2018年5月退任": "2015-06~2018-05",
    "2010年任«O甲公司»«P董事»，2015年因个人原因辞职": "2010~2015",
    "2019年由«O甲局»«P副局长»调任«O乙局»«P局长»": "~2019 2019~",
    "现任«O甲公司»«P董事»，任期自2010年6月至2013年6月": "2010-06~2013-06",
    "曾任«O甲公司»«P监事»（任期2001年至2004年）": "2001~2004",
    "2007\\1-2010\\11«O甲公司»«P经理»": "2007-01~2010-11",
    "2020年离职创办«O乙公司»": "2020~",
    "现任«O甲局»«P局长»，曾任«P科长»": "~now ~",
    "2001年任«O甲局»«P科长»，后任«P局长»": "2001~ ~",
    "2001年任«O甲局»«P科长»。«O乙局»«P局长»": "2001~ ~",
    "1965年5月出生，历任«O甲局»«P科长»": "~",
    "1987年参加工作，现任«O甲局»«P局长»": "~now",
    "2010年起任«O甲局»«P局长»至今": "2010~now",
    "2010年任«O甲局»«P局长»，2012年辞职": "2010~2012",
    "2010年任«O甲局»«P局长»，2012年获表彰": "2010~",
    "历任«O甲局»«P科员»（2001-2003）、«P科长»（2003-2005）": "2001~2003 2003~2005",
    "«O甲公司» «P董事»兼«P经理» 2019.03-至今": "2019-03~now 2019-03~now",
    "«O甲公司» «P会计» 2015-2017；«O乙公司» «P经理» 2017-2019": "2015~2017 2017~2019",
    "«P会计» 2015-2017 «O甲公司»": "2015~2017",
    "«O甲公司»（2015-2017）«P会计»": "2015~2017",
    "【2015-2017】«O甲公司»«P会计»": "2015~2017",
    "«O2022年冬奥会组委会»«P副主席»": "~",
    "某先生于2004年至2009年任«O甲公司»«P董事»": "2004~2009",
    "彼於2008年至2013年期間擔任«O甲公司»«P董事»，現為«P主席»": "2008~2013 ~now",
    "1974年参加工作，«O青禾大学»«S法律专业»毕业": "~",
    "1974年参加工作，任«O甲厂»«P工人»": "1974~",
    "2003年获«O青禾大学»硕士学位，«O甲公司»«P董事»": "2003~ ~",
    "2001-2007 «O甲局»«P副局长»、«P局长»（2004.06）": "2001~2007 2004-06~2007",
    "2001-2007 «O甲局»«P副局长»、«P局长»（2004.06任）": "2001~2007 2004-06~2007",
    "2001-2007 «O甲局»«P局长»（2004.06免）、«S党组»«P书记»": "2001~2004-06 2001~2007",
}


@pytest.mark.parametrize("marked", PERIODS)
def test_each_post_gets_its_period(marked):
    assert " ".join(f"{a.start or ''}~{a.end or ''}" for a in split(marked)) == PERIODS[marked]


STATUSES = {
    "2021.08，辞去«L莆田市»«P市长»职务": "left:~2021-08",
    "2021年8月不再担任«O甲局»«S党组»«P书记»、«P局长»": "left:~2021-08 left:~2021-08",
    "2021年8月，免去任某担任的«O甲局»«P局长»职务": "left:~2021-08",
    "2021年8月，其担任的«O甲局»«P局长»职务被免去": "left:~2021-08",
    "2021年8月辞去«O甲局»«P局长»职务，任«O乙局»«P局长»": "left:~2021-08 held:2021-08~",
    "2021年8月任«O乙局»«P局长»，不再兼任«O甲局»«P局长»": "held:2021-08~ left:~2021-08",
    "2021年8月从«O甲公司»离职": "left:~2021-08",
    "2010年任«O甲局»«P局长»，2015年退休": "held:2010~",
    "2021年8月5日，«L莆田市»«O委»«P书记»张某出席会议": "mentioned:~",
    "2021年8月，«P市长»王某某、«P副市长»李某到岚山看望群众": "mentioned:~ mentioned:~",
    "2021年8月，«L莆田市»«O人大常委会»会议决定任命张某为«L市»«O财政局»«P局长»": "held:2021-08~",
    "2021年8月，«O组织部»«P部长»王某宣布，李某任«O甲局»«P局长»": "mentioned:~ held:2021-08~",
    "2021年8月，«O省委»召开会议。«O组织部»来人，免去张某的«O甲局»«P局长»职务": "left:~2021-08",
    "2021年8月，拟任«O甲局»«P局长»": "mentioned:~",
    "2018年9月，被提名为«L云溪市»«P市长»。": "mentioned:~",
    "2018.09-2019.01 «L云溪市»«O委»«P副书记»、«P市长候选人»": "held:2018-09~2019-01 mentioned:2018-09~2019-01",
    "2005年当选为«O中国科学院»«P院士»。": "mentioned:2005~",
    "«O检察院»指控：2001年至2016年，某乙利用担任«L青岚县»«P县长»的职务便利，为他人谋利。": "mentioned:~",
    "2001-2005 «O甲局»«P局长»，多次出席国际会议": "held:2001~2005",
}


@pytest.mark.parametrize("marked", STATUSES)
def test_a_post_left_or_mentioned_is_not_one_begun(marked):
    found = (f"{a.status}:{a.start or ''}~{a.end or ''}" for a in split(marked))
    assert " ".join(found) == STATUSES[marked]


@pytest.mark.parametrize(
    ("marked", "field", "expected"),
    [
        ("«O甲公司»«P董事»兼«P经理»，«O乙公司»«P监事»", "concurrent", [False, True, False]),
        ("«O甲公司»«P董事»，兼任«O乙公司»«P监事»、«O丙公司»«P董事»", "concurrent", [False, True, True]),
        ("«O甲局»«P局长»、«O乙局»«P局长»（兼）、«P书记»", "concurrent", [False, True, False]),
        ("历任«O甲公司»«P董事»兼«P经理»、«P董事长»", "concurrent", [False, True, False]),
        ("«O甲公司»«S兼并重组办公室»«P主任»、«O乙大学»«P兼职教授»", "concurrent", [False, False]),
        ("历任«O甲局»«P科员»、«P科长»，现任«P局长»", "sequential", [True, True, False]),
        ("1990-1999年先后担任«O甲局»«P科员»、«P科长»，1999年任«P局长»", "sequential", [True, True, False]),
        ("«O甲局»«P科长»、«P副局长»（正厅级，主持工作）（兼）", "notes", [(), ("正厅级", "主持工作")]),
        ("«O甲局»«P科长»（其间：挂职任«L岚山县»«O委»«P常委»、«P副县长»）", "notes", [(), ("挂职",), ("挂职",)]),
        ("1991-1999 «O甲局»«P副局长»、«P局长»、«S党组»«P书记»", "sequential", [True, True, False]),
        ("1991-1999 «O甲局»«S人事科»«P科员»、«P副科长»", "sequential", [True, True]),
        ("1991-1999 «O青禾大学»«P讲师»、«P教授»、«P名誉教授»", "sequential", [True, True, False]),
        ("2006-2011 «L青岚县»«P副县长»、«P代县长»", "sequential", [False, False]),
        ("2006-2011 «L青岚县»«O委»«P副书记»、«P代县长»、«P县长»", "sequential", [False, True, True]),
        ("«L云溪市»第五届、第六届«O政协»«P委员»、«O甲公司»«P董事»", "notes", [("第五届、第六届",), ()]),
        ("«O甲公司»第八屆«S董事會»«P董事»（正處級）", "notes", [("第八屆", "正處級")]),
        ("«O甲局»«P副局长»，主持工作", "notes", [("主持工作",)]),
        ("«O甲公司»（股票代码000000）«P董事»", "notes", [()]),
        ("«O青禾大学»«S园艺系»学习，«O岚山大学»任教", "kind", ["study", "work"]),
        ("«O青禾大学»«P硕士研究生»、«P博士生导师»", "kind", ["study", "work"]),
        ("任职于«O青禾大学»«S园艺学院»", "kind", ["work"]),
        ("2012-2016 «O青禾大学» «S园艺» 本科", "kind", ["study"]),
        ("«O共青团»«L宜春市»«S委»«P书记»、«P市长»", "employer", ["共青团宜春市", "宜春市"]),
    ],
)  # fmt: skip
def test_manner(marked, field, expected):
    assert [getattr(a, field) for a in split(marked)] == expected


def test_the_employer_and_the_date_of_the_text():
    marked = "现任«O本公司»«P董事»、«O乙公司»«P监事»，2030年至今任«O公司»«P顾问»"
    found = split(marked, employer="云杉股份", as_of="2020-12-31")
    assert [(a.text, a.end) for a in found] == [
        ("云杉股份董事", "2020-12"),
        ("乙公司监事", "2020-12"),
        ("云杉股份顾问", "now"),
    ]
    with pytest.raises(resume_ner.ResumeNerError, match="not a date"):
        split(marked, as_of="yesterday")


PIECES = """市 省 湖南省 岳阳市 高新区 委 政府 公司 本公司 该所 局 统计局 共青团 党组 组织部 办公室 专业 市长 局长 主任 副主任 书记
兼 兼任 任 历任 现任 曾任 辞去 出席 张某 学习 工作 挂职 至今 同年9月 2019.03 2001-2005 2019年13月 、 ， ； 。 （ ） 其间： 😀 \\n"""


@pytest.mark.parametrize("seed", range(5))
def test_any_text_with_any_legal_spans(seed):
    rng = random.Random(seed)
    pieces = [piece.replace("\\n", "\n") for piece in PIECES.split()]
    for _ in range(1500):
        text, spans = "", []
        for piece in rng.choices(pieces, k=rng.randrange(25)):
            if rng.random() < 0.5:
                label = rng.choice(["LOC", "ORG", "SUB", "POS", "POS", "OTHER"])
                spans.append(Span(len(text), len(text) + len(piece), label, piece))
            text += piece
        found = resume_ner.split(text, spans)
        for a in found:
            parts = [*a.location, a.organization or "", *a.units, a.position or "", *a.notes]
            assert all(part in text for part in parts), (text, spans)
            assert not a.start or a.end in (None, "now") or a.start[:4] <= a.end[:4], (text, spans)
        positions = [a.position for a in found]
        for before, span in pairwise(spans):
            has_body = before.label in ("LOC", "ORG", "SUB") and before.end == span.start
            assert span.label != "POS" or not has_body or span.text in positions, (text, spans)


@pytest.mark.parametrize(
    "piece",
    [
        "«O甲公司»、",
        "«O甲局»«P局长»（",
        "«P局长»（兼）",
        "«S一处»",
        "«L高新区»«P区长»、",
        "2001-2002、«P局长»",
        "«O甲局»学习",
    ],
)
def test_the_result_grows_no_faster_than_the_line(piece):
    found = split(piece * 3000 + "«P主任»、" * 50)
    assert sum(len(a.text) + len(a.notes) for a in found) < 300_000


@pytest.mark.parametrize("name", ["王某某", "曾某某", "任某", "欧阳某某"])
def test_a_title_before_any_surname_is_only_mentioned(name):
    text = f"青川市市长{name}出席会议"
    spans = [Span(0, 3, "LOC", "青川市"), Span(3, 5, "POS", "市长")]
    assert [a.status for a in resume_ner.split(text, spans)] == ["mentioned"]
