"""The processes that hold the models. A file that hangs or crashes one takes only itself along."""

import asyncio
import logging
import signal
import sys
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from resume_ner.bulk.parcels import Setup, WorkerError
from resume_ner.bulk.processes import Worker, interrupts_held
from resume_ner.errors import ResumeNerError
from resume_ner.pipeline import Pipeline
from resume_ner.server import limits
from resume_ner.server.answers import Refusal
from resume_ner.server.guard import log_fault

Result = TypeVar("Result")
Job = Callable[[Pipeline], Result]
"""It can be pickled."""

_SECONDS_TO_TIDY_UP = 1
_SAMPLE = "工作经历\n2020.01-至今 云杉公司 会计\n每月结账。"


class Workers:
    """`count` jobs run at once. One more worker stands ready for when a job turns out slow."""

    def __init__(self, setup: Setup, count: int) -> None:
        self._setup, self._count = setup, count
        self._all: set[Worker] = set()
        self._idle: deque[Worker] = deque()
        self._running: set[asyncio.Task[object]] = set()
        self._turns = asyncio.Semaphore(count)
        self._room = asyncio.Semaphore(count + limits.SPARE_WORKERS)
        self._threads = ThreadPoolExecutor(count + limits.SPARE_WORKERS)

    def start(self) -> None:
        """Waits for the models, so that a bad folder is reported before any request."""
        self._idle.extend(self._new() for _ in range(self._count + 1))
        list(self._threads.map(lambda worker: worker.run(_do, _warm_up), self._idle))

    def stop(self) -> None:
        for worker in list(self._all):
            _end(worker)
        self._threads.shutdown(cancel_futures=True)

    def run(self, job: Job[Result], seconds: float = 0) -> "asyncio.Future[Result]":
        """`seconds` are allowed beyond the usual. A job runs to its end though its caller goes."""
        task = asyncio.create_task(self._in_turn(job, limits.MAX_JOB_SECONDS + seconds))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        # Or asyncio would log the message of an error that nobody waited for.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return asyncio.shield(task)

    async def each(self, jobs: Iterable[Job[Result]]) -> AsyncIterator[Result | ResumeNerError]:
        """In order. Few are handed out ahead, so a long request takes turns with short ones."""
        waiting: deque[asyncio.Future[Result]] = deque()

        async def first() -> Result | ResumeNerError:
            try:
                return await waiting.popleft()
            except ResumeNerError as error:
                return error

        try:
            for job in jobs:
                waiting.append(self.run(job))
                if len(waiting) == self._count:
                    yield await first()
            while waiting:
                yield await first()
        finally:
            for future in waiting:
                _ = future.cancel() or future.cancelled() or future.exception()

    async def _in_turn(self, job: Job[Result], seconds: float) -> Result:
        await self._turns.acquire()
        give_way = cache(self._turns.release)
        try:
            async with self._room:
                timer = asyncio.get_running_loop().call_later(limits.PATIENCE_SECONDS, give_way)
                try:
                    return await self._on_a_worker(job, seconds)
                finally:
                    timer.cancel()
        finally:
            give_way()

    async def _on_a_worker(self, job: Job[Result], seconds: float) -> Result:
        worker, is_sound = self._take(), True
        try:
            async with asyncio.timeout(seconds):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._threads, worker.run, _do, job)
        except TimeoutError:
            is_sound = False
            raise WorkerError(f"not finished in {seconds:.0f} seconds, and given up") from None
        except WorkerError:
            is_sound = False
            raise
        finally:
            is_surplus = len(self._all) > self._count + 1 and len(self._idle) > 1
            if is_sound and not is_surplus:
                self._idle.append(worker)
            else:
                await asyncio.to_thread(_end, worker)
                self._all.discard(worker)

    def _take(self) -> Worker:
        while self._idle:
            if (worker := self._idle.popleft()).process.is_alive():
                return worker
            self._all.discard(worker)
        return self._new()

    def _new(self) -> Worker:
        with interrupts_held():
            self._all.add(worker := Worker(self._setup))
        return worker


def _end(worker: Worker) -> None:
    worker.process.terminate()
    worker.process.join(_SECONDS_TO_TIDY_UP)
    worker.process.kill()
    worker.process.join()


def _do(job: Job[Result], pipeline: Pipeline) -> Result:
    # As an exception, the end of a worker still removes the file that LibreOffice converts.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    # The readers' warnings may quote a table's cells.
    logging.getLogger("resume_ner.readers").handlers = [logging.NullHandler()]
    try:
        return job(pipeline)
    except (ResumeNerError, Refusal):
        raise
    except Exception as error:
        log_fault(error)
        raise ResumeNerError(f"resume-ner failed on it ({type(error).__name__})") from None


def _warm_up(pipeline: Pipeline) -> None:
    pipeline.rank("会计", [pipeline.parse_text(_SAMPLE)])
