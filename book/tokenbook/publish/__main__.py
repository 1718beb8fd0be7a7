"""The commands that make.py hands over."""

import argparse
import logging
import sys
from collections.abc import Callable
from pathlib import Path

from tokenbook.publish import build, notebooks, pdf, wheels, workshop
from tokenbook.publish.kit import read
from tokenbook.publish.pages import ROOT


def lab(folder: Path, jupyter_options: list[str]) -> None:
    """Open JupyterLab on the learner's own copies of the chapters."""
    from jupyterlab.labapp import main as jupyter_lab

    if kept := notebooks.write_all(folder):
        print(
            f"Kept your {len(kept)} notebooks in {folder}. For a fresh copy of one, rename or move it."
        )
    start = "--LabApp.default_url=/lab/tree/welcome.ipynb"
    launch: Callable[[list[str]], None] = jupyter_lab
    launch([f"--ServerApp.root_dir={folder}", start, *jupyter_options])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python make.py")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("book")
    commands.add_parser("preview").add_argument("pages", nargs="+", help="such as 05-bpe")
    read.add_options(commands.add_parser("serve"))
    commands.add_parser("lab", epilog="Other options go to JupyterLab.").add_argument(
        "--folder",
        type=Path,
        default=ROOT / "my-notebooks",
        help="where your notebooks are kept",
    )
    commands.add_parser("pdf")
    kit = commands.add_parser("workshop")
    kit.add_argument(
        "--wheels",
        nargs="+",
        default=[],
        choices=wheels.PLATFORMS,
        help="include the packages for these platforms",
    )
    kit.add_argument(
        "--python",
        default="{}.{}".format(*sys.version_info),
        help="the learners' Python version",
    )
    options, others = parser.parse_known_args()
    if others and options.command != "lab":
        parser.error(f"unknown option {others[0]}")
    logging.basicConfig()  # or the theme does, and has every download logged
    match options.command:
        case "book":
            print(f"The book is in {build.book()}")
        case "preview":
            print(f"The preview is in {build.preview(options.pages)}")
        case "serve":
            read.serve(build.book(), options)
        case "pdf":
            pdf.write(build.book(), ROOT / "_build" / "book.pdf")
        case "workshop":
            workshop.write(
                build.book(), ROOT / "_build" / "workshop", options.wheels, options.python
            )
        case "lab":
            lab(options.folder.expanduser().resolve(), others)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
