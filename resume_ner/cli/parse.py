"""resume-ner parse"""

from collections.abc import Iterator
from typing import Any

import click

from resume_ner.cli.batch import Batch, input_options
from resume_ner.cli.careers import Failures, lexicon_option
from resume_ner.cli.options import choose_output, output_options, wants_colour
from resume_ner.cli.progress import counted
from resume_ner.records import Experience, Resume

_FORMATS = ("text", "jsonl", "csv", "xlsx")


@click.command()
@output_options(_FORMATS)
@lexicon_option
@input_options
def parse(
    output: str | None, output_format: str | None, lexicon: str | None, **options: Any
) -> None:
    """Read whole resumes into experiences and sections.

    FILES are txt, docx or PDF files, folders of them, JSON Lines of id and text or entries, or
    tables with one resume in each cell. A file that cannot be read is named, and the rest are
    still read.
    """
    from resume_ner.io.output import open_output, write_json_lines, write_text_lines
    from resume_ner.io.parsed import parsed_record
    from resume_ner.io.sheets import record_columns, write_table
    from resume_ner.io.short_forms import read_short_forms
    from resume_ner.parsing.parser import parse_paths
    from resume_ner.report.resumes import resume_view

    batch = Batch(**options)
    inputs = [*batch.files, *filter(None, [lexicon])]
    output, output_format = choose_output(output, output_format, _FORMATS, inputs)
    short_forms, failures = read_short_forms(lexicon), Failures()
    columns = record_columns(Experience)
    reading = batch.input_options(("format", "experiences", "sections", *columns), {})
    tagger = batch.history_tagger()
    found = parse_paths(batch.files, tagger, reading, failures.report, output, short_forms)
    resumes = counted(failures.unless_all_failed(found), output, batch.quiet, "resumes")
    with open_output(output) as file:
        if output_format == "jsonl":
            write_json_lines(map(parsed_record, resumes), file)
        elif output_format == "text":
            write_text_lines((resume_view(r, wants_colour(output)) for r in resumes), file)
        else:
            write_table((row for r in resumes for row in _rows(r)), columns, file, output_format)
    failures.exit_if_any()


def _rows(resume: Resume) -> Iterator[dict[str, Any]]:
    from resume_ner.io.sheets import record_cells

    for cells in list(map(record_cells, resume.experiences)) or [{}]:
        yield {"id": resume.id, **resume.columns, **cells}
