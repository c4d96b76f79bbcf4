"""A shortlist as a workbook to hand on. It is made in memory."""

import io
from collections.abc import Iterable, Mapping
from typing import Any

import xlsxwriter

from resume_ner.matching.ranking import Fit, Ranking
from resume_ner.records import Resume
from resume_ner.server.page.bodies import Desk, Held
from resume_ner.writers.pages import phrases
from resume_ner.writers.pages.rendering import Words, word
from resume_ner.writers.sheets import write_text

Cell = Words | str | float | None

_BEFORE_CONDITIONS = {
    **{"rank": 7, "name": 12, "starred": 7, "score": 9, "phone": 14, "email": 22},
    **{"latest_post": 28, "years": 10, "degree": 8, "education": 30},
}
_AFTER_CONDITIONS = {"evidence": 70, "no_evidence": 45, "warnings": 36, "file": 24}
_CONDITION_WIDTH, _NOTES_WIDTH, _ROW_POINTS = 18, 110, 62


def shortlist_workbook(ranking: Ranking, resumes: Mapping[str, Resume], desk: Desk) -> bytes:
    def told(words: Words) -> str:
        return words.en if desk.english else words.zh

    def write(sheet: Any, row: int, cells: Iterable[Cell], style: Any) -> None:
        for column, cell in enumerate(cells):
            if isinstance(cell, Words | str):
                write_text(
                    sheet, row, column, told(cell) if isinstance(cell, Words) else cell, style
                )
            else:
                sheet.write(row, column, cell, style)

    columns = [
        *((word("column", key), width) for key, width in _BEFORE_CONDITIONS.items()),
        *((phrases.demand(ask), _CONDITION_WIDTH) for ask in ranking.posting.conditions),
        *((word("column", key), width) for key, width in _AFTER_CONDITIONS.items()),
    ]
    sent, file = {held.id: held for held in desk.resumes}, io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        plain = workbook.add_format({"text_wrap": True, "valign": "top", "align": "left"})
        bold = workbook.add_format({"text_wrap": True, "bold": True, "bg_color": "#E9F0FB"})
        sheet = workbook.add_worksheet(told(word("sheet", "shortlist")))
        for number, (_, width) in enumerate(columns):
            sheet.set_column(number, number, width)
        write(sheet, 0, (title for title, _ in columns), bold)
        for row, fit in enumerate(ranking.fits, 1):
            sheet.set_row(row, _ROW_POINTS)
            write(sheet, row, _cells(fit, ranking, resumes[fit.resume], sent[fit.resume]), plain)
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 0, len(sent), len(columns) - 1)
        notes = workbook.add_worksheet(told(word("sheet", "notes")))
        notes.set_column(0, 0, _NOTES_WIDTH)
        for row, (note, is_heading) in enumerate(_notes(ranking, desk)):
            write(notes, row, [note], bold if is_heading else plain)
    return file.getvalue()


def _lines(lines: Iterable[Words]) -> Words:
    listed = list(lines)
    return Words("\n".join(line.zh for line in listed), "\n".join(line.en for line in listed))


def _evidence(asked: str, reasons: phrases.Reasons, fit: Fit) -> list[Words]:
    quoted = [Words("  → ", "  → ") + phrases.quotation(found, fit) for found in reasons.shown]
    return [Words(asked, asked), *quoted] if quoted else []


def _cells(fit: Fit, ranking: Ranking, resume: Resume, held: Held) -> list[Cell]:
    answered = (
        [(r, phrases.reasons(r)) for r in fit.explanation.requirements] if fit.explanation else []
    )
    studies = (" ".join(filter(None, [s.school, s.major, s.degree])) for s in resume.education)
    years = None if fit.months_worked is None else phrases.years_of(fit.months_worked)
    return [
        *(fit.rank, fit.name or held.file, "★" * held.starred, round(fit.score, 3)),
        *(fit.phone, fit.email, fit.latest_post, years, fit.highest_degree, "\n".join(studies)),
        *(
            word("verdict", phrases.VERDICTS[c.met]) + "\n" + phrases.finding(c)
            for c in fit.conditions
        ),
        _lines(line for r, reasons in answered for line in _evidence(r.text, reasons, fit)),
        "\n".join(
            "、".join(reasons.missing) if reasons.shown else requirement.text
            for requirement, reasons in answered
            if reasons.verdict != "met"
        ),
        _lines(phrases.doubts(fit, ranking, {})),
        held.file,
    ]


def _notes(ranking: Ranking, desk: Desk) -> list[tuple[Cell, bool]]:
    """Each with whether it is a heading."""
    count = word("sheet", "count", ranking.candidates, len(desk.resumes))
    cautions = [word("caution", "score"), word("caution", "evidence"), count]
    sections: dict[str, list[Cell]] = {
        "notes": [*cautions, *phrases.all_in_words(ranking.warnings)],
        "posting": [*desk.posting.splitlines()],
        "unread": [
            Words(f"{unread.file}：{unread.zh}", f"{unread.file}: {unread.en}")
            for unread in desk.unread
        ],
    }
    notes: list[tuple[Cell, bool]] = []
    for key, lines in sections.items():
        if lines:
            notes += [(word("sheet", key), True), *((line, False) for line in [*lines, None])]
    return notes
