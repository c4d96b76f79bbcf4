"""Workers of a dask.distributed cluster. They need no file of the client's."""

import asyncio
import logging
import pickle
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from resume_ner import __version__
from resume_ner.bulk.parcels import Job, Outcome, Parcel, Setup, WorkerError, in_order
from resume_ner.pipeline import Pipeline
from resume_ner.runtime.model_folder import META_FILE, ModelFolder, shipped_model
from resume_ner.tagging.tagger import Tagger

_Files = tuple[tuple[str, bytes], ...]

_CONNECT_SECONDS = 4
# How long a broken connection to the scheduler is tried again.
_RECONNECT_SECONDS = 4
# Long enough for workers to start, or to be started again.
_WORKERLESS_SECONDS = 60
_POLL_SECONDS = 1
# A Dask worker may have many threads, and should load the model once.
_loading = threading.Lock()


@contextmanager
def on_cluster(
    job: Job, work: Iterable[Parcel], setup: Setup, address: str
) -> Iterator[Iterator[Outcome]]:
    """The outcomes in order. The scheduler runs a lost worker's parcels again."""
    kit = _Kit(pickle.dumps(job), _model_files(setup.model), setup, __version__)
    with _quiet(), closing(_connected(address)) as client:
        cluster = _Cluster(client, address, kit)
        yield in_order(work, cluster.start, cluster.worker_count)


@dataclass(frozen=True)
class _Kit:
    """What every parcel needs. As a task's result it goes up once, and is freed with the client."""

    job: bytes
    model: _Files
    setup: Setup
    version: str


def _model_files(model: str | None) -> _Files:
    folder = ModelFolder(shipped_model("tagger") if model is None else model)
    names = [name for name in folder.meta["crc32"] if Path(name).name == name]
    meta = (META_FILE, (folder.path / META_FILE).read_bytes())
    return (meta, *((name, folder.read(name)) for name in names))


def _held(kit: bytes) -> _Kit:
    unpacked: _Kit = pickle.loads(kit)
    return unpacked


def _run(kit: _Kit, parcel: bytes) -> bytes:
    """Arguments and outcomes travel as bytes, or Dask would search every item of them for tasks."""
    if kit.version != __version__:
        raise WorkerError(
            f"a worker has resume-ner {__version__}, but this is {kit.version}; "
            "install one version on every machine"
        )
    with _loading:
        tagger = _loaded(kit.model, kit.setup.device)
    job: Job = pickle.loads(kit.job)
    pipeline = Pipeline(tagger, short_forms=kit.setup.short_forms, ranks=kit.setup.ranks)
    return pickle.dumps(job(pickle.loads(parcel), pipeline))


# Not kept in the kit, whose copies Dask drops whenever a worker is idle.
@lru_cache(maxsize=2)
def _loaded(model: _Files, device: str) -> Tagger:
    try:
        with tempfile.TemporaryDirectory() as folder:
            for name, content in model:
                Path(folder, name).write_bytes(content)
            return Tagger.load(folder, device=device)
    except OSError as error:
        raise WorkerError(f"a worker cannot unpack the model: {error}") from None


class _Cluster:
    def __init__(self, client: Any, address: str, kit: _Kit) -> None:
        self._client = client
        self._address = address
        self._workers = 0
        self._counted_at = -float("inf")
        # Dask warns of a "large graph" if the model is over 10 MB.
        with self._explained(), warnings.catch_warnings(action="ignore"):
            self._kit = client.submit(_held, pickle.dumps(kit), pure=False)

    def worker_count(self) -> int:
        if time.monotonic() - self._counted_at > _POLL_SECONDS:
            with self._explained():
                self._workers = len(self._client.nthreads())
            self._counted_at = time.monotonic()
        return self._workers

    def start(self, parcel: Parcel) -> Callable[[], Outcome]:
        with self._explained():
            future = self._client.submit(_run, self._kit, pickle.dumps(parcel), pure=False)
        return lambda: self._outcome(future)

    def _outcome(self, future: Any) -> Outcome:
        staffed_at = time.monotonic()
        while time.monotonic() - staffed_at < _WORKERLESS_SECONDS:
            with self._explained():
                try:
                    outcome: Outcome = pickle.loads(future.result(_POLL_SECONDS))
                    return outcome
                except TimeoutError:
                    pass
            if self.worker_count():
                staffed_at = time.monotonic()
        raise WorkerError(
            f"the scheduler at {self._address} has had no workers for {_WORKERLESS_SECONDS} "
            f"seconds; start some with `dask worker {self._address} --nthreads 1`"
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise WorkerError(
                f"the workers of {self._address} die again and again; see their logs, and check "
                "that they have enough memory and this version of resume-ner"
            ) from None
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise WorkerError(f"the scheduler at {self._address} is lost") from None
            if isinstance(error, ImportError) or "deserializ" in str(error):
                raise WorkerError(
                    f"the cluster at {self._address} cannot load the work; install this version "
                    "of resume-ner for its scheduler and for every worker"
                ) from None
            raise


def _connected(address: str) -> Any:
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise WorkerError(
            '--scheduler needs Dask; in the resume-ner folder, run pip install ".[cluster]"'
        ) from None
    try:
        # The client's own time limit does not cover a port that accepts and then says nothing.
        if asyncio.run(asyncio.wait_for(_server_kind(address), _CONNECT_SECONDS)) == "Scheduler":
            return Client(address, timeout=_RECONNECT_SECONDS, set_as_default=False)
        cause = "a worker does"
    except OSError:
        cause = f"tried for {_CONNECT_SECONDS} seconds"
    except Exception as error:
        # A bad address or certificate, or whatever another kind of server sends back.
        cause = str(error) or type(error).__name__
    raise WorkerError(
        f"no Dask scheduler answers at {address} ({cause}); "
        "check the address, such as tcp://HOST:8786, and that `dask scheduler` runs there"
    )


async def _server_kind(address: str) -> Any:
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as server:
        return (await server.identity())["type"]


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback for each thing that is reported here in one line."""
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
