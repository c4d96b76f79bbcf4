"""Where a job runs: in this process, in several, or on a cluster."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from resume_ner.bulk.parcels import Job, Outcome, Parcel, Setup
from resume_ner.pipeline import Pipeline

# Starting a worker takes about as long as one parcel, and 150 MB.
_PARCELS_A_WORKER = 5
# More would gain little on the one process that reads and writes.
_MOST_UNAIDED = 16
_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


class Placement(NamedTuple):
    setup: Setup
    workers: int | None
    """None leaves it to the size of the input."""
    scheduler: str | None


def outcomes(
    job: Job, work: Iterator[Parcel], placement: Placement, pipeline: Pipeline
) -> AbstractContextManager[Iterator[Outcome]]:
    """The outcome of each parcel, in order. `pipeline` serves if the work stays here."""
    setup, count, scheduler = placement
    if scheduler is not None:
        from resume_ner.bulk.cluster import on_cluster

        return on_cluster(job, work, setup, scheduler)

    # Reading ahead sizes up a pipe or a workbook as well as a file.
    most = count or (min(usable_cores(), _MOST_UNAIDED) if setup.device == "cpu" else 1)
    share = 1 if count else _PARCELS_A_WORKER
    head = list(islice(work, most * share if most > 1 else 0))
    count = len(head) // share
    whole = chain(_drained(head), work)
    if count <= 1:
        return nullcontext(job(parcel, pipeline) for parcel in whole)

    from resume_ner.bulk.processes import on_processes

    return on_processes(job, whole, setup, count)


def _drained(parcels: list[Parcel]) -> Iterable[Parcel]:
    while parcels:
        yield parcels.pop(0)


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # A container may see many more cores than it is given time on. No quota reads "max".
    with suppress(OSError, ValueError):
        quota, period = map(int, _CPU_QUOTA.read_text().split())
        cores = min(cores or 1, quota // period)
    return cores or 1
