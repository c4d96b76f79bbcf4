import pytest

from resume_ner.readers.grid import GridCell, read_grid
from resume_ner.records import Cell, Line

LONG = (
    "负责仓储系统的需求分析、方案设计与上线，协调三个部门按期交付，并编写操作手册、培训一线员工。"
)


def cell(text, down=1, across=1):
    return GridCell([Line(line) for line in text.split("\n")], down, across)


def grid(*rows, table=0):
    return read_grid([[cell(c) if isinstance(c, str) else c for c in row] for row in rows], table)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        pytest.param([["2019-2021", "", "甲公司", "会计"]], "2019-2021\t甲公司\t会计", id="fields"),
        pytest.param([["甲公司", LONG, "王某"]], f"甲公司\n{LONG}\n王某", id="long cell"),
        pytest.param(
            [["2019-2021", cell("甲公司", 2), "主管"], ["2017-2019", "会计"]],
            "2019-2021\t甲公司\t主管\n2017-2019\t甲公司\t会计",
            id="merged employer",
        ),
        pytest.param(
            [
                ["时间", "单位", "职务"],
                [cell("2019-2021", 2), "甲公司", "董事"],
                ["乙公司", "监事"],
            ],
            "时间\t单位\t职务\n2019-2021\t甲公司\t董事\n2019-2021\t乙公司\t监事",
            id="merged period under a header",
        ),
        pytest.param(
            [[cell("2019-2021", 3), "甲公司"], ["会计"], [LONG]],
            f"2019-2021\t甲公司\n会计\n{LONG}",
            id="one job over several rows",
        ),
        pytest.param(
            [[cell("工\n作\n经\n历", 2), "2019-2021", "甲公司"], ["2017-2019", "乙公司"]],
            "工作经历\n2019-2021\t甲公司\n2017-2019\t乙公司",
            id="merged label",
        ),
        pytest.param(
            [["2019-2021\n\n2017-2019", "甲公司\n乙公司"]],
            "2019-2021\t甲公司\n2017-2019\t乙公司",
            id="stacks",
        ),
        pytest.param([["2019.03-\n2021.06", "甲公司"]], "2019.03-2021.06\t甲公司", id="period"),
        pytest.param(
            [[f"甲公司\n{LONG}", "2019-2021"]], f"甲公司\t2019-2021\n{LONG}", id="date in a margin"
        ),
        pytest.param(
            [["基本信息\n女\n杭州", "工作经历\n甲公司\n会计"]],
            "基本信息\n女\n杭州\n工作经历\n甲公司\n会计",
            id="two columns of a page",
        ),
        pytest.param(
            [["甲公司", cell("专业技能\n记账", 2)], ["会计"]],
            "甲公司\n会计\n专业技能\n记账",
            id="sidebar on the right",
        ),
        pytest.param(
            [["2019-2021\n甲公司", "2021.07至今\n乙公司"], ["记账", "报税"], ["技能", "", "英语"]],
            "2019-2021\n甲公司\n记账\n2021.07至今\n乙公司\n报税\n技能\t英语",
            id="an entry to a column",
        ),
        pytest.param(
            [["荣誉证书", "自我介绍"], ["英语六级\n驾驶证", LONG]],
            f"荣誉证书\n英语六级\n驾驶证\n自我介绍\n{LONG}",
            id="a section to a column",
        ),
        pytest.param(
            [["会计\n2019-2021\n甲公司", "审核凭证；\n编制报表；\n申报税款。"]],
            "会计\n2019-2021\n甲公司\n审核凭证；\n编制报表；\n申报税款。",
            id="a header stacked in the left margin",
        ),
        pytest.param(
            [["甲公司\n会计\n审核凭证。", "2019-2021\n杭州"]],
            "甲公司\t2019-2021\n会计\t杭州\n审核凭证。",
            id="a header stacked in the right margin",
        ),
        pytest.param(
            [["2019-2021\n2017-2019", "审核凭证。\n编制报表。"]],
            "2019-2021\t审核凭证。\n2017-2019\t编制报表。",
            id="a period for each duty",
        ),
        pytest.param([[cell("甲", 10**9, 10**9), "乙"], []], "甲\t乙", id="absurd spans"),
    ],
)
def test_rows_are_read_as_the_eye_does(rows, expected):
    assert "\n".join(line.text for line in grid(*rows)) == expected


def test_a_line_has_the_cell_of_its_first_field():
    lines = grid([cell("", 2, 2), "甲"], ["乙", "丙"], table=3)
    assert [line.cell for line in lines] == [Cell(3, 0, 2), Cell(3, 1, 2)]


def test_nested_tables_stay_whole_and_keep_their_cells():
    left, right = grid(["性别", "女"], ["年龄", "30"], table=1), grid(["会计"], ["出纳"], table=2)
    assert grid([GridCell(left), GridCell(right)]) == left + right
