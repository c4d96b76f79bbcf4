"""What ten times the rows of a terminal table, or the columns of an input, cost.

python -m benchmarks.tables
"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from resume_ner.cli.main import cli
from resume_ner.writers.terminal import aligned

Work = Callable[[], object]

_ROUNDS = 7


def terminal_table(folder: Path, rows: int) -> Work:
    return partial(aligned, [[str(n), f"青川市第{n}中学", "教务处", "主任"] for n in range(rows)])


def wide_table(command: str, suffix: str, folder: Path, columns: int) -> Work:
    """Half of the columns share one name."""
    header = [f"项目{n}" if n % 2 else "备注" for n in range(columns - 1)]
    row = [*map(str, range(columns - 1)), "1993-1998年 青川市粮食局局长"]
    source = folder / f"{columns}.csv"
    source.write_text("\n".join(map(",".join, [[*header, "简历"], *[row] * 5])), "utf-8")
    arguments = [command, str(source), "-o", str(folder / f"out.{suffix}")]
    return partial(cli, arguments, standalone_mode=False)


def cpu_seconds(work: Work) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def main() -> None:
    cases: dict[str, tuple[Callable[[Path, int], Work], int]] = {
        "Rows of a terminal table": (terminal_table, 1_000),
        "Columns, `tag` to JSON Lines": (partial(wide_table, "tag", "jsonl"), 1_600),
        "Columns, `split` to xlsx": (partial(wide_table, "split", "xlsx"), 1_600),
        "Columns, `parse` to CSV": (partial(wide_table, "parse", "csv"), 1_600),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, (make, size) in cases.items():
            small, large = make(Path(folder), size), make(Path(folder), 10 * size)
            # The first run loads the models.
            small()
            ratio = median(cpu_seconds(large) / cpu_seconds(small) for _ in range(_ROUNDS))
            print(f"| {name} | {size:,} | {10 * size:,} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
