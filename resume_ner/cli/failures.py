"""Inputs that cannot be read, or not wholly, in a command that goes on all the same."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from resume_ner.errors import InputError
from resume_ner.records import Document, Notice, Resume
from resume_ner.writers.terminal import printable

Item = TypeVar("Item")


class Failures:
    """Names each input that cannot be read, so that the command can go on with the rest."""

    def __init__(self) -> None:
        self.count = 0
        self._warned = 0
        self._codes: Counter[str] = Counter()

    def report(self, error: InputError) -> None:
        from resume_ner.readers.earlier import PassedOver

        if isinstance(error, PassedOver):
            click.echo(f"Warning: {printable(str(error))}", err=True)
        else:
            self.count += 1
            click.ClickException(printable(str(error))).show()

    def note(self, warnings: Sequence[Notice]) -> None:
        """One document's warnings, which are counted at the end."""
        self._warned += bool(warnings)
        self._codes.update({warning.code for warning in warnings})

    def noting(self, documents: Iterable[Document | Resume]) -> Iterator[Document | Resume]:
        for document in documents:
            self.note(document.warnings)
            yield document

    def unless_all_failed(self, items: Iterable[Item]) -> Iterator[Item]:
        """Ends the command before an empty result replaces an older one."""
        is_empty = True
        for item in items:
            is_empty = False
            yield item
        if is_empty:
            self.exit_if_any()

    def exit_if_any(self) -> None:
        """Warnings are counted here, and do not change the exit status."""
        if self._warned:
            which = "1 document has" if self._warned == 1 else f"{self._warned:,} documents have"
            codes = ", ".join(f"{code} {count:,}" for code, count in sorted(self._codes.items()))
            click.echo(
                f"Warning: {which} warnings ({printable(codes)}); `resume-ner parse` shows them",
                err=True,
            )
        if self.count:
            raise SystemExit(1)
