"""Python arrives while the reader reads, and a bad connection never leaves the page hanging."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.reader import FIRST, SAVE_DATA, run
from tokenbook.publish import assets, packages

AT_START = [
    "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "library.zip",
    "packages.zip", "worker.js",
]  # fmt: skip
STALL_MILLISECONDS = 15_000
WIFI_PAGE = {"body": "<h1>Log in to the Wi-Fi</h1>", "content_type": "text/html"}
LOAD_BERT = "import tokenlab\ntokenlab.load('bert-base-uncased').encode('whale')"


def type_into_figure(tab, text):
    figure = tab.locator("[data-figure]").first
    figure.locator("textarea").fill(text)
    return figure


def recovers(tab, figure, pattern):
    expect(figure).to_contain_text("could not be loaded")
    expect(figure.locator("textarea")).to_have_value("sea")
    tab.unroute(pattern)
    figure.get_by_role("button", name="Try again").click()
    expect(figure.locator("[data-output]")).to_contain_text("3 tokens")


def test_python_starts_untouched_once_the_page_has_loaded(site, watched):
    with watched.expect_worker():
        watched.goto(site + FIRST)
    assert watched.evaluate("""() => performance.getEntriesByType("resource")
        .find((entry) => entry.name.includes(".wasm")).startTime
        >= performance.getEntriesByType("navigation")[0].loadEventStart""")
    expect(watched.locator(".tb-status:not(:empty)")).to_have_count(0)


def test_to_save_data_it_waits_for_a_touch_and_keeps_what_was_typed(site, watched):
    asked, held = [], []
    watched.add_init_script(SAVE_DATA)
    watched.on("request", lambda request: asked.append(request.url))
    watched.route("**/packages.zip*", lambda route: held.append(route))
    watched.goto(site + FIRST, wait_until="networkidle")
    assert not any("pyodide" in url for url in asked)
    figure = type_into_figure(watched, "The")
    expect(figure).to_contain_text("MB, once)… 90%")
    figure.locator("textarea").press_sequentially(" narwhal")
    held[0].continue_()
    expect(figure.locator("[data-output]")).to_contain_text("11 tokens")


@pytest.mark.parametrize("file", AT_START)
def test_a_cut_download_is_reported_and_mended_without_a_reload(file, site, tab):
    tab.route(f"**/{file}*", lambda route: route.abort())
    tab.goto(site + FIRST)
    assert [name.split("/")[-1] for name in tab.evaluate("TOKENBOOK.atStart")] == AT_START
    recovers(tab, type_into_figure(tab, "sea"), f"**/{file}*")


@pytest.mark.parametrize(
    ("file", "reply"),
    [
        ("library.zip", {"status": 503}),
        ("packages.zip", {"body": "not a zip"}),
        ("pyodide.asm.wasm", WIFI_PAGE),
    ],
)
def test_so_is_the_wrong_reply(file, reply, site, tab):
    tab.route(f"**/{file}*", lambda route: route.fulfill(**reply))
    tab.goto(site + FIRST)
    recovers(tab, type_into_figure(tab, "sea"), f"**/{file}*")


def test_so_is_a_stall(site, tab):
    tab.clock.install()
    tab.route("**/*.wasm*", lambda route: None)
    tab.goto(site + FIRST)
    figure = type_into_figure(tab, "sea")
    for _ in ("the page's own attempt", "the one for the reader's text"):
        tab.wait_for_timeout(1000)  # for the other files, which would restart the clock
        tab.clock.fast_forward(STALL_MILLISECONDS)
    recovers(tab, figure, "**/*.wasm*")


@pytest.mark.parametrize("fault", ["cut", "stall", "Wi-Fi"])
def test_a_tokenizer_that_fails_to_arrive_leaves_python_as_it_was(fault, site, tab):
    faults = {
        "cut": lambda route: route.abort(),
        "stall": lambda route: tab.clock.fast_forward(STALL_MILLISECONDS),
        "Wi-Fi": lambda route: route.fulfill(**WIFI_PAGE),
    }
    tab.clock.install()
    tab.route("**/tokenizers/*", faults[fault])
    tab.goto(site + FIRST)
    cell = tab.locator("[data-cell]").first
    run(cell, "kept = 42")
    run(cell, LOAD_BERT, gives="fail")
    expect(cell).to_contain_text("Could not fetch bert-base-uncased.json")
    tab.unroute("**/tokenizers/*")
    expect(run(cell)).to_have_text("[101, 13156, 102]")
    expect(run(cell, "kept")).to_have_text("42")


def test_a_build_without_npm_gives_a_working_page(site, site_folder, tab, tmp_path):
    settings = f"const TOKENBOOK = {json.dumps(assets.write(tmp_path, self_hosted=False))};"
    page = (site_folder / FIRST).read_text("utf-8")
    page = re.sub(r"const TOKENBOOK = .*?};", lambda _: settings, page)

    def stand_in_for_the_cdn(route):
        path = assets.MODULES / "pyodide" / Path(urlsplit(route.request.url).path).name
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    tab.route(
        site + FIRST, lambda route: route.fulfill(body=page, content_type="text/html")
    )
    tab.route("**/packages.zip*", lambda r: r.fulfill(path=tmp_path / "live/packages.zip"))
    tab.route(f"{packages.pyodide_address()}*", stand_in_for_the_cdn)
    tab.goto(site + FIRST)
    cell = tab.locator("[data-cell]").first
    expect(run(cell, "import calendar\nif True:\n    print(calendar.MARCH)")).to_have_text(
        "3"
    )
    expect(tab.locator(".cm-editor")).to_have_count(0)
    expect(type_into_figure(tab, "sea").locator("[data-output]")).to_contain_text(
        "3 tokens"
    )
