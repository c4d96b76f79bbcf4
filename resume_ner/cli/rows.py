"""What people and panel share: the way from careers to rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, BinaryIO

from resume_ner.cli.batch import Batch, write_outputs
from resume_ner.cli.failures import Failures
from resume_ner.cli.options import wants_colour

if TYPE_CHECKING:
    from resume_ner.bulk.parcels import Job, Style

ROW_FORMATS = ("text", "jsonl", "csv", "xlsx")


def row_style(kind: str, columns: Sequence[str], output: str | None) -> "Style":
    from resume_ner.bulk.parcels import Style

    return Style(kind, columns, wants_colour(output))


def run_for_rows(
    batch: Batch,
    job: "Job",
    output: str | None,
    shown: Sequence[str],
    settled: Callable[[Iterable[Any]], Iterable[dict[str, Any]]] | None = None,
) -> None:
    """`settled` makes the rows from what the job gives, where that needs all careers at once."""
    from resume_ner.writers.output import write_json_lines, write_text_lines
    from resume_ner.writers.panels import table_view
    from resume_ner.writers.sheets import write_table

    def write(parts: Iterator[Any], style: "Style", file: BinaryIO) -> None:
        if not settled and style.format != "text":
            return write_outputs(parts, style, file)
        rows: Iterable[Any] = chain.from_iterable(parts)
        rows = settled(rows) if settled else rows
        if style.is_table:
            return write_table(rows, style.columns, file, style.format)
        if style.format == "jsonl":
            return write_json_lines(rows, file)
        return write_text_lines(table_view(rows, shown, style.colour), file)

    failures = Failures()
    found = batch.careers(job.style.columns, [output])
    batch.run(job, found, output, "careers", failures, write)
    failures.exit_if_any()
