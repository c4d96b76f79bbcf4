"""What the commands that read histories share: their options, and the way to tagged entries."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING

import click

from resume_ner.cli.options import encoding_option, model_option, stacked
from resume_ner.errors import ModelError
from resume_ner.records import Span

if TYPE_CHECKING:
    from resume_ner.io.entries import Entry, InputOptions
    from resume_ner.tagging.tagger import Tagger

input_options = stacked(
    click.argument("files", nargs=-1, required=True),
    model_option,
    click.option(
        "--input-format",
        type=click.Choice(["text", "jsonl", "csv", "tsv", "xlsx"]),
        help="[default: by the file's extension]",
    ),
    encoding_option,
    click.option("--column", metavar="NAME", help="The column or JSON key with the histories."),
    click.option("--id", "id_column", metavar="NAME", help="A column to put out as `id`."),
    click.option(
        "--keep", metavar="NAME,...", multiple=True, help="Carry along only these columns."
    ),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet, by name or number."),
    click.option(
        "--skip-rows", type=click.IntRange(0), default=0, metavar="N", help="Rows above the header."
    ),
    click.option("-q", "--quiet", is_flag=True, help="Show no progress."),
)
line_options = stacked(
    input_options,
    click.option(
        "--remove-stopwords",
        is_flag=True,
        help="Hide adverbs and the like from the tagger, as published. Slower and less accurate.",
    ),
)


@dataclass(frozen=True)
class Batch:
    """The values of `input_options` or `line_options`."""

    files: Sequence[str]
    model: str | None
    input_format: str | None
    encoding: str | None
    column: str | None
    id_column: str | None
    keep: Sequence[str]
    sheet: str | None
    skip_rows: int
    quiet: bool
    remove_stopwords: bool = False

    @cached_property
    def tagger(self) -> "Tagger":
        from resume_ner.tagging.tagger import Tagger

        return Tagger.load(self.model)

    def history_tagger(self) -> "Tagger":
        """The tagger, if its labels are those that the splitter reads."""
        if not {"ORG", "POS"} <= set(self.tagger.labels):
            raise ModelError(
                f"{self.model}: its labels are {', '.join(self.tagger.labels)}, "
                "but splitting needs those of the shipped tagger: LOC, ORG, POS, SUB"
            )
        return self.tagger

    def input_options(self, reserved: Collection[str], needed: Mapping[str, str]) -> "InputOptions":
        from resume_ner.io.entries import InputOptions
        from resume_ner.io.tables import TableOptions

        table = TableOptions(self.column, self.sheet, self.skip_rows)
        return InputOptions(
            table, self.input_format, self.encoding, self.id_column, self.keep, needed, reserved
        )

    def entries(self, reserved: Collection[str], needed: Mapping[str, str]) -> Iterator["Entry"]:
        from resume_ner.io.entries import read_entries
        from resume_ner.io.text import STDIN, open_bytes
        from resume_ner.tagging.tagger import read_as_histories

        # A wrong name at the end of a long list is reported before the work, not after it.
        for path in self.files:
            if path != STDIN and not Path(path).is_fifo():
                with open_bytes(path):
                    pass
        several = len(self.files) > 1
        options = self.input_options({*reserved, *(["file"] if several else [])}, needed)
        for path in self.files:
            entries = read_entries(
                path, options, lambda cells: read_as_histories(self.tagger, cells)
            )
            file = {"file": click.format_filename(path)}
            yield from (e._replace(origin=file | e.origin) for e in entries) if several else entries

    def tagged(
        self, entries: Iterable["Entry"], confidence: bool = False
    ) -> Iterator[tuple["Entry", list[Span]]]:
        entries, ahead = tee(entries)
        texts = (entry.text for entry in ahead)
        if not self.remove_stopwords:
            yield from zip(entries, self.tagger.pipe(texts, confidence=confidence), strict=True)
            return

        from resume_ner.tagging.stopwords import hide_stopwords

        found = self.tagger.pipe(map(hide_stopwords, texts), confidence=confidence)
        for entry, spans in zip(entries, found, strict=True):
            yield entry, [replace(span, text=entry.text[span.start : span.end]) for span in spans]
