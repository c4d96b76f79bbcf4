"""Files that other programs wrote, where the other tests of the readers write their own."""

import re
from pathlib import Path

import pytest

from resume_ner.errors import InputError
from resume_ner.readers import ocr
from tests.format_support import codes, texts

FOLDER = Path(__file__).parent / "data" / "documents"
JOBS = [
    ("2021.04-至今", "长风澄岳网络科技有限公司", "高级产品经理", "推动三个版本按期上线"),
    ("2018.07-2021.03", "泊远汽车零部件有限公司", "项目工程师", "协调供应商按节点交样"),
    ("2015.07-2018.06", "西岭栖禾食品有限公司", "行政专员", "安排会务与差旅"),
]


def file(name):
    return (FOLDER / name).read_bytes(), name


def assert_has_only_the_jobs(lines):
    """Each once and in turn, with its period in its employer's line."""
    headers = [line for line in lines if "公司" in line]
    assert len(headers) == len(JOBS)
    _, *entries = re.split("|".join(map(re.escape, headers)), "\n".join(lines))
    for header, entry, (period, employer, title, duty) in zip(headers, entries, JOBS, strict=True):
        assert period in header and employer in header
        assert (header + entry).count(title) == (header + entry).count(duty) == 1
    assert lines[0] == "顾清禾" and lines[-1].endswith("青川大学 工商管理 本科")


@pytest.mark.parametrize(
    ("name", "warnings"),
    [
        ("agency-page-header.pdf", []),
        ("floated-dates.pdf", []),
        ("headers-drawn-twice.pdf", []),
        ("level-watermark-product.pdf", []),
        ("page-rotate-90.pdf", []),
        ("strict-format-product.docx", []),
        ("white-line.pdf", ["hidden_text"]),
    ],
)
def test_one_resume_in_many_forms(name, warnings):
    assert_has_only_the_jobs(texts(*file(name)))
    assert codes(*file(name)) == warnings


@pytest.mark.skipif(not ocr.is_installed(), reason="needs the extra ocr")
def test_a_font_with_no_map_is_read_by_ocr():
    assert_has_only_the_jobs(texts(*file("unmapped-font-product.pdf")))


def test_without_ocr_a_font_with_no_map_is_refused(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with pytest.raises(InputError, match=r'its fonts do not say.*pip install "\.\[ocr\]"'):
        texts(*file("unmapped-font-product.pdf"))


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("pdf-fallback-font.pdf", "2019.03-2022.06\t常州柏澜包装有限公司\t质量主管"),
        ("pdf-word-spaces-lost.pdf", "Built nightly jobs with Spring Boot and Apache Kafka"),
        ("xetex-spaces.pdf", "Spring Boot and Machine Learning with Apache Spark"),
    ],
)
def test_words_are_whole_and_apart(name, part):
    assert any(part in line for line in texts(*file(name)))
