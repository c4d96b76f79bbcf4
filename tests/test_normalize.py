"""Normalisation on given spans."""

import random
from dataclasses import astuple, replace

import pytest

import resume_ner
from benchmarks.places import coverage
from recipes.tagger.generate import parse_marked
from resume_ner.careers.normalize.normalizer import normalize_career
from resume_ner.careers.split.splitter import split_spans
from resume_ner.knowledge.gazetteer import FIRST_YEAR, LAST_YEAR, called
from resume_ner.records import Normalized
from resume_ner.training.tagger.corpus_files import read_corpus


def written(*lines):
    return [split_spans(example.text, example.spans) for example in map(parse_marked, lines)]


def last(*lines):
    """The names of a career's last post."""
    return normalize_career(written(*lines))[-1][-1].normalized


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("«L深圳»«L南山区»«O教育局»", "广东省 深圳市 南山区 440305"),
        ("«L宜春»«O统计局»", "江西省 宜春市 - 360900"),
        ("1995年«L宜春»«O地委»", "江西省 宜春地区 - 362200"),
        ("1995年«L宜春市»«O统计局»", "江西省 宜春地区 宜春市 362201"),
        ("2005年«L宜春市»«O统计局»", "江西省 宜春市 - 360900"),
        ("1986年«L宝安县»«O教育局»", "广东省 深圳市 宝安县 440321"),
        ("«L菏泽地区»«O行署»", "山东省 菏泽地区 - 372900"),
        ("1990年«L毕节市»«O行署»", "贵州省 毕节地区 - 522400"),
        ("1990年«L重庆市»«O统计局»", "四川省 重庆市 - 510200"),
        ("2005年«L重庆市»«O统计局»", "重庆市 重庆市 - 500000"),
        ("«L北京»«L朝阳区»«O统计局»", "北京市 北京市 朝阳区 110105"),
        ("«L济源市»«O统计局»", "河南省 - 济源市 419001"),
        ("«L恩施州»«O统计局»", "湖北省 恩施土家族苗族自治州 - 422800"),
        ("2022年«L杭州市»«L钱塘区»«O统计局»", "浙江省 杭州市 钱塘区 330114"),
        ("«L东莞市»«L长安镇»«O政府»", "广东省 东莞市 - 441900"),
        ("«O深圳市发改委»", "广东省 深圳市 - 440300"),
        ("«O荆州军分区»", "湖北省 荆州市 - 421000"),
        ("1999年«L柳州»«O云杉机械厂»", "广西壮族自治区 柳州市 - 450200"),
        ("1999年«L柳州»«O地委»", "广西壮族自治区 柳州地区 - 452200"),
        ("1985年«O共青团»«L石家庄»«S地委»", "河北省 石家庄地区 - 132300"),
        ("2010年«L深圳市»«L坪山新区»«O管委会»", "广东省 深圳市 - 440300"),
        ("«L浦东新区»«O统计局»", "上海市 上海市 浦东新区 310115"),
        ("«L江苏省»«L鼓楼区»«O统计局»", "江苏省 - - 320000"),
    ],
)
def test_places_are_completed_and_coded_for_their_year(line, expected):
    assert " ".join(value or "-" for value in astuple(last(f"{line}«P主任»"))[:4]) == expected


@pytest.mark.parametrize(
    "place", ["朝阳区", "鼓楼区", "南山区", "朝阳", "市", "新区", "某市", "城关镇"]
)
def test_an_ambiguous_place_is_not_guessed(place):
    assert last(f"2011年«L{place}»«O教育局»«P局长»") == Normalized()


@pytest.mark.parametrize(
    ("others", "place", "code"),
    [
        (["南京市"], "鼓楼区", "320106"),
        (["福州市"], "鼓楼区", "350102"),
        (["南京市", "福州市"], "鼓楼区", None),
        (["江苏省"], "鼓楼区", None),
        (["长春市"], "朝阳区", "220104"),
        (["北京市"], "朝阳区", "110105"),
        ([], "白河", "610929"),
        (["陕西省"], "白河", "610929"),
        (["吉林省"], "白河", None),
        (["北京市"], "昆山", "320583"),
    ],
)
def test_the_rest_of_the_career_settles_a_place(others, place, code):
    rest = [f"«L{other}»«O财政局»«P科长»" for other in others]
    line = f"«L{place}»«O林业局»«P局长»"
    assert last(*rest, line).division_code == code
    assert normalize_career(written(line, *rest))[0][0].normalized.division_code == code


@pytest.mark.parametrize(
    ("full", "spellings"),
    [
        (
            "中共泰安市委员会",
            "«L泰安市»«O委» «L山东»«L泰安»«O市委» «O中共泰安市委员会» «L泰安市»«O组织部»",
        ),
        (
            "泰安市人民政府",
            "«L泰安市»«O政府» «L泰安»«P市长» «L泰安市»«P常务副市长» «L泰安市»«O政府办»",
        ),
        ("宁阳县人民政府", "«L宁阳县»«P县长» «L泰安市»«L宁阳县»«O人民政府»"),
        ("吉林市人民政府", "«P吉林市长» «L吉林市»«P市长»"),
        ("吉林省人民政府", "«P吉林省长» «P吉林省副省长»"),
        ("中共泰安市纪律检查委员会", "«L泰安市»«O纪委» «L泰安市»«O委»«S纪委»"),
        ("阿拉善盟行政公署", "«L阿拉善盟»«P盟长» «L阿盟»«O行署»"),
        ("香港特别行政区政府", "«L香港»«O政府»"),
        ("美国政府", "«L美国»«O政府»"),
        (
            "深圳市发展和改革委员会",
            "«L深圳市»«O发改委» «L广东省»«L深圳市»«O发展和改革委员会» «O深圳发改委»",
        ),
        ("深圳市国有资产监督管理委员会", "«L深圳»«O国资委» «L深圳市»«O政府»«S国资委»"),
        ("深圳市南山区人力资源和社会保障局", "«L深圳»«L南山区»«O人社局»"),
        ("山东省新闻出版局", "«L山东省»«O新闻出版局（版权局）» «L山东»«O新闻出版局）»"),
        ("共青团山东省委员会", "«L山东»«O团省委» «O共青团»«L山东省»«S委»"),
        ("山东省人民代表大会常务委员会", "«L山东省»«O人大»«P副主任» «L山东省»«O人大»«P常委»"),
        ("舟曲县第一中学", "«L舟曲县»«O一中» «L甘肃省»«L舟曲县»«O第一中学»"),
        ("国家发展和改革委员会", "«O国家发改委» «O国家发展改革委»"),
        ("财政部", "«O国家财政部» «O中华人民共和国财政部»"),
        ("国家安全部", "«O国家安全部»"),
        ("国家电网总部", "«O国家电网总部»"),
        ("共青团中央委员会", "«O团中央» «O共青团中央学校部»"),
        ("北京大学", "«O北大» «O北大经济学院»"),
        ("东北师范大学", "«O东北师大»"),
        ("中国工商银行", "«O工行» «O工行深圳分行» «L深圳市»«O工行»"),
        ("北大荒集团", "«O北大荒集团»"),
        ("中建三局", "«O中建三局»"),
        ("云杉互联", "«O云杉互联»"),
        ("云杉科技（深圳）有限公司", "«O云杉科技(深圳)有限公司»"),
    ],
)
def test_one_body_has_one_name(full, spellings):
    lines = [line if "«P" in line else f"{line}«P干部»" for line in spellings.split()]
    assert {last(line).organization for line in lines} == {full}


@pytest.mark.parametrize(
    "name",
    "本公司 公司 发改委 团省委 财政局 某科技公司 第八中学 平安小学 投资公司 工业总公司 山师大".split(),
)
def test_a_name_that_many_bodies_bear_is_unknown(name):
    assert last(f"«O{name}»«P干部»").organization is None


@pytest.mark.parametrize(
    ("before", "line", "expected"),
    [
        (["«L泰安市»«P副市长»"], "«L市»«O委»«P书记»", "中共泰安市委员会"),
        (["«L泰安市»«P副市长»"], "«P市长»", "泰安市人民政府"),
        (["«L泰安市»«P副市长»"], "«L省»«O人社厅»«P厅长»", "山东省人力资源和社会保障厅"),
        (["«L泰安市»«P副市长»", "«L市»«O委»«P常委»"], "«O团省委»«P书记»", "共青团山东省委员会"),
        (["«L泰安市»«P副市长»", "«O中央党校»学习"], "«L市»«O委»«P书记»", "中共泰安市委员会"),
        (["«L泰安市»«O财政局»«P科长»"], "«O局»«S办公室»«P主任»", "泰安市财政局"),
        (["«L泰安市»«O财政局»«P科长»"], "«P副局长»", "泰安市财政局"),
        (["«L泰安市»«O财政局»«P科长»，«O统计局»«P科长»"], "«O局»«S办公室»«P主任»", None),
        (["«L泰安市»«P副市长»，«L济南市»«O政协»«P委员»"], "«L市»«O委»«P书记»", None),
        (["«L泰安市»«P副市长»", "«O财政部»«P处长»"], "«L市»«O财政局»«P局长»", None),
        (["«L北京市»«O教委»«P科长»"], "«L省»«O教育厅»«P处长»", None),
        (["«O云杉公司»«P经理»"], "«O本公司»«P董事»", None),
    ],
)
def test_a_bare_word_takes_the_line_before_if_that_leaves_no_doubt(before, line, expected):
    assert last(*before, line).organization == expected
    assert last(line).organization is None


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("«O云杉»«P经理»", "杭州云杉科技有限公司"),
        ("«L深圳市»«O规土委»«P处长»", "深圳市规划和国土资源委员会"),
        ("«L深圳»«O地铁»«P经理»", "深圳市地铁集团有限公司"),
        ("«O北大»«P教授»", "北方大学"),
    ],
)
def test_own_short_forms_add_to_the_shipped_ones_and_win(line, expected):
    forms = {
        "云杉": "杭州云杉科技有限公司",
        "规土委": "规划和国土资源委员会",
        "深圳地铁": "深圳市地铁集团有限公司",
        "北大": "北方大学",
    }
    example = parse_marked(line)
    (post,) = resume_ner.split(example.text, example.spans, short_forms=forms)
    assert post.normalized.organization == expected


def test_any_career_keeps_its_fields_and_gets_codes_that_fit_its_names():
    rng = random.Random(0)
    places = "广东 深圳市 南山区 市 省 区 新区 朝阳 菏泽地区 美国 城关镇 高新区 （ 中国（深圳） 内蒙".split()
    bodies = "委 政府 人民政府 发改委 局 团省委 共青团 地委 人大 北大 本公司 一中 ） 第十届 国家 军分区".split()
    choices = [
        ["", "1975年", "1995-2003年", "2030年至今"],
        *[["", *(f"«L{place}»" for place in places)]] * 2,
        ["", *(f"«O{body}»" for body in bodies)],
        ["", "«S党组»", "«S地委»", "«S国资委»", "«S常委会»"],
        ["", "«P市长»", "«P副局长»", "«P主席»", "学习"],
    ]
    coded = 0
    for _ in range(400):
        lines = written(*("".join(map(rng.choice, choices)) for _ in range(4)))
        filled = normalize_career(lines)
        unfilled = {"normalized": Normalized(), "rank": None, "sector": None}
        unfilled |= {"rank_stated": False, "acting": False}
        assert [[replace(p, **unfilled) for p in line] for line in filled] == lines
        for names in (post.normalized for line in filled for post in line):
            if names.division_code:
                coded += 1
                divisions = called(names.county or names.city or names.province)
                terms = [term for division in divisions for term in division.terms]
                assert names.division_code in {term.code for term in terms}
                assert all(FIRST_YEAR <= term.first <= term.last <= LAST_YEAR for term in terms)
    assert coded > 200


def test_places_in_the_dev_set_get_codes(corpora):
    examples = read_corpus(str(corpora / "career-lines" / "dev.jsonl"))
    placed, coded, agreed = coverage(examples, corpora, use_spans=True)
    assert coded >= 0.99 * placed > 0
    assert agreed >= 0.97 * coded


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("«L江西省»«O委»«S党校»«S教务处»", "中共江西省委党校"),
        ("«L四川省»«O委»«S第二党校»«S中青班»", "中共四川省委第二党校"),
        ("«L宜春市»«O委党校»", "中共宜春市委党校"),
        ("«L忠县»«O党校»", "中共忠县委党校"),
        ("«L江西省»«O委»«S党校（省行政学院）»", "中共江西省委党校"),
        ("«O中央党校»", "中共中央党校"),
        ("«L江西省»«O原粮食局»", "江西省粮食局"),
        ("«O原子能研究院»", "原子能研究院"),
        ("«O团十六届中央»", "共青团中央委员会"),
        ("«L内蒙古»«O锡盟财政局»", "锡林郭勒盟财政局"),
        ("«L廣東省»«L深圳市»«O發改委»", "深圳市发展和改革委员会"),
        ("«O雲杉控股有限公司»", "云杉控股有限公司"),
        ("«L陕西省»«L乾县»«O教育局»", "乾县教育局"),
    ],
)
def test_party_schools_former_names_and_traditional_characters(line, expected):
    assert last(f"{line}«P主任»").organization == expected


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("民革", "中国国民党革命委员会"),
        ("民盟", "中国民主同盟"),
        ("民建", "中国民主建国会"),
        ("民进", "中国民主促进会"),
        ("农工党", "中国农工民主党"),
        ("致公党", "中国致公党"),
        ("九三学社", "九三学社"),
        ("台盟", "台湾民主自治同盟"),
    ],
)
@pytest.mark.parametrize(
    ("line", "seat"),
    [
        ("«O{}»«L厦门市»«S委»«P主委»", "厦门市"),
        ("«L{}»«L厦门市»«O委»«S组织部»«P部长»", "厦门市"),
        ("«L{}厦门市»«O委员会»«P秘书长»", "厦门市"),
        ("«O{}厦门市委»«P常委»", "厦门市"),
        ("«L厦门市»«O{}»«P主委»", "厦门市"),
        ("«L厦门市»«L{}»«P主委»", "厦门市"),
        ("«L厦门市»«P副市长»，«L{}市»«O委»«P主委»", "厦门市"),
        ("«O{}中央»«P常委»、«L浙江省»«O委»«P主委»", "浙江省"),
        ("«O{}中央»«P委员»、«L浙江省»«O委»«P常委»", "浙江省"),
        ("«O{}中央»«P委员»", "中央"),
        ("«L{}»«O中央委员会»«P副主席»", "中央"),
        ("«O{}»«S中央组织部»«P部长»", "中央"),
        ("«O{}»«P中央委员»", "中央"),
    ],
)
def test_another_partys_committee_is_its_own(short, full, line, seat):
    for name in (short, full):
        assert last(line.format(name)).organization == f"{full}{seat}委员会"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("«L浙江省»«O委»«P主委»", None),
        ("«O民盟中央»«P干事»、«L宁阳县»«O委»«P副书记»", "中共宁阳县委员会"),
        ("«O民进党中央»«P委员»", "民进党中央"),
        ("第十八届«S中央»«P候补委员»", "中国共产党中央委员会"),
        ("十九届«S中央纪委»«P委员»", "中共中央纪律检查委员会"),
    ],
)
def test_which_committees_are_the_communist_partys(line, expected):
    assert last(line).organization == expected
