"""resume-ner split"""

from typing import Any

import click

from resume_ner.cli.batch import Batch, line_options
from resume_ner.cli.options import (
    choose_output,
    lexicon_option,
    output_options,
    ranks_option,
    wants_colour,
)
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
@ranks_option
@line_options
def split(
    output: str | None,
    output_format: str | None,
    employer_column: str | None,
    as_of: str | None,
    use_spans: bool,
    **options: Any,
) -> None:
    """Split each line into the dated appointments that it means.

    FILES are text, JSON Lines, CSV, TSV or xlsx; - is standard input.
    """
    from resume_ner.bulk.parcels import Style
    from resume_ner.bulk.split_job import SplitJob
    from resume_ner.readers.entries import Column
    from resume_ner.text.dates import read_date
    from resume_ner.writers.sheets import record_columns

    batch = Batch(**options)
    output, output_format = choose_output(output, output_format, _FORMATS, batch.inputs)
    columns = ("line", "line_text", *record_columns(Appointment))
    fixed_date = read_date(as_of) if as_of else None
    if as_of and not fixed_date and as_of[:4].isdigit() and not any(map(str.isalpha, as_of)):
        raise click.BadParameter(f"{as_of} is not a date such as 2024-06", param_hint="--as-of")
    as_of_column = None if fixed_date else as_of
    asked = {
        "employer": (employer_column, "--employer-column"),
        "as_of": (as_of_column, "--as-of"),
        "spans": ("spans" if use_spans else None, "--use-spans"),
    }
    needed = {use: Column(name, option) for use, (name, option) in asked.items() if name}
    pieces = batch.pieces((*columns, "appointments"), needed)
    if not use_spans:
        batch.pipeline.stages.history_tagger()
    style = Style(output_format, columns, wants_colour(output))
    job = SplitJob(style, batch.remove_stopwords, use_spans, fixed_date, as_of_column)
    batch.run(job, pieces, output)
