"""Time the installed command on one core: `python -m benchmarks.speed [FILE]`. Linux only.

Without a file, it takes the unlabelled careers under RESUME_NER_DATA.
"""

import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

COMMAND = str(Path(sys.executable).with_name("resume-ner"))
ROUNDS = 3
RESUMES = 5_000


class Run(NamedTuple):
    seconds: float
    megabytes: float


def run(*command: str | Path) -> Run:
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return Run(time.perf_counter() - began, usage.ru_maxrss / 1024)


def plain_torch(path: Path) -> float:
    return float(subprocess.check_output([sys.executable, "-m", "benchmarks.plain_torch", path]))


def read_input() -> list[str]:
    if len(sys.argv) > 1:
        return Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    if "RESUME_NER_DATA" not in os.environ:
        sys.exit("Name a text file of histories, or set RESUME_NER_DATA.")
    path = Path(os.environ["RESUME_NER_DATA"], "career-lines", "unlabelled-careers.jsonl.gz")
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [line for career in file for line in json.loads(career)["entries"]]


def write_resumes(path: Path) -> int:
    """5,000 resumes, if there are some to repeat. Gives their number of characters."""
    source = Path(os.environ.get("RESUME_NER_DATA", ""), "fit", "resumes.jsonl")
    lines = source.read_text(encoding="utf-8").splitlines() if source.exists() else []
    texts = [json.loads(line)["text"] for line in islice(cycle(lines), RESUMES)]
    records = (
        json.dumps({"id": n, "text": text}, ensure_ascii=False) for n, text in enumerate(texts)
    )
    path.write_text("\n".join(records), encoding="utf-8")
    return sum(map(len, texts))


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    lines = [line for line in read_input() if line.strip()]
    characters = sum(map(len, lines))
    with tempfile.TemporaryDirectory() as folder:
        one, whole, tenfold = (Path(folder, name) for name in ("one", "whole", "tenfold"))
        one.write_text(lines[0], encoding="utf-8")
        whole.write_text("\n".join(lines), encoding="utf-8")
        with tenfold.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for _ in range(10) for line in lines)
        resumes = Path(folder, "resumes.jsonl")
        resume_characters = write_resumes(resumes)
        # Taking turns, so that a busy spell slows every side alike.
        rounds = [
            {
                "tag": run(COMMAND, "tag", "-q", whole).seconds,
                "split": run(COMMAND, "split", "-q", whole).seconds,
                "parse": run(COMMAND, "parse", "-q", resumes).seconds,
                "plain torch": plain_torch(whole),
                "tag, one line": run(COMMAND, "tag", one).seconds,
                "import torch": run(sys.executable, "-c", "import torch").seconds,
            }
            for _ in range(ROUNDS)
        ]
        memory = [run(COMMAND, "tag", "-q", path).megabytes for path in (whole, tenfold)]

    print(f"{len(lines):,} lines, {characters:,} characters; median and range of {ROUNDS} rounds")
    median = {name: statistics.median(times[name] for times in rounds) for name in rounds[0]}
    for name, seconds in median.items():
        spread = sorted(times[name] for times in rounds)
        print(f"  {name:14} {seconds:6.2f} s  ({spread[0]:.2f} to {spread[-1]:.2f})")
    print(f"tag, characters a second:     {characters / median['tag']:,.0f}")
    print(f"tag, speed over plain torch:  {median['plain torch'] / median['tag']:.2f}")
    print(f"one line, over import torch:  {median['tag, one line'] / median['import torch']:.2f}")
    if resume_characters:
        rate = resume_characters / median["parse"]
        print(f"parse, rate over tag's:       {rate / (characters / median['tag']):.2f}")
    print(f"split, time over tag:         {median['split'] / median['tag']:.2f}")
    print(
        f"tag, peak memory:             {memory[0]:.0f} MB; ten times the lines {memory[1]:.0f} MB"
    )


if __name__ == "__main__":
    main()
