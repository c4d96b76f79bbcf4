"""Reading order from geometry. Every page is also read with its pieces shuffled."""

import random
from dataclasses import replace

import pytest

from resume_ner.readers.layout.arrange import arrange
from resume_ner.readers.page import Page, Piece
from resume_ner.records import Box, Cell

FIRST, SECOND = "2021.04-至今", "2018.07-2021.03"
FIRM, OTHER = "临溪纸业有限公司", "望舒物流有限公司"
DUTY, DEED = "负责来料检验，处理客户投诉。", "安排车辆调度，核对每月运费。"
# Two full rows of 30 ems, and what is left of the sentence.
ROWS = (
    "负责华东区域的渠道建设，带领六人小组走访经销商并制定年度销售",
    "计划，同时维护重点客户关系，定期组织产品培训并跟进回款与售后",
    "问题",
)


def at(x, y, text, size=10, **style):
    width = sum(0.5 if c.isascii() else 1 for c in text) * size
    return Piece(text, Box(x, y, x + width, y + size), size, **style)


def heading(x, y, text):
    return at(x, y, text, 14, bold=True)


def down(x, y, *texts, **style):
    return [at(x, y + 16 * index, text, **style) for index, text in enumerate(texts)]


def across(y, *texts, xs=(50, 200, 420)):
    return [at(x, y, text) for x, text in zip(xs, texts, strict=False)]


def page(*parts, shapes=()):
    pieces = [piece for part in parts for piece in (part if isinstance(part, list) else [part])]
    return Page(595, 842, pieces, shapes)


def read(*pages):
    lines = arrange(pages)
    shuffled = [p._replace(pieces=random.Random(0).sample(p.pieces, len(p.pieces))) for p in pages]
    assert arrange(shuffled) == lines
    return [line.text for line in lines]


def sidebar(x):
    return [
        heading(x, 100, "基本信息"),
        *down(x, 124, "年龄：29岁", "电话：13800000000"),
        heading(x, 170, "技能证书"),
        *down(x, 196, "英语六级", "驾驶证"),
    ]


def jobs(x):
    xs = (x, x + 100, x + 240)
    return [
        heading(x, 100, "工作经历"),
        *across(124, FIRST, FIRM, "主管", xs=xs),
        at(x, 140, DUTY),
        *across(172, SECOND, OTHER, "调度员", xs=xs),
        at(x, 188, DEED),
        heading(x, 220, "教育背景"),
        *across(244, "2014.09-2018.06", "青禾大学", "本科", xs=xs),
    ]


SIDEBAR = ["基本信息", "年龄：29岁", "电话：13800000000", "技能证书", "英语六级", "驾驶证"]
ENTRIES = [f"{FIRST}\t{FIRM}\t主管", DUTY, f"{SECOND}\t{OTHER}\t调度员", DEED]
JOBS = ["工作经历", *ENTRIES, "教育背景", "2014.09-2018.06\t青禾大学\t本科"]


def test_header_rows_are_not_cut_into_columns():
    assert read(page(jobs(50))) == JOBS


def test_a_sidebar_on_either_side_stays_whole():
    assert read(page(sidebar(30), jobs(200))) == SIDEBAR + JOBS
    assert read(page(sidebar(450), jobs(50))) == JOBS + SIDEBAR


def test_a_name_over_the_columns_and_a_section_under_them():
    under = [heading(30, 290, "自我评价"), at(30, 314, ROWS[0])]
    lines = read(page(at(300, 40, "许知遥", 24), sidebar(30), jobs(200), under))
    assert lines == ["许知遥", *SIDEBAR, *JOBS, "自我评价", ROWS[0]]


def test_a_heading_with_its_english_set_apart_is_not_in_the_profile():
    name = [at(200, 60, "许知遥", 24), at(200, 98, "求职意向：质量主管")]
    contacts = down(430, 60, "电话：13800000000", "邮箱：xu@example.com", "现居：杭州")
    entry = at(50, 228, f"{FIRST}\t{FIRM}\t{OTHER}\t质量管理部\t质量主管")
    lines = read(page(name, contacts, heading(50, 196, "工作经历\tExperience"), entry))
    assert lines[-2:] == ["工作经历\tExperience", entry.text]


def test_an_employer_merged_over_two_posts_stands_in_each():
    posts = [
        *across(106, FIRST, "主管", xs=(200, 320)),
        *across(130, SECOND, "调度员", xs=(200, 320)),
    ]
    walls = [Box(x, 100, x + 0.5, 148) for x in (40, 190, 310, 400)]
    floors = [Box(x, y, 400, y + 0.5) for x, y in ((40, 100), (190, 124), (40, 148))]
    assert read(page(at(50, 118, FIRM), posts, shapes=walls + floors)) == [
        f"{FIRM}\t{FIRST}\t主管",
        f"{FIRM}\t{SECOND}\t调度员",
    ]


def test_a_column_goes_on_over_the_page_before_the_sidebar():
    lines = read(page(sidebar(450), jobs(50)), page(at(50, 120, "主修物流管理。")))
    assert lines == [*JOBS, "主修物流管理。", *SIDEBAR]


@pytest.mark.parametrize("x", [30, 480])
def test_dates_in_a_margin_join_their_rows(x):
    text = [down(150, 100, FIRM, DUTY), down(150, 150, OTHER, DEED)]
    lines = read(page(*text, at(x, 102, FIRST), at(x, 152, SECOND)))
    order = 1 if x < 150 else -1
    assert lines == [
        "\t".join([FIRST, FIRM][::order]),
        DUTY,
        "\t".join([SECOND, OTHER][::order]),
        DEED,
    ]


def test_dates_between_a_sidebar_and_the_text_go_with_the_text():
    text = [
        heading(200, 100, "工作经历"),
        *down(300, 124, FIRM, DUTY),
        *down(300, 196, OTHER, DEED),
    ]
    lines = read(page(sidebar(30), text, at(200, 124, FIRST), at(200, 196, SECOND)))
    assert lines == [*SIDEBAR, "工作经历", f"{FIRST}\t{FIRM}", DUTY, f"{SECOND}\t{OTHER}", DEED]


def test_headings_in_a_margin_join_the_first_row_of_their_text():
    top = [heading(30, 98, "工作经历"), at(30, 116, "WORK"), *down(150, 100, FIRM, DUTY)]
    centred = [
        heading(30, 174, "自我评价"),
        *down(150, 160, "做事细致；", "乐于沟通；", "能够出差。"),
    ]
    assert read(page(top, centred)) == [
        f"工作经历\tWORK\t{FIRM}",
        DUTY,
        "自我评价\t做事细致；",
        "乐于沟通；",
        "能够出差。",
    ]


def test_a_header_stacked_in_a_margin_comes_before_its_description():
    stacks = down(30, 100, FIRST, FIRM, "主管"), down(30, 170, SECOND, OTHER, "调度员")
    lines = read(page(*stacks, down(150, 100, DUTY, DEED), down(150, 170, DEED, DUTY)))
    assert lines == [ENTRIES[0], DUTY, DEED, ENTRIES[2], DEED, DUTY]


def test_entries_side_by_side_are_read_one_at_a_time():
    cards = down(50, 100, FIRST, FIRM, DUTY), down(300, 100, SECOND, OTHER, DEED)
    assert read(page(*cards)) == [FIRST, FIRM, DUTY, SECOND, OTHER, DEED]


def test_entries_side_by_side_end_with_their_section():
    cards = down(50, 124, FIRST, FIRM, DUTY), down(300, 124, SECOND, OTHER, DEED)
    under = [heading(50, 200, "技能证书"), at(50, 224, "驾驶证")]
    lines = read(page(heading(50, 100, "工作经历"), *cards, under))
    assert lines == ["工作经历", FIRST, FIRM, DUTY, SECOND, OTHER, DEED, "技能证书", "驾驶证"]


def test_a_table_with_a_row_of_titles_is_read_row_by_row():
    xs = (50, 150, 260, 330)
    rows = [
        ("起止时间", "工作单位", "职务", "工作内容"),
        (FIRST, FIRM, "主管", DUTY),
        (SECOND, OTHER, "调度员", DEED),
    ]
    titles = [replace(piece, bold=True) for piece in across(100, *rows[0], xs=xs)]
    lines = read(page(titles, across(124, *rows[1], xs=xs), across(148, *rows[2], xs=xs)))
    assert lines == ["\t".join(row) for row in rows]


def test_a_grid_is_read_row_by_row_and_its_keys_close_up():
    keys = [
        at(x, y, c, bold=True)
        for y, key in ((100, "姓名"), (118, "民族"))
        for x, c in zip((50, 80), key, strict=True)
    ]
    more = [at(300, 100, "出生年月", bold=True), at(300, 118, "政治面貌", bold=True)]
    values = [
        at(110, 100, "许知遥"),
        at(110, 118, "汉"),
        at(360, 100, "1996.05"),
        at(360, 118, "群众"),
    ]
    assert read(page(keys, more, values)) == [
        "姓名\t许知遥\t出生年月\t1996.05",
        "民族\t汉\t政治面貌\t群众",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("教 育 背 景", "教育背景"),
        ("姓\u3000\u3000名：许知遥", "姓名：许知遥"),
        ("性 别 男 民 族 汉", "性别 男 民族 汉"),
        ("S K I L L S", "SKILLS"),
        (f"{FIRM}     主管", f"{FIRM}\t主管"),
        ("Spring Boot 与 Kafka", "Spring Boot 与 Kafka"),
    ],
)
def test_spaces(text, expected):
    assert read(page(at(50, 100, text))) == [expected]


def test_a_heading_written_downwards():
    assert read(page(down(30, 100, *"自我评价"), down(80, 100, DUTY, DEED))) == [
        f"自我评价\t{DUTY}",
        DEED,
    ]


WRAPS = {
    "a paragraph": (down(50, 100, *ROWS, DUTY), ["".join(ROWS), DUTY]),
    "a first row indented": (
        [at(70, 100, ROWS[0][2:]), *down(50, 116, *ROWS[1:])],
        ["".join(ROWS)[2:]],
    ),
    "items of a list": (
        down(50, 100, "1." + ROWS[0], "2." + ROWS[1]),
        ["1." + ROWS[0], "2." + ROWS[1]],
    ),
    "a hanging item": ([at(30, 100, "•"), *down(50, 100, ROWS[0], "计划")], [f"• {ROWS[0]}计划"]),
    "a header after a full row": (
        [*down(50, 100, *ROWS[:2]), *across(132, FIRM, "主管")],
        [ROWS[0] + ROWS[1], f"{FIRM}\t主管"],
    ),
    "a full header": (down(50, 100, f"{FIRM}华东大区销售部，大客户经理，{SECOND}", ROWS[0]), None),
    "a title under its firm": (
        [*across(100, FIRM, FIRST, xs=(50, 142)), at(50, 116, "主管")],
        [f"{FIRM}\t{FIRST}", "主管"],
    ),
    "latin words": (
        down(50, 100, "Built nightly jobs, dashboards and alerts with Spring", "Boot and Kafka."),
        ["Built nightly jobs, dashboards and alerts with Spring Boot and Kafka."],
    ),
    "a header that flows on": (
        [*across(100, FIRST, FIRM, "高级产", xs=(50, 210, 320)), *down(50, 116, "品经理", ROWS[0])],
        [f"{FIRST}\t{FIRM}\t高级产品经理", ROWS[0]],
    ),
    "a header that only fills its row": (
        [*across(100, FIRST, FIRM, "工程师", xs=(50, 210, 320)), *down(50, 116, "质量部", ROWS[0])],
        [f"{FIRST}\t{FIRM}\t工程师", "质量部", ROWS[0]],
    ),
    "narrow cells": (
        [
            *down(50, 100, "2018.07-", "2021.03"),
            *down(110, 100, "临溪纸业股份有", "限公司"),
            at(192, 100, "主管"),
        ],
        [f"{SECOND}\t临溪纸业股份有限公司\t主管"],
    ),
    "cells centred downwards": (
        [at(50, 108, SECOND), *down(150, 100, "临溪纸业股份有", "限公司"), at(300, 108, "主管")],
        [f"{SECOND}\t临溪纸业股份有限公司\t主管"],
    ),
}


@pytest.mark.parametrize("kind", WRAPS)
def test_wrapped_rows(kind):
    pieces, expected = WRAPS[kind]
    assert read(page(pieces)) == (expected or [piece.text for piece in pieces])


def test_a_sentence_goes_on_over_the_page():
    assert read(page(down(50, 700, *ROWS[:2])), page(at(50, 100, "问题，年底复盘。"))) == [
        "".join(ROWS) + "，年底复盘。"
    ]


def test_a_rule_or_the_format_ends_a_line():
    rows = down(50, 100, *ROWS[:2])
    assert read(page(rows, shapes=[Box(40, 113, 400, 113.5)])) == list(ROWS[:2])
    assert read(page([replace(piece, is_whole=True) for piece in rows])) == list(ROWS[:2])
    assert read(page([replace(piece, frame=n) for n, piece in enumerate(rows)])) == list(ROWS[:2])


def test_a_whole_paragraph_is_level_with_what_stands_by_its_first_row():
    paragraph = Piece("".join(ROWS), Box(150, 100, 450, 148), 10, cell=Cell(0, 0, 1), is_whole=True)
    (line,) = arrange([page(paragraph, at(50, 101, "工作内容", cell=Cell(0, 0, 0), is_whole=True))])
    assert (line.text, line.cell) == ("工作内容\t" + "".join(ROWS), Cell(0, 0, 0))


def test_running_headers_go_but_one_name_and_number_stay():
    pages = [
        page(
            across(30, "许知遥", "13800000000", "远帆猎头推荐报告"),
            at(50, 200, text),
            at(280, 800, f"第 {n} 页 共 2 页"),
        )
        for n, text in ((1, DUTY), (2, DEED))
    ]
    assert read(*pages) == ["许知遥\t13800000000", DUTY, DEED]


def test_the_same_title_at_the_top_of_two_pages_stays():
    pages = (
        page(across(40, FIRST, FIRM, "质量部主管")),
        page(across(40, SECOND, FIRM, "质量部主管")),
    )
    assert read(*pages) == [f"{FIRST}\t{FIRM}\t质量部主管", f"{SECOND}\t{FIRM}\t质量部主管"]


def test_a_line_that_two_jobs_share_is_no_running_header():
    pages = [
        page(down(50, 60, DUTY, DEED, text, "问题。")) for text in ("整理档案。", "安排会务。")
    ]
    assert read(*pages).count(DUTY) == read(*pages).count(DEED) == 2


@pytest.mark.parametrize(
    "rules",
    [
        [Box(50, 118, 540, 119)],
        [Box(115, 106, 540, 109)],
        [Box(45, 97, 540, 117)],
        [Box(50, 118, 200, 119), Box(200, 118, 540, 119)],
        [],
    ],
    ids=["under", "after", "band", "in pieces", "no rule, but headings abreast"],
)
def test_a_heading_s_rule_keeps_its_section_out_of_the_columns_below(rules):
    study = [heading(50, 100, "教育背景"), *down(50, 128, "青禾大学", "2014.09-2018.06")]
    left = [heading(50, 180, "自我评价"), *down(50, 204, DUTY, DEED)]
    right = [*down(330, 128, "本科", "会计学"), heading(330, 200 if rules else 180, "技能证书")]
    assert read(page(study, left, right, down(330, 224, "英语六级", "驾驶证"), shapes=rules)) == [
        *("教育背景", "青禾大学\t本科", "2014.09-2018.06\t会计学"),
        *("自我评价", DUTY, DEED, "技能证书", "英语六级", "驾驶证"),
    ]


def test_short_sections_abreast_are_columns():
    study = ["2014.09-2018.06", "青禾大学", "会计学"]
    skills = ["英语六级", "驾驶证", "初级会计"]
    left = [heading(50, 100, "教育背景"), *down(50, 124, *study)]
    right = [heading(300, 100, "技能证书"), *down(300, 124, *skills)]
    assert read(page(left, right)) == ["教育背景", *study, "技能证书", *skills]


def test_a_summary_under_the_name_is_not_cut_where_the_sidebar_begins():
    lines = read(
        page(
            at(220, 20, "许知遥", 24),
            down(220, 72, *ROWS),
            sidebar(40),
            down(220, 140, DUTY, DEED),
            heading(220, 180, "工作经历"),
            down(220, 204, DUTY, DEED),
        )
    )
    assert "".join(ROWS) in lines


def test_keys_stay_with_values_that_stand_under_the_headings():
    keys, values = ("生日", "电话", "住址"), ("1997.6", "13800000000", "青川市")
    top = [heading(80, 100, "基本信息"), *down(50, 124, *keys), *down(80, 124, *values)]
    lines = read(page(top, heading(80, 190, "自我介绍"), at(30, 214, DUTY)))
    assert lines[:4] == ["基本信息", *map("\t".join, zip(keys, values, strict=True))]


def test_gaps_and_styles():
    title, header, duty, after, *_ = arrange([page(jobs(50))])
    assert (title.size, title.bold, header.size, header.bold) == (14, True, 10, False)
    assert [line.after_gap for line in (title, header, duty, after)] == [False, False, False, True]
    assert header.box == (50, 124, 310, 134)


def test_empty_pages():
    assert read() == read(page(), page(at(50, 50, " "))) == []


@pytest.mark.parametrize("count", [5, 40, 120, 700])
def test_no_character_is_lost_or_doubled_however_the_pieces_lie(count):
    rng = random.Random(count)
    texts = [
        FIRST,
        SECOND,
        FIRM,
        DUTY,
        *ROWS,
        "工作经历",
        "姓",
        "电话：13800000000",
        "Go",
        "：",
        "2018.07-",
    ]
    for _ in range(max(1, 400 // count)):
        pieces = [
            at(
                rng.randrange(0, 500, 25),
                rng.randrange(100, 700, 8),
                rng.choice(texts),
                rng.choice([0, 9, 10, 10, 14]),
            )
            for _ in range(count)
        ]
        lines = arrange([page(pieces)])
        assert sorted("".join("".join(line.text for line in lines).split())) == sorted(
            "".join(p.text for p in pieces)
        )
