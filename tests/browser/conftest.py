import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.browser.reader import SAVE_DATA
from tokenbook.publish import pdf
from tokenbook.publish.kit import read
from tokenbook.publish.pages import ROOT

expect.set_options(timeout=60_000)
# Optimizing Python's WebAssembly as eagerly as usual doubles the work of a short visit.
FRUGAL = ["--disable-gpu", "--js-flags=--wasm-tiering-budget=2000000000 --no-wasm-inlining"]


@pytest.fixture(scope="session")
def browser():
    program = pdf.find_chromium()
    if program is None:
        pytest.skip("No Chromium, so the site and JupyterLab were not tested.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FRUGAL)


@pytest.fixture(scope="session")
def site_folder(browser, tmp_path_factory):
    """The built book. TOKENBOOK_SITE names one that is built already, such as a preview."""
    if named := os.environ.get("TOKENBOOK_SITE"):
        return Path(named).resolve()
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    with FileLock(shared / "build.lock"):  # the first worker builds, and the others wait
        status = shared / "build.status"
        if not status.exists():
            command = [sys.executable, "-m", "tokenbook.publish", "book"]
            status.write_text(str(subprocess.call(command)))
    assert status.read_text() == "0", "The book did not build."
    return ROOT / "_build" / "html"


@pytest.fixture(scope="session")
def site(site_folder):
    """The book's address. It is under a sub-path, as on GitHub Pages."""
    with read.listen(site_folder.parent) as listening:
        threading.Thread(target=listening.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}/{site_folder.name}/"
        listening.shutdown()


@pytest.fixture
def tab(browser):
    context = browser.new_context()
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


@pytest.fixture
def python_waits(tab):
    """For a test of layout alone, which need not share the machine with Python's start."""
    tab.add_init_script(SAVE_DATA)


@pytest.fixture
def watched(tab, site):
    """A tab that must log no error and ask no other host for anything."""
    faults = []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on(
        "console", lambda message: message.type == "error" and faults.append(message.text)
    )
    tab.context.on(
        "request",
        lambda r: r.url.startswith((site, "data:", "blob:")) or faults.append(r.url),
    )
    yield tab
    assert faults == []
