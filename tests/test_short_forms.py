import openpyxl
import pytest

from resume_ner.errors import InputError
from resume_ner.readers.short_forms import read_short_forms

FORMS = {"云杉": "云杉科技（深圳）有限公司", "规土委": "规划和国土资源委员会"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "layout",
    [
        "{0},{1}\n{2},{3}\n",
        "{0}\t{1}\r\n\r\n{2}\t{3}",
        "# 备忘\n{0} = {1}\n{2}：{3}\n",
        "{0} {1}\n{2}，{3}\n",
        "单位名称表\n简称;全称\n{0};{1}\n{2};{3}\n{0};{1}\n",
        "全称,简称\n{1},{0}\n{3},{2}\n",
        "序号,单位简称,备注,单位全称\n1,{0},,{1}\n2,{2},已撤销,{3}\n",
        "Full name,Short form\n{1},{0}\n{3},{2}\n",
    ],
)
def test_a_list_as_people_type_or_save_it(write, layout, encoding):
    text = layout.format("云杉", "云杉科技(深圳)有限公司", "规土委", "规划和国土资源委员会")
    assert read_short_forms(str(write("forms.txt", text, encoding))) == FORMS


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("简称", "全称"), *FORMS.items()]:
        book.active.append(row)
    book.save(tmp_path / "forms.xlsx")
    assert read_short_forms(str(tmp_path / "forms.xlsx")) == FORMS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row has both"),
        ("云杉\n规土委\n", "no row has both"),
        ("云杉,云杉公司\n规土委\n", "row 2: expected two cells.*found 1"),
        ("简称,全称,备注\n云杉,,待查\n", "row 2: expected two cells.*found 1"),
        ("云杉,云杉公司,待查\n", "row 1: .*found 3; .*简称 and 全称"),
        ("云杉,云杉公司\n云杉,云杉大学\n", "row 2: 云杉 is 云杉大学 here, but 云杉公司 in row 1"),
    ],
)
def test_a_bad_list_is_refused_with_its_row(write, text, message):
    with pytest.raises(InputError, match=message):
        read_short_forms(str(write("forms.csv", text)))
