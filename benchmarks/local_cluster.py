"""A real Dask scheduler and workers, as processes that listen on 127.0.0.1 alone."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from distributed import Client

_START_SECONDS = 90
# Without a dashboard Dask still serves its health pages, by default on every interface.
_LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]


@contextmanager
def local_cluster(worker_count: int) -> Iterator[Cluster]:
    """It runs in a folder of its own, where the caller's relative paths lead nowhere."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        card, log = Path(folder, "scheduler.json"), Path(folder, "log")
        log_file = stack.enter_context(log.open("wb"))

        def start(role: str, *options: str) -> subprocess.Popen[bytes]:
            program = [sys.executable, "-m", f"distributed.cli.dask_{role}"]
            command = [*program, *_LOCAL, "--scheduler-file", str(card), *options]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=log_file))
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        options = ("--nthreads", "1", "--no-nanny", "--local-directory", folder)
        workers = [start("worker", *options) for _ in range(worker_count)]
        deadline = time.monotonic() + _START_SECONDS
        while not (card.exists() and card.read_text().endswith("}")):
            if scheduler.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"the scheduler did not start:\n{log.read_text()}")
            time.sleep(0.05)
        address = json.loads(card.read_text())["address"]
        if worker_count:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(worker_count, _START_SECONDS)
        yield Cluster(address, scheduler, workers)
