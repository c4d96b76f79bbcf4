"""resume-ner split"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from resume_ner.cli.batch import Batch, line_options
from resume_ner.cli.careers import lexicon_option
from resume_ner.cli.options import choose_output, output_options, wants_colour
from resume_ner.cli.progress import counted
from resume_ner.errors import InputError
from resume_ner.records import Appointment, Span

if TYPE_CHECKING:
    from resume_ner.io.entries import Entry

    Tagged = tuple[Entry, list[Span]]

_FORMATS = ("text", "jsonl", "csv", "xlsx")


@click.command()
@output_options(_FORMATS)
@click.option("--employer-column", metavar="NAME", help="The column that says what 本公司 means.")
@click.option(
    "--as-of", metavar="DATE|NAME", help='A date, or a column of dates, to replace "now".'
)
@click.option("--use-spans", is_flag=True, help="Take the spans from JSON Lines input.")
@lexicon_option
@line_options
def split(
    output: str | None,
    output_format: str | None,
    employer_column: str | None,
    as_of: str | None,
    use_spans: bool,
    lexicon: str | None,
    **options: Any,
) -> None:
    """Split each line into the dated appointments that it means.

    FILES are text, JSON Lines, CSV, TSV or xlsx; - is standard input.
    """
    from resume_ner.history.dates import read_date
    from resume_ner.history.splitter import split_spans
    from resume_ner.io.output import open_output, write_json_lines
    from resume_ner.io.sheets import flattened, record_cells, record_columns, write_table
    from resume_ner.io.short_forms import read_short_forms
    from resume_ner.naming.normalize import normalize_career

    batch = Batch(**options)
    inputs = [*batch.files, *filter(None, [lexicon])]
    output, output_format = choose_output(output, output_format, _FORMATS, inputs)
    short_forms = read_short_forms(lexicon)
    columns = ("line", "line_text", *record_columns(Appointment))
    fixed_date = read_date(as_of) if as_of else None
    if as_of and not fixed_date and as_of[:4].isdigit() and not any(map(str.isalpha, as_of)):
        raise click.BadParameter(f"{as_of} is not a date such as 2024-06", param_hint="--as-of")
    needed = {
        "--employer-column": employer_column,
        "--as-of": None if fixed_date else as_of,
        "--use-spans": "spans" if use_spans else None,
    }
    entries = batch.entries((*columns, "appointments"), {k: v for k, v in needed.items() if v})
    if not use_spans:
        batch.history_tagger()
    tagged = map(_with_own_spans, entries) if use_spans else batch.tagged(entries)

    def appointments(entry: "Entry", spans: list[Span]) -> list[Appointment]:
        written = _value(entry, "--as-of")
        date = read_date(written) if written else fixed_date
        if written and not date:
            raise InputError(f"{entry.place}: {as_of} is {written!r}, not a date such as 2024-06")
        return split_spans(entry.text, spans, _value(entry, "--employer-column"), date)

    def normalized(career: list["Tagged"]) -> Iterator[tuple["Entry", list[Appointment]]]:
        lines = normalize_career([appointments(*tagged) for tagged in career], short_forms)
        return zip((entry for entry, _ in career), lines, strict=True)

    results = counted(chain.from_iterable(map(normalized, _careers(tagged))), output, batch.quiet)
    with open_output(output) as file:
        if output_format == "jsonl":
            write_json_lines(
                ({**e.origin, "text": e.text, "appointments": a} for e, a in results), file
            )
        elif output_format == "text":
            from resume_ner.report.appointments import appointment_table

            colour = wants_colour(output)
            for entry, found in results:
                place = ":".join(
                    str(entry.origin[k]) for k in ("file", "row", "line") if k in entry.origin
                )
                file.write(f"{appointment_table(place, entry.text, found, colour)}\n".encode())
        else:
            records = (
                {**e.origin, "text": e.text, "appointments": map(record_cells, a)}
                for e, a in results
            )
            write_table(flattened(records, "appointments"), columns, file, output_format)


def _careers(lines: Iterable["Tagged"]) -> Iterator[list["Tagged"]]:
    """The lines of a table's cell together, and any other line alone."""
    career: list[Tagged] = []
    for tagged in lines:
        if career and not tagged[0].continues:
            yield career
            career = []
        career.append(tagged)
    if career:
        yield career


def _with_own_spans(entry: "Entry") -> "Tagged":
    from resume_ner.io.corpus import parse_spans

    return entry, list(parse_spans(entry.text, entry.values["--use-spans"], entry.place))


def _value(entry: "Entry", option: str) -> str:
    return str(entry.values.get(option) or "").strip()
