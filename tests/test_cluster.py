"""--scheduler, against a real scheduler and workers that these tests start on 127.0.0.1."""

import shutil
import socket
import sys

import pytest
from distributed import Client

from benchmarks.local_cluster import local_cluster
from resume_ner import Tagger
from resume_ner.bulk import cluster as cluster_module
from resume_ner.runtime.model_folder import shipped_model
from tests.bulk_support import LINES, seen, shrink_parcels, start, write_resumes
from tests.support import error


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as running:
        yield running


def test_workers_need_no_file_of_the_clients_and_load_the_model_once(
    cluster, tmp_path, monkeypatch
):
    def count_loads():
        load, Tagger.loads = Tagger.load, []
        Tagger.load = lambda path, device: Tagger.loads.append(path) or load(path, device=device)

    shrink_parcels(monkeypatch)
    monkeypatch.chdir(tmp_path)
    write_resumes(tmp_path / "resumes")
    shutil.copytree(shipped_model("tagger"), "mine")
    arguments = "parse", "resumes", "--model", "mine"
    with Client(cluster.address, set_as_default=False) as client:
        client.run(count_loads)
        assert seen(*arguments, "--scheduler", cluster.address) == seen(*arguments)
        assert list(client.run(lambda: len(Tagger.loads)).values()) == [1, 1]


def test_another_version_on_the_workers_is_refused(cluster, write, monkeypatch):
    monkeypatch.setattr(cluster_module, "__version__", "0.0.1")
    message = error("tag", write("a.txt", LINES[0]), "--scheduler", cluster.address)
    assert "but this is 0.0.1" in message


def test_losing_one_worker_then_all_then_the_scheduler(cluster, write, monkeypatch):
    path = write("a.txt", "\n".join(LINES * 20))
    with start("tag", path, "--scheduler", cluster.address) as process:
        first = process.stdout.read(1)
        cluster.workers[0].kill()
        rest, errors = process.communicate(timeout=120)
    assert (process.returncode, first + rest, errors.decode()) == seen("tag", path)

    with start("tag", path, "--scheduler", cluster.address) as process:
        assert process.stdout.read(1)
        cluster.workers[1].kill()
        monkeypatch.setattr(cluster_module, "_WORKERLESS_SECONDS", 1)
        assert "has had no workers" in error("tag", path, "--scheduler", cluster.address)
        cluster.scheduler.kill()
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 1
    assert errors.decode() == f"Error: the scheduler at {cluster.address} is lost\n"


@pytest.mark.parametrize("is_listening", [False, True], ids=["refusing", "silent"])
def test_an_unreachable_scheduler_is_named(write, monkeypatch, is_listening):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        if is_listening:
            bound.listen()
        address = f"tcp://127.0.0.1:{bound.getsockname()[1]}"
        message = error("tag", write("a.txt", LINES[0]), "--scheduler", address)
    assert f"no Dask scheduler answers at {address}" in message


def test_without_dask_the_extra_is_named(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    message = error("tag", write("a.txt", LINES[0]), "--scheduler", "tcp://127.0.0.1:0")
    assert 'pip install ".[cluster]"' in message
