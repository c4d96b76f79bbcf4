import os
import signal
from pathlib import Path

import pytest

# The networks in these tests are too small to gain from threads.
os.environ["OMP_NUM_THREADS"] = "1"
# A shell's background job, which CI may be, ignores Ctrl-C, and so would the commands we start.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("RESUME_NER_DATA"):
        pytest.skip("needs the corpora; set RESUME_NER_DATA to their folder")
    return Path(os.environ["RESUME_NER_DATA"])


@pytest.fixture(scope="session")
def tagger():
    from resume_ner import Tagger

    return Tagger.load()


@pytest.fixture(scope="session")
def matcher():
    from resume_ner import Matcher

    return Matcher.load()


@pytest.fixture(scope="session")
def sample_lines():
    return (ROOT / "data" / "sample.txt").read_text("utf-8").splitlines()


@pytest.fixture(scope="session")
def page():
    from tests.browser import CHROMIUM, browser

    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with browser() as page:
        yield page


@pytest.fixture(scope="session")
def server():
    from tests.service import service

    with service() as server:
        yield server


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write
