"""A line or a cell that comes again is worked out once, and gives what it gave."""

import csv

import pytest

from resume_ner.bulk import parcels
from resume_ner.bulk.repeats import Repeats
from resume_ner.pipeline.stages import Stages
from resume_ner.tagging.tagger import Tagger
from tests.support import records

CELLS = ["2010-2015 白沙市财政局科长\n2015年至今任局长", "现任本公司董事", "曾任岚山县县长"]


def test_each_key_is_worked_out_once_until_the_room_is_spent():
    worked = []

    def work(keys):
        worked.extend(keys)
        return [key.upper().encode() for key in keys]

    repeats = Repeats(len, most_bytes=10)
    assert repeats.results(["a", "b", "a"], work) == [b"A", b"B", b"A"]
    assert repeats.results(["c", "b", "c"], work) == [b"C", b"B", b"C"]
    assert repeats.results(["c", "a"], work) == [b"C", b"A"]
    assert worked == ["a", "b", "c", "c"]


def table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("firm", "year", "简历"), *rows])
    return path


@pytest.mark.parametrize(
    ("command", "key", "owner", "method"),
    [("tag", "spans", Tagger, "_read"), ("split", "appointments", Stages, "split_career")],
)
def test_repeats_in_later_parcels(tmp_path, monkeypatch, command, key, owner, method):
    rows = [("云杉公司", "2020", cell) for cell in CELLS]
    once = records(command, table(tmp_path / "once.csv", rows), "--column", "简历")
    real, seen = getattr(owner, method), []
    monkeypatch.setattr(owner, method, lambda *given: seen.append(1) or real(*given))
    monkeypatch.setattr(parcels, "PARCEL_CHARACTERS", 1)
    often = table(tmp_path / "often.csv", rows * 4)
    found = records(command, often, "--column", "简历", "--workers", "1")
    assert [record[key] for record in found] == [record[key] for record in once] * 4
    # The tagger may also be asked whether the column has histories.
    assert len(seen) - len(CELLS) in (0, 1)


def test_a_repeated_cell_keeps_its_own_employer_and_date(tmp_path):
    given = [("云杉公司", "2019"), ("青禾公司", "2019"), ("云杉公司", "2020")]
    path = table(tmp_path / "years.csv", [(*row, "2015年至今任本公司董事") for row in given])
    found = records(
        "split", path, "--column", "简历", "--employer-column", "firm", "--as-of", "year"
    )
    posts = [record["appointments"][0] for record in found]
    assert [(post["organization"], post["end"]) for post in posts] == given
