"""Write the workshop kit: one folder for the learners, and one for the instructor."""

import shutil
from pathlib import Path

from tokenbook.publish import handouts, licences, notebooks, slides, wheels
from tokenbook.publish.pages import ROOT
from tokenlab.formats import hub

SCRIPTS = Path(__file__).with_name("kit")
LEARNERS_README = """How Text Becomes Tokens: workshop kit

Copy this whole folder to your own disk, and open a terminal in it.
On macOS and Linux you may need to type python3 for python.

  python read.py     Read the book in your browser. Nothing to install.
  python start.py    Install the packages (once), and open the notebooks in JupyterLab.
  python check.py    Say whether this machine is ready, and what to fix.

{wheels}

For VS Code, run "python start.py --no-lab", open this folder, and choose .venv as the kernel.
To let the notebooks download other tokenizers and models, run "python start.py --online".
torch and SmolLM2's weights are optional. Without them, the cells that need them say so and
are skipped. To add torch, while online: "-m pip install {torch}" after the python that
is inside .venv. With --online, the first cell that needs the weights downloads them (269 MB).
cheat-sheet.html prints on one page. licences.txt covers the site and the tokenizers.
"""
INSTRUCTORS_README = """How Text Becomes Tokens: for the instructor

  python read.py          The slides, with live figures and cells. slides/index.html also opens as a
                          plain file, where the figures and cells do not run.
  solutions/              The notebooks with every exercise solved. To run them, copy the
                          folder into the learners' notebooks folder.
  exit-quiz.html          A quiz for each plan, each starting a page. Print the one you need.
  exit-quiz-key.html      The answers, with reasons.

The teaching guide is in the book. To serve the book to the room, run
"python read.py --room" in the learners' folder.
"""


def write(site: Path, folder: Path, platforms: list[str], python: str) -> None:
    """Make the kit afresh in `folder`, from a built site."""
    if not (site / "_static" / "live" / "pyodide").is_dir():
        raise SystemExit(
            "The kit must work offline, so building it needs npm. Install Node.js and try again."
        )
    shutil.rmtree(folder, ignore_errors=True)
    _for_learners(site, folder / "learners", platforms, python)
    _for_instructor(site, folder / "instructor")
    for part in ("learners", "instructor"):
        shutil.copy(site / "_static" / licences.FILE, folder / part)
    print(
        f"The kit is in {folder}. Copy it elsewhere before you work in it: this command replaces it."
    )


def _for_learners(site: Path, kit: Path, platforms: list[str], python: str) -> None:
    shutil.copytree(site, kit / "site")
    notebooks.write_all(kit / "notebooks", "none")
    for script in ("read.py", "start.py", "check.py"):
        shutil.copyfile(SCRIPTS / script, kit / script)
    _copy_tokenizers(kit / "tokenizers")
    (kit / "cheat-sheet.html").write_text(handouts.cheat_sheet(), encoding="utf-8")

    wheels.build_own(kit / "wheels")
    shutil.copyfile(ROOT / "constraints.txt", kit / "constraints.txt")
    pins = map(wheels.pinned, wheels.KIT_PACKAGES)
    lines = ["-c constraints.txt", f"./wheels/{wheels.OWN_WHEEL}[notebooks]", *pins]
    (kit / "requirements.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    for platform in platforms:
        wheels.download(kit, platform, python)

    note = "start.py needs Python 3.15 or newer, and the internet the first time."
    if platforms:
        note = f"With Python {python} on {', '.join(platforms)}, none of this needs the internet."
    (kit / "README.txt").write_text(
        LEARNERS_README.format(wheels=note, torch=wheels.pinned("torch")),
        encoding="utf-8",
    )


def _copy_tokenizers(folder: Path) -> None:
    """Copy the pinned tokenizers in the layout of the Hub's cache, without any weights."""
    from transformers import AutoTokenizer

    hub.download("t5-small", "spiece.model")  # chapter 16 opens it
    for name, commit in hub.PINNED.items():
        AutoTokenizer.from_pretrained(
            name, revision=commit
        )  # fetches what transformers needs
        repository = hub.download(name).parents[2]
        for file in repository.glob(f"*/{commit}/*"):
            if file.suffix in (".json", ".txt", ".model", ".jinja"):
                copy = folder / file.relative_to(repository.parent)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)


def _for_instructor(site: Path, kit: Path) -> None:
    slides.copy_alone(site, kit / "slides")
    notebooks.write_all(kit / "solutions", "filled in")
    shutil.copyfile(SCRIPTS / "read.py", kit / "read.py")
    (kit / "exit-quiz.html").write_text(handouts.exit_quiz(key=False), encoding="utf-8")
    (kit / "exit-quiz-key.html").write_text(handouts.exit_quiz(key=True), encoding="utf-8")
    (kit / "README.txt").write_text(INSTRUCTORS_README, encoding="utf-8")
