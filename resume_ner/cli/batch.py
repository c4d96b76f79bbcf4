"""What the commands that read histories share: their options, and the way from files to output."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from resume_ner.cli.failures import Failures
from resume_ner.cli.options import (
    device_option,
    encoding_option,
    lexicon_option,
    model_option,
    ranks_option,
    stacked,
)
from resume_ner.cli.progress import counted
from resume_ner.errors import InputError
from resume_ner.pipeline import Pipeline

if TYPE_CHECKING:
    from resume_ner.bulk.parcels import Job, Outcome, Style
    from resume_ner.readers.documents import Found
    from resume_ner.readers.entries import Column, InputOptions, Piece
    from resume_ner.readers.person_rows import RowOptions

reading_options = stacked(
    click.argument("files", nargs=-1, required=True),
    click.option(
        "--input-format",
        type=click.Choice(["text", "jsonl", "csv", "tsv", "xlsx"]),
        help="xlsx is any workbook, and jsonl any JSON.  [default: by the file's extension]",
    ),
    encoding_option,
    click.option(
        "--column",
        metavar="NAME",
        multiple=True,
        help="The column or JSON key with the histories. Several are read one after another.",
    ),
    click.option("--id", "id_column", metavar="NAME", help="A column to put out as `id`."),
    click.option(
        "--keep", metavar="NAME,...", multiple=True, help="Carry along only these columns."
    ),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet, by name or number."),
    click.option(
        "--skip-rows", type=click.IntRange(0), default=0, metavar="N", help="Rows above the header."
    ),
    click.option("--no-header", is_flag=True, help="A table's first row is data."),
    click.option("-q", "--quiet", is_flag=True, help="Show no progress."),
)
input_options = stacked(model_option, reading_options)
employer_option = click.option(
    "--employer-column", metavar="NAME", help="The column that says what 本公司 means."
)
as_of_option = click.option(
    "--as-of", metavar="DATE|NAME", help='A date, or a column of dates, to replace "now".'
)
career_options = stacked(
    click.option(
        "--person-key",
        metavar="NAME,...",
        multiple=True,
        help="Rows that agree in these columns are one person.",
    ),
    employer_option,
    as_of_option,
    lexicon_option,
    ranks_option,
    input_options,
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(1),
    metavar="N",
    help="Processes to work in.  [default: one, or one a core for a large input]",
)
worker_options = stacked(
    workers_option,
    click.option(
        "--scheduler",
        metavar="ADDRESS",
        help="Send the input to this Dask cluster, and work there.",
    ),
)
scale_options = stacked(worker_options, device_option)
line_options = stacked(
    input_options,
    scale_options,
    click.option(
        "--remove-stopwords",
        is_flag=True,
        help="Hide adverbs and the like from the tagger, as published. Slower and less accurate.",
    ),
)


@dataclass(frozen=True)
class Batch:
    """The values of `input_options`, and of any `scale_options` or `line_options`."""

    files: Sequence[str]
    model: str | None
    input_format: str | None
    encoding: str | None
    column: Sequence[str]
    id_column: str | None
    keep: Sequence[str]
    sheet: str | None
    skip_rows: int
    quiet: bool
    no_header: bool = False
    remove_stopwords: bool = False
    workers: int | None = None
    scheduler: str | None = None
    device: str = "cpu"
    lexicon: str | None = None
    ranks: str | None = None
    employer_column: str | None = None
    as_of: str | None = None
    person_key: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.scheduler is not None and self.workers:
            raise click.UsageError("a cluster has its own workers; give --workers or --scheduler")
        if self.scheduler is not None and not self.scheduler.strip():
            raise click.UsageError("--scheduler needs an address, such as tcp://HOST:8786")

    @cached_property
    def pipeline(self) -> Pipeline:
        # With a cluster, it is the workers that have the GPU.
        device = "cpu" if self.scheduler else self.device
        if self.lexicon is None:
            return Pipeline(self.model, device=device, ranks=self.ranks)

        from resume_ner.readers.short_forms import read_short_forms

        short_forms = read_short_forms(self.lexicon)
        return Pipeline(self.model, short_forms=short_forms, device=device, ranks=self.ranks)

    @property
    def inputs(self) -> list[str]:
        return [*self.files, *filter(None, [self.lexicon, self.ranks, self.model])]

    def input_options(
        self, reserved: Collection[str], needed: Mapping[str, "Column"]
    ) -> "InputOptions":
        from resume_ner.readers.entries import InputOptions
        from resume_ner.readers.tables import TableOptions

        first = next(iter(self.column), None)
        table = TableOptions(first, self.sheet, self.skip_rows, has_header=not self.no_header)
        table = replace(table, more_columns=self.column[1:])
        return InputOptions(
            table, self.input_format, self.encoding, self.id_column, self.keep, needed, reserved
        )

    @cached_property
    def rows(self) -> "RowOptions":
        from resume_ner.readers.person_rows import RowOptions

        try:
            return RowOptions(self.employer_column, self.as_of, self.person_key)
        except InputError as error:
            raise click.BadParameter(str(error), param_hint="--as-of") from None

    def careers(
        self, reserved: Collection[str], outputs: Iterable[str | None]
    ) -> Iterator["Found"]:
        """What the files hold, by the values of `career_options`."""
        stages = self.pipeline.stages
        stages.history_tagger()
        passed_over = list(filter(None, [*outputs, self.lexicon, self.ranks]))
        return stages.find(self.files, self.input_options(reserved, {}), passed_over, self.rows)

    def pieces(
        self, reserved: Collection[str], needed: Mapping[str, "Column"]
    ) -> Iterator["Piece"]:
        from resume_ner.readers.entries import read_pieces
        from resume_ner.readers.text import STDIN, open_bytes

        # A wrong name at the end of a long list is reported before the work, not after it.
        for path in self.files:
            if path != STDIN and not Path(path).is_fifo():
                with open_bytes(path):
                    pass
        several = len(self.files) > 1
        options = self.input_options({*reserved, *(["file"] if several else [])}, needed)
        for path in self.files:
            lead = {"file": click.format_filename(path)} if several else {}
            yield from read_pieces(path, options, self.pipeline.stages.are_histories, lead)

    def run(
        self,
        job: "Job",
        items: Iterable[Any],
        output: str | None,
        unit: str = "lines",
        failures: Failures | None = None,
        write: Callable[[Iterator[Any], "Style", BinaryIO], None] | None = None,
    ) -> None:
        """Do the job and write its output. Bad input ends it, unless `failures` takes it."""
        from resume_ner.bulk.parcels import Setup, parcels
        from resume_ner.bulk.placement import Placement, outcomes
        from resume_ner.writers.output import open_output

        stages = self.pipeline.stages
        setup = Setup(self.model, self.device, stages.short_forms, ranks=stages.ranks)
        placement = Placement(setup, self.workers, self.scheduler)
        # A bad model folder is reported here, and not by each worker.
        _ = self.pipeline.stages.tagger
        work, style = parcels(items, job.size), job.style
        with open_output(output) as file, outcomes(job, work, placement, self.pipeline) as results:
            results = reported(results, failures)
            if failures:
                results = failures.unless_all_failed(results)
            results = counted(results, output, self.quiet, unit, lambda outcome: outcome.amount)
            (write or write_outputs)((outcome.output for outcome in results), style, file)


def write_outputs(parts: Iterator[Any], style: "Style", file: BinaryIO) -> None:
    """The parts are those of a table, or else bytes."""
    from resume_ner.writers.sheets import write_parts

    if style.is_table:
        write_parts(parts, style.columns, file, style.format)
    else:
        for content in parts:
            file.write(content)
            file.flush()


def reported(outcomes: Iterable["Outcome"], failures: Failures | None) -> Iterator["Outcome"]:
    """The outcomes that hold a result. The errors of each follow its output."""
    for outcome in outcomes:
        if outcome.amount:
            yield outcome
        for error in outcome.errors:
            if failures is None:
                raise error
            failures.report(error)
        if failures:
            for warnings in outcome.warnings:
                failures.note(warnings)
