"""A rank that the text states: （正厅级）, 副处级调研员, 保留正县职."""

import re
from collections.abc import Iterable, Iterator, Sequence

from resume_ner.careers.ranks.levels import Level
from resume_ner.careers.ranks.tables import RANKS, STEP, Tables
from resume_ner.knowledge.lexicon import any_of
from resume_ner.text.dates import find_periods, read_date
from resume_ner.text.folding import plain, tidy


class StatedRanks:
    def __init__(self, tables: Tables) -> None:
        self._grades = tables.stated
        grade = f"({any_of(tables.stated)})"
        # With no 正 or 副, 市级 and 省级 are said of prizes and bodies, and not of people.
        self._in_title = re.compile(
            f"([正副]){grade}长?[级职]|()(厅|司局|厅局|地厅|市厅|县处|处|科)长?级"
        )
        self._whole_note = re.compile(f"([正副]){grade}")

    def is_in(self, title: str, notes: Iterable[str]) -> tuple[str, str] | None:
        """正 or 副, and the grade. Of several, the last holds: （副处级，2008.04正处级）."""
        matches: list[re.Match[str] | None] = [*self._in_title.finditer(title)]
        for note in notes:
            matches += (*self._in_title.finditer(note), self._whole_note.fullmatch(note))
        found = next(filter(None, reversed(matches)), None)
        return (found[1] or "正", found[2] or found[4]) if found else None

    def dated(self, notes: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Each note that states a rank from a date, by its index: （2015.06明确为正厅级）."""
        for index, note in enumerate(notes):
            if self.is_in("", [tidy(note)]):
                own = next((period.start for period in find_periods(plain(note))), None)
                # （2015年6月，晋升为副厅级） is two notes.
                if date := own or (read_date(notes[index - 1]) if index else None):
                    yield index, date

    def step(self, said: tuple[str, str], level: Level) -> int | None:
        half, grade = said
        meant = self._grades.get(grade, "")
        step = STEP.get(meant)
        if meant == "bureau":
            # With no place it is a ministry's 局, and a province's are of the same grade.
            step = level.bureau if level.kind else STEP["正厅级"]
        elif meant == "city":
            step = STEP["正厅级"] if level.city is None else level.city
        elif meant == "district" and level.kind not in ("province", "prefecture", "sub_provincial"):
            step = level.head
        if step is None:
            return None
        return max(0, min(step - (half == "副"), len(RANKS) - 1))
