"""resume-ner panel"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from resume_ner.cli.batch import Batch, career_options, scale_options
from resume_ner.cli.options import choose_output, output_options
from resume_ner.cli.rows import ROW_FORMATS, row_style, run_for_rows
from resume_ner.errors import InputError


@click.command()
@output_options(ROW_FORMATS)
@click.option("--years", metavar="A-B", help="Such as 2000-2020.  [default: all that have a post]")
@click.option(
    "--office",
    metavar="TITLE,...",
    multiple=True,
    help="Give each place's holders of these, such as 市长,市委书记.",
)
@click.option(
    "--on", metavar="MM-DD", default="07-01", show_default=True, help="The day of each year."
)
@career_options
@scale_options
def panel(
    output: str | None,
    output_format: str | None,
    years: str | None,
    office: Sequence[str],
    on: str,
    **options: Any,
) -> None:
    """Give a row for each person and year, or for each place, year and holder of an office.

    FILES are whatever parse reads, and its output.
    """
    from resume_ner.bulk.panel_job import OfficesJob, YearsJob
    from resume_ner.careers.panel import offices as by_office
    from resume_ner.careers.panel import years as by_year
    from resume_ner.careers.panel.asked import calendar_of, offices_of
    from resume_ner.writers.panels import OFFICES_SHOWN, YEARS_SHOWN

    try:
        calendar, offices = calendar_of(years, on), offices_of(office)
    except InputError as error:
        raise click.UsageError(str(error)) from None
    batch = Batch(**options)
    output, kind = choose_output(output, output_format, ROW_FORMATS, batch.inputs, "panel")
    if offices:
        job = OfficesJob(
            row_style(kind, by_office.COLUMNS, output), batch.rows.date, calendar, offices
        )
        settled = partial(by_office.office_years, offices=offices, calendar=calendar)
        run_for_rows(batch, job, output, OFFICES_SHOWN, settled)
    else:
        each = YearsJob(row_style(kind, by_year.COLUMNS, output), batch.rows.date, calendar)
        run_for_rows(batch, each, output, YEARS_SHOWN)
