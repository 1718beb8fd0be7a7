"""Build, serve and test the book. Run `python make.py` for the commands.

This file needs only the standard library. It makes the environment in .venv, then
hands the command to the code inside it.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
PUBLISH = ["-m", "tokenbook.publish"]
PYTEST = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=6", "--dist=loadgroup"]
UV_FOUND_NO_VERSIONS = 1  # its exit status. A failed download or a full disk gives 2
RETRY = "Check your connection or proxy and your free disk space, then run this again."
PYTHONS = (
    "Python 3.15 works, in its 64-bit build: on Linux with glibc 2.31 or newer, on macOS 13 "
    "or newer with Apple silicon, and on Windows, where an ARM machine needs the x64 build. "
    "Delete .venv, and run make.py with one of those."
)

COMMANDS = {
    "serve": ("build the book and serve it on localhost", [*PUBLISH, "serve"]),
    "book": ("build the book into _build/html", [*PUBLISH, "book"]),
    "preview": ("build some pages alone: preview 05-bpe", [*PUBLISH, "preview"]),
    "lab": ("open your own copies of the chapters in JupyterLab", [*PUBLISH, "lab"]),
    "test": ("run the tests; further arguments go to pytest", PYTEST),
    "check": ("say whether this machine is ready for the notebooks", []),
    "workshop": ("write the kit for learners and instructor", [*PUBLISH, "workshop"]),
    "pdf": ("print the book to _build/book.pdf", [*PUBLISH, "pdf"]),
    "bench": ("time tokenlab beside other tokenizers", ["-m", "benchmarks"]),
    "setup": ("only make the environment", ["-c", ""]),
}


def run(*arguments: str) -> int:
    return subprocess.call(arguments, cwd=ROOT)


def give_up(advice: str) -> NoReturn:
    sys.exit(f"\nSetting up .venv failed; the cause is above. {advice}")


def install(*arguments: str) -> bool:
    """Install with uv. False if the packages do not exist for this Python and machine."""
    # uv does not read pip's settings. Left alone, it fetches gigabytes of CUDA on Linux.
    sources = [
        f"--find-links={url}" for url in os.environ.get("PIP_FIND_LINKS", "").split()
    ]
    if not sources and sys.platform == "linux":
        sources = ["--torch-backend=cpu"]
    uv = [PYTHON, "-m", "uv", "pip", "install", "--quiet", "--only-binary=:all:"]
    # As pip does. Where Python may not keep bytecode, every start would compile it again.
    status = run(*uv, "--compile-bytecode", "--python", PYTHON, *arguments, *sources)
    if status not in (0, UV_FOUND_NO_VERSIONS):
        give_up(RETRY)
    return status == 0


def make_environment() -> None:
    """Install the requirements, unless these very ones are installed already."""
    inputs = [
        ROOT / name for name in ("requirements.txt", "constraints.txt", "pyproject.toml")
    ]
    wanted = hashlib.sha256(
        b"".join([bytes(ROOT), *map(Path.read_bytes, inputs)])
    ).hexdigest()
    stamp = ENVIRONMENT / "installed.txt"
    if stamp.exists() and stamp.read_text() == wanted:
        return

    print("Setting up .venv. The first time, this downloads the packages.", flush=True)
    if run(sys.executable, "-m", "venv", str(ENVIRONMENT)):
        give_up("On Debian or Ubuntu, install the package python3-venv and run this again.")
    if run(PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "uv"):
        give_up(RETRY)
    later = ENVIRONMENT / "optional.txt"
    later.write_text("torch")
    if not install("-r", "requirements.txt", "--excludes", str(later)):
        give_up(f"A package has no build for this Python on this machine. {PYTHONS}")
    if not install("-c", "constraints.txt", "torch"):
        print(
            "\nThere is no torch for this Python on this machine, as shown above. "
            "The book builds without it, and the cells that need it say that they were skipped.",
            flush=True,
        )
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 15):
        sys.exit(
            f"The book needs Python 3.15 or newer, and this is {sys.version.split()[0]}. "
            "Install one from https://www.python.org/downloads/ and run make.py with it."
        )
    if not arguments or arguments[0] not in COMMANDS:
        print("Usage: python make.py COMMAND\n")
        for name, (summary, _) in COMMANDS.items():
            print(f"  {name:9} {summary}")
        return 0 if arguments in ([], ["-h"], ["--help"]) else 2
    if arguments[0] == "check":  # it must install nothing
        return subprocess.call(
            [sys.executable, "book/tokenbook/publish/kit/check.py"], cwd=ROOT
        )
    try:
        make_environment()
        path = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", "")])
        command = [PYTHON, *COMMANDS[arguments[0]][1], *arguments[1:]]
        process = subprocess.Popen(command, cwd=ROOT, env={**os.environ, "PATH": path})
    except KeyboardInterrupt:
        return 130
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # the command hears Ctrl+C too, and may want to ask before it stops


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
