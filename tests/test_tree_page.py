"""The tree's page, used in headless Chromium."""

import json
from itertools import pairwise

import numpy as np
import pypdfium2
import pytest

from tests.support import invoke, records
from tests.tree_careers import CAREERS, parsed

REFORM = "深圳市发展和改革委员会"
NANJING = {
    "a": ["2001-2005年«L南京市»«O委»«P副书记»、«P代市长»"],
    "b": ["2005-2009年«L南京市»«O委»«P副书记»", "2009-2012年«L江苏省»«L南京市»«P市长»"],
    "c": ["2009-2012年«L南京市»«O委»«P书记»", "2012-2014年«L苏州市»«P市长»"],
    "d": ["2003-2006年«L南京市»«O委»«S政法委»«P书记»", "2006-2008年«L南京市»«P副市长»"],
    "e": ["2006-2008年«L南京市»«P副市长»", "2008-2010年«L南京市»«O财政局»«P局长»"],
}


@pytest.fixture
def show(page, tmp_path):
    """Opens the careers' page. It must load nothing else, and log no error."""
    path = tmp_path / "tree.html"

    def show(careers, *options):
        lines = parsed(careers) if isinstance(careers, dict) else careers
        assert invoke("tree", "-", "-o", path, *options, stdin=lines).exit_code == 0
        page.open(path)

    yield show
    assert page.requests() == {path.resolve().as_uri()}
    assert page.faults() == []


def open_deputies(page):
    for name in ("广东省", "深圳市", REFORM, "副主任"):
        page.click(".name", name)


def test_nodes_open_and_close_and_a_post_has_a_timeline(page, show):
    show(CAREERS)
    assert page.texts("#tree .name") == ["广东省", "北京大学"]
    open_deputies(page)
    assert page.texts(".term:not(.axis) .who") == ["甲", "丙"]
    assert page.texts(".dates div") == ["2006.03 – 2010.03", "2010.03 – 至今"]
    first, second = page.boxes(".bar")
    assert first["left"] < first["right"] == pytest.approx(second["left"], abs=1)
    page.click(".language")
    assert page.texts(".dates div")[1] == "2010.03 – now"
    page.click("#tree .toggle")
    assert page.texts("#tree .name") == ["广东省", "北京大学"]


def test_back_a_reload_and_a_link_keep_the_view(page, show):
    show(CAREERS)
    open_deputies(page)
    page.click(".who a", "丙")
    page.reload()
    assert page.texts("h2") == ["丙"]
    page.back()
    assert page.texts("h2") == page.texts("[aria-current]") == ["副主任"]
    link = page.run("location.href")
    page.type("#search", "财政")
    page.reload()
    assert (page.texts("#results .name"), page.texts("h2")) == (["深圳市财政局"], ["副主任"])
    page.back()
    assert page.texts("#results .name") == []
    show({**NANJING, **CAREERS})
    page.open(link)
    assert page.texts(".term:not(.axis) .who") == ["甲", "丙"]
    page.open(link.replace("at=", "at=gone"))
    assert (page.texts("h2"), len(page.texts("#tree .name"))) == ([], 3)


@pytest.mark.parametrize("options", [(), ("--study",), ("--level", "place")])
def test_a_person_has_the_colleagues_that_the_command_gives(page, show, options):
    (told,) = records("tree", "-", "--colleagues", "甲", *options, stdin=parsed(CAREERS))
    show(CAREERS, *options)
    page.type("#search", "甲")
    page.press("Enter")
    shown = zip(
        page.texts(".colleague a:first-child"), page.texts(".colleague .count"), strict=True
    )
    assert page.texts("#detail .note .link") == [
        f"{len({e['b'] for e in told['colleagues']})} 位同事"
    ]
    assert sorted(shown) == sorted((e["b"], f"{e['months']} 个月") for e in told["colleagues"])


def test_a_person_is_shown_and_found_by_name_with_their_source_lines(page, show):
    line = "2009.09-2014.05 深圳市财政局副局长"
    show(json.dumps({"id": "p7", "name": "周闻溪", "entries": [line]}))
    for query in ("闻溪", "p7"):
        page.type("#search", query)
        assert page.texts("#results .name") == ["周闻溪"]
    page.click("#results .name")
    assert (page.texts("h2"), page.texts(".source")) == (["周闻溪"], [line])


def test_posts_that_begin_together_keep_their_order_and_an_inferred_end_says_so(page, show):
    show(json.dumps({"id": "甲", "entries": ["2001-2009年 深圳市财政局科员、副科长、科长"]}))
    page.type("#search", "甲")
    page.press("Enter")
    assert [post.split()[-1] for post in page.texts(".who a")] == ["科员", "副科长", "科长"]
    ending = "period('2024-12', {end: null, inferred: '%s'}).firstChild.textContent"
    assert page.run(ending % "now") == "2024.12 – 推定至今"
    assert page.run(ending % "2025-03") == "2024.12 – 约2025.03"


def test_search_finds_posts_as_they_are_written_and_the_exact_one_first(page, show):
    show({**CAREERS, **NANJING})
    for query, holders in {
        "南京市委书记": ["c"],
        "中共江苏省南京市委书记": ["c"],
        "南京市委副书记": ["a", "b"],
        "南京市委政法委书记": ["d"],
        "南京市长": ["b"],
        "南京市市长": ["b"],
        "南京 市长": ["b"],
        "南京市副市长": ["d", "e"],
        "南京财政局长": ["e"],
        "深圳发改委副主任": ["甲", "丙"],
        "科员 财政": ["丁"],
    }.items():
        page.type("#search", query)
        page.click("#results .name")
        assert page.texts(".term:not(.axis) .who") == holders, query
    page.type("#search", "书记")
    assert page.texts("#results .name") == ["书记", "书记", "副书记"]
    page.type("#search", "发改委")
    assert page.texts("#results .name") == [REFORM]


def test_search_finds_a_kind_of_post_everywhere_and_a_body_by_its_short_name(page, show):
    posts = {
        "a": "«L南京市»«O委»«P书记»",
        "b": "«L苏州市»«O委»«P书记»",
        "c": "«L南京市»«L江宁区»«O委»«P书记»",
        "d": "«L南京市»«O人民政府»«P秘书长»",
        "e": "«L南京市»«O人大常委会»«P主任»",
    }
    show({person: [post] for person, post in posts.items()})
    for query, holders in {
        "市委书记": "ab",
        "区委书记": "c",
        "南京市委书记": "a",
        "市委书记 苏州": "b",
        "南京市政府秘书长": "d",
        "市人大主任": "e",
    }.items():
        found = page.run(f"found('{query}').flatMap(termsBelow).map(term => term.person.id)")
        assert sorted(found) == list(holders), query


def test_a_long_timeline_is_reached_by_key_keeps_its_place_and_prints_its_years(page, show):
    show({f"p{number}": ["2001-2009年«O云杉公司»«P经理»"] for number in range(60)})
    page.click(".name")
    page.press("ArrowRight")
    assert page.run("document.activeElement.innerText") == "p0"
    page.press("ArrowLeft")
    assert page.run("document.activeElement.innerText") == "云杉公司"
    assert ["2004" in text for text in page.printed_pages()] == [True, True]
    page.click(".who a", "p50")
    page.back()
    assert 0 < page.boxes(".who a:first-child")[50]["top"] < 768


def test_a_phone_shows_one_pane_with_a_timeline_that_can_be_read(page, show):
    show(CAREERS)
    assert page.fits_a_phone()
    open_deputies(page)
    assert page.fits_a_phone()
    assert page.texts("#tree") == []
    ticks = page.boxes(".tick")
    assert len(ticks) > 1
    assert all(a["right"] < b["left"] for a, b in pairwise(ticks))
    assert page.boxes(".track")[0]["width"] > 300
    page.click("#browse")
    assert "副主任" in page.texts("#tree .name")


def test_a_timeline_prints_alone_with_its_bars(page, show):
    show(CAREERS)
    open_deputies(page)
    (text,) = page.printed_pages()
    assert "2006.03" in text
    assert "北京大学" not in text
    pixels = pypdfium2.PdfDocument(page.printed())[0].render(rev_byteorder=True).to_numpy()
    is_blue = np.all(pixels[..., :3] == (0x1F, 0x5C, 0xB8), axis=-1)
    assert is_blue.sum(axis=1).max() > 100


def test_a_long_list_is_drawn_a_page_at_a_time(page, show):
    show({str(number): [f"«O云杉{number}号公司»«P经理»"] for number in range(250)})
    assert len(page.texts("#tree .name")) == 200
    page.click(".more", "显示更多（还有 50 项）")
    assert len(page.texts("#tree .name")) == 250


def test_markup_stays_text(page, show):
    name, person = "</script><b>{{data}}</b>&公司", "<!--<script><i>#"
    show({person: [f"2001-2005年«O{name}»«P<u>经理»"]})
    page.click("#tree .name", name)
    assert page.texts("h2") == [name]
    assert page.texts(".term .who a") == [person, "<u>经理"]
    page.click(".who a", person)
    assert page.texts("h2") == [person]
    assert page.run("document.querySelectorAll('b, i, u').length") == 0
