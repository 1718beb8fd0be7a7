"""The built site in Chromium: its weight, its first live result, each key, and each cell."""

import contextlib
import gzip
import statistics
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.playground import time_playground
from benchmarks.timing import header, row
from tests.browser.reader import SAVE_DATA
from tokenbook import browser
from tokenbook.controls import Text
from tokenbook.live.session import Session
from tokenbook.publish import build, pdf
from tokenbook.publish.kit import read
from tokenbook.publish.pages import Page, chapters, pages
from tokenbook.publish.runnable import live_cells, shown_cells
from tokenlab import corpora

TEXT = corpora.novel("emma")[5000:6000]
# Puts a text in a box, and resolves with the milliseconds until its result is laid out.
TYPE = """(box, text) => new Promise((resolve) => {
  const output = box.closest("[data-figure]").querySelector("[data-output]");
  const started = performance.now();
  const observer = new MutationObserver(() => {
    if (output.getAttribute("aria-busy") !== "false") return;
    observer.disconnect();
    output.offsetHeight;
    resolve(performance.now() - started);
  });
  observer.observe(output, { attributes: true });
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
})"""
# Presses Run, and resolves with the milliseconds until the output is there.
RUN = """(cell) => new Promise((resolve, reject) => {
  const started = performance.now();
  new MutationObserver(() => {
    if (cell.dataset.result === "pass") resolve(performance.now() - started);
    if (cell.dataset.result === "fail") reject(new Error(cell.innerText));
  }).observe(cell, { attributeFilter: ["data-result"] });
  cell.querySelector("button").click();
})"""
READING = {"first": 15, "later": 4}  # seconds on a page before the reader touches it


class SlowHandler(read.Handler):
    """Shares 5 Mbit/s between all connections."""

    line = threading.Lock()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        while chunk := source.read(12_500):
            with self.line:
                time.sleep(len(chunk) * 8 / 5e6)
            outputfile.write(chunk)


def serve(site: Path, handler: type[read.Handler]) -> str:
    server = read.Server(
        ("127.0.0.1", 0), lambda *request: handler(*request, directory=str(site))
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def time_figures(chromium: Any, site: Path, address: str) -> None:
    header("Figure", "Page, KB", "From cold, s", "Characters", "Each key, ms", "Native, ms")
    for page in pages():
        tab, asked = chromium.new_page(), list[str]()
        tab.add_init_script(SAVE_DATA)  # Python waits, so the page is weighed alone
        tab.on("request", lambda request: asked.append(urlsplit(request.url).path[1:]))
        tab.goto(address + page.url, wait_until="networkidle")
        weight = sum(
            len(gzip.compress((site / path).read_bytes()))
            for path in set(asked)
            if (site / path[:200]).is_file()
        )
        for root in tab.locator("[data-figure]:has(textarea)").all():
            figure = browser.find("figures", root.get_attribute("data-figure"))
            key, control = next(
                item for item in figure.controls.items() if isinstance(item[1], Text)
            )
            box, size = root.locator(f'[name="{key}"]'), min(control.limit, len(TEXT))
            first = box.evaluate(TYPE, control.value + "s")
            typed = [TEXT[: size - left] for left in range(min(20, size - 1), -1, -1)]
            keys = statistics.median(box.evaluate(TYPE, text) for text in typed)
            native = statistics.median(render_time(figure, {key: text}) for text in typed)
            row(
                figure.name,
                round(weight / 1000),
                f"{first / 1000:.1f}",
                size,
                round(keys),
                round(native),
            )
        tab.close()


def render_time(figure: Any, values: dict[str, str]) -> float:
    started = time.perf_counter()
    figure.render(values)
    return 1000 * (time.perf_counter() - started)


def time_cells(chromium: Any, address: str) -> None:
    """Each page's cells from the top, and its last cell alone, once Python has started."""
    header(
        "Page", "Cells", "All, s", "Native, s", "Median, ms", "Slowest, s", "Last alone, s"
    )
    for page in pages():
        ids = [c.id for c in shown_cells(page) if not c.lacks and not c.uses_answers]
        if len(ids) > 1:
            in_page = run_cells(chromium, address + page.url, ids)
            (last,) = run_cells(chromium, address + page.url, ids[-1:])
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                native = fresh.submit(run_natively, page, ids).result()
            row(
                page.name,
                len(ids),
                f"{sum(in_page):.1f}",
                f"{native:.1f}",
                round(1000 * statistics.median(in_page)),
                f"{max(in_page):.1f}",
                f"{last:.1f}",
            )


def run_cells(chromium: Any, address: str, ids: list[str]) -> list[float]:
    with chromium.new_page() as tab:
        tab.goto(address)
        tab.wait_for_timeout(1000 * READING["later"])
        return [tab.locator(f'[data-cell="{name}"]').evaluate(RUN) / 1000 for name in ids]


def run_natively(page: Page, ids: list[str]) -> float:
    cells, session = live_cells(page).values(), Session()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        started = time.perf_counter()
        for name in ids:
            session.run(cells, name)
        return time.perf_counter() - started


def time_first_touch(chromium: Any, address: str) -> None:
    """One reader goes from page to page, and touches each after reading for a while."""
    header("At 5 Mbit/s", "Read for, s", "First key, ms", "First Run, ms")
    with chromium.new_page() as tab:
        for position, page in enumerate(chapters()):
            seconds = READING["later" if position else "first"]
            tab.goto(address + page.url)
            tab.wait_for_timeout(1000 * seconds)
            box = tab.locator("[data-figure] textarea").first
            key = round(box.evaluate(TYPE, box.input_value() + "s")) if box.count() else ""
            row(
                page.name,
                seconds,
                key,
                round(tab.locator("[data-cell]").first.evaluate(RUN)),
            )


def main() -> None:
    site = build.book()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=pdf.find_chromium())
        address = serve(site, read.Handler)
        time_figures(chromium, site, address)
        time_cells(chromium, address)
        time_playground(chromium, address)
        time_first_touch(chromium, serve(site, SlowHandler))
