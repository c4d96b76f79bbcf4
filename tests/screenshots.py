"""Retakes the pictures of the pages in docs/images, from the fictional samples in data/.

python -m tests.screenshots
"""

import tempfile
from contextlib import chdir
from pathlib import Path

from tests.browser import browser
from tests.conftest import ROOT
from tests.service import service
from tests.support import invoke

DATA, IMAGES = ROOT / "data", ROOT / "docs" / "images"
WIDTH = 1366


def take(page, name, height):
    page.resize(WIDTH, height)
    page.run("document.activeElement.blur(); scrollTo(0, 0)")
    page.screenshot(IMAGES / f"{name}.png")


def take_recruiters_page(page):
    with service() as server:
        page.open(f"{server.url}/")
        page.type("#posting", (DATA / "job.txt").read_text("utf-8"))
        page.choose("#files", sorted((DATA / "resumes").iterdir()))
        page.wait_for("#ranked:not(.stale) .ranking")
        page.click(".star")
        page.run("byId('posting').scrollTop = 0")
        take(page, "page", 720)
        page.click(".who a")
        page.click(".evidence a", page.wait_for(".evidence a")[1])
        take(page, "candidate", 860)


def take_saved_pages(page, folder):
    # The report shows each path as it is given.
    with chdir(DATA):
        invoke("fit", "job.txt", "resumes", "-o", folder / "fit.html")
    page.open(folder / "fit.html")
    page.click(".who a")
    take(page, "fit", 860)
    invoke("tree", DATA / "careers.jsonl", "-o", folder / "tree.html")
    page.open(folder / "tree.html")
    for name in ("广东省", "深圳市", "深圳市发展和改革委员会"):
        page.click("#tree .name", name)
    take(page, "tree", 640)


if __name__ == "__main__":
    with browser() as page, tempfile.TemporaryDirectory() as folder:
        page.hide_scrollbars()
        take_recruiters_page(page)
        take_saved_pages(page, Path(folder))
