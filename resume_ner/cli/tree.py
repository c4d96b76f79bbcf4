"""resume-ner tree"""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from resume_ner.cli.batch import Batch, career_options
from resume_ner.cli.failures import Failures
from resume_ner.cli.options import (
    choose_output,
    output_options,
    wants_colour,
)
from resume_ner.cli.progress import counted
from resume_ner.errors import InputError
from resume_ner.text.months import this_month

if TYPE_CHECKING:
    from resume_ner.affiliation.colleagues import Edge, Level, Rules
    from resume_ner.affiliation.tree import Tree

_TREE_FORMATS = ("text", "json", "graphml", "html")
_TABLE_FORMATS = ("csv", "xlsx")
_COLLEAGUE_FORMATS = ("text", "json", *_TABLE_FORMATS)
_REPEATS_NAMED = 5


@click.command()
@output_options((*_TREE_FORMATS, *_TABLE_FORMATS))
@click.option("--depth", type=click.IntRange(1), metavar="N", help="Levels to show as text.")
@click.option("--edges", metavar="FILE", help="Also write the colleague network, as csv or xlsx.")
@click.option("--colleagues", metavar="ID", help="Show this person's colleagues, not the tree.")
@click.option(
    "--level",
    type=click.Choice(["unit", "organization", "place"]),
    default="organization",
    show_default=True,
    help="What colleagues share.",
)
@click.option("--study", is_flag=True, help="Count study as time together.")
@click.option("--undated", is_flag=True, help="Count people whose dates allow that they met.")
@career_options
def tree(
    output: str | None,
    output_format: str | None,
    depth: int | None,
    edges: str | None,
    colleagues: str | None,
    level: "Level",
    study: bool,
    undated: bool,
    **options: Any,
) -> None:
    """Show who worked where, under what, and with whom.

    FILES are whatever parse reads, and its output. The tree is written as text, json, graphml or
    html; one person's colleagues as text, json, csv or xlsx.
    """
    from resume_ner.affiliation.colleagues import Rules, colleague_edges
    from resume_ner.writers.output import open_output

    batch = Batch(**options)
    formats = _TREE_FORMATS if colleagues is None else _COLLEAGUE_FORMATS
    if output_format not in (None, *formats):
        what = "the tree" if colleagues is None else "--colleagues"
        raise click.UsageError(f"{what} is written as {', '.join(formats)}, not {output_format}")
    output, output_format = choose_output(output, output_format, formats, batch.inputs, "tree")
    if depth and (output_format != "text" or colleagues is not None):
        raise click.UsageError("--depth is for the tree as text; add -f text")
    edge_format = _edge_format(edges, output, batch.inputs) if edges else None

    stages, failures = batch.pipeline.stages, Failures()
    as_of = batch.rows.date
    documents = stages.open(batch.careers((), [output, edges]), failures.report)
    resumes = failures.unless_all_failed(stages.as_written(failures.noting(documents), as_of))
    rules = Rules(as_of or this_month(), level, study, undated)
    with open_output(output) as file:
        built = stages.tree(counted(resumes, output, batch.quiet, "careers"))
        _warn_of_repeats(built.repeats)
        if colleagues is not None and colleagues not in built.ids:
            some = ", ".join(built.ids[:3]) or "nobody"
            raise InputError(f"--colleagues names {colleagues!r}, but the ids are such as {some}")
        if edge_format:
            with open_output(edges) as edge_file:
                _write_edges(colleague_edges(built, rules), edge_file, edge_format)
        if colleagues is None:
            _write_tree(built, file, output_format, depth, rules, wants_colour(output))
        else:
            found = colleague_edges(built, rules, colleagues)
            _write_colleagues(colleagues, found, file, output_format)
    failures.exit_if_any()


def _edge_format(edges: str, output: str | None, inputs: Sequence[str]) -> str:
    extension = Path(edges).suffix.lower()[1:]
    if extension not in _TABLE_FORMATS:
        raise click.BadParameter(f"{edges} must end in .csv or .xlsx", param_hint="--edges")
    if output and os.path.realpath(output) == os.path.realpath(edges):
        raise click.UsageError(f"{edges} is named by both --edges and --output")
    return choose_output(edges, extension, _TABLE_FORMATS, inputs, "tree")[1]


def _warn_of_repeats(repeats: Sequence[tuple[str, str]]) -> None:
    from resume_ner.writers.terminal import printable

    if repeats:
        named = ", ".join(f"{person} repeats {first}" for person, first in repeats[:_REPEATS_NAMED])
        more = f", and {len(repeats) - _REPEATS_NAMED:,} more" if repeats[_REPEATS_NAMED:] else ""
        click.echo(
            f"Warning: repeated careers, each counted as another person: {printable(named)}{more}; "
            "--person-key merges a person's rows",
            err=True,
        )


def _write_tree(
    built: "Tree", file: BinaryIO, kind: str, depth: int | None, rules: "Rules", colour: bool
) -> None:
    from resume_ner.affiliation.tree import node_record
    from resume_ner.writers.graphml import graphml_lines
    from resume_ner.writers.output import write_json_lines, write_text_lines
    from resume_ner.writers.tree_page import tree_page
    from resume_ner.writers.tree_text import tree_lines

    if kind == "json":
        repeats = [{"id": person, "same_as": first} for person, first in built.repeats]
        write_json_lines([{**node_record(built.root), "repeats": repeats}], file)
    elif kind == "html":
        file.write(tree_page(built, rules).encode())
    elif kind == "graphml":
        write_text_lines(graphml_lines(built), file)
    else:
        write_text_lines(tree_lines(built.root, depth, colour), file)


def _write_colleagues(person: str, edges: Iterable["Edge"], file: BinaryIO, kind: str) -> None:
    from resume_ner.writers.output import write_json_lines, write_text_lines
    from resume_ner.writers.tree_text import colleague_lines

    longest_first = sorted(edges, key=lambda edge: -(edge.months or 0))
    if kind == "json":
        write_json_lines([{"id": person, "colleagues": [e._asdict() for e in longest_first]}], file)
    elif kind == "text":
        write_text_lines(colleague_lines(person, longest_first), file)
    else:
        _write_edges(longest_first, file, kind)


def _write_edges(edges: Iterable["Edge"], file: BinaryIO, kind: str) -> None:
    from resume_ner.affiliation.colleagues import Edge
    from resume_ner.writers.sheets import write_table

    write_table((edge._asdict() for edge in edges), Edge._fields, file, kind)
