import pytest

from resume_ner.readers.registry import read_bytes
from resume_ner.records import Cell
from tests.format_support import SAMPLES, codes, mht, text, texts


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p>Senior\n  <b>Java</b> <i>devel</i>oper<br>R&amp;D", ["Senior Java developer", "R&D"]),
        ("<p>女<i style='margin: 0 9px'>|</i>31岁", ["女\t31岁"]),
        ("<pre>甲  乙\n丙</pre>", ["甲  乙", "丙"]),
        ("<script>a()</script><!-- 注 --><p>&#xe618;⼯作<button>打印</button>", ["工作"]),
        ("<ol start=3><li>甲<li>乙</ol><ul><li>丙</ul>", ["3. 甲", "4. 乙", "• 丙"]),
        ("<ul style='list-style: none'><li>丙</ul>", ["丙"]),
        ("<p>姓名：<input value=张三><input type=hidden value=7>", ["姓名：张三"]),
        (
            "<p><span style='float:right'>2019-2021</span>甲公司</p><p>会计",
            ["甲公司\t2019-2021", "会计"],
        ),
        ("<div style='float:right'>2019-2021</div><div>甲公司</div>", ["甲公司\t2019-2021"]),
        (
            "<style>dt { float: left; clear: left } dd { float: left }</style>"
            "<dl><dt>性别<dd>女<dt>年龄<dd>30</dl>",
            ["性别\t女", "年龄\t30"],
        ),
        (
            "<style>li { float: left; width: 50% }</style><ul><li>甲<li>乙<li>丙</ul>",
            ["甲\t乙", "丙"],
        ),
        ("<div style='display:flex'> <span>甲公司</span> <b>会计</b> </div>", ["甲公司\t会计"]),
        ("<div style='display:flex; flex-flow: column'><i>甲</i><i>乙</i></div>", ["甲", "乙"]),
        (
            "<div style='display:grid; grid-template-columns: 9em 1fr'><i>甲</i><i>乙</i><i>丙</i>",
            ["甲\t乙", "丙"],
        ),
        (
            "<style>span { margin-right: 20px }</style><span>甲公司</span><span>会计</span>",
            ["甲公司\t会计"],
        ),
        (
            "<div style='display:flex'><div><h3>基本信息</h3>女</div><div><h3>工作经历</h3>会计</div>",
            ["基本信息", "女", "工作经历", "会计"],
        ),
        (
            "<table><tr><td>2019-2021<td rowspan=2>甲公司<td>主管<tr><td>2017-2019<td>会计</table>",
            ["2019-2021\t甲公司\t主管", "2017-2019\t甲公司\t会计"],
        ),
        (
            "<table><tr><td><table><tr><td>性别<td>女<tr><td>年龄<td>30</table>"
            "<td><table><tr><td>甲公司<tr><td>会计</table></table>",
            ["性别\t女", "年龄\t30", "甲公司", "会计"],
        ),
        pytest.param("<div>" * 2000 + "甲<p>乙", ["甲", "乙"], id="deep"),
        pytest.param("<table><td>" * 500 + "甲", ["甲"], id="deep tables"),
    ],
)
def test_a_page_is_read_as_a_browser_shows_it(page, expected):
    assert texts(page, "a.html") == expected
    assert codes(page, "a.html") == []


def test_a_line_has_its_style_and_cell():
    heading, row, _ = read_bytes(SAMPLES["a.html"], "a.html").lines
    assert (heading.size, heading.bold, heading.colour, heading.cell) == (14, True, 0xFFFFFF, None)
    assert (row.size, row.bold, row.cell) == (12, False, Cell(0, 0, 0))


def test_an_empty_paragraph_is_a_gap():
    assert text("<p>甲<p>乙<p>&nbsp;<p>丙<br><br>丁", "a.html") == "甲\n乙\n\n丙\n\n丁"


@pytest.mark.parametrize(
    "style",
    [
        "display: none",
        "visibility: hidden",
        "color: white",
        "color: #fefefe",
        "color: navy; background: #000080",
        "font-size: 1px",
        "opacity: 0",
        "opacity: .01",
        "color: rgba(0, 0, 0, 0)",
        "transform: scale(0.01)",
        "position: absolute; clip: rect(0, 0, 0, 0)",
        "position: absolute; left: -9999px",
        "height: 0; overflow: hidden",
    ],
)
def test_hidden_text_is_left_out_with_a_warning(style):
    page = (
        f"<style>#k {{ {style} }} div {{ color: black }}</style>会计<div id=k><b>精通算法</b></div>"
    )
    assert (texts(page, "a.html"), codes(page, "a.html")) == (["会计"], ["hidden_text"])


@pytest.mark.parametrize(
    "page",
    [
        "<table bgcolor=336699><tr><td><font color=white>会计</table>",
        "<div style='background: url(band.png) no-repeat; color: #fff'>会计",
        "<link rel=stylesheet href=a.css><div class=band style='color: #fff'>会计",
        "<p style='opacity: .6; color: rgba(0, 0, 0, .5); transform: scale(0.8)'>会计",
        "<p style='color: transparent; background-image: linear-gradient(red, blue)'>会计",
        "<div style='font-size: 0'><span style='font-size: 14px'>会计",
        "<style>@media print { p { display: none } } p::after { display: none }</style><p>会计",
        "<style>p { display: block !important }</style><p style='display: none'>会计",
    ],
)
def test_text_that_can_be_seen_is_kept(page):
    assert (texts(page, "a.html"), codes(page, "a.html")) == (["会计"], [])


def test_an_mht_has_its_style_sheets_applied():
    assert texts(mht("<p><i>会计</i>甲公司", "i { float: right }"), "a.mht") == ["甲公司\t会计"]


def test_an_mht_s_headers_may_end_in_spaces():
    assert texts(mht("<p>会计").replace(b"base64", b"base64 "), "a.mht") == ["会计"]


def test_bytes_outside_the_charset_are_reported():
    page = "<meta charset=gbk><p>负责来料检验与供应商审核".encode("gbk") + b"\xff<p>Java"
    assert texts(page, "a.html") == ["负责来料检验与供应商审核\ufffd", "Java"]
    assert codes(page, "a.html") == ["bad_encoding"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("### [甲公司](https://example.com) - *会计*", "甲公司 - 会计"),
        ("## ![图](a.png) <img src='b.svg'> 工作经历", "工作经历"),
        ("甲公司&emsp;`SQL` &lt;3\n    会计\n\n乙公司", "甲公司  SQL <3\n会计\n\n乙公司"),
        ("**经理（代理）**2019年起", "经理（代理）2019年起"),
        ("负责**订单系统**的开发", "负责订单系统的开发"),
        ("就职于**岚溪有限公司**，任**会计**", "就职于岚溪有限公司，任会计"),
        ("***会计***", "会计"),
        ("某**公司，某**部门", "某**公司，某**部门"),
        ("北京**科技有限公司\n上海**银行", "北京**科技有限公司\n上海**银行"),
        ("**杭州**有限公司** 会计", "杭州**有限公司 会计"),
        ("张**，138****5678，li***@example.com", "张**，138****5678，li***@example.com"),
        ("<h3>会计</h3>\n- **记账**\n- 报税", "会计\n• 记账\n• 报税"),
        ("2019. 甲公司\n\n[电话]: 13800000000", "2019. 甲公司\n\n[电话]: 13800000000"),
        ("<div align=center>\n\n# 张三\n\n</div>", "张三"),
        ("::: left\n甲公司\n:::\n::: right\n会计\n:::", "甲公司\n\n会计"),
        ("熟悉 List<String> 与 <Vue>", "熟悉 List<String> 与 <Vue>"),
    ],
)
def test_markdown_is_read_as_it_is_shown(typed, expected):
    assert text(typed, "a.md") == expected


def test_markdown_headings_and_bold_marks_give_the_style():
    lines = read_bytes("# 张三\n**甲公司**\n会计".encode(), "a.md").lines
    assert [(line.size, line.bold) for line in lines] == [(24, True), (12, True), (12, False)]
