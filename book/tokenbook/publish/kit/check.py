"""Is this machine ready to run the book's notebooks? Run it and see."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
IN_KIT = (HERE / "notebooks").is_dir()
HOME = HERE if IN_KIT else Path.cwd()
SET_UP = "python start.py" if IN_KIT else "python make.py setup"


def names(requirements: "list[str]") -> "list[str]":
    return [found[0] for line in requirements if (found := re.match(r"\w[\w-]*", line))]


def package_problems() -> "Iterator[str]":
    from importlib import metadata

    installed = {
        re.sub("[_.]", "-", d.name.lower()): d.version for d in metadata.distributions()
    }
    wanted = ["tokenlab-book", *names((HOME / "requirements.txt").read_text().splitlines())]
    if "tokenlab-book" in installed:
        wanted += names(metadata.requires("tokenlab-book") or [])
    pins = re.findall(r"^([\w-]+)==([\w.]+)", (HOME / "constraints.txt").read_text(), re.M)
    pinned = {name for name, _ in pins}
    wrong = [
        name
        for name in wanted
        if name != "torch"
        and (
            name not in installed
            or (name in pinned and (name, installed[name]) not in pins)
        )
    ]
    if wrong:
        yield f"Missing, or not the book's version: {', '.join(wrong)}. Run: {SET_UP}"
    if "torch" not in installed:
        print(
            "Note: torch is optional and not installed, so the cells that need it are skipped."
        )


def tokenizer_problems() -> "Iterator[str]":
    try:
        from tokenlab import load
        from tokenlab.formats import hub
    except ImportError:
        return  # reported with the packages
    bert = hub.kept_copy("google-bert/bert-base-uncased")
    missing = [name for name in hub.PINNED if not hub.kept_copy(name).is_file()]
    if missing:
        fix = SET_UP if IN_KIT else "python make.py book (while you are online)"
        yield f"{len(missing)} of the book's tokenizers are not on this machine yet. Run: {fix}"
    elif load("bert-base-uncased").encode("hello world") != [101, 7592, 2088, 102]:
        yield f"BERT gives the wrong IDs. Delete {bert} and set up again."


def problems() -> "Iterator[str]":
    if sys.version_info < (3, 15):
        yield f"This is Python {sys.version.split()[0]}. Install 3.15 or newer from python.org."
        return
    if not os.access(HOME, os.W_OK):
        yield "You cannot save files in this folder. Copy it to your own disk first."
    if shutil.disk_usage(HOME).free < (2e8 if (HOME / ".venv").exists() else 2e9):
        yield "The disk is nearly full. Free up 2 GB."
    yield from package_problems()
    yield from tokenizer_problems()


def main() -> int:
    environment = HOME / ".venv"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if python.exists() and Path(sys.prefix).resolve() != environment.resolve():
        return subprocess.call([str(python), __file__])
    found = list(problems())
    for problem in found:
        print(f"To fix: {problem}")
    print(
        "Not ready yet. The book's site works in a browser without any of this."
        if found
        else "Ready."
    )
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
