"""`resume-ner serve` on a free port of this machine, and a client for it."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import requests

_SECONDS_TO_START = 180


class Service:
    def __init__(self, process, folder):
        self.process, self._log, self.scratch = process, folder / "log", folder / "scratch"
        deadline = time.monotonic() + _SECONDS_TO_START
        while not (found := re.search(r"http://127.0.0.1:(\d+)", self.log)):
            assert process.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.1)
        self.url, self.port = found[0], int(found[1])

    @property
    def log(self):
        return self._log.read_text("utf-8")

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        alive = (child for child in children if child.status() != psutil.STATUS_ZOMBIE)
        return [child for child in alive if "spawn_main" in " ".join(child.cmdline())]

    def ask(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, timeout=180, **options)

    def post(self, path, files=(), **options):
        """Each file is a path, or a name and its bytes."""
        named = ((f.name, f.read_bytes()) if isinstance(f, Path) else f for f in files)
        parts = [("files", file) for file in named] + options.pop("parts", [])
        return self.ask("POST", path, files=parts or None, **options)


@contextmanager
def service(*options, before=""):
    """`before` is Python that the server runs first."""
    program = f"{before}\nfrom resume_ner.cli.main import main\nmain()"
    command = [sys.executable, "-c", program, "serve", "--no-open", "--port", "0", *options]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "scratch").mkdir()
        environment = {**os.environ, "TMPDIR": str(folder / "scratch"), "RESUME_NER_TOKEN": ""}
        with (
            open(folder / "log", "wb") as log,
            subprocess.Popen(
                command, stdout=log, stderr=log, env=environment, cwd=Path(__file__).parents[1]
            ) as process,
        ):
            try:
                yield Service(process, folder)
            finally:
                process.terminate()


def parse_with_faults(pipeline, found):
    """In place of a worker's `parse`. A file that hangs goes on once its mark is removed."""
    from resume_ner.server.jobs import parse

    if found[0].id == "raises":
        raise ValueError(found[0].text)
    if found[0].id in ("hangs", "overdue"):
        (mark := Path(tempfile.gettempdir(), found[0].id)).touch()
        try:
            while mark.exists():
                time.sleep(0.05)
        finally:
            mark.unlink(missing_ok=True)
    return parse(pipeline, found)


def add_faults():
    """Files fail by their names. Only one has a short time, so a busy machine fails no other."""
    from resume_ner.server import app, jobs, limits, workers

    run = workers.Workers.run

    def hurried(self, job, seconds=0):
        is_overdue = any(item.id == "overdue" for item in job.keywords.get("found", ()))
        return run(self, job, 1 - limits.MAX_JOB_SECONDS if is_overdue else seconds)

    jobs.parse, workers.Workers.run = parse_with_faults, hurried
    app._SECONDS_TO_FINISH, workers._SECONDS_TO_TIDY_UP = 1, 60
    limits.MAX_SILENCE_SECONDS, limits.MAX_HELD_BYTES = 3, 100_000
