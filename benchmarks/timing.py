"""Commands timed by the clock or by the processor, and the tables that report them. Linux only."""

import os
import re
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

COMMAND = str(Path(sys.executable).with_name("resume-ner"))
_WATCH_SECONDS = 0.25


class Watched(NamedTuple):
    seconds: float
    megabytes: float


def seconds(*command: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def cpu_seconds(*command: str | Path) -> float:
    """The processor's time, which other work on the machine disturbs far less."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def watched(*command: str | Path) -> Watched:
    """With the sum of the peak resident memory of the command and of each of its workers."""
    peaks: dict[int, int] = {}
    began = time.perf_counter()
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        status = None
        while status is None:
            for member in (process, *process.children()):
                with suppress(OSError):
                    report = Path(f"/proc/{member.pid}/status").read_text()
                    if peak := re.search(r"VmHWM:\s*(\d+)", report):
                        peaks[member.pid] = int(peak[1])
            with suppress(psutil.TimeoutExpired):
                status = process.wait(_WATCH_SECONDS)
    if status:
        raise subprocess.CalledProcessError(status, command)
    return Watched(time.perf_counter() - began, sum(peaks.values()) / 1024)


def in_turns(runs: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, list[float]]:
    """The seconds of each run. They take turns, so that a busy spell slows every side alike."""
    times = [[run() for run in runs.values()] for _ in range(rounds)]
    return dict(zip(runs, map(list, zip(*times, strict=True)), strict=True))


def print_times(
    times: Mapping[str, Sequence[float]], characters: Mapping[str, int]
) -> dict[str, float]:
    """Gives the medians."""
    medians = {name: statistics.median(each) for name, each in times.items()}
    print(f"  {'':28}{'median':>9}{'range':>20}{'characters a second':>22}")
    for name, each in times.items():
        spread = f"{min(each):.2f} to {max(each):.2f}"
        rate = f"{characters[name] / medians[name]:,.0f}" if name in characters else ""
        print(f"  {name:28}{medians[name]:7.2f} s{spread:>20}{rate:>22}".rstrip())
    return medians


def print_figures(figures: Mapping[str, str]) -> None:
    for name, figure in figures.items():
        print(f"{name + ':':48}{figure}")


def hardware() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    flags = re.findall(r"\b(?:avx2|avx512_vnni|avx_vnni)\b", Path("/proc/cpuinfo").read_text())
    parts = [named[1] if named else os.uname().machine, *sorted(set(flags))]
    return f"{', '.join(parts)}; {len(os.sched_getaffinity(0))} cores"
