import json

import pytest

import resume_ner
from recipes.tagger.generate import parse_marked
from resume_ner.careers.ranks.tables import highest
from tests.support import error, invoke, records

# A line, and then the rank and the sector of each of its posts.
POSTS = """
«L山东省»«P省长»                                     正部级 government
«L泰安市»«O委»«P副书记»、«P市长»                       副厅级 party 正厅级 government
«L泰安市»«P常务副市长»                                副厅级 government
«L泰安市»«P市长助理»                                  正处级 government
«L宁阳县»«O委»«P常委»、«S组织部»«P部长»                 副处级 party 副处级 party
«L宁阳县»«O委»«S组织部»«P副部长»                       副科级 party
«L山东省»«O委»«S组织部»«P常务副部长»                    正厅级 party
«L山东省»«O委»«P组织部长»                             副部级 party
«L山东省»«O政府»«P副秘书长»                            副厅级 government
«L山东省»«O财政厅»«S预算处»«P处长»                      正处级 government
«L山东省»«O财政厅»«P副处长»                            副处级 government
«L山东省»«O财政厅»«S党组»«P书记»                        正厅级 government
«L山东省»«O财政厅»«S纪检组»«P组长»                      副厅级 government
«L山东省»«O政府»«S国有资产监督管理委员会»«P主任»           正厅级 government
«L泰安市»«O财政局»«S预算科»«P科长»                      正科级 government
«L苏州市»«O财政局»«S预算处»«P处长»                      正科级 government
«L宁阳县»«O财政局»«P局长»                              正科级 government
«L宁阳县»«L华丰镇»«O党委»«P委员»                        副科级 party
«L宁阳县»«L华丰镇»«P镇长»                              正科级 government
1995年«L菏泽»«O地委»«P委员»                            副厅级 party
«L泰安市»«O纪委»«P书记»                                副厅级 party
«L泰安市»«O中级人民法院»«P院长»                          副厅级 judiciary
«L泰安市»«O人大常委会»«P副主任»                          副厅级 congress
«L泰安市»«O政协»«P主席»                                正厅级 consultative
«O共青团»«L山东省»«S委»«P副书记»                         副厅级 league
«L泰安市»«O妇联»«P主席»                                正处级 association
«L北京市»«L海淀区»«P区长»                              正厅级 government
«L北京市»«L海淀区»«L中关村街道»«O办事处»«P主任»            正处级 government
2005年«L青岛市»«P市长»                                副部级 government
1988年«L青岛市»«P市长»                                正厅级 government
2005年«L青岛市»«O财政局»«P局长»                         副厅级 government
2005年«L青岛市»«O财政局»«S预算处»«P处长»                 正处级 government
2005年«L青岛市»«L市南区»«P区长»                         副厅级 government
1990年«L重庆市»«P市长»                                正厅级 government
2000年«L重庆市»«P市长»                                正部级 government
2005年«L新泰市»«P市长»                                正处级 government
1990年«L江西省»«L宜春市»«P市长»                         正处级 government
2005年«L江西省»«L宜春市»«P市长»                         正厅级 government
2005年«L仙桃市»«O委»«P书记»                            副厅级 party
«O国务院»«P副总理»                                    副国级 government
«O财政部»«P副部长»                                    副部级 government
«O财政部»«S预算司»«S综合处»«P处长»                       正处级 government
«O国家统计局»«P副局长»                                 正厅级 government
«O中央组织部»«S干部一局»«P局长»                          正厅级 party
«O团中央»«S书记处»«P第一书记»                           正部级 league
«L山东省»«O财政厅»«P二级巡视员»                          副厅级 government
«L泰安市»«O财政局»«P副主任科员»                          副科级 government
«O山东农业大学»«P副校长»                                副厅级 education
«O北京大学»«S法学院»«P院长»                             正处级 education
«L泰安市»«O政府»«S党组»«P成员»、«P秘书长»                 正处级 government 正处级 government
«O哈佛大学»«P校长»                                    - education
«O山东大学»«P教授»                                    - education
«O山东大学»«S附属医院»«P医师»                           - other
«L山东省»«O委»«S党校»«P教员»                            - education
«O山东大学»«S中文系»学习                                - education
«L泰安市»«O政协»«P委员»                                - consultative
«L泰安»«O军分区»«S党委»«P第一书记»                       - military
«L宁阳县»«L华丰镇»«L东庄村»«O党支部»«P书记»               - other
«L泰安市»«L高新区»«O管委会»«P主任»                       - government
«L市»«O财政局»«P局长»                                  - government
«O云杉集团»«S党委»«P书记»                               - enterprise
«O云杉公司»«S证券部»«P部长»                             - enterprise
«O云杉»«P产品经理»                                     - enterprise
«O云杉证券股份有限公司»«S青川分公司»«P总经理»               - finance
«O化工部»«S第六设计院»«P工程师»                          - research
«O中国建筑学会»«P理事长»                                - association
«L宁阳县»«O农业»«P副局长»                              副科级 government
«L宁阳县»«O科技»«P副县长»                              副处级 government
1995年«L菏泽地区»«O行署»«S科技»«P副专员»                 副厅级 government
«L山东省»«O财政厅»«S综合处（人事处）»«P处长»              正处级 government
«L山东省»«O委»«S政法委»«P副秘书长»                       正处级 party
«L山东省»«O纪委»«P秘书长»                              副厅级 party
«L山东省»«O纪委»«S驻财政厅纪检组»«P组长»                  副厅级 party
«L山东省»«O委»«S组织部»«S纪检组»«P组长»                   副厅级 party
«O全国工商联»«S党组»«P成员»                             副部级 association
«O山东大学»«S图书馆»«P馆长»                             正处级 education
«O山东大学»«S中文系»«S团总支»«P书记»                      正科级 league
«O民进中央»«P委员»                                    - association
«L民盟»«O中央»«P常委»                                  - association
«L河北省»«O委»«P主委»、«P秘书长»                         - association - association
«O民革北京大学»«S支部»«P主委»                            - association
«L宁阳县»«L民建乡»«O党委»«P书记»                         正科级 party
«O民进实业公司»«P经理»                                  - enterprise
十八届«S中央»«P候补委员»                                 - party
十九届«S中央纪委»«P委员»                                 - party
«O《岚山研究》»«P编委»                                   - other
«O《银行家》»«S编委会»«P主任»                             - other
«O《岚山大学》编委会»«P委员»                              - other
«OLanshanReview»«P编委»                               - other
«O中国足协»«P副主席»                                    - association
«O国家铁路局»«P局长»                                    副部级 government
«O青川科技城»«S党工委»«P书记»                             - party
«O青川科技城»«S管委会»«P主任»                             - government
«P总设计师»                                           - -
"""
STATED = """
«L泰安市»«O委»«P副书记»（正厅级）          正厅级
«L泰安市»«O委»«P副书记»（保留正厅长级）     正厅级
«L泰安市»«O委»«P副书记»（正市级）          正厅级
«L泰安市»«O政府»«P副秘书长»（正县）         正处级
«L泰安市»«O财政局»«P副处级调研员»          副处级
«L山东省»«O委»«S办公厅»«P处级秘书»          正处级
«O财政部»«S办公厅»«P副主任»（正局级）        正厅级
«L北京市»«O财政局»«P副局长»（正局级）        正厅级
2005年«L青岛市»«O财政局»«P副局长»（正局级）  副厅级
«O云杉集团»«P总经理»（副部级）              副部级
"""


def split(line, **options):
    example = parse_marked(line)
    return resume_ner.Pipeline(**options).split(example.text, example.spans)


def rows(table):
    return [(line, values) for line, *values in map(str.split, table.strip().splitlines())]


@pytest.mark.parametrize(("line", "expected"), rows(POSTS))
def test_the_usual_rank_and_the_sector(line, expected):
    posts = split(line)
    assert [value or "-" for post in posts for value in (post.rank, post.sector)] == expected
    assert not any(post.rank_stated for post in posts)


@pytest.mark.parametrize(("line", "expected"), rows(STATED))
def test_a_stated_rank_wins(line, expected):
    (post,) = split(line)
    assert (post.rank, post.rank_stated) == (expected[0], True)


def test_a_rank_at_the_end_of_a_line_bounds_its_other_posts():
    posts = split("«L山东省»«O口岸办»«P主任»、«O商务厅»«P副厅长»（副厅级）")
    assert [post.rank for post in posts] == ["副厅级", "副厅级"]


@pytest.mark.parametrize(
    ("title", "acting"),
    [("代市长", True), ("代理市长", True), ("市长", False), ("代表", False), ("代课教师", False)],
)
def test_acting(title, acting):
    assert split(f"«L泰安市»«P{title}»")[0].acting == acting


@pytest.mark.parametrize(
    ("tables", "line", "expected"),
    [
        ({"bodies": {"正厅级": "云杉集团"}}, "«O云杉集团有限公司»«P副总经理»", "副厅级 enterprise"),
        ({"bodies": {"none": "山东大学"}}, "«O山东大学»«P校长»", "None education"),
        ({"posts": {"副部级": "泰安市委书记"}}, "«L泰安市»«O委»«P书记»", "副部级 party"),
        (
            {"places": {"sub_prefecture": "新泰市:2006-"}},
            "2010年«L新泰市»«P市长»",
            "副厅级 government",
        ),
        (
            {"places": {"sub_prefecture": "新泰市:2006-"}},
            "2001年«L新泰市»«P市长»",
            "正处级 government",
        ),
        ({"sectors": {"government": "中国人民银行"}}, "«O人民银行»«P行长»", "正部级 government"),
    ],
)
def test_a_users_own_tables_win(tables, line, expected):
    (post,) = split(line, ranks=tables)
    assert f"{post.rank} {post.sector}" == expected


def test_own_tables_reach_the_workers(write):
    tables = write("ranks.toml", '[posts]\n"副部级" = "泰安市市长"', "gbk")
    lines = write("a.txt", "泰安市市长")
    (record,) = records("split", lines, "--ranks", tables, "--workers", 2)
    assert record["appointments"][0]["rank"] == "副部级"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("云杉集团,正厅级", "write a section such as [bodies]"),
        ('[body]\n"正厅级" = "云杉集团"', "body is no section"),
        ('[bodies]\n"厅级" = "云杉集团"', "厅级 is not one of 科员"),
        ('[bodies]\n"正厅级" = ["云杉集团"]', "must be one string"),
        ('[places]\ncounty = "新泰市:06"', "is not a place such as"),
        ('[levels]\ncounty = "正处级"', "two or three ranks"),
    ],
)
def test_bad_tables_are_named(write, content, message):
    tables = write("ranks.toml", content)
    assert message in error("split", write("a.txt", "泰安市市长"), "--ranks", tables)


@pytest.mark.parametrize("command", ["split", "parse"])
def test_a_users_column_called_rank_keeps_its_name(write, command):
    table = write("a.csv", "rank,简历\n3,2001.03-2006.03 泰安市市长\n")
    header, row = invoke(command, table, "-f", "csv").stdout.lstrip("\ufeff").split("\n")[:2]
    cells = dict(zip(header.split(","), row.split(","), strict=True))
    assert (cells["rank"], cells["parsed_rank"]) == ("3", "正厅级")


def test_the_dev_lines_get_their_ranks_and_sectors(corpora):
    path = corpora / "career-lines" / "ranks-dev.jsonl"
    gold = list(map(json.loads, path.read_text("utf-8").splitlines()))
    ranks, sectors = [], []
    for line, record in zip(gold, records("split", path), strict=True):
        posts = record["appointments"]
        if line["rank"]:
            ranks.append((line["rank"], highest(post["rank"] for post in posts)))
        found = {reading(post): post["sector"] for post in posts}
        sectors += [found[text] == sector for text, sector in line["sectors"] if text in found]
    given = [wanted == rank for wanted, rank in ranks if rank]
    assert len(given) >= 0.90 * len(ranks) > 0
    assert sum(given) >= 0.96 * len(given)
    assert sum(sectors) >= 0.95 * len(sectors) > 0


def reading(post):
    names = (*post["location"][-1:], post["organization"], *post["units"], post["position"])
    return "".join(filter(None, names))
