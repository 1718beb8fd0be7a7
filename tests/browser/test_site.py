"""Every page of the built site, with every figure and exercise on it."""

from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.book.found import PAGES, another_value, figures_on, tab_for
from tokenbook.controls import Choice, Choices, Slider, Tabs, Toggle
from tokenbook.live.files import WHOLE_LIBRARY
from tokenbook.publish.pages import ROOT

AS_PARSED = (
    "html => Object.assign(document.createElement('div'), {innerHTML: html}).innerHTML"
)
AXE = """async () => {
  await Promise.allSettled(document.getAnimations().map((change) => change.finished));
  return (await axe.run("article.bd-article", { resultTypes: ["violations"] })).violations;
}"""
LIVE = [name for name, page in PAGES.items() if figures_on(page) or page.exercises()]


@pytest.fixture
def lean(watched):
    """A watched tab that must manage on the standard modules that Python starts with."""
    asked = []
    watched.context.on("request", lambda request: asked.append(request.url))
    yield watched
    assert [url for url in asked if WHOLE_LIBRARY in url] == []


def set_control(root, key, control, value):
    box = root.locator(f'[name="{key}"]')
    match control:
        case Tabs():
            root.get_by_role("radio", name=value, exact=True).check()
        case Choice():
            box.select_option(value)
        case Choices():
            for option in box.all():
                option.set_checked(option.get_attribute("value") in value)
        case Toggle():
            box.set_checked(value)
        case Slider():
            box.fill(str(min(value, int(box.get_attribute("max")))))
        case _:
            box.fill(value)


@pytest.mark.parametrize("name", LIVE)
def test_every_figure_and_exercise_works(name, site, lean):
    lean.goto(site + PAGES[name].url)
    figures_give_what_native_python_gives(name, lean)
    starters_fail_and_solutions_pass(name, lean)


def figures_give_what_native_python_gives(name, lean):
    assert lean.locator("[data-figure]").count() == len(figures_on(PAGES[name]))
    for figure in figures_on(PAGES[name]):
        root = lean.locator(f'[data-figure="{figure.name}"]')
        output, values = root.locator("[data-output]"), {}
        assert output.inner_html() == lean.evaluate(AS_PARSED, figure.render({}).html)
        for key, control in figure.controls.items():
            if (value := another_value(control)) is None:
                continue
            if control.folded:
                root.locator(".tb-options").evaluate("more => more.open = true")
            changes = tab_for(figure, control) | {key: value}
            values |= changes
            for changed, value in changes.items():
                set_control(root, changed, figure.controls[changed], value)
            expect(output).to_have_attribute("aria-busy", "false")
            expect(root.locator(".tb-status")).to_be_empty()
            expect(output.locator(".tb-message")).to_have_count(0)
            assert output.inner_html() == lean.evaluate(
                AS_PARSED, figure.render(values).html
            )


def starters_fail_and_solutions_pass(name, lean):
    for exercise in PAGES[name].exercises():
        if exercise.in_page:
            root = lean.locator(f'[data-exercise="{exercise.name}"]')
            expect(root.locator("[data-solution] pre")).to_be_hidden()
            root.locator("button").first.click()
            expect(root).to_have_attribute("data-result", "fail")
            expect(root).to_contain_text("Expected")
            root.get_by_role("textbox").fill(exercise.solution)
            root.locator("button").first.click()
            expect(root).to_have_attribute("data-result", "pass")


@pytest.mark.usefixtures("python_waits")
@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_and_is_accessible(name, site, watched):
    watched.emulate_media(color_scheme="dark")
    watched.set_viewport_size({"width": 390, "height": 800})
    watched.goto(site + PAGES[name].url)
    assert watched.locator(".math:not(:has(.katex))").count() == 0
    watched.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    for theme in ("dark", "light"):
        watched.emulate_media(color_scheme=theme)
        expect(watched.locator("html")).to_have_attribute("data-theme", theme)
        assert watched.evaluate("document.documentElement.scrollWidth") <= 390
        assert serious_faults(watched) == [], theme

    watched.set_viewport_size({"width": 375, "height": 800})
    # Four libraries' calls cannot fit, so that table keeps its first column in sight.
    may_scroll = ["the-same-call-in-other-libraries"] if name == "reference" else []
    assert tables_that_scroll(watched) == may_scroll


@pytest.mark.usefixtures("python_waits")
@pytest.mark.parametrize(
    ("menu", "link"), [("primary", "Glossary"), ("secondary", "Sources")]
)
def test_the_menus_open_on_a_phone(menu, link, site, tab):
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.goto(site + PAGES["05-bpe"].url)
    tab.locator(f".{menu}-toggle:visible").click()
    tab.get_by_role("dialog").get_by_role("link", name=link).click(timeout=5000)
    expect(tab.get_by_role("heading", name=link)).to_be_in_viewport()


def serious_faults(tab):
    violations = tab.evaluate(AXE)
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    return [
        (v["id"], v["nodes"][0]["html"][:200], v["nodes"][0]["failureSummary"])
        for v in serious
    ]


def tables_that_scroll(tab):
    return tab.locator(".pst-scrollable-table-container").evaluate_all(
        """boxes => boxes.filter(box => box.scrollWidth > box.clientWidth + 1)
            .map(box => box.closest("section").id)"""
    )


@pytest.mark.usefixtures("python_waits")
def test_a_plot_says_what_its_code_needs_only_once_the_code_is_shown(site, tab):
    tab.goto(site + PAGES["15-when-tokens-go-wrong"].url)  # no build has torch in the page
    cell = tab.locator("div.cell:has(.tb-plot)").first
    expect(cell.locator(".tb-plot")).to_be_visible()
    note = cell.locator(".tb-lacks")
    expect(note).to_be_hidden()
    cell.locator("summary").click()
    expect(note).to_be_visible()


@pytest.mark.parametrize("name", PAGES)
def test_no_link_is_broken(name, site_folder):
    path = site_folder / PAGES[name].url
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    assert page.select_one(f'a[href="../notebooks/{name}.ipynb"]')
    for address in {
        element.get("href") or element["src"] for element in page.select("[href], [src]")
    }:
        link = urlsplit(address)
        if not link.scheme:
            target = path.parent / unquote(link.path) if link.path else path
            assert target.is_file(), address
            if link.fragment:
                assert f'id="{unquote(link.fragment)}"' in target.read_text("utf-8"), (
                    address
                )
