"""resume-ner split"""

from typing import Any

import click

from resume_ner.cli.batch import Batch, as_of_option, employer_option, line_options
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
@employer_option
@as_of_option
@click.option("--use-spans", is_flag=True, help="Take the spans from JSON Lines input.")
@lexicon_option
@ranks_option
@line_options
def split(
    output: str | None,
    output_format: str | None,
    use_spans: bool,
    **options: Any,
) -> None:
    """Split each line into the dated appointments that it means.

    FILES are text, JSON Lines, CSV, TSV or xlsx; - is standard input.
    """
    from resume_ner.bulk.parcels import Style
    from resume_ner.bulk.split_job import SplitJob
    from resume_ner.readers.entries import Column
    from resume_ner.writers.sheets import record_columns

    batch = Batch(**options)
    output, output_format = choose_output(output, output_format, _FORMATS, batch.inputs)
    columns = ("line", "line_text", *record_columns(Appointment))
    needed, date = batch.rows.needed, batch.rows.date
    if use_spans:
        needed["spans"] = Column("spans", "--use-spans")
    pieces = batch.pieces((*columns, "appointments"), needed)
    if not use_spans:
        batch.pipeline.stages.history_tagger()
    style = Style(output_format, columns, wants_colour(output))
    job = SplitJob(style, batch.remove_stopwords, use_spans, date, None if date else batch.as_of)
    batch.run(job, pieces, output)
