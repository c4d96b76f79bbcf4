"""The HTTP API, on a real server."""

import http.client
import io
import json
import signal
import socket
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest

from resume_ner.server import limits
from tests.conftest import ROOT
from tests.matching_support import json_lines
from tests.service import service
from tests.support import error, invoke, records

JOB, FOLDER = ROOT / "data" / "job.txt", ROOT / "data" / "resumes"
RESUMES = sorted(FOLDER.iterdir())
FORM = {"content-type": "multipart/form-data; boundary=b"}
TOKEN = "a token of our own"


def results(response):
    assert (response.status_code, response.json()["errors"]) == (200, [])
    return response.json()["results"]


def lines_of(*arguments):
    """Whatever the command warns of."""
    return [json.loads(line) for line in invoke(*arguments).stdout_bytes.splitlines()]


def refusal(response):
    (problem,) = response.json()["errors"]
    return response.status_code, problem["message"]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def form(name, encoding="utf-8", **fields):
    parts = {**fields, f'files"; filename="{name}': "会做账，能报税。"}
    head = '--b\r\ncontent-disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    return ("".join(head.format(*part) for part in parts.items()) + "--b--\r\n").encode(encoding)


def begun(server, path, headers):
    """A request whose body is still to come."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.putrequest("POST", path)
    for header in headers.items():
        connection.putheader(*header)
    connection.endheaders()
    return closing(connection)


@pytest.mark.parametrize(
    ("command", "fields", "flags"),
    [
        ("tag", {}, []),
        ("tag", {"confidence": True}, ["--confidence"]),
        ("split", {}, []),
        ("split", {"as_of": "2024-06"}, ["--as-of", "2024-06"]),
    ],
)
def test_texts_get_the_commands_lines(server, sample_lines, command, fields, flags):
    texts = [*sample_lines, "", "2019年至今任本公司董事\n兼总经理"]
    answer = server.post(f"/v1/{command}", json={"texts": texts, **fields})
    lines = json_lines({"text": text} for text in texts)
    assert results(answer) == records(command, "-", *flags, stdin=lines)


def test_files_of_every_kind_get_the_commands_lines(server, write):
    text = RESUMES[2].read_text("utf-8")
    paths = [
        *RESUMES,
        write("lin.html", "<html><body>" + "".join(f"<p>{row}" for row in text.splitlines())),
        write("国标.txt", text, "gb18030"),
        write("pack.zip", zipped({"a/lin.txt": text, "b.md": text})),
        write("rows.csv", f'姓名,kind,简历\n甲,x,"{text}"\n'),
        write("lines.jsonl", json_lines([{"id": "zhao", "text": text}])),
    ]
    assert results(server.post("/v1/parse", paths)) == lines_of("parse", *paths)


def test_fit_gets_the_commands_lines_from_files_or_from_parsed_resumes(server):
    options = {"explain": "true", "top": 2, "require": "degree"}
    expected = lines_of("fit", JOB, FOLDER, "--explain", "--top", 2, "--require", "degree")
    posting = [("posting", (JOB.name, JOB.read_bytes()))]
    assert results(server.post("/v1/fit", RESUMES, parts=posting, data=options)) == expected
    parsed = json_lines(results(server.post("/v1/parse", RESUMES))).encode()
    typed = {"posting": JOB.read_text("utf-8"), **options}
    again = results(server.post("/v1/fit", [("parsed.jsonl", parsed)], data=typed))
    assert again == [row | {"job": "posting"} for row in expected]


@pytest.mark.parametrize("route", ["parse", "fit"])
def test_a_bad_file_is_an_entry_in_errors(server, route):
    pack = zipped({"ok.txt": RESUMES[0].read_bytes(), "bad.docx": b"PK"})
    files = [("encrypted; a.pdf", b"junk"), RESUMES[2], ("b.psd", b"\0\1"), ("c.zip", pack)]
    answer = server.post(f"/v1/{route}", files, data={"posting": "会计"} if route == "fit" else {})
    assert (answer.status_code, len(answer.json()["results"])) == (200, 2)
    assert [(e["file"], e["code"]) for e in answer.json()["errors"]] == [
        ("encrypted; a.pdf", "damaged"),
        ("b.psd", "unknown_format"),
        ("c.zip/bad.docx", "damaged"),
    ]


def test_a_form_in_gbk_is_read_as_one_in_utf8(server):
    forms = (form("简历.txt", encoding, posting="会计\n负责做账") for encoding in ("gbk", "utf-8"))
    first, second = (results(server.post("/v1/fit", data=data, headers=FORM)) for data in forms)
    assert (first, first[0]["resume"]) == (second, "简历")


def test_a_text_past_the_limit_is_an_entry_in_errors(server):
    answer = server.post("/v1/tag", json={"texts": ["局" * 200_001, "统计局"]}).json()
    assert [row["line"] for row in answer["results"]] == [2]
    assert [(e["line"], e["code"]) for e in answer["errors"]] == [(1, "too_large")]


@pytest.mark.parametrize("suffix", [".txt", ".jsonl", ".csv", ".xlsx", ".zip", ".txt.gz", ""])
def test_a_files_name_is_never_taken_for_a_path(server, write, suffix):
    path = write(f"own{suffix}", json_lines([{"text": "只在磁盘上的字"}]))
    names = [str(path), str(path.parent), "-"]
    answers = [server.post("/v1/parse", [(name, b"")]) for name in names]
    for name in names:
        answers.append(server.post("/v1/fit", RESUMES[:1], parts=[("posting", (name, b""))]))
        assert answers[-1].status_code == 422
    assert not any("只在磁盘" in answer.text for answer in answers)


@pytest.mark.parametrize(
    ("path", "options", "status", "cause"),
    [
        ("/v1/tag", {"data": b"{"}, 400, "Invalid JSON"),
        ("/v1/tag", {"data": b'{"texts": ["\\ud800"]}'}, 400, "Invalid JSON"),
        ("/v1/tag", {"json": {}}, 422, "texts: Field required"),
        ("/v1/tag", {"json": {"texts": ["局", 3]}}, 422, "texts.1: Input should be a valid string"),
        ("/v1/tag", {"json": {"texts": [""] * 10_001}}, 413, "10,000 texts"),
        ("/v1/split", {"json": {"texts": [], "as_of": "soon"}}, 422, "as_of is not a date"),
        ("/v1/parse", {"json": {}}, 415, "multipart/form-data"),
        ("/v1/parse", {"parts": [("file", ("a.txt", b""))]}, 422, "file"),
        ("/v1/parse", {"parts": [("files", (None, "a.txt"))]}, 422, "files.0: must be a file"),
        ("/v1/parse", {"files": [("a.txt", b"")] * 1_001}, 413, "1,000 files"),
        ("/v1/parse", {"files": [("a.jsonl", b'{"text": ""}\n' * 2_001)]}, 413, "2,000 resumes"),
        ("/v1/parse", {"data": b"x", "headers": {"content-type": "multipart/form-data"}}, 400, "boundary"),
        ("/v1/parse", {"data": form("简历.txt")[:-9], "headers": FORM}, 400, "cut short"),
        ("/v1/fit", {"files": RESUMES}, 422, "posting: Field required"),
        ("/v1/fit", {"files": RESUMES, "data": {"posting": " "}}, 422, "the posting is empty"),
        ("/v1/fit", {"files": RESUMES, "data": {"posting": "会计", "top": 0}}, 422, "top:"),
        ("/v1/fit", {"files": RESUMES, "data": {"posting": "会计", "require": "age"}}, 422, "'age'"),
        ("/v1/none", {}, 404, "/openapi.json"),
        ("/health", {}, 405, "/openapi.json"),
    ],
)  # fmt: skip
def test_a_bad_request_is_told_its_cause(server, path, options, status, cause):
    found, message = refusal(server.post(path, **options))
    assert found == status
    assert cause in message


def test_only_this_machines_own_page_may_call(server):
    def status(**headers):
        return server.post("/v1/tag", json={"texts": []}, headers=headers).status_code

    local = f"localhost:{server.port}"
    assert status(origin=server.url) == status(host=local, origin=f"http://{local}") == 200
    assert status(host="[::1]:8000") == 200
    for host in ("site.example", "127.0.0.1.site.example", "localhost.example:80"):
        assert status(host=host) == status(host=host, origin=f"http://{host}") == 403
    for origin in ("http://site.example", "null", "http://127.0.0.1:1"):
        assert status(origin=origin) == 403
    assert server.ask("GET", "/", headers={"host": "site.example"}).status_code == 403


def test_a_body_is_refused_before_it_is_whole(server):
    with begun(server, "/v1/parse", {"content-length": limits.MAX_BODY_BYTES + 1}) as connection:
        assert connection.getresponse().status == 413
    with begun(server, "/v1/tag", {"transfer-encoding": "chunked"}) as connection:
        chunk = b" " * (limits.MAX_TEXTS_BYTES + 1)
        connection.send(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        assert connection.getresponse().status == 413


def until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


def test_past_the_most_requests_the_answer_is_503_until_one_ends(server):
    def ask():
        return server.post("/v1/tag", json={"texts": []})

    with ExitStack() as stack:
        for _ in range(limits.MAX_REQUESTS):
            stack.enter_context(begun(server, "/v1/tag", {"content-length": 9}))
        assert server.ask("GET", "/health").json()["status"] == "ok"
        until(lambda: ask().status_code == 503)
        assert ask().headers["retry-after"] == "2"
    until(lambda: ask().ok)


def test_no_resume_reaches_the_disk_or_the_log(server):
    head = b'--b\r\ncontent-disposition: form-data; name="files"; filename="secret.pdf"\r\n\r\n'
    body = head + b"secret " * 3_000_000 + b"\r\n--b--\r\n"
    headers = {**FORM, "content-length": len(body)}
    process = psutil.Process(server.process.pid)
    before = process.num_fds()
    with begun(server, "/v1/parse", headers) as connection:
        connection.send(body[:-100])
        assert server.ask("GET", "/health").ok
        if sys.platform == "linux":
            opened = (link.readlink() for link in (ROOT / f"/proc/{process.pid}/fd").iterdir())
            assert not [path for path in opened if path.is_relative_to(server.scratch)]
        connection.send(body[-100:])
        assert b"secret.pdf: damaged" in connection.getresponse().read()
    until(lambda: process.num_fds() <= before)
    assert not [
        path
        for path in server.scratch.rglob("*")
        if path.is_file() and b"secret" in path.read_bytes()
    ]
    assert "secret" not in server.log


def test_a_repeated_id_is_told_to_the_caller_and_not_to_the_log(server):
    rows = json_lines({"id": "周闻溪", "text": text} for text in ("会做账。", "能报税。"))
    _, second = results(server.post("/v1/parse", [("rows.jsonl", rows.encode())]))
    assert "repeated_id" in [warning["code"] for warning in second["warnings"]]
    assert "周闻溪" not in server.log


def test_a_worker_that_dies_is_replaced(server):
    dead = server.workers()[0]
    dead.kill()
    until(lambda: dead.status() == psutil.STATUS_ZOMBIE and dead.num_threads() == 1)
    for _ in range(3):
        assert results(server.post("/v1/parse", RESUMES[:1]))


@pytest.fixture(scope="module")
def guarded():
    """With a token, short limits, and files that hang or fail by their names."""
    before = "import tests.service; tests.service.add_faults()"
    with service("--token", TOKEN, before=before) as server:
        yield server


AUTHORISED = {"authorization": f"Bearer {TOKEN}"}


def test_a_token_is_asked_for(guarded):
    def status(**headers):
        return guarded.post("/v1/tag", json={"texts": []}, headers=headers).status_code

    assert status() == status(authorization="Bearer é") == status(authorization=TOKEN) == 401
    assert status(**AUTHORISED, host="proxy.example") == 200
    assert guarded.post("/page/career", json={"text": ""}).status_code == 401
    assert guarded.ask("GET", "/health").ok
    assert guarded.ask("GET", "/openapi.json").json()["paths"]["/v1/tag"]["post"]["security"]


def test_past_the_most_bytes_in_progress_the_answer_is_503(guarded):
    assert (
        guarded.post("/v1/tag", json={"texts": ["x" * 200_000]}, headers=AUTHORISED).status_code
        == 503
    )
    assert guarded.post("/v1/tag", json={"texts": ["x"]}, headers=AUTHORISED).ok


def test_a_body_that_stops_coming_is_given_up(guarded):
    with begun(guarded, "/v1/tag", {**AUTHORISED, "content-length": 9}) as connection:
        assert connection.getresponse().status == 408


def test_a_slow_file_keeps_nobody_else_waiting(guarded):
    mark = guarded.scratch / "hangs"
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(guarded.post, "/v1/parse", [("hangs.txt", b"")], headers=AUTHORISED)
        until(mark.exists)
        assert guarded.ask("GET", "/health").ok
        assert results(guarded.post("/v1/parse", RESUMES[:1], headers=AUTHORISED))
        mark.unlink()
    assert [row["id"] for row in results(slow.result())] == ["hangs"]


def test_a_file_that_fails_or_never_ends_takes_only_itself_along(guarded):
    files = [("raises.txt", "机密".encode()), ("overdue.txt", b""), RESUMES[0]]
    answer = guarded.post("/v1/parse", files, headers=AUTHORISED)
    assert [row["id"] for row in answer.json()["results"]] == [RESUMES[0].stem]
    assert [(e["file"], e["code"]) for e in answer.json()["errors"]] == [
        ("raises.txt", "fault"),
        ("overdue.txt", "too_slow"),
    ]
    assert "ValueError" in guarded.log
    assert "机密" not in guarded.log + answer.text


def test_the_page_asks_for_the_token(guarded, page):
    page.open(f"{guarded.url}/#career")
    page.click("#career-sample")
    for given in ("a wrong one", TOKEN):
        page.until(lambda: page.run("byId('asking-token').open && !byId('token').value"))
        page.type("#token", given)
        page.press("Enter")
    assert page.wait_for(".posts")


def test_ctrl_c_answers_who_waits_and_leaves_no_worker(guarded):
    """The last to use this server."""
    workers = guarded.workers()
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(guarded.post, "/v1/parse", [("hangs.txt", b"")], headers=AUTHORISED)
        until((guarded.scratch / "hangs").exists)
        guarded.process.send_signal(signal.SIGINT)
    assert refusal(slow.result()) == (503, "the service is stopping")
    assert guarded.process.wait() == 0
    assert not any(worker.is_running() for worker in workers)
    assert not (guarded.scratch / "hangs").exists()
    assert "Traceback" not in guarded.log


def test_it_does_not_start_where_it_should_not(tmp_path):
    refused = invoke("serve", "--host", "0.0.0.0")
    assert (refused.exit_code, "needs a token" in refused.stderr) == (2, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in error("serve", "--port", taken.getsockname()[1])
    assert str(tmp_path) in error("serve", "--port", 0, "--model", tmp_path)


def test_requests_made_from_the_schema_get_answers_that_match_it(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += ["--checks", checks, "--seed", "1", "--max-examples", "25", "--no-color"]
    command += ["--phases", "examples,fuzzing", "--suppress-health-check", "all"]
    command += ["--request-timeout", "120", "--generation-database", "none"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Tested: 5" in done.stdout
    assert "Traceback" not in server.log


def test_real_answers_have_the_schemas_keys_and_types(server):
    import jsonschema_rs

    components = server.ask("GET", "/openapi.json").json()["components"]
    for described in components["schemas"].values():
        described["additionalProperties"] = False
    for name, answer in {
        "Split": server.post("/v1/split", json={"texts": ["2019年任深圳市财政局局长"]}),
        "Parsed": server.post("/v1/parse", [*RESUMES, ("a.pdf", b"")]),
        "Ranked": server.post(
            "/v1/fit", RESUMES, data={"posting": JOB.read_text("utf-8"), "explain": "1"}
        ),
    }.items():
        assert answer.json()["results"]
        schema = {"$ref": f"#/components/schemas/{name}", "components": components}
        jsonschema_rs.validate(schema, answer.json())
