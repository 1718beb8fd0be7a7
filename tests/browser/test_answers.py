"""A learner's answers are never lost, and "solved" is always true."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.book.found import EXERCISES
from tests.browser.reader import (
    BPE,
    PROGRESS,
    cell_with,
    code_in,
    exercise,
    press,
    run,
    write,
)

KEY, OTHER = "bpe/merge", "bpe/count_pairs"
SOLUTION = EXERCISES[KEY].solution
# Downloaded from the first edition, with `merge` solved and `count_pairs` begun.
FIRST_EDITION = Path(__file__).with_name("first-edition-answers.txt").read_text("utf-8")


def solved_label(root):
    return root.get_by_text("You have solved this one")


def store(tab, key, **answer):
    item = [f"tokenbook:1:{key}", json.dumps(answer)]
    tab.evaluate("([key, value]) => localStorage.setItem(key, value)", item)


def stored(tab, key):
    return json.loads(tab.evaluate(f"localStorage.getItem('tokenbook:1:{key}')") or "null")


def downloaded(tab):
    with tab.expect_download() as download:
        press(tab, "Download my answers")
    return download.value.path().read_text("utf-8")


def load(tab, data):
    with tab.expect_file_chooser() as chooser:
        press(tab, "Load answers from a file")
    chooser.value.set_files(
        {"name": "my-answers.py", "mimeType": "text/plain", "buffer": data}
    )
    return tab.locator(".tb-progress .tb-status")


def test_older_tabs_follow_the_newest_answer(site, watched):
    older, progress = watched.context.new_page(), watched.context.new_page()
    older.goto(site + BPE)
    progress.goto(site + PROGRESS)
    watched.goto(site + BPE)
    run(exercise(watched, KEY), SOLUTION)
    assert SOLUTION in downloaded(progress)
    expect(progress.locator(".tb-progress")).to_contain_text("1 of ")
    run(exercise(older, KEY))
    exercise(older, KEY).get_by_role("textbox").press("Control+End")
    older.keyboard.type(" # mine")
    assert stored(older, KEY)["code"] == SOLUTION + " # mine"


def test_solved_follows_the_code(site, watched):
    watched.on("dialog", lambda dialog: dialog.accept())
    watched.goto(site + BPE)
    root = exercise(watched, KEY)
    run(root, SOLUTION)
    root.get_by_role("textbox").press("Control+Home")
    watched.keyboard.type(" ")
    expect(solved_label(root)).to_be_hidden()
    expect(root.locator(".tb-pass")).to_have_count(0)
    watched.keyboard.press("Backspace")
    expect(solved_label(root)).to_be_visible()
    assert stored(watched, KEY) == {"code": SOLUTION, "passed": True}

    press(root, "Start again")
    watched.reload()
    assert code_in(root) == EXERCISES[KEY].starter
    expect(solved_label(root)).to_be_hidden()
    press(root, "Back to the answer that passed")
    assert code_in(root) == SOLUTION
    expect(solved_label(root)).to_be_visible()


@pytest.mark.parametrize(
    ("key", "page", "cut", "message"),
    [
        (KEY, BPE, "**/*.wasm*", "could not be loaded"),
        (
            "byte_level_bpe/encode",
            "chapters/06-byte-level-bpe.html",
            "**/tokenizers/*",
            "Could not fetch",
        ),
    ],
)
def test_a_bad_connection_takes_nothing_away(key, page, cut, message, site, tab):
    tab.route(cut, lambda route: route.abort())
    tab.goto(site + page)
    store(tab, key, code=EXERCISES[key].solution, passed=True)
    tab.reload()
    run(exercise(tab, key), gives="fail")
    expect(exercise(tab, key)).to_contain_text(message)
    expect(solved_label(exercise(tab, key))).to_be_visible()
    tab.unroute(cut)
    run(exercise(tab, key))


def test_a_label_does_not_outlive_a_failed_check(site, watched):
    watched.goto(site + BPE)
    store(watched, KEY, code="def merge(pieces, pair): return pieces", passed=True)
    watched.reload()
    expect(solved_label(exercise(watched, KEY))).to_be_visible()
    run(exercise(watched, KEY), gives="fail")
    expect(solved_label(exercise(watched, KEY))).to_be_hidden()


def test_an_endless_answer_is_stopped_and_the_page_recovers(site, watched):
    watched.clock.install()
    watched.goto(site + BPE)
    root = exercise(watched, KEY)
    write(root, "def merge(pieces, pair):\n    print('going')\n    while True: pass")
    press(root, "Run")
    expect(root.locator("[data-output]")).to_contain_text("going")
    watched.clock.fast_forward(10_000)
    expect(root).to_have_attribute("data-result", "fail")
    expect(root).to_contain_text("Stopped after 10 seconds")
    run(root, SOLUTION)


def test_an_answer_builds_on_earlier_ones_even_in_the_next_chapter(site, watched):
    code = (
        "def apply_merges(word, merges):\n    pieces = tuple(word)\n    for pair in merges:\n"
        "        pieces = merge(pieces, pair)\n    return pieces\n\nprint(len(merges))"
    )
    watched.goto(site + BPE)
    later = exercise(watched, "bpe/apply_merges")
    run(later, code, gives="fail")
    expect(later).to_contain_text(f"your answer to “{EXERCISES[KEY].title}”")
    exercise(watched, KEY).get_by_text("Show a solution").click()
    press(exercise(watched, KEY), "Use this solution")
    run(exercise(watched, KEY))
    expect(run(later)).to_contain_text("10")

    watched.goto(site + "chapters/06-byte-level-bpe.html")
    mine = cell_with(watched, "This is your own answer")
    assert code_in(mine) == code
    uses_it = cell_with(watched, "apply_merges(spell(")
    built = uses_it.locator("[data-output]").text_content()
    expect(run(uses_it)).to_have_text(built)
    expect(mine).to_have_attribute("data-result", "pass")


def test_a_browser_that_stores_nothing_says_so_and_still_checks(site, watched):
    watched.add_init_script("""{ const set = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
          if (key.startsWith("tokenbook:")) throw new Error("Full");
          set.call(this, key, value) } }""")
    watched.goto(site + BPE)
    write(exercise(watched, KEY), SOLUTION)
    expect(exercise(watched, KEY)).to_contain_text("will not store your code")
    run(exercise(watched, KEY))


def test_answers_and_a_name_move_to_another_browser(site, watched, browser):
    answers = {
        KEY: {
            "code": "# bpe/merge: pasted (solved)\nbroken(\n",
            "passed": False,
            "solved": "good = 'é'\n",
        },
        OTHER: {"code": "\n  odd = 1\n", "passed": True},
    }
    watched.goto(site + PROGRESS)
    for key, answer in answers.items():
        store(watched, key, **answer)
    watched.get_by_label("Your name").fill("<b>Zoë</b> 王")
    file = downloaded(watched)
    assert "\n# Name: <b>Zoë</b> 王\n" in file

    with browser.new_context() as context:
        other = context.new_page()
        other.goto(site + PROGRESS)
        expect(load(other, file.encode())).to_have_text("Loaded 2 answers.")
        expect(other.get_by_label("Your name")).to_have_value("<b>Zoë</b> 王")
        assert stored(other, OTHER) == answers[OTHER]
        assert stored(other, KEY) == answers[KEY] | {"code": " " + answers[KEY]["code"]}


@pytest.mark.parametrize("windows", [False, True])
def test_the_first_editions_file_loads_and_replaces_nothing_unasked(windows, site, watched):
    text = "\ufeff" + FIRST_EDITION.replace("\n", "\r\n") if windows else FIRST_EDITION
    watched.goto(site + PROGRESS)
    store(watched, OTHER, code="mine = '<i>'\n", passed=True)
    expect(load(watched, text.encode())).to_contain_text(
        "Loaded 1 answer. This browser has different code"
    )
    assert stored(watched, OTHER) == {"code": "mine = '<i>'\n", "passed": True}
    expect(watched.locator(".tb-choice")).to_contain_text("mine = '<i>'")
    press(watched, "Use the file’s")
    assert stored(watched, OTHER)["code"] == "def count_pairs(words):\n    return {}\n"
    assert stored(watched, OTHER)["solved"] == "mine = '<i>'\n"

    watched.locator(f'[data-progress="{KEY}"] a').click()
    expect(exercise(watched, KEY)).to_be_in_viewport()
    expect(solved_label(exercise(watched, KEY))).to_be_visible()
    run(exercise(watched, KEY))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"print('hello')", "not an answers file"),
        (b"", "not an answers file"),
        (FIRST_EDITION.encode("utf-16"), "not UTF-8"),
        (b"#" * 2_000_001, "over 2 MB"),
    ],
    ids=["other", "empty", "UTF-16", "huge"],
)
def test_another_file_is_refused_with_the_reason(data, why, site, watched):
    watched.goto(site + PROGRESS)
    expect(load(watched, data)).to_contain_text(why)
    expect(watched.locator(".tb-progress")).to_contain_text("0 of ")
