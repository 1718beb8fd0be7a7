"""What a reader does to a cell or an exercise, and sees in it."""

FIRST, BPE = "chapters/01-what-a-token-is.html", "chapters/05-bpe.html"
PROGRESS = "book/progress.html"
SAVE_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"


def exercise(tab, key):
    return tab.locator(f'[data-exercise="{key}"]')


def cell_with(tab, text):
    """The first cell that shows `text` now, and the same cell after it has been edited."""
    found = tab.locator("[data-cell]", has_text=text).first.get_attribute("data-cell")
    return tab.locator(f'[data-cell="{found}"]')


def press(root, label):
    root.get_by_role("button", name=label, exact=True).click()


def write(root, code):
    root.get_by_role("textbox").fill(code)


def code_in(root):
    """Read in one step, since CodeMirror may take the plain editor's place at any moment."""
    return root.evaluate(
        """root => [...root.querySelectorAll(".cm-line")].map(l => l.textContent).join("\\n")
            || root.querySelector("[role=textbox]").textContent"""
    ).rstrip()


def run(root, code=None, *, gives="pass"):
    """Press Run, after writing `code` if there is any. Returns the output."""
    if code is not None:
        write(root, code)
    root.locator("button").first.click()
    root.page.wait_for_function(  # `expect` would look only twice a second
        "root => root.dataset.result",
        arg=root.element_handle(),
        polling=25,
        timeout=180_000,
    )
    assert root.get_attribute("data-result") == gives, root.inner_text()
    return root.locator("[data-output]")


def add_cell(root):
    press(root, "Add a cell")
    added = root.page.locator(".tb-scratch:focus-within").get_attribute("data-cell")
    return root.page.locator(f'[data-cell="{added}"]')
