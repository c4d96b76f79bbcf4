"""The service on loopback: one PDF against the library, and a mixed load against the commands.

python -m benchmarks.service [DATA]
"""

import argparse
import os
import random
import re
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import psutil
import requests

from benchmarks.timing import COMMAND, hardware, in_turns, print_figures
from resume_ner import Pipeline

_SAMPLES = Path(__file__).parents[1] / "data"
_CLIENTS, _FIRST_REQUESTS, _BAD_SHARE = 16, 200, 0.1


class Case(NamedTuple):
    route: str
    body: dict[str, Any]
    status: int = 200
    results: Sequence[Any] = ()
    errors: int = 0


@contextmanager
def _served() -> Iterator[tuple[str, psutil.Process]]:
    command = [COMMAND, "serve", "--no-open", "--port", "0"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.findall(r"http://\S+/", process.stderr.readline())[0], process
        finally:
            process.terminate()


def _post(url: str, body: dict[str, Any]) -> requests.Response:
    with requests.Session() as session:
        session.trust_env = False
        return session.post(url, **body)


def _files(*paths: Path, name: str = "files") -> list[tuple[str, tuple[str, bytes]]]:
    return [(name, (path.name, path.read_bytes())) for path in paths]


def _lines(*arguments: str | Path, stdin: bytes = b"") -> list[Any]:
    done = subprocess.run([COMMAND, *arguments], input=stdin, capture_output=True, check=True)
    return list(map(orjson.loads, done.stdout.splitlines()))


def _cpu_seconds(server: psutil.Process) -> float:
    return float(sum(sum(p.cpu_times()[:2]) for p in (server, *server.children())))


def _latency(url: str, server: psutil.Process, pdf: Path, rounds: int) -> dict[str, str]:
    pipeline, content, body = Pipeline(), pdf.read_bytes(), {"files": _files(pdf)}

    def seconds(work: Any, *arguments: object) -> float:
        began = time.perf_counter()
        work(*arguments)
        return time.perf_counter() - began

    def in_the_library() -> None:
        began = time.process_time()
        pipeline.parse_bytes(content, pdf.name)
        own_cpu.append(time.process_time() - began)

    own_cpu: list[float] = []
    runs = {
        "parse_bytes": lambda: seconds(in_the_library),
        "/v1/parse": lambda: seconds(lambda: _post(f"{url}v1/parse", body).raise_for_status()),
    }
    in_turns(runs, 4)
    before = _cpu_seconds(server)
    library, served = map(statistics.median, in_turns(runs, rounds).values())
    own, theirs = statistics.mean(own_cpu[-rounds:]), (_cpu_seconds(server) - before) / rounds
    return {
        f"parse_bytes of {pdf.name}, median": f"{library * 1000:.0f} ms",
        "/v1/parse of it, median": f"{served * 1000:.0f} ms, {served / library:.2f} times",
        "Their processor time, mean": (
            f"{own * 1000:.0f} ms, {theirs * 1000:.0f} ms, {theirs / own:.2f} times"
        ),
    }


def _good_cases(documents: Sequence[Path]) -> Iterator[Case]:
    texts = (_SAMPLES / "sample.txt").read_text("utf-8").splitlines()
    stdin = b"".join(orjson.dumps({"text": text}) + b"\n" for text in texts)
    for route in ("tag", "split"):
        lines = _lines(route, "-", stdin=stdin)
        for count in (1, 2, 4, len(texts)):
            yield Case(route, {"json": {"texts": texts[:count]}}, results=lines[:count])
    job, resumes = _SAMPLES / "job.txt", sorted((_SAMPLES / "resumes").iterdir())
    paths = [*resumes, *documents]
    for path, line in zip(paths, _lines("parse", *paths), strict=True):
        yield Case("parse", {"files": _files(path)}, results=[line])
    for some in (resumes[:2], resumes[2:]):
        files = [*_files(job, name="posting"), *_files(*some)]
        results = _lines("fit", job, *some, "--explain")
        yield Case("fit", {"files": files, "data": {"explain": "true"}}, results=results)


def _bad_cases(pdf: Path) -> Iterator[Case]:
    yield Case("tag", {"data": b'{"texts": ['}, 400, errors=1)
    yield Case("split", {"json": {"texts": [1]}}, 422, errors=1)
    yield Case("tag", {"json": {"texts": [""] * 10_001}}, 413, errors=1)
    yield Case("parse", {"json": {}}, 415, errors=1)
    yield Case("parse", {"files": {"files": ("cut.pdf", pdf.read_bytes()[:900])}}, errors=1)
    yield Case("parse", {"files": {"files": ("a.docx", b"PK\x03\x04")}}, errors=1)
    yield Case("fit", {"files": _files(pdf), "data": {"posting": " "}}, 422, errors=1)


def _megabytes(server: psutil.Process) -> float:
    return float(sum(p.memory_info().rss for p in (server, *server.children())) / 1024**2)


def _load(
    url: str, server: psutil.Process, documents: Sequence[Path], count: int
) -> dict[str, str]:
    good, bad, rng = list(_good_cases(documents)), list(_bad_cases(documents[0])), random.Random(0)
    cases = [rng.choice(bad if rng.random() < _BAD_SHARE else good) for _ in range(count)]

    def ask(case: Case) -> tuple[int, bool]:
        response = _post(f"{url}v1/{case.route}", case.body)
        answer = response.json()
        found = response.status_code, answer["results"], len(answer["errors"])
        return response.status_code, found == (case.status, list(case.results), case.errors)

    with ThreadPoolExecutor(_CLIENTS) as clients:
        outcomes = list(clients.map(ask, cases[:_FIRST_REQUESTS]))
        early = _megabytes(server)
        outcomes += clients.map(ask, cases[_FIRST_REQUESTS:])
    late = _megabytes(server)
    return {
        "Requests": f"{count:,}, of which {sum(case.errors for case in cases)} bad",
        "Statuses": str(dict(sorted(Counter(status for status, _ in outcomes).items()))),
        "Answers as expected": f"{sum(is_right for _, is_right in outcomes):,}",
        f"Memory after {_FIRST_REQUESTS}, and at the end": (
            f"{early:.0f} MB, {late:.0f} MB ({late / early - 1:+.1%})"
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=os.environ.get("RESUME_NER_DATA"))
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--requests", type=int, default=2_000)
    options = parser.parse_args()
    if options.data is None:
        parser.error("name the folder of corpora, or set RESUME_NER_DATA")
    dev = options.data / "resume-files" / "dev"
    documents = [min((dev / "pdf").iterdir()), max((dev / "docx").iterdir())]
    print(hardware())
    with _served() as (url, server):
        print_figures(_latency(url, server, documents[0], options.rounds))
        if options.requests:
            print_figures(_load(url, server, documents, options.requests))


if __name__ == "__main__":
    main()
