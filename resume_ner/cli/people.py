"""resume-ner people"""

from typing import Any

import click

from resume_ner.cli.batch import Batch, career_options, scale_options
from resume_ner.cli.options import choose_output, output_options
from resume_ner.cli.rows import ROW_FORMATS, row_style, run_for_rows


@click.command()
@output_options(ROW_FORMATS)
@career_options
@scale_options
def people(output: str | None, output_format: str | None, **options: Any) -> None:
    """Give one row for each person: contacts, degree, latest job and a summary of the career.

    FILES are whatever parse reads, and its output.
    """
    from resume_ner.bulk.panel_job import PeopleJob
    from resume_ner.careers.panel.summary import COLUMNS
    from resume_ner.writers.panels import PEOPLE_SHOWN

    batch = Batch(**options)
    output, kind = choose_output(output, output_format, ROW_FORMATS, batch.inputs, "people")
    job = PeopleJob(row_style(kind, COLUMNS, output), batch.rows.date)
    run_for_rows(batch, job, output, PEOPLE_SHOWN)
