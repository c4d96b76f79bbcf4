"""A page in headless Chromium, driven over the DevTools pipe."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
import unicodedata
from contextlib import contextmanager

import pypdfium2

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
LAPTOP, PHONE = (1366, 768), (390, 844)
_PATIENCE_SECONDS = 120
_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --remote-debugging-pipe""".split()


class Page:
    def __init__(self, process):
        self._process = process
        self._unread = b""
        self._calls = 0
        self._session = {}
        self.events = []
        target = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self._call(f"{domain}.enable")
        self._call("Emulation.setFocusEmulationEnabled", enabled=True)

    def _receive(self):
        while b"\0" not in self._unread:
            pipe = self._process.stdout.fileno()
            assert select.select([pipe], [], [], _PATIENCE_SECONDS)[0], "Chromium does not answer"
            chunk = os.read(pipe, 1 << 20)
            assert chunk, "Chromium has exited"
            self._unread += chunk
        message, self._unread = self._unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def _call(self, method, **parameters):
        self._calls += 1
        message = {"id": self._calls, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (reply := self._receive()).get("id") != self._calls:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def faults(self):
        logged = [e for e in self.heard("Log.entryAdded") if e["entry"]["level"] != "verbose"]
        return self.heard("Runtime.exceptionThrown") + logged

    def requests(self):
        urls = (event["request"]["url"] for event in self.heard("Network.requestWillBeSent"))
        return {url for url in urls if not url.startswith(("data:", "blob:"))}

    def _load(self, method, **parameters):
        loads = len(self.heard("Page.loadEventFired"))
        self._call(method, **parameters)
        while len(self.heard("Page.loadEventFired")) == loads:
            self._receive()

    def open(self, place):
        """As in a new tab, at a laptop's width."""
        url = place if isinstance(place, str) else place.resolve().as_uri()
        self.run("try { localStorage.clear(); sessionStorage.clear() } catch {}")
        self._load("Page.navigate", url="about:blank")
        self.resize(*LAPTOP)
        self.events.clear()
        self._load("Page.navigate", url=url)

    def reload(self):
        self._load("Page.reload")

    def back(self):
        self.run("new Promise(done => { addEventListener('hashchange', done); history.back() })")

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self._call("Emulation.setDeviceMetricsOverride", **size)

    def run(self, script):
        options = {"returnByValue": True, "awaitPromise": True}
        reply = self._call("Runtime.evaluate", expression=script, **options)
        assert "exceptionDetails" not in reply, (script, reply)
        return reply["result"].get("value")

    def _shown(self, selector):
        return f"[...document.querySelectorAll({json.dumps(selector)})].filter(e => e.checkVisibility())"

    def texts(self, selector):
        return self.run(f"{self._shown(selector)}.map(e => e.innerText.trim())")

    def boxes(self, selector):
        return self.run(f"{self._shown(selector)}.map(e => e.getBoundingClientRect().toJSON())")

    def until(self, condition):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (value := condition()):
            assert time.monotonic() < deadline, self.texts("body")
            time.sleep(0.05)
        return value

    def wait_for(self, selector):
        return self.until(lambda: self.texts(selector))

    def _settle(self):
        self.run("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def click(self, selector, text=None):
        """With the mouse, on the first such element that is shown."""
        is_it = "true" if text is None else f"e.innerText.trim() == {json.dumps(text)}"
        box = self.run(
            f"{{ const e = {self._shown(selector)}.find(e => {is_it});"
            "e.scrollIntoView({block: 'nearest'}); e.getClientRects()[0].toJSON() }"
        )
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self._call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)
        self._settle()

    def type(self, selector, text):
        """In place of what the field holds."""
        self.run(
            f"{{ const e = document.querySelector({json.dumps(selector)}); e.focus(); e.select() }}"
        )
        self._call("Input.insertText", text=text)
        self._settle()

    def press(self, key):
        typed = {"text": "\r", "windowsVirtualKeyCode": 13} if key == "Enter" else {}
        self._call("Input.dispatchKeyEvent", type="keyDown", key=key, **typed)
        self._call("Input.dispatchKeyEvent", type="keyUp", key=key)
        self._settle()

    def choose(self, selector, paths):
        found = self._call("Runtime.evaluate", expression=f"document.querySelector({selector!r})")
        files = list(map(str, paths))
        self._call("DOM.setFileInputFiles", files=files, objectId=found["result"]["objectId"])

    def drop(self, selector, paths):
        (box,) = self.boxes(selector)
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self._call(
                "Input.dispatchDragEvent", type=kind, x=box["x"] + 9, y=box["y"] + 9, data=data
            )

    def download(self, selector, folder, suffix):
        self._call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.click(selector)
        return self.until(lambda: [p for p in folder.glob(f"*{suffix}") if p.stat().st_size])[0]

    def fits_a_phone(self):
        """It stays at that width."""
        self.resize(*PHONE)
        return self.run("document.documentElement.scrollWidth") <= PHONE[0]

    def printed(self):
        """A PDF with the dialog's defaults, which leave out backgrounds."""
        return base64.b64decode(self._call("Page.printToPDF")["data"])

    def printed_pages(self):
        pages = pypdfium2.PdfDocument(self.printed())
        texts = (page.get_textpage().get_text_range() for page in pages)
        return ["".join(unicodedata.normalize("NFKC", text).split()) for text in texts]

    def hide_scrollbars(self):
        self._call("Emulation.setScrollbarsHidden", hidden=True)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self._call("Page.captureScreenshot")["data"]))


@contextmanager
def browser():
    flags = [*_FLAGS, *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else [])]
    # Chromium reads commands from descriptor 3 and answers on 4.
    piped = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", CHROMIUM]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [*piped, *flags, f"--user-data-dir={profile}"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            try:
                yield Page(process)
            finally:
                process.terminate()
