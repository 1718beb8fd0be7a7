"""The workshop kit and the progress page."""

import re
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.book.found import CHAPTERS, EXERCISES
from tokenbook.publish import pdf, workshop
from tokenlab.formats import hub

pytestmark = pytest.mark.xdist_group("kit")  # so that it is made once


@pytest.fixture(scope="module")
def kit(site_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a kit") / "workshop"
    workshop.write(site_folder, folder, [], "3.15")
    return folder


def page_count(data):
    return len(re.findall(rb"/Type\s*/Page\b", data))


@pytest.mark.parametrize("name", CHAPTERS)
def test_only_the_instructor_has_the_solutions(name, kit):
    def cells(folder):
        notebook = nbformat.read(kit / folder / f"{name}.ipynb", 4)
        assert not any("data-solution" in cell.source for cell in notebook.cells)
        return [
            c.source for c in notebook.cells if "exercise" in c.metadata.get("tags", ())
        ]

    for exercise, blank, solved in zip(
        CHAPTERS[name].exercises(),
        cells("learners/notebooks"),
        cells("instructor/solutions"),
        strict=True,
    ):
        assert exercise.starter in blank and exercise.solution not in blank
        assert exercise.solution in solved


def test_learners_install_no_book_tooling_and_no_torch(kit):
    requirements = (kit / "learners" / "requirements.txt").read_text()
    assert "\njupyterlab==" in requirements
    assert not re.search(r"^(torch|jupyter-book|sphinx|pytest)", requirements, re.MULTILINE)
    assert len(list(kit.glob("learners/tokenizers/*/snapshots/*/tokenizer.json"))) == len(
        hub.PINNED
    )


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_deck_opens_from_a_file_and_steps_to_its_end(name, kit, tab):
    faults = []
    tab.on("pageerror", lambda error: faults.append(error))
    # Browsers refuse to load modules from a file, so only the live parts may fail.
    tab.on("requestfailed", lambda r: "/live/main.js" in r.url or faults.append(r.url))
    tab.goto((kit / "instructor" / "slides" / f"{name}.html").as_uri())
    slides = tab.locator(".reveal.ready .slides > section")
    expect(slides.first).to_be_visible()
    assert slides.count() >= 8
    for _ in range(slides.count() + tab.locator(".fragment").count()):
        tab.keyboard.press("ArrowRight")
    expect(slides.last).to_be_visible()
    expect(slides.first).to_have_attribute("aria-hidden", "true")
    assert tab.locator(".math:not(:has(.katex))").count() == 0
    assert faults == []


def test_the_kit_has_the_licences_and_what_the_chapters_download(kit):
    for part in ("learners", "instructor"):
        assert "Apache License" in (kit / part / "licences.txt").read_text("utf-8")
    carried = {path.name for path in kit.glob("learners/tokenizers/*/snapshots/*/*")}
    assert {"chat_template.jinja", "spiece.model", "tokenizer_config.json"} <= carried
    assert "model.safetensors" not in carried


def test_the_launcher_serves_slides_with_live_figures(kit, tab):
    command = [
        sys.executable,
        "-I",
        "-S",
        kit / "instructor" / "read.py",
        "--no-browser",
        "--port=0",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as launcher:
        try:
            tab.goto(
                re.search(r"http\S+", launcher.stdout.readline())[0] + "05-bpe.html#/1"
            )
            tab.locator(".present [data-figure]").get_by_role(
                "button", name="Forward"
            ).click()
            expect(tab.locator(".present [data-output]")).to_contain_text("Merge 4:")
        finally:
            launcher.terminate()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_cheat_sheet_is_one_page(paper, kit, tab):
    tab.goto((kit / "learners" / "cheat-sheet.html").as_uri())
    expect(tab.locator("table").first).to_contain_text("WordPiece")
    assert page_count(tab.pdf(format=paper)) == 1


def test_the_quiz_has_no_answers_and_its_key_has_them_all(kit):
    quiz, key = (
        (kit / "instructor" / name).read_text("utf-8")
        for name in ("exit-quiz.html", "exit-quiz-key.html")
    )
    assert "Why:" not in quiz
    assert key.count("Why:") == quiz.count("☐ A.") >= 18


def test_progress_is_shown_and_downloaded_over_plain_http(site, browser):
    # A name that is not localhost makes the page insecure, as it is for a room.
    program, rule = (
        pdf.find_chromium(),
        "--host-resolver-rules=MAP instructor.test 127.0.0.1",
    )
    room = site.replace("127.0.0.1", "instructor.test")
    exercise = EXERCISES["bpe/merge"]
    with browser.browser_type.launch(
        executable_path=program, args=[rule, "--no-proxy-server"]
    ) as other:
        tab = other.new_page()
        tab.goto(room + CHAPTERS["05-bpe"].url)
        assert tab.evaluate("isSecureContext") is False
        root = tab.locator(f'[data-exercise="{exercise.name}"]')
        root.get_by_role("textbox").fill(exercise.solution)
        root.locator("button").first.click()
        expect(root).to_have_attribute("data-result", "pass")
        tab.goto(room + "book/progress.html")
        expect(tab.locator(".tb-progress")).to_contain_text("1 of ")
        with tab.expect_download() as download:
            tab.get_by_role("button", name="Download my answers").click()
        assert exercise.solution in download.value.path().read_text("utf-8")
