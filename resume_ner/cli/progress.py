"""Progress on standard error: bars on a terminal, and plain lines elsewhere."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from resume_ner.training.trainer import Progress

Item = TypeVar("Item")

# A short run says nothing, and a log gets few lines.
_TERMINAL_SECONDS = 1.0
_LOG_SECONDS = 10.0


def counted(
    items: Iterable[Item],
    output: str | None,
    quiet: bool,
    unit: str = "lines",
    amount: Callable[[Item], int] = lambda item: 1,
) -> Iterator[Item]:
    """The items, with a running count unless the results themselves are scrolling past."""
    on_terminal = sys.stderr.isatty()
    quiet = quiet or (output is None and sys.stdout.isatty())
    interval = _TERMINAL_SECONDS if on_terminal else _LOG_SECONDS
    began = shown = time.monotonic()
    count = 0
    try:
        for item in items:
            yield item
            count += amount(item)
            if not quiet and time.monotonic() - shown >= interval:
                shown = time.monotonic()
                message = f"{count:,} {unit}, {count / (shown - began):,.0f} a second"
                sys.stderr.write(f"\r{message}\x1b[K" if on_terminal else f"{message}\n")
                sys.stderr.flush()
    finally:
        if on_terminal and shown > began:
            sys.stderr.write("\r\x1b[K")


@contextmanager
def training_progress() -> Iterator[Callable[["Progress"], None]]:
    """A callback for the Trainer: a bar for the epoch, and a line when it ends."""
    from tqdm import tqdm

    with tqdm(unit="step", leave=False, disable=None) as bar:

        def report(progress: "Progress") -> None:
            name = ", ".join(filter(None, [progress.stage, f"epoch {progress.epoch}"]))
            if progress.score is not None:
                summary = f"loss {progress.loss:.3f}, dev score {progress.score:.4f}"
                bar.write(f"{name}: {summary}", file=sys.stderr)
                return
            if progress.step == 1:
                bar.reset(progress.steps)
                bar.set_description(name if progress.loss else progress.stage)
            bar.set_postfix_str(f"loss {progress.loss:.3f}" if progress.loss else "", refresh=False)
            bar.update()

        yield report
