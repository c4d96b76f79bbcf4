"""resume-ner read"""

from typing import Any

import click

from resume_ner.cli.batch import Batch, reading_options, worker_options
from resume_ner.cli.failures import Failures
from resume_ner.cli.options import choose_output, output_options, wants_colour

_FORMATS = ("text", "jsonl")


@click.command()
@output_options(_FORMATS)
@click.option(
    "--lines", is_flag=True, help="Add each line's page, box, size, weight, colour and cell."
)
@reading_options
@worker_options
def read(output: str | None, output_format: str | None, lines: bool, **options: Any) -> None:
    """Show resumes' text in the order that parse reads it.

    FILES are as for `parse`: PDF, Word, HTML, MHT, RTF, ODT, Markdown, text, JPEG and PNG files,
    and folders and zips of them. A warning says what was left out, or read by OCR.
    """
    from resume_ner.bulk.parcels import Style
    from resume_ner.bulk.read_job import ReadJob

    batch = Batch(model=None, **options)
    output, output_format = choose_output(output, output_format, _FORMATS, batch.inputs, "read")
    failures = Failures()
    job = ReadJob(Style(output_format, (), wants_colour(output)), lines)
    reading = batch.input_options(("text",), {})
    found = batch.pipeline.stages.find(batch.files, reading, [output] if output else [])
    batch.run(job, found, output, "resumes", failures)
    failures.exit_if_any()
