"""Time `tag` on two workers, on Dask and on a longer input: `python -m benchmarks.scale`.

Workers are compared on half of --lines, and all of them are compared with a tenth.
"""

import hashlib
import statistics
import sys
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.inputs import argument_parser, distinct_lines, source_lines, write_lines
from benchmarks.local_cluster import local_cluster
from benchmarks.timing import (
    COMMAND,
    hardware,
    in_turns,
    print_figures,
    print_times,
    seconds,
    watched,
)

_MANY_LINES = 100_000_000


def compare_workers(lines: list[str], folder: Path, rounds: int) -> None:
    path, output = write_lines(folder / "input", lines), folder / "output.jsonl"
    digests = set()

    def tag(*options: str) -> float:
        spent = seconds(COMMAND, "tag", "-q", path, "-o", output, *options)
        with output.open("rb") as file:
            digests.add(hashlib.file_digest(file, "sha256").digest())
        return spent

    def tag_on_dask() -> float:
        # A cluster takes some processor time even while idle, so it is up for its own run only.
        with local_cluster(2) as cluster:
            return tag("--scheduler", cluster.address)

    runs = {f"--workers {count}": partial(tag, "--workers", str(count)) for count in (1, 2)}
    times = in_turns({**runs, "Dask, two workers": tag_on_dask}, rounds)
    if len(digests) > 1:
        sys.exit("The outputs differ.")
    characters = sum(map(len, lines))
    print(f"{len(lines):,} distinct lines, {characters:,} characters; the outputs are identical")
    one, two, dask = print_times(times, dict.fromkeys(times, characters)).values()
    times_more = _MANY_LINES / len(lines)
    hours = ", ".join(f"{spent * times_more / 3600:.1f}" for spent in (one, two, dask))
    sizes = (f"{file.stat().st_size * times_more / 1e9:.0f} GB" for file in (path, output))
    print_figures(
        {
            "two workers, speed over one": f"{one / two:.2f}",
            "Dask, speed over --workers 2": f"{two / dask:.2f}",
            f"{_MANY_LINES:,} lines, hours for each row": hours,
            f"{_MANY_LINES:,} lines, input and output": ", ".join(sizes),
        }
    )


def compare_sizes(lines: list[str], folder: Path, rounds: int) -> None:
    parts = {f"{len(part):,} lines": part for part in (lines[: len(lines) // 10], lines)}
    paths = {name: write_lines(folder / name, part) for name, part in parts.items()}
    peaks: dict[str, list[float]] = {name: [] for name in parts}

    def tag(name: str) -> float:
        run = watched(COMMAND, "tag", "-q", "--workers", "2", paths[name])
        peaks[name].append(run.megabytes)
        return run.seconds

    times = in_turns({name: partial(tag, name) for name in parts}, rounds)
    print("Ten times the lines, with --workers 2")
    characters = {name: sum(map(len, part)) for name, part in parts.items()}
    short, long = print_times(times, characters).values()
    less, more = map(statistics.median, peaks.values())
    print_figures(
        {
            "time, over the tenth's": f"{long / short:.2f}",
            "peak memory, over the tenth's": f"{more / less:.2f} ({more:.0f} MB, {less:.0f} MB)",
        }
    )


def main() -> None:
    parser = argument_parser(__doc__, lines=1_000_000, rounds=1)
    parser.add_argument("--only", choices=["workers", "sizes"])
    asked = parser.parse_args()
    print(f"{hardware()}; {asked.rounds} rounds")
    lines = list(islice(distinct_lines(source_lines(asked.file)[: asked.lines]), asked.lines))
    with tempfile.TemporaryDirectory() as folder:
        if asked.only != "sizes":
            compare_workers(lines[: len(lines) // 2], Path(folder), asked.rounds)
        if asked.only != "workers":
            compare_sizes(lines, Path(folder), asked.rounds)


if __name__ == "__main__":
    main()
