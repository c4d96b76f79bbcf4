"""`parse` on a folder: `python -m benchmarks.parsing FOLDER [OTHER_COMMAND...]`.

It gives the peak memory for the folder and for ten copies of it, and the CPU time beside that
of another version's command, if one is named.
"""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import COMMAND, cpu_seconds, hardware, in_turns, print_times, watched

_ROUNDS, _COPIES = 3, 10


def main(folder: Path, other: list[str]) -> None:
    print(hardware())
    parse = "parse", "--quiet", "--workers", "1"
    commands = {"this": [COMMAND], **({"other": other} if other else {})}
    runs = {name: partial(cpu_seconds, *c, *parse, folder) for name, c in commands.items()}
    medians = print_times(in_turns(runs, _ROUNDS), {})
    if other:
        print(f"this over other: {medians['this'] / medians['other']:.2f}")
    with tempfile.TemporaryDirectory() as copies:
        for number in range(_COPIES):
            shutil.copytree(folder, Path(copies, str(number)))
        for name, source in (("the files", folder), (f"{_COPIES} times the files", copies)):
            print(f"memory, {name}: {watched(COMMAND, *parse, source).megabytes:.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
