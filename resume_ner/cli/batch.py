"""What `tag` and `split` share: their options, and the way from files to tagged entries."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING

import click

from resume_ner.cli.options import encoding_option, model_option, stacked
from resume_ner.records import Span

if TYPE_CHECKING:
    from resume_ner.io.entries import Entry
    from resume_ner.tagging.tagger import Tagger

batch_options = stacked(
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
    click.option(
        "--remove-stopwords",
        is_flag=True,
        help="Hide adverbs and the like from the tagger, as published. Slower and less accurate.",
    ),
    click.option("-q", "--quiet", is_flag=True, help="Show no progress."),
)


@dataclass(frozen=True)
class Batch:
    """The values of `batch_options`."""

    files: Sequence[str]
    model: str | None
    input_format: str | None
    encoding: str | None
    column: str | None
    id_column: str | None
    keep: Sequence[str]
    sheet: str | None
    skip_rows: int
    remove_stopwords: bool
    quiet: bool

    @cached_property
    def tagger(self) -> "Tagger":
        from resume_ner.tagging.tagger import Tagger

        return Tagger.load(self.model)

    def _is_history(self, texts: Sequence[str]) -> list[bool]:
        needs_position = "POS" in self.tagger.labels
        return [
            len(spans) > 1 and (not needs_position or any(span.label == "POS" for span in spans))
            for spans in self.tagger.pipe(texts)
        ]

    def entries(self, reserved: Collection[str], needed: Mapping[str, str]) -> Iterator["Entry"]:
        from resume_ner.io.entries import InputOptions, read_entries
        from resume_ner.io.tables import TableOptions
        from resume_ner.io.text import STDIN, open_bytes

        # A wrong name at the end of a long list is reported before the work, not after it.
        for path in self.files:
            if path != STDIN and not Path(path).is_fifo():
                with open_bytes(path):
                    pass
        several = len(self.files) > 1
        options = InputOptions(
            TableOptions(self.column, self.sheet, self.skip_rows),
            self.input_format,
            self.encoding,
            self.id_column,
            self.keep,
            needed,
            {*reserved, *(["file"] if several else [])},
        )
        for path in self.files:
            for entry in read_entries(path, options, self._is_history):
                yield (
                    entry._replace(origin={"file": click.format_filename(path), **entry.origin})
                    if several
                    else entry
                )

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
