"""resume-ner split"""

from typing import Any

import click

from resume_ner.cli.batch import Batch, line_options
from resume_ner.cli.careers import lexicon_option
from resume_ner.cli.options import choose_output, output_options, wants_colour
from resume_ner.records import Appointment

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
    from resume_ner.bulk.parcels import Style
    from resume_ner.bulk.split_job import SplitJob
    from resume_ner.history.dates import read_date
    from resume_ner.io.sheets import record_columns
    from resume_ner.io.short_forms import read_short_forms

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
    pieces = batch.pieces((*columns, "appointments"), {k: v for k, v in needed.items() if v})
    if not use_spans:
        batch.history_tagger()
    style = Style(output_format, columns, wants_colour(output))
    job = SplitJob(
        style, batch.remove_stopwords, use_spans, fixed_date, needed["--as-of"], short_forms
    )
    batch.run(job, pieces, output)
