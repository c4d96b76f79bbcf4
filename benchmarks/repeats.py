"""`split` on a table with each career ten times, and once: `python -m benchmarks.repeats`."""

import csv
import os
import tempfile
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.inputs import argument_parser, distinct_lines, source_lines
from benchmarks.timing import COMMAND, cpu_seconds, hardware, in_turns, print_figures, print_times

_CELL_LINES = 6
_YEARS = range(2011, 2021)


def write_table(path: Path, cells: Sequence[str], years: Sequence[int]) -> Path:
    """Sorted by year, which puts the copies of a cell furthest apart."""
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((year, cell) for year in years for cell in cells)
        csv.writer(file).writerows([("year", "简历"), *rows])
    return path


def main() -> None:
    asked = argument_parser(__doc__, lines=6_000, rounds=3).parse_args()
    print(hardware())
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    lines = list(islice(distinct_lines(source_lines(asked.file)[: asked.lines]), asked.lines))
    cells = ["\n".join(lines[n : n + _CELL_LINES]) for n in range(0, len(lines), _CELL_LINES)]
    with tempfile.TemporaryDirectory() as folder:
        tables = {
            "once": write_table(Path(folder, "once.csv"), cells, _YEARS[:1]),
            "ten times": write_table(Path(folder, "often.csv"), cells, _YEARS),
        }
        runs = {
            f"{kind}, {name}": partial(cpu_seconds, COMMAND, "split", "-q", "--format", kind, path)
            for kind in ("jsonl", "csv")
            for name, path in tables.items()
        }
        median = print_times(in_turns(runs, asked.rounds), {})
    ratios = {k: median[f"{k}, ten times"] / median[f"{k}, once"] for k in ("jsonl", "csv")}
    print_figures({f"{k}, ten times over once": f"{ratio:.2f}" for k, ratio in ratios.items()})


if __name__ == "__main__":
    main()
