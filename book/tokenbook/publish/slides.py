"""A reveal.js deck for each chapter, made of its tagged cells as the site shows them."""

import copy
import json
import shutil
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from tokenbook.markup import tag
from tokenbook.publish import standalone
from tokenbook.publish.pages import ROOT, Page, chapters, tags
from tokenbook.publish.slide_helpers import helpers_by_slide

_REVEAL_FILES = ("dist/reveal.css", "dist/reveal.js", "dist/plugin/notes.js")
_NOT_ON_A_SLIDE = "a.headerlink, details.hide, .tb-lacks, .on-paper"
_KEYS = (
    "→ or a clicker moves on, and holds each output back one step so that the room can "
    "predict it. S opens the speaker's notes, F fills the screen, and Esc leaves a text box."
)


def write(site: Path, shown: Iterable[Page]) -> None:
    """Write the decks of these chapters, and the list of all, in the site's `slides`."""
    folder = site / "slides"
    folder.mkdir(exist_ok=True)
    reveal = _reveal(site / "_static")
    for chapter in shown:
        path = folder / f"{chapter.name}.html"
        if (
            not path.exists()
            or path.stat().st_mtime <= (site / chapter.url).stat().st_mtime
        ):
            path.write_text(
                _deck(chapter, standalone.parse(site, chapter), reveal), "utf-8"
            )
    (folder / "index.html").write_text(_index(), encoding="utf-8")


def copy_alone(site: Path, folder: Path) -> None:
    """Copy the decks into a folder that needs nothing outside itself."""
    shutil.copytree(site / "_static", folder / "_static")
    for deck in (site / "slides").iterdir():
        html = deck.read_text(encoding="utf-8").replace('"../_static/', '"_static/')
        html = html.replace('<a class="to-the-book"', "<a hidden")
        (folder / deck.name).write_text(html, encoding="utf-8")


def _reveal(static: Path) -> Markup:
    """Put reveal.js in the site if npm has fetched it. Returns the tags that load it."""
    package, home = ROOT / "node_modules" / "reveal.js", "../_static/reveal"
    if package.is_dir():
        for name in _REVEAL_FILES:
            (static / "reveal" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(package / name, static / "reveal" / name)
    else:
        pins = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
        home = f"https://cdn.jsdelivr.net/npm/reveal.js@{pins['reveal.js']}"
    style, *scripts = (f"{home}/{name}" for name in _REVEAL_FILES)
    return Markup("").join(
        [
            *map(standalone.style_sheet, [style, "../_static/slides.css"]),
            *(tag("script", src=s, defer=True) for s in [*scripts, "../_static/slides.js"]),
        ]
    )


def _index() -> str:
    links = [tag("li", tag("a", c.title, href=f"{c.name}.html")) for c in chapters()]
    book = tag("a", "Back to the book", class_="to-the-book", href="../index.html")
    body = tag("h1", "Slides"), tag("p", _KEYS), tag("ul", *links), tag("p", book)
    head = standalone.style_sheet("../_static/slides.css")
    return standalone.document("Slides", head, tag("main", *body, class_="slide-decks"))


def _deck(chapter: Page, built: Any, reveal: Markup) -> str:
    article = built.select_one("article.bd-article")
    for unwanted in article.select(_NOT_ON_A_SLIDE):
        unwanted.decompose()
    for link in article.select("a[href]"):
        link.unwrap()  # a stray click would leave the talk
    slides = tag("div", _title(chapter), *_slides(chapter, article), class_="slides")
    cells = map(Markup, article.select("script[data-cells]"))
    return standalone.document(
        chapter.title,
        standalone.resources(built, "../_static") + reveal,
        tag("main", slides, class_="reveal bd-article", data_own_storage=True),
        *cells,
    )


def _title(chapter: Page) -> Markup:
    links = (
        tag("a", "All slides", href="index.html"),
        tag("a", "Read the chapter", class_="to-the-book", href=f"../{chapter.url}"),
    )
    return tag(
        "section",
        tag("h1", chapter.title),
        tag("p", "How Text Becomes Tokens"),
        tag("footer", tag("p", *links), tag("p", _KEYS)),
        class_="slide-title",
    )


def _slides(chapter: Page, article: Any) -> Iterator[Markup]:
    groups: list[list[Any]] = []
    for cell in article.select(".tag_slide, .tag_slide-more"):
        groups += [[]] if "tag_slide" in cell["class"] else []
        groups[-1].append(cell)
    sources = [cell for cell, _ in chapter.cells() if "slide" in tags(cell)]
    if lacking := [cell.source for cell in sources if not cell.metadata.get("headline")]:
        raise SystemExit(
            f"{chapter.path.name}: this slide needs a headline.\n\n{lacking[0]}"
        )
    for source, cells, helpers in zip(
        sources, groups, helpers_by_slide(chapter), strict=True
    ):
        before = list(_prose(cells[0].find_previous_siblings()))[::-1]
        task = before if "exercise" in tags(source) else []
        yield tag(
            "section",
            tag("h2", _headline(source)),
            tag("div", _body(task, cells), class_="slide-stage"),
            _helpers(helpers),
            tag("aside", *_notes(before, cells), class_="notes"),
        )


def _notes(before: list[Markup], cells: list[Any]) -> list[Markup]:
    """The prose on either side of the cells, or else their own, such as a question's reasons."""
    after = [part for cell in cells for part in _prose(cell.find_next_siblings())]
    if before or after:
        return [*before, *([Markup("<hr>")] if before and after else []), *after]
    own = (part for cell in cells for part in cell.select("summary, p"))
    return [tag("p", Markup(part.decode_contents())) for part in own]


def _helpers(sources: dict[str, str]) -> Markup:
    folded = [
        tag("details", tag("summary", tag("code", name)), tag("pre", source))
        for name, source in sources.items()
    ]
    return (
        tag("div", "Defined in the chapter:", *folded, class_="slide-helpers")
        if folded
        else Markup()
    )


def _headline(source: Any) -> Markup:
    markdown = MarkdownIt(options_update={"html": False})  # a headline may mention </s>
    return Markup(markdown.renderInline(source.metadata["headline"]))


def _prose(neighbours: list[Any]) -> Iterator[Markup]:
    """The paragraphs and lists that lie between a cell and the next thing that is not one."""
    return map(Markup, takewhile(lambda e: e.name in ("p", "ul", "ol"), neighbours))


def _body(task: list[Markup], cells: list[Any]) -> Markup:
    parts = [tag("div", *task)] if task else []
    for cell in map(copy.copy, cells):
        for output in cell.select(".cell_input ~ .cell_output"):
            output["class"].append("fragment")
        for answer in cell.select(".tb-right"):
            answer["class"] += ["fragment", "custom"]  # slides.js opens it
        parts.append(Markup(cell))
    return tag("div", *parts, class_="slide-body")
