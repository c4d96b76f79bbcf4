"""Resumes laid out as docx, and rewritten by LibreOffice, so that a real program wrote them."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import docx
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt

SIDEBAR = [
    "联系方式",
    "电话：138-0000-0000",
    "邮箱：someone@example.com",
    "兴趣爱好",
    "长跑、摄影和围棋，每年参加两次城市半程马拉松比赛。",
]


def _document() -> Any:
    document: Any = docx.Document()
    style = document.styles["Normal"]
    style.font.size = Pt(10.5)
    style.paragraph_format.space_after = Pt(2)
    style.element.get_or_add_rPr().get_or_add_rFonts().set(qn("w:eastAsia"), "WenQuanYi Zen Hei")
    return document


def plain(lines: Sequence[str]) -> Any:
    document = _document()
    for line in lines:
        document.add_paragraph(line)
    return document


def spread(lines: Sequence[str]) -> Any:
    """Letter-spaced short lines, with a last field set at the right margin."""
    document = _document()
    for line in lines:
        paragraph = document.add_paragraph()
        if len(line) < 45:
            paragraph.paragraph_format.tab_stops.add_tab_stop(Cm(15.2), WD_TAB_ALIGNMENT.RIGHT)
            line = re.sub(r"\s{2,}(?=\S+$)", "\t", line.replace("\t", "  "))
        run = paragraph.add_run(line)
        if len(line) < 20:
            spacing = OxmlElement("w:spacing", {qn("w:val"): "100"})
            run._r.get_or_add_rPr().append(spacing)
    return document


def one_table(lines: Sequence[str]) -> Any:
    """A row for each line, with a cell for each of a header's fields."""
    document = _document()
    table = document.add_table(0, 4, style="Table Grid")
    for line in filter(str.strip, lines):
        parts = re.split(r"\t|\s{2,}|\s*[|｜]\s*", line.strip()) if len(line) < 70 else [line]
        parts = [*parts[:3], " ".join(parts[3:])] if len(parts) > 3 else parts
        cells = table.add_row().cells
        if len(parts) < 4:
            cells[len(parts) - 1].merge(cells[3])
        for cell, part in zip(cells, parts, strict=False):
            cell.text = part
    return document


def sidebar(lines: Sequence[str]) -> Any:
    """Two columns made of one row of a table, as most templates are."""
    document = _document()
    table = document.add_table(1, 2)
    table.autofit = False
    for column, cell, width, content in zip(
        table.columns, table.rows[0].cells, (4.5, 10.7), (SIDEBAR, lines), strict=True
    ):
        column.width = cell.width = Cm(width)
        cell.text = content[0]
        for line in content[1:]:
            cell.add_paragraph(line)
    return document


def newspaper(lines: Sequence[str]) -> Any:
    """Two columns that the text flows through."""
    document = plain(lines)
    document.sections[0]._sectPr.find(qn("w:cols")).set(qn("w:num"), "2")
    document.sections[0].page_height = Cm(16)
    return document


LAYOUTS = [plain, spread, one_table, sidebar, newspaper]


def convert(paths: Sequence[Path], kind: str, folder: Path) -> None:
    profile = (folder.parent / "profile").as_uri()
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", kind]
    subprocess.run([*command, "--outdir", folder, *paths], check=True, capture_output=True)
