"""The docx reader, on files that docx_writer makes."""

import random
import re

import pytest

from resume_ner.errors import InputError
from resume_ner.readers.docx import document, package
from resume_ner.readers.page import Reading
from resume_ner.records import Cell, Line, Notice
from tests.docx_writer import (
    PAGE_BREAK,
    PAPER,
    ROW,
    box,
    cell,
    files,
    floating,
    group,
    inline,
    p,
    part,
    pict,
    run,
    shape,
    table,
    vml_box,
    zipped,
)

WHITE = '<w:color w:val="FFFFFF"/>'
HEADING = '<w:b/><w:sz w:val="28"/>'
DUTY = "负责华东区的渠道拓展，完成年度销售目标。"
HERE = ("column", "paragraph")
RULED = '<w:tblBorders><w:insideV w:val="single"/></w:tblBorders>'
NEW_LAYOUT = part(
    "w:settings", '<w:compat><w:compatSetting w:name="compatibilityMode" w:val="15"/></w:compat>'
)


def embedded(content, name):
    if content == b"?":
        raise InputError(f"{name}: not a kind of file that is read")
    return Reading([Line(text) for text in content.decode().split()], [Notice("inner", name)])


def read_bytes(content):
    return document.read_docx(content, "a.docx", embedded)


def read(*body, **options):
    return read_bytes(zipped(files(*body, **options)))


def texts(*body, **options):
    reading = read(*body, **options)
    assert not reading.warnings
    return [line.text for line in reading.lines]


def place(*body, **options):
    """The page and the left of the line 此处, and the top of the 20-point row that it is in."""
    (line,) = (line for line in read(*body, **options).lines if line.text == "此处")
    return line.page, round(line.box.left), round((line.box.top + line.box.bottom) / 2 - 10)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2019.07-至今\t\t澄岳科技     工程师", "2019.07-至今\t澄岳科技\t工程师"),
        ("澄岳科技  工程师", "澄岳科技\t工程师"),
        ("澄岳科技\u3000工程师", "澄岳科技\t工程师"),
        ("澄岳科技   /   工程师", "澄岳科技\t工程师"),
        ("Senior Java Engineer", "Senior Java Engineer"),
        ("熟悉  Java，也写过 Go", "熟悉 Java，也写过 Go"),
        ("工 作 经 历", "工作经历"),
        ("姓    名 ：顾清禾      民  族：汉", "姓名：顾清禾\t民族：汉"),
        ("电话：\t13900000000", "电话： 13900000000"),
        ("●\t维护客户", "● 维护客户"),
        ("\u2f2f程师", "工程师"),
        ("\uf095 139\u200b0000", "1390000"),
    ],
)
def test_spaces_and_characters(written, expected):
    assert texts(p(written)) == [expected]


def test_icon_fonts_are_dropped():
    icon = run("(", '<w:rFonts w:ascii="Wingdings"/>')
    assert texts(p(icon, '<w:r><w:sym w:char="F02A"/></w:r>', "13900000000")) == ["13900000000"]


def test_revisions_fields_and_form_controls():
    gone = f"<w:del>{run('删去')}</w:del><w:moveFrom>{run('移走')}</w:moveFrom>"
    code = "<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>"
    control = f"<w:sdt><w:sdtPr/><w:sdtContent>{p('本科')}</w:sdtContent></w:sdt>"
    added = f"<w:ins>{run('清')}</w:ins><w:hyperlink>{run('禾')}</w:hyperlink>"
    assert texts(p("顾", gone, code, added), control) == ["顾清禾", "本科"]


def test_looks_come_through_styles_and_defaults():
    styles = part(
        "w:styles",
        '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="21"/></w:rPr></w:rPrDefault></w:docDefaults>'
        '<w:style w:styleId="Base"><w:basedOn w:val="Title"/><w:rPr><w:b/><w:sz w:val="20"/></w:rPr></w:style>'
        '<w:style w:styleId="Title"><w:basedOn w:val="Base"/><w:rPr><w:sz w:val="32"/></w:rPr></w:style>'
        '<w:style w:styleId="Blue"><w:rPr><w:color w:val="0000FF"/></w:rPr></w:style>',
    )
    title = '<w:pStyle w:val="Title"/>'
    lines = read(
        p("经历", form=title),
        p("学历", form=title, look='<w:rStyle w:val="Blue"/><w:b w:val="0"/>'),
        p(run("甲", HEADING), "乙丙\t", run("后面的字更多", HEADING)),
        styles=styles,
    ).lines
    looks = [(line.size, line.bold, line.colour) for line in lines]
    assert looks == [(16, True, None), (16, False, 0x0000FF), (10.5, False, None)]


def test_a_break_ends_a_line_and_an_empty_paragraph_is_a_gap():
    lines = read(p("甲乙\n丙丁"), p(), p("戊己")).lines
    assert [(line.text, line.after_gap) for line in lines] == [
        ("甲乙", False),
        ("丙丁", False),
        ("戊己", True),
    ]


MARK = p(box("此处", 0, 0, base=HERE))
GRID = '<w:docGrid w:type="lines" w:linePitch="320"/>'
YAHEI = '<w:rFonts w:eastAsia="微软雅黑"/><w:sz w:val="24"/>'
TURNED = "<w:r><w:lastRenderedPageBreak/></w:r>"


@pytest.mark.parametrize(
    ("flow", "section", "expected"),
    [
        ([p("一行"), p()], "", (1, 50, 90)),
        ([p("字" * 120)], "", (1, 50, 110)),
        ([p("一行", form=ROW.replace("/>", ' w:before="100" w:after="200"/>'))], "", (1, 50, 85)),
        ([p("一行", form="")], "", (1, 50, 63)),
        ([p("一行", form="")], GRID, (1, 50, 66)),
        ([p("一行", form="", look=YAHEI)], GRID, (1, 50, 82)),
        ([p("一行", form='<w:snapToGrid w:val="0"/>', look=YAHEI)], GRID, (1, 50, 71)),
        ([table(["一\n二\n三", "四"], ["五", "六"])], "", (1, 50, 131)),
        ([p(inline("<pic:pic/>", 100, 90), form="")], "", (1, 50, 140)),
        ([p(inline(shape("甲乙\n丙丁", fit="<a:spAutoFit/>"), 99, 300), form="")], "", (1, 50, 90)),
        ([p(floating("<pic:pic/>", 0, 0, 99, 200, HERE, "TopAndBottom"))], "", (1, 50, 270)),
        ([p("一行"), PAGE_BREAK], "", (2, 50, 50)),
        ([p()] * 37, "", (2, 50, 90)),
        ([p()] * 30 + [p(TURNED, "次页")], "", (2, 50, 70)),
        ([p("一行", form=f"<w:sectPr>{PAPER}</w:sectPr>")], "", (2, 50, 50)),
        (
            [p("左栏"), p('<w:r><w:br w:type="column"/></w:r>', "右栏")],
            '<w:cols w:num="2" w:space="400"/>',
            (1, 310, 70),
        ),
    ],
)
def test_a_box_hangs_where_the_flow_has_come_to(flow, section, expected):
    assert place(*flow, MARK, section=section) == expected


INNER = group(
    shape("此处", (10, 5, 30, 10)), place=(50, 20, 50, 20), inner=(0, 0, 50, 20), tag="grpSp"
)
VML_GROUP = (
    '<v:group style="position:absolute;margin-left:1in;margin-top:100pt;width:200pt;height:100pt;'
    'mso-position-horizontal-relative:page;mso-position-vertical-relative:page" '
    f'coordorigin="500,500" coordsize="2000,1000">{vml_box("此处", "left:1500;top:1000;width:900;height:400")}</v:group>'
)
FRAME = '<w:framePr w:w="2000" w:hAnchor="page" w:vAnchor="page" w:x="6000" w:y="8000"/>'
FLOATS = '<w:tblpPr w:horzAnchor="page" w:vertAnchor="page" w:tblpX="2000" w:tblpY="6000"/>'
MIRRORED = group(shape("此处", (0, 0, 50, 20)), inner=(0, 0, 200, 100), turn='flipH="1"')


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (p(box("此处", 30, 40)), (30, 40)),
        (p(box("此处", 30, 40, base=("margin", "margin"))), (80, 90)),
        (p(re.sub("<wp:posOffset>0</wp:posOffset>", "<wp:align>center</wp:align>", box("此处", 0, 0))), (200, 350)),
        (p(floating(group(INNER, inner=(0, 0, 100, 50)), 100, 200)), (220, 250)),
        (p(floating(MIRRORED, 100, 200)), (250, 200)),
        (p(floating(f"<wpc:wpc>{shape('此处', (20, 30, 50, 20))}</wpc:wpc>", 100, 200)), (120, 230)),
        (p(pict(vml_box("此处", "margin-left:30pt;margin-top:1in;width:90pt;height:30pt"))), (80, 122)),
        (p(pict(VML_GROUP)), (172, 150)),
        (p("此处", form=ROW + FRAME), (300, 400)),
        (table(["此处"], form=FLOATS), (100, 300)),
        (table(["甲乙", p(box("此处", 10, 40, base=HERE))]), (210, 90)),
    ],
)  # fmt: skip
def test_where_floating_text_is(content, expected):
    assert place(content, p()) == (1, *expected)


def test_before_2013_a_picture_pushed_the_boxes_of_its_paragraph_aside():
    body = p(
        floating("<pic:pic/>", 50, 50, 100, 100, wrap="Square"), box("此处", 0, 200, base=HERE)
    )
    assert place(body) == (1, 159, 250)
    assert place(body, settings=NEW_LAYOUT) == (1, 50, 250)


def test_floating_headings_come_before_their_sections():
    headings = (box(p(text, look=HEADING), 50, y, 90, 22) for text, y in (("教育背景", 130), ("工作经历", 50)))  # fmt: skip
    body = p(*headings), p("2019-2021\t澄岳科技"), p(DUTY), p(), p(), p("2015-2019\t青川大学")
    expected = ["工作经历", "2019-2021\t澄岳科技", DUTY, "教育背景", "2015-2019\t青川大学"]
    assert texts(*body) == expected


def test_a_heading_set_low_in_a_margin_heads_the_whole_box():
    entry = box(f"2019-2021 澄岳科技\n{DUTY}", 140, 100, 400)
    found = texts(p(entry, box(p("工作经历", look=HEADING), 50, 120, 80, 22)))
    assert "\t".join(found) == f"工作经历\t2019-2021 澄岳科技\t{DUTY}"


SIDE = ["联系方式", "电话：13900000000", "邮箱：gu@example.com", "城市：青川"]
MAIN = ["工作经历", "2019-2021 澄岳科技 工程师", DUTY, "带领五人小组，建立回访制度。"]


def column(lines):
    return [p(lines[0], look=HEADING), *map(p, lines[1:])]


def test_a_sidebar_stays_whole_whatever_the_order_of_drawing():
    boxes = box("".join(column(MAIN)), 250, 100, 300), box("".join(column(SIDE)), 40, 100, 170)
    assert texts(p(*boxes)) == SIDE + MAIN


def test_a_line_under_a_heading_keeps_its_section_out_of_the_columns_below():
    def section(heading, *rows):
        return p(heading, look='<w:sz w:val="32"/>') + "".join(map(p, rows))

    boxes = (
        box(section("教育背景", "青禾大学", "2014.09-2018.06"), 50, 100),
        box("本科\n会计学", 330, 120),
        box(section("自我评价", "做事细致，善于沟通。", "能吃苦，肯学习。"), 50, 200),
        box(section("技能证书", "英语六级", "驾驶证"), 330, 220),
    )
    found = texts(p(*boxes, floating(shape(), 50, 120, 490, 0)))
    assert found[:4] == ["教育背景", "青禾大学\t本科", "2014.09-2018.06\t会计学", "自我评价"]


def test_a_table_with_no_rules_may_hold_the_columns_of_a_page():
    rows = list(zip(column(SIDE), column(MAIN), strict=True))
    assert texts(table(*rows, widths=(190, 310))) == SIDE + MAIN
    assert texts(table(*rows, widths=(190, 310), form=RULED))[0] == "联系方式\t工作经历"


@pytest.mark.parametrize("space", ["", " "])
def test_a_box_saved_or_drawn_twice_is_read_once(space):
    new = box("顾清禾", 50, 50).removeprefix("<w:r>").removesuffix("</w:r>")
    old = f"{space}<w:pict>{vml_box('顾清禾', 'margin-top:99pt;width:90pt;height:30pt')}</w:pict>"
    both = f"<mc:Choice>{new}</mc:Choice><mc:Fallback>{old}</mc:Fallback>"
    saved = f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"
    assert texts(p(saved, box("顾清禾", 51, 51))) == ["顾清禾"]


def test_smart_art_and_word_art():
    diagram = part(
        "dgm:dataModel", "<a:p><a:r><a:t>沟通</a:t></a:r><a:r><a:t>能力</a:t></a:r></a:p>"
    )
    art = pict('<v:shape style="width:90pt;height:30pt"><v:textpath string="顾清禾"/></v:shape>')
    smart = inline('<dgm:relIds r:dm="diagramData"/>', 200, 80)
    found = texts(p(art, form=""), p(smart, form=""), diagramData=diagram)
    assert found == ["顾清禾", "沟通能力"]


MERGED = table(
    ["2021.04-至今", cell("澄岳科技", '<w:vMerge w:val="restart"/>'), "经理"],
    ["2018.07-2021.03", cell("", "<w:vMerge/>"), "工程师"],
    form=RULED,
)
POSTS = ["2021.04-至今\t澄岳科技\t经理", "2018.07-2021.03\t澄岳科技\t工程师"]


def test_merged_and_stacked_cells_are_read_row_by_row():
    stacked = table([p("2021.04-至今\n2018.07-2021.03"), "澄岳科技\n澄岳科技", "经理\n工程师"])
    lines = read(MERGED, p(), stacked).lines
    assert [line.text for line in lines] == POSTS * 2
    assert [line.cell for line in lines] == [Cell(0, 0, 0), Cell(0, 1, 0), *[Cell(1, 0, 0)] * 2]


def test_tables_keep_their_order_among_floating_boxes():
    found = texts(p(box("顾清禾", 50, 10, 99, 20)), MERGED, PAGE_BREAK, MERGED, PAGE_BREAK, MERGED)
    assert found == ["顾清禾", *POSTS * 3]


@pytest.mark.parametrize(
    ("hidden", "reason"),
    [
        (run("精通算法", "<w:vanish/>"), "marked as hidden"),
        (run("精通算法", '<w:sz w:val="2"/>'), "too small"),
        (run("精通算法", WHITE), "white on white"),
        (run("精通算法", WHITE) + floating(shape(fill="003366"), 50, 500), "white on white"),
        (floating(shape(p("精通算法", look=WHITE), fill="FFFFFF"), 50, 300), "white on white"),
        (box("精通算法", 60, 320) + floating(shape(fill="FFFFFF"), 50, 300), "covered"),
        (box("精通算法", 900, 100), "off the page"),
        (box("精通算法", 100, -500), "off the page"),
        (box(p("。") + p() * 9 + p("精通算法"), 100, 300, 200, 20), "cut off"),
        (pict(vml_box("精通算法", "width:90pt;height:30pt;visibility:hidden")), "marked as hidden"),
    ],
)
def test_hidden_text_is_left_out_with_a_warning(hidden, reason):
    reading = read(p("顾清禾", hidden))
    assert "".join(line.text for line in reading.lines).rstrip("。") == "顾清禾"
    (warning,) = reading.warnings
    is_scrap = reason in ("covered", "off the page", "cut off")
    assert warning.code == ("hidden_scrap" if is_scrap else "hidden_text")
    assert f"4 {reason}" in warning.message


SHADE = '<w:shd w:val="clear" w:fill="003366"/>'
BAND = floating(shape(fill="003366"), 0, 0, 600, 120)
PALE = p("顾清禾", look=WHITE)


@pytest.mark.parametrize(
    ("body", "options"),
    [
        (p("顾清禾", look='<w:vanish w:val="off"/>'), {}),
        (p("顾清禾", run("  ", WHITE)), {}),
        (p("顾清禾", look=WHITE + SHADE), {}),
        (p("顾清禾", look=WHITE + '<w:highlight w:val="blue"/>'), {}),
        (p("顾清禾", look=WHITE, form=SHADE), {}),
        (table([cell(PALE, SHADE)]), {}),
        (p(BAND) + PALE, {}),
        (p(BAND, box(PALE, 60, 40)), {}),
        (p(box(PALE, 60, 40), BAND.replace("<wp:anchor", '<wp:anchor behindDoc="1"')), {}),
        (p(floating("<pic:pic/>", 0, 0, 600, 120)) + PALE, {}),
        (p(floating(shape(PALE, fill="003366"), 50, 300)), {}),
        (p(pict(vml_box(PALE, "width:90pt;height:30pt", 'fillcolor="#036 [3204]"'))), {}),
        (PALE, {"before_body": '<w:background w:color="003366"/>'}),
        (PALE, {"section": '<w:headerReference r:id="header"/>', "header": part("w:hdr", p(BAND))}),
    ],
)
def test_text_that_is_seen_gives_no_warning(body, options):
    assert texts(body, **options) == ["顾清禾"]


def test_headers_and_footers_are_read_once_without_numbers_or_watermarks():
    watermark = pict('<v:shape style="position:absolute"><v:textpath string="机密"/></v:shape>')
    number = "<w:r><w:instrText> PAGE </w:instrText></w:r>" + run("1")
    total = f'<w:fldSimple w:instr="NUMPAGES">{run("2")}</w:fldSimple>'
    section = (
        '<w:titlePg/><w:headerReference w:type="first" r:id="header1"/>'
        '<w:headerReference r:id="header2"/><w:footerReference r:id="footer"/>'
    )
    found = texts(
        p("工作经历"),
        PAGE_BREAK,
        p("教育背景"),
        section=section,
        header1=part("w:hdr", p("顾清禾", watermark) + p("13900000000")),
        header2=part("w:hdr", p("顾清禾")),
        footer=part("w:ftr", p("gu@example.com\t第 ", number, " 页，共 ", total, " 页")),
    )
    assert found == ["顾清禾", "13900000000", "工作经历", "教育背景", "gu@example.com"]


@pytest.mark.parametrize("name", [p("顾清禾"), p(box("顾清禾", 50, 20, 99, 20))])
def test_an_embedded_document_is_read_in_its_place(name):
    reading = read(name, '<w:altChunk r:id="aFChunk"/>', p("结尾"), aFChunk="甲乙 丙丁")
    assert [line.text for line in reading.lines] == ["顾清禾", "甲乙", "丙丁", "结尾"]
    assert reading.warnings == [Notice("inner", "word/aFChunk.xml")]


@pytest.mark.parametrize("content", ["?", None])
def test_an_embedded_document_that_cannot_be_read_is_a_warning(content):
    reading = read(p("顾清禾"), '<w:altChunk r:id="aFChunk"/>', aFChunk=content)
    assert [warning.code for warning in reading.warnings] == ["part_skipped"]


def test_strict_files_and_dangling_links():
    contents = files(p("顾清禾", look='<w:sz w:val="14pt"/>'), styles=None, theme=None)
    usual = r"http://schemas.openxmlformats.org/(?!package|markup)(\w+)/2006/"
    strict = {n: re.sub(usual, r"http://purl.oclc.org/ooxml/\1/", x) for n, x in contents.items()}
    (line,) = read_bytes(zipped(strict)).lines
    assert (line.text, line.size) == ("顾清禾", 14)


def test_pictures_in_place_of_text():
    scan = p(inline("<pic:pic/>", 500, 600))
    with pytest.raises(InputError, match="holds pictures and no text"):
        read(scan)
    assert [warning.code for warning in read(p("简历"), scan).warnings] == ["picture_skipped"]


ENTITY = '<!DOCTYPE d [<!ENTITY e "x">]>' + part("w:document", "<w:body/>")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK", "damaged"),
        (zipped({"notes.txt": ""}), "damaged"),
        (zipped({"word/document.xml": "<sheet/>"}), "damaged"),
        (zipped({"word/document.xml": ENTITY}), "damaged"),
        (zipped(files((p("甲乙") + PAGE_BREAK) * 101)), "more than 100 pages"),
        (zipped(files(p(box("字" * 200_001, 0, 0)))), "more than 200,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_cannot_be_read_say_why(content, cause):
    with pytest.raises(InputError, match=rf"^a\.docx: {cause}"):
        read_bytes(content)


def test_the_limit_on_unpacked_size_counts_each_use_of_a_part(monkeypatch):
    monkeypatch.setattr(package, "MAX_RESUME_UNPACKED_BYTES", 10_000)
    for body, size in ((p("甲乙"), 10_000), ('<w:altChunk r:id="aFChunk"/>' * 3, 4000)):
        with pytest.raises(InputError, match="unpacks to more than"):
            read(body, aFChunk="a" * size)


def mutations(seed, count):
    """Of the zip's bytes, of attributes' values, and of the XML's elements."""
    chance = random.Random(seed)
    drawings = (
        floating(group(INNER, inner=(0, 0, 100, 50)), 100, 200, wrap="Square"),
        pict(VML_GROUP),
    )
    body = p("顾清禾\t工程师", *drawings, look=YAHEI), MERGED, p(DUTY, form=FRAME), table(["甲"], form=FLOATS)  # fmt: skip
    contents = files(*body, section=GRID + '<w:cols w:num="2" w:space="9"/>', settings=NEW_LAYOUT)
    whole, xml = zipped(contents), contents["word/document.xml"]
    start = xml.index("<w:body>")
    values = [m.span() for m in re.finditer(r'(?<==")[^"]*|-?\d+', xml) if m.start() > start]
    leaves = [m.span() for m in re.finditer(r"<[^<>]*/>", xml)]
    for _ in range(count):
        at = chance.randrange(len(whole))
        yield whole[:at] + chance.randbytes(2) + whole[at + 2 :]
        left, right = chance.choice(values)
        odd = chance.choice(["", "0", "-1", "-99999", "99999999999", "1e999", "nan", "x", "5%"])
        yield zipped(contents | {"word/document.xml": xml[:left] + odd + xml[right:]})
        left, right = chance.choice(leaves)
        yield zipped(contents | {"word/document.xml": xml[:left] + xml[right:]})


def test_a_mutated_file_is_read_or_refused_in_one_line():
    for content in mutations(seed=1, count=100):
        try:
            read_bytes(content)
        except InputError as error:
            assert "\n" not in str(error)
