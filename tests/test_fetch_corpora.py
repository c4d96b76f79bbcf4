"""`make data`, against a server on loopback."""

import hashlib
import http.server
import shutil
import threading
from functools import partial

import pytest
from click.testing import CliRunner

from recipes.corpora import convert_career_platform, main
from resume_ner.training.tagger.corpus_files import read_corpus
from tests.support import marked

ORIGINAL = "青川市L 统计 局O 办公室 S主任P\n在 U云杉 公司O 会计P\n青川市L 统计局 办公室O 主任P\n白沙县L 参谋\n".encode(
    "gbk"
)


@pytest.fixture
def server(tmp_path):
    (tmp_path / "original.csv").write_bytes(ORIGINAL)
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def make_data(server, tmp_path, write):
    url = f"http://127.0.0.1:{server.server_port}/original.csv"
    digest = hashlib.sha256(ORIGINAL).hexdigest()
    manifest = write(
        "manifest.toml", f'["career-platform/user_data.csv"]\nurl = "{url}"\nsha256 = "{digest}"'
    )
    environment = {"RESUME_NER_DATA": str(tmp_path / "corpora"), "no_proxy": "*"}
    return lambda: CliRunner().invoke(main, ["--manifest", str(manifest)], env=environment)


def go_offline(server):
    server.shutdown()
    server.server_close()


def test_it_fetches_and_converts_once(make_data, server, tmp_path):
    assert make_data().exit_code == 0
    parts = [
        p for p in (tmp_path / "corpora" / "career-platform").glob("*.jsonl") if p.stat().st_size
    ]
    found = sorted(marked(e.text, e.spans) for part in parts for e in read_corpus(str(part)))
    assert found == ["«L青川市»«O统计局»«S办公室»«P主任»", "在«O云杉公司»«P会计»"]
    go_offline(server)
    assert make_data().exit_code == 0


def test_a_changed_file_is_not_used(make_data, tmp_path):
    (tmp_path / "original.csv").write_bytes(b"other")
    assert "SHA-256" in make_data().stderr
    assert not (tmp_path / "corpora").exists()

    (tmp_path / "corpora" / "career-platform").mkdir(parents=True)
    (tmp_path / "corpora" / "career-platform" / "user_data.csv").write_bytes(b"other")
    assert "delete it" in make_data().stderr


def test_offline_it_says_what_to_do(make_data, server):
    go_offline(server)
    result = make_data()
    assert result.exit_code == 1
    assert "download that address elsewhere, save it as" in result.stderr


def test_the_real_corpus_converts_to_the_published_split(corpora, tmp_path):
    shutil.copy(corpora / "career-platform" / "user_data.csv", tmp_path)
    convert_career_platform(tmp_path)
    for name, count in {"train": 5560, "dev": 729, "test": 698}.items():
        ours, theirs = (
            [(e.text, e.spans) for e in read_corpus(str(folder / f"{name}.jsonl"))]
            for folder in (tmp_path, corpora / "career-platform")
        )
        assert len(ours) == count
        assert ours == theirs
