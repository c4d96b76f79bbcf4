"""Inputs that cannot be read, in a command that goes on without them."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from resume_ner.errors import InputError

Item = TypeVar("Item")


class Failures:
    """Names each input that cannot be read, so that the command can go on with the rest."""

    def __init__(self) -> None:
        self.count = 0

    def report(self, error: InputError) -> None:
        self.count += 1
        click.ClickException(str(error)).show()

    def unless_all_failed(self, items: Iterable[Item]) -> Iterator[Item]:
        """Ends the command before an empty result replaces an older one."""
        is_empty = True
        for item in items:
            is_empty = False
            yield item
        if is_empty:
            self.exit_if_any()

    def exit_if_any(self) -> None:
        if self.count:
            raise SystemExit(1)
