"""resume-ner tag"""

from typing import Any

import click

from resume_ner.cli.batch import Batch, line_options
from resume_ner.cli.options import choose_output, output_options, wants_colour
from resume_ner.cli.progress import counted

_FORMATS = ("text", "jsonl", "bmes", "csv", "xlsx")
_SPAN_COLUMNS = ("line", "line_text", "start", "end", "label", "text")


@click.command()
@output_options(_FORMATS)
@click.option("--confidence", is_flag=True, help="Add each span's probability.")
@line_options
def tag(output: str | None, output_format: str | None, confidence: bool, **options: Any) -> None:
    """Tag the places, organisations, units and positions in each line.

    FILES are text, JSON Lines, CSV, TSV or xlsx; - is standard input.
    """
    from resume_ner.io.corpus import bmes_lines, span_records
    from resume_ner.io.output import open_output, write_json_lines
    from resume_ner.io.sheets import flattened, write_table
    from resume_ner.report.spans import marked_up

    batch = Batch(**options)
    output, output_format = choose_output(output, output_format, _FORMATS, batch.files)
    columns = (*_SPAN_COLUMNS, "confidence") if confidence else _SPAN_COLUMNS
    entries = batch.entries(reserved=(*columns, "spans"), needed={})
    results = counted(batch.tagged(entries, confidence), output, batch.quiet)
    records = ({**e.origin, "text": e.text, "spans": span_records(spans)} for e, spans in results)
    with open_output(output) as file:
        if output_format == "jsonl":
            write_json_lines(records, file)
        elif output_format in ("csv", "xlsx"):
            write_table(flattened(records, "spans"), columns, file, output_format)
        elif output_format == "bmes":
            file.writelines(bmes_lines(entry.text, spans).encode() for entry, spans in results)
        else:
            colour = wants_colour(output)
            file.writelines(
                f"{marked_up(e.text, spans, colour)}\n".encode() for e, spans in results
            )
