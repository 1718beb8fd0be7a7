"""The printed book, read back from the PDF."""

import re
import subprocess
import sys
import unicodedata

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from tests.book.found import CHAPTERS, PAGES

pytestmark = pytest.mark.xdist_group("pdf")  # so that it is made once


def squeezed(text):
    """Without what a PDF does not keep: spacing, ligatures and the kind of apostrophe."""
    return re.sub(r"[\s'’]", "", unicodedata.normalize("NFKC", text))


@pytest.fixture(scope="module")
def path(site_folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("a book") / "book.pdf"
    # In a process of its own, because this one is already running Playwright.
    script = (
        "from tokenbook.publish.pdf import *; import sys; write(*map(Path, sys.argv[1:]))"
    )
    subprocess.run([sys.executable, "-c", script, site_folder, path], check=True)
    return path


@pytest.fixture(scope="module")
def source(path):
    return BeautifulSoup(path.with_suffix(".html").read_bytes(), "html.parser")


def test_the_contents_give_the_page_that_each_heading_is_on(path):
    def text_on(page):
        return squeezed(reader.pages[page - 1].extract_text())

    reader = PdfReader(path)
    headings = []  # from the PDF's outline, which the contents are not made from
    for item in reader.outline:
        for heading in item if isinstance(item, list) else [item]:
            if not isinstance(heading, list):
                number = reader.get_destination_page_number(heading) + 1
                headings.append((squeezed(heading.title), number))
    starts = dict(reversed(headings))
    first_chapter = starts[squeezed(CHAPTERS["01-what-a-token-is"].title)]
    contents = "".join(map(text_on, range(2, first_chapter)))
    titles = [chapter.title for chapter in CHAPTERS.values()]
    for title in map(
        squeezed, [*titles, PAGES["project"].title, "Answers", "Glossary", "Credits"]
    ):
        assert f"{title}{starts[title]}" in contents
        assert f"{starts[title]}{title}" in text_on(starts[title])  # the page's foot
    repeated = [(t, n) for t, n in headings if t == squeezed("The same thing at work")]
    assert len(repeated) > 1
    for title, number in repeated:
        assert f"{title}{number}" in contents


SCREEN_ONLY = re.compile(
    r"\b(?:[Pp]ress|[Cc]lick|[Dd]rag|[Hh]over|[Ss]croll)\b|\bthe slider\b"
    r"|(?:^|(?<=[.:] ))(?:Now |Then )?(?:[Tt]ype|[Pp]aste|[Ss]lide|[Tt]ick|[Uu]ntick)"
    r" (?:your|an?|in|it|the|some)\b"
)


@pytest.mark.parametrize("name", [*CHAPTERS, "project", "choosing"])
def test_paper_asks_nobody_to_press_a_button(name, source):
    prose = source.find(id=name).select("section > p, section > :is(ul, ol) p")
    paragraphs = [" ".join(paragraph.get_text().split()) for paragraph in prose]
    assert len(paragraphs) > 10
    assert [text for text in paragraphs if SCREEN_ONLY.search(text)] == []


@pytest.mark.parametrize("name", [*CHAPTERS, "project"])
def test_the_answers_are_at_the_back(name, source, site_folder):
    chapter, printed = PAGES[name], source.find(id=name)
    answers = source.find(id="answers").find("h2", string=chapter.title).parent
    for exercise in chapter.exercises():
        assert squeezed(exercise.solution) in squeezed(answers.get_text())
    assert not printed.select("details, textarea, select")
    built = BeautifulSoup((site_folder / chapter.url).read_bytes(), "html.parser")
    key = re.findall(r"Question \d+: ([A-Z])\.", answers.get_text())
    assert [
        question.select_one(f'[data-letter="{letter}"]').get_text()
        for question, letter in zip(printed.select(".tb-question"), key, strict=True)
    ] == [option.get_text() for option in built.select(".tb-right summary")]


def test_nothing_runs_off_the_paper(path, tab):
    tab.emulate_media(media="print")
    tab.set_viewport_size({"width": 627, "height": 900})  # A4, less the margins
    tab.goto(path.with_suffix(".html").as_uri())
    too_wide = tab.evaluate(
        """[...document.querySelectorAll("article :is(pre, table, svg, .tl-chip, .katex-html)")]
        .filter(e => e.getBoundingClientRect().right > innerWidth + 1
          || e.tagName == "PRE" && e.scrollWidth > e.clientWidth + 1)
        .map(e => e.textContent.slice(0, 80))"""
    )
    assert too_wide == []
