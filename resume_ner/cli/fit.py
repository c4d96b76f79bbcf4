"""resume-ner fit"""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import click

from resume_ner.cli.batch import Batch, reading_options, reported, workers_option
from resume_ner.cli.failures import Failures
from resume_ner.cli.options import choose_output, device_option, output_options
from resume_ner.cli.progress import counted
from resume_ner.errors import InputError
from resume_ner.pipeline import Pipeline
from resume_ner.writers.terminal import printable

if TYPE_CHECKING:
    from resume_ner.bulk.fit_job import FitJob, Scored
    from resume_ner.matching.ranking import Candidate, Ranking
    from resume_ner.readers.documents import Found

_FORMATS = ("text", "jsonl", "csv", "xlsx", "html")
# Unless --top says otherwise. A page with reasons for thousands would not open.
_EXPLAINED_ON_A_PAGE = 100


@click.command()
@click.argument("jobs")
@output_options(_FORMATS)
@click.option("--title", help="The posting's title.  [default: a short first line]")
@click.option("--job-column", metavar="NAME", help="The column or JSON key with the postings.")
@click.option("--job-sheet", metavar="NAME", help="The sheet with the postings, by name or number.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the N best for a posting.")
@click.option("--explain", is_flag=True, help="Add each requirement's weight and best evidence.")
@click.option(
    "--require",
    metavar="KIND,...",
    multiple=True,
    help="Leave out those who fail such a condition: years, degree, major, certificate, language.",
)
@click.option("--model", metavar="DIR", help="A matcher's folder.  [default: the shipped matcher]")
@workers_option
@device_option
@reading_options
def fit(
    jobs: str,
    output: str | None,
    output_format: str | None,
    title: str | None,
    job_column: str | None,
    job_sheet: str | None,
    top: int | None,
    explain: bool,
    require: Sequence[str],
    model: str | None,
    device: str,
    **options: Any,
) -> None:
    """Rank resumes for a posting by how relevant their experience is.

    JOBS is a posting, a folder of them, or JSON Lines of id, title and text. FILES are resumes, as
    for `parse`, or its output. The score aids a person's reading, and decides nothing.
    """
    from resume_ner.bulk.fit_job import FitJob
    from resume_ner.bulk.parcels import Style
    from resume_ner.matching.conditions.checked import kinds_named
    from resume_ner.matching.ranking import Selection
    from resume_ner.readers.entries import InputOptions
    from resume_ner.readers.tables import TableOptions
    from resume_ner.writers.fits import RESERVED, fit_record
    from resume_ner.writers.output import open_output, write_json_lines

    batch = Batch(model=None, **options)
    if jobs == "-" and "-" in batch.files:
        raise click.UsageError("standard input can hold the postings or the resumes, not both")
    inputs = [jobs, *batch.files, *filter(None, [model])]
    output, output_format = choose_output(output, output_format, _FORMATS, inputs, "fit")
    is_page = output_format == "html"
    explained = None if explain else (top or _EXPLAINED_ON_A_PAGE) if is_page else 0
    wanted = Selection(top, explained, kinds_named(require))
    outputs = [output] if output else []
    job_table = TableOptions(
        job_column,
        job_sheet,
        asked_by="--job-column",
        holds="postings",
        sheet_asked_by="--job-sheet",
    )
    of_jobs = InputOptions(job_table, encoding=batch.encoding)
    not_jobs = [*outputs, *(path for path in batch.files if os.path.isdir(path))]
    pipeline = Pipeline(batch.pipeline.stages.tagger, model, device=device)
    stages, failures = pipeline.stages, Failures()
    postings = stages.postings(jobs, title, of_jobs, not_jobs, failures.note)
    reading = batch.input_options(RESERVED, {})
    # The posting may lie in the folder of resumes.
    found = stages.find(batch.files, reading, [jobs, *outputs])
    job = FitJob(Style(output_format, (), False), postings, keep_text=explained != 0)
    with open_output(output) as file:
        candidates, files = _scored(job, found, batch, pipeline, model, device, failures)
        ranked = _checked(stages.rank(postings.cut, candidates, wanted), batch, wanted.require)
        if output_format == "jsonl":
            fits = (fit for ranking in ranked for fit in ranking.fits)
            write_json_lines((fit_record(fit, bool(batch.keep)) for fit in fits), file)
        else:
            _write_shortlist(ranked, files, stages.has_shipped_matcher, output_format, file)
    failures.exit_if_any()


def _scored(
    job: "FitJob",
    found: "Iterable[Found]",
    batch: Batch,
    pipeline: Pipeline,
    model: str | None,
    device: str,
    failures: Failures,
) -> "tuple[list[Candidate], dict[str, str]]":
    """The candidates, and their files by their ids."""
    from resume_ner.bulk.parcels import Setup, parcels
    from resume_ner.bulk.placement import Placement, outcomes

    # A bad model folder is reported here, and not by each worker.
    _ = pipeline.stages.matcher
    placement = Placement(Setup(None, device, {}, model), batch.workers, None)
    candidates: list[Candidate] = []
    files: dict[str, str] = {}
    with outcomes(job, parcels(found, job.size), placement, pipeline) as results:
        results = failures.unless_all_failed(reported(results, failures))
        # Nothing is written until the last is read, so progress is shown on a terminal too.
        for outcome in counted(results, "-", batch.quiet, "resumes", lambda done: done.amount):
            scored = cast("Scored", outcome.output)
            candidates += scored.candidates
            files |= {name: click.format_filename(path) for name, path in scored.files.items()}
    return candidates, files


def _checked(
    rankings: Iterable["Ranking"], batch: Batch, require: Collection[str]
) -> list["Ranking"]:
    listed = list(rankings)
    if not listed[0].candidates:
        raise InputError(f"{', '.join(batch.files)}: holds no resumes")
    for ranking in listed:
        for warning in [*ranking.warnings, *_of_requiring(ranking, require)]:
            click.echo(f"Warning: {ranking.posting.id}: {printable(warning)}", err=True)
    return listed


def _of_requiring(ranking: "Ranking", require: Collection[str]) -> Iterator[str]:
    demanded = {ask.kind for ask in ranking.posting.conditions if ask.required}
    for kind in sorted(set(require) - demanded):
        yield f"--require {kind} leaves nobody out, as the posting was not found to require it"
    if ranking.left_out:
        yield f"--require left out {ranking.left_out:,} of {ranking.candidates:,} resumes"


def _write_shortlist(
    rankings: list["Ranking"], files: Mapping[str, str], is_shipped: bool, kind: str, file: BinaryIO
) -> None:
    from resume_ner.writers.fit_page import fit_page
    from resume_ner.writers.fits import CAUTION, NO_OUTCOMES, fit_table, ranking_lines
    from resume_ner.writers.output import write_text_lines
    from resume_ner.writers.sheets import write_table

    if kind == "html":
        file.writelines(fit_page(rankings, files, is_shipped))
    elif kind == "text":
        caution = f"{CAUTION} {NO_OUTCOMES}" if is_shipped else CAUTION
        write_text_lines(
            [*(line for r in rankings for line in ranking_lines(r, files)), caution], file
        )
    else:
        write_table(*fit_table(rankings, files), file, kind)
