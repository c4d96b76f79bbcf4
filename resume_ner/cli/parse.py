"""resume-ner parse"""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any

import click

from resume_ner.cli.batch import Batch, input_options
from resume_ner.cli.options import choose_output, output_options, wants_colour
from resume_ner.cli.progress import counted
from resume_ner.errors import InputError
from resume_ner.records import Experience, Resume

_FORMATS = ("text", "jsonl", "csv", "xlsx")
_COLUMNS = tuple(field.name for field in fields(Experience))


@click.command()
@output_options(_FORMATS)
@input_options
def parse(output: str | None, output_format: str | None, **options: Any) -> None:
    """Read whole resumes into experiences and sections.

    FILES are txt, docx or PDF files, folders of them, JSON Lines of id and text, or tables with
    one resume in each cell. A file that cannot be read is named, and the rest are still read.
    """
    from resume_ner.io.output import open_output, write_json_lines, write_text_lines
    from resume_ner.io.parsed import parsed_record
    from resume_ner.io.sheets import write_table
    from resume_ner.parsing.parser import parse_paths
    from resume_ner.report.resumes import resume_view

    batch = Batch(**options)
    output, output_format = choose_output(output, output_format, _FORMATS, batch.files)
    failures = 0

    def on_error(error: InputError) -> None:
        nonlocal failures
        failures += 1
        click.ClickException(str(error)).show()

    def unless_all_failed(resumes: Iterable[Resume]) -> Iterator[Resume]:
        """Ends the command before an empty result replaces an older one."""
        resume = None
        for resume in resumes:
            yield resume
        if failures and resume is None:
            raise SystemExit(1)

    reading = batch.input_options(("format", "experiences", "sections", *_COLUMNS), {})
    found = parse_paths(batch.files, batch.history_tagger(), reading, on_error, skip=output)
    resumes = counted(unless_all_failed(found), output, batch.quiet, "resumes")
    with open_output(output) as file:
        if output_format == "jsonl":
            write_json_lines(map(parsed_record, resumes), file)
        elif output_format == "text":
            write_text_lines((resume_view(r, wants_colour(output)) for r in resumes), file)
        else:
            write_table((row for r in resumes for row in _rows(r)), _COLUMNS, file, output_format)
    if failures:
        raise SystemExit(1)


def _rows(resume: Resume) -> Iterator[dict[str, Any]]:
    from resume_ner.io.sheets import record_cells

    for cells in list(map(record_cells, resume.experiences)) or [{}]:
        yield {"id": resume.id, **resume.columns, **cells}
