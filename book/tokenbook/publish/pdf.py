"""Print the built book to PDF, through Chromium."""

import io
import json
import os
import shutil
from collections import defaultdict
from pathlib import Path

from markupsafe import Markup
from pypdf import PdfReader

from tokenbook.markup import join, tag
from tokenbook.publish import paper, standalone
from tokenbook.publish.pages import ROOT, Page, chapters
from tokenbook.publish.paper import Printed

TITLE = "How Text Becomes Tokens"
AFTER_THE_CHAPTERS = ("choosing", "glossary", "bibliography", "credits")
BESIDES_THE_CHAPTERS = ("project", *AFTER_THE_CHAPTERS)
IN_EVERY_CHAPTER = ("Questions", "What to remember", "Sources")
_ON_PAPER = (
    "You need to know Python. You do not need to know any machine learning.",
    "In a browser, the figures are live and your exercises are checked. Here a figure "
    "stands as it first appears, and the answers are at the back.",
)
_NUMBER_THE_CONTENTS = """numbers => {
  for (const link of document.querySelectorAll("body > nav a"))
    link.lastChild.textContent = numbers[link.hash].toString();
}"""


def find_chromium() -> str | None:
    """The path of Chromium, Chrome or Edge: on PATH, or where macOS or Windows puts it."""
    # The headless shell is the same engine with no windows to draw, so it is quicker.
    places: list[str | Path] = ["chromium-headless-shell", "chrome-headless-shell"]
    places += ["chromium", "chromium-browser", "google-chrome", "chrome"]
    for applications in (Path("/Applications"), Path.home() / "Applications"):
        for name in ("Google Chrome", "Chromium", "Microsoft Edge"):
            places.append(applications / f"{name}.app/Contents/MacOS/{name}")
    for program in (
        "Google/Chrome/Application/chrome.exe",
        "Microsoft/Edge/Application/msedge.exe",
    ):
        for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
            if folder := os.environ.get(variable):
                places.append(Path(folder, program))
    return next(filter(None, (shutil.which(str(place)) for place in places)), None)


def write(site: Path, path: Path) -> None:
    """Write the chapters and the appendices as one PDF."""
    from playwright.sync_api import sync_playwright

    if not (program := find_chromium()):
        raise SystemExit(
            "Printing needs Chromium, Chrome or Edge. Install one and try again."
        )
    source = path.with_suffix(".html")
    source.write_text(_one_page(site), encoding="utf-8")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=program).new_page()
        tab.goto(source.resolve().as_uri())
        # Chromium has no target-counter(), so a draft shows where each link leads. The
        # contents keep room for the numbers, so filling them in moves nothing.
        draft = tab.pdf(prefer_css_page_size=True)
        tab.evaluate(_NUMBER_THE_CONTENTS, _page_numbers(draft))
        tab.pdf(
            path=path, prefer_css_page_size=True, print_background=True, outline=True, tagged=True
        )  # fmt: skip
    print(f"The PDF is {path}")


def _page_numbers(pdf: bytes) -> dict[str, int]:
    """The page of everything that is linked to, by the link's `#fragment`."""
    reader = PdfReader(io.BytesIO(pdf))
    return {
        "#" + name.removeprefix("/"): index + 1
        for name, place in reader.named_destinations.items()
        if (index := reader.get_destination_page_number(place)) is not None
    }


def _one_page(site: Path) -> str:
    static = (site.resolve() / "_static").as_uri()
    pages = _in_the_menus_order(site)
    built = [standalone.parse(site, page) for page in pages]
    # Only a page with mathematics loads KaTeX, so take the longest list of resources.
    head = max((standalone.resources(page, static) for page in built), key=len)
    head += standalone.style_sheet(f"{static}/print.css")
    names = {page.name for page in pages}
    book = [paper.convert(page, html, names) for page, html in zip(pages, built)]
    glossary = next(place for place, page in enumerate(book) if page.name == "glossary")
    book.insert(glossary, _answers(book, book[glossary].part))
    head += tag("style", *map(_running_foot, book))
    cover = tag(
        "header",
        Markup('<img src="{}/cover.svg" alt="{}">').format(static, TITLE),
        tag("p", "From characters to today's chat models, in short pieces of Python"),
        *(tag("p", line) for line in _ON_PAPER),
    )
    articles = (tag("article", p.body, id=p.name, class_="bd-article") for p in book)
    return standalone.document(TITLE, head, cover, _contents(book), *articles)


def _in_the_menus_order(site: Path) -> list[Page]:
    """The pages that are printed."""
    printed = {page.name: page for page in chapters()}
    printed |= {name: Page(ROOT / "book" / f"{name}.md") for name in BESIDES_THE_CHAPTERS}
    menu = standalone.parse(site, Page(ROOT / "book" / "welcome.md")).select(
        "nav.bd-links a"
    )
    return [printed[name] for link in menu if (name := Path(link["href"]).stem) in printed]


def _answers(book: list[Printed], part: str) -> Printed:
    """What the site folds away, gathered where a reader will not see it too soon."""
    sections = (
        tag("section", tag("h2", page.title), *page.answers)
        for page in book
        if page.answers
    )
    return Printed(
        "answers", "Answers", part, {}, join(tag("h1", "Answers"), *sections), []
    )


def _running_foot(page: Printed) -> Markup:
    """CSS that puts a chapter's title at the foot of each of its pages."""
    title = json.dumps(page.title, ensure_ascii=False)
    return Markup(
        f'[id="{page.name}"] {{ page: of-{page.name} }}'
        f"@page of-{page.name} {{ @bottom-left {{ content: {title} }} }}"
    )


def _contents(book: list[Printed]) -> Markup:
    parts = defaultdict(list)
    for page in book:
        sections = [
            _entry(title, target)
            for target, title in page.sections.items()
            if page.name not in AFTER_THE_CHAPTERS and title not in IN_EVERY_CHAPTER
        ]
        parts[page.part].append(tag("div", _entry(page.title, page.name), *sections))
    return tag(
        "nav",
        tag("h1", "Contents"),
        *(tag("section", tag("p", part), *entries) for part, entries in parts.items()),
    )


def _entry(title: str, target: str) -> Markup:
    return tag("a", tag("span", title), tag("span", class_="tb-page"), href=f"#{target}")
