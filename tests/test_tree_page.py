"""The HTML page, used in headless Chromium."""

import pytest

from tests.support import invoke
from tests.browser import CHROMIUM, browser
from tests.tree_careers import CAREERS, parsed

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

REFORM = "深圳市发展和改革委员会"


@pytest.fixture(scope="module")
def page():
    with browser() as page:
        yield page


@pytest.fixture
def show(page, tmp_path):
    """Opens the careers' page. It must load nothing else, and log no error."""
    path = tmp_path / "tree.html"

    def show(careers):
        assert invoke("tree", "-", "-o", path, stdin=parsed(careers)).exit_code == 0
        page.open(path)

    yield show
    requests = [event["request"]["url"] for event in page.heard("Network.requestWillBeSent")]
    assert requests == [path.resolve().as_uri()]
    assert page.heard("Runtime.exceptionThrown") + page.heard("Log.entryAdded") == []


def test_nodes_open_and_close_and_a_post_has_a_timeline(page, show):
    show(CAREERS)
    assert page.texts("#tree .name") == ["广东省", "北京大学"]
    for name in ("广东省", "深圳市", REFORM, "副主任"):
        page.click("#tree .name", name)
    assert page.texts(".term:not(.axis) .who") == ["甲", "丙"]
    assert page.texts(".dates div") == ["2006-03 – 2010-03", "2010-03 – now"]
    first, second = page.run(
        "[...document.querySelectorAll('.bar')].map(bar => bar.getBoundingClientRect().toJSON())"
    )
    assert first["left"] < first["right"] == pytest.approx(second["left"], abs=1)
    page.click("#tree .toggle", "")
    assert page.texts("#tree .name") == ["广东省", "北京大学"]


def test_search_finds_short_forms_posts_and_people(page, show):
    show(CAREERS)
    page.search("发改委")
    assert page.texts("#results .name") == [REFORM]
    page.search("财政 科员")
    assert page.texts("#results .path") == ["广东省 › 深圳市 › 深圳市财政局"]
    page.search("乙")
    page.click("#results .name", "乙")
    assert page.texts(".term:not(.axis) .who") == ["北京大学", f"{REFORM} 综合处 科员"]


def test_a_long_list_is_drawn_a_page_at_a_time(page, show):
    show({str(number): [f"«O云杉{number}号公司»«P经理»"] for number in range(250)})
    assert len(page.texts("#tree .name")) == 200
    page.click(".more", "Show more (50 left)")
    assert len(page.texts("#tree .name")) == 250


def test_markup_stays_text(page, show):
    name, person = "</script><b>$data</b>公司", "<!--<script><i>"
    show({person: [f"2001-2005年«O{name}»«P<u>经理»"]})
    page.click("#tree .name", name)
    assert page.texts("h2") == [name]
    assert page.texts(".term .who button") == [person, "<u>经理"]
    assert page.run("document.querySelectorAll('b, i, u').length") == 0
