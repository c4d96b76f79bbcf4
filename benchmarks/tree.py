"""The cost of `tree`, in CPU time: `python -m benchmarks.tree`. Needs RESUME_NER_DATA and Linux."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def cpu_seconds(*arguments: str | Path) -> float:
    command = [sys.executable, "-m", "resume_ner", *map(str, arguments), "--quiet"]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"resume-ner {arguments[0]} failed")
    seconds = usage.ru_utime + usage.ru_stime
    names = " ".join(Path(argument).name for argument in arguments)
    print(f"  {names:44} {seconds:6.1f} s {usage.ru_maxrss / 1024:6.0f} MB", flush=True)
    return seconds


def write_tenth_and_whole(folder: Path, careers: list[dict[str, Any]]) -> list[Path]:
    """Growth is taken from distinct careers, since copies would find every name in the caches."""
    files = {folder / "tenth.jsonl": careers[::10], folder / "whole.jsonl": careers}
    for path, some in files.items():
        path.write_text("".join(json.dumps(c, ensure_ascii=False) + "\n" for c in some), "utf-8")
    return list(files)


def unlabelled_careers() -> list[dict[str, Any]]:
    """It also keeps this process to one core, where no command starts workers."""
    if "RESUME_NER_DATA" not in os.environ:
        sys.exit("Set RESUME_NER_DATA to the folder of corpora.")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    source = Path(os.environ["RESUME_NER_DATA"], "career-lines", "unlabelled-careers.jsonl.gz")
    with gzip.open(source, "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def main() -> None:
    careers = unlabelled_careers()
    print(f"{len(careers):,} careers")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        lines = folder / "lines.txt"
        lines.write_text("\n".join(line for c in careers for line in c["entries"]), "utf-8")
        inputs = write_tenth_and_whole(folder, careers)
        split = cpu_seconds("split", lines, "-o", folder / "split.jsonl")
        tenth, whole = (cpu_seconds("tree", p, "-o", folder / "tree.json") for p in inputs)
        page = cpu_seconds("tree", inputs[1], "-o", folder / "t.html", "--edges", folder / "e.csv")
    print(f"tree over split:                {whole / split:.2f}")
    print(f"page and edges over split:      {page / split:.2f}")
    print(f"all careers over a tenth:       {whole / tenth:.2f}")


if __name__ == "__main__":
    main()
