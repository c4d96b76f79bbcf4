"""resume-ner tag"""

from typing import Any

import click

from resume_ner.cli.batch import Batch, line_options
from resume_ner.cli.options import choose_output, output_options, wants_colour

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
    from resume_ner.bulk.parcels import Style
    from resume_ner.bulk.tag_job import TagJob

    batch = Batch(**options)
    output, output_format = choose_output(output, output_format, _FORMATS, batch.inputs)
    columns = (*_SPAN_COLUMNS, "confidence") if confidence else _SPAN_COLUMNS
    style = Style(output_format, columns, wants_colour(output))
    job = TagJob(style, batch.remove_stopwords, confidence)
    batch.run(job, batch.pieces(reserved=(*columns, "spans"), needed={}), output)
