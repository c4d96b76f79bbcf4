"""resume-ner parse"""

from typing import Any

import click

from resume_ner.cli.batch import Batch, career_options, scale_options
from resume_ner.cli.failures import Failures
from resume_ner.cli.options import (
    choose_output,
    output_options,
    wants_colour,
)
from resume_ner.records import Experience

_FORMATS = ("text", "jsonl", "csv", "xlsx", "json-resume")


@click.command()
@output_options(_FORMATS)
@career_options
@scale_options
def parse(output: str | None, output_format: str | None, **options: Any) -> None:
    """Read whole resumes into the person, jobs, education, projects and skills.

    FILES are PDF, Word, HTML, MHT, RTF, ODT, Markdown, text, JPEG or PNG files, folders and zips
    of them, JSON Lines of id and text or entries, or tables with one resume in each cell. A file
    that cannot be read is named, and the rest are still read.
    """
    from resume_ner.bulk.parcels import Style
    from resume_ner.bulk.parse_job import RESERVED, ParseJob
    from resume_ner.writers.sheets import record_columns

    batch = Batch(**options)
    output, output_format = choose_output(output, output_format, _FORMATS, batch.inputs, "parse")
    failures = Failures()
    columns = record_columns(Experience)
    job = ParseJob(Style(output_format, columns, wants_colour(output)), batch.rows.date)
    batch.run(job, batch.careers(RESERVED, [output]), output, "resumes", failures)
    failures.exit_if_any()
