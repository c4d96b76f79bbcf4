"""Workers that are processes of this machine.

Each has a pipe of its own, so the end of either side is seen at once. concurrent.futures' pool
shares one pipe: it hangs if a worker is killed while it writes, and outlives a killed parent.
"""

import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import TypeVar

from resume_ner.bulk.parcels import Job, Outcome, Parcel, Setup, WorkerError, in_order
from resume_ner.errors import ResumeNerError
from resume_ner.pipeline import Pipeline

Work = TypeVar("Work")
Result = TypeVar("Result")

_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


@contextmanager
def on_processes(
    job: Job, work: Iterable[Parcel], setup: Setup, count: int
) -> Iterator[Iterator[Outcome]]:
    """The outcomes in order. No worker outlives the `with` block."""
    workers: list[Worker] = []
    idle: SimpleQueue[Worker] = SimpleQueue()

    def run(parcel: Parcel) -> Outcome:
        worker = idle.get()
        try:
            return worker.run(job, parcel)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(count)
    try:
        with interrupts_held():
            for _ in range(count):
                workers.append(Worker(setup))
                idle.put(workers[-1])
        yield in_order(work, lambda parcel: threads.submit(run, parcel).result, lambda: count)
    finally:
        for worker in workers:
            worker.process.kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.process.join()
            worker.pipe.close()


class Worker:
    def __init__(self, setup: Setup) -> None:
        # A fork would copy ONNX Runtime's and CUDA's state, which neither survives.
        context = multiprocessing.get_context("spawn")
        self._has_job = False
        try:
            self.pipe, far_end = context.Pipe()
            self.process = context.Process(target=_serve, args=(far_end, setup), daemon=True)
            with far_end:
                self.process.start()
        except OSError as error:
            raise WorkerError(
                f"a worker cannot be started: {str(error.strerror).lower()}; try fewer --workers"
            ) from None

    def run(self, job: Callable[[Work, Pipeline], Result], parcel: Work) -> Result:
        try:
            if not self._has_job:
                self.pipe.send(job)
                self._has_job = True
            self.pipe.send(parcel)
            answer: Result | Exception = self.pipe.recv()
        except (EOFError, OSError):
            raise WorkerError(
                "a worker process was killed or crashed, perhaps for lack of memory; "
                "try fewer --workers"
            ) from None
        if isinstance(answer, Exception):
            raise answer
        return answer


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Workers inherit the mask, so a Ctrl-C while they start up prints no traceback of theirs."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # Started later, as the first process would do, it would lift the mask.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, setup: Setup) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Read when numpy and torch are imported, which is why the job comes by the pipe.
    os.environ.update(dict.fromkeys(_THREAD_SETTINGS, "1"))
    pipeline = setup.pipeline()
    with suppress(EOFError, OSError):
        job = pipe.recv()
        while True:
            parcel = pipe.recv()
            try:
                answer = job(parcel, pipeline)
            except Exception as error:
                if not isinstance(error, ResumeNerError):
                    error.add_note(f"In a worker:\n{traceback.format_exc()}")
                answer = error
            pipe.send(answer)
