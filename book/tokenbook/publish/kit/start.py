"""Set up the workshop's notebooks, then open JupyterLab. Options go to JupyterLab.

With --no-lab it only sets up. The packages go into .venv, beside this file. Unless
you pass --online, the notebooks use the kit's tokenizers and never wait for the Hub.
"""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin") / "python")
COPY_TOKENIZERS = """
import pathlib, shutil
from huggingface_hub.constants import HF_HUB_CACHE
for file in filter(pathlib.Path.is_file, pathlib.Path("tokenizers").rglob("*")):
    copy = pathlib.Path(HF_HUB_CACHE, *file.parts[1:])
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy.with_name("partial")).replace(copy)
"""


def succeeds(*command: str, quiet: bool = False) -> bool:
    return (
        subprocess.call(command, cwd=HERE, stderr=subprocess.DEVNULL if quiet else None)
        == 0
    )


def install() -> None:
    print(
        "Installing the packages. This takes a few minutes, the first time only.",
        flush=True,
    )
    if not succeeds(sys.executable, "-m", "venv", str(ENVIRONMENT)):
        sys.exit(
            "On Debian or Ubuntu, install the package python3-venv and run this again."
        )
    pip = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--find-links=wheels",
        "-r",
        "requirements.txt",
    ]
    if succeeds(*pip, "--no-index", quiet=True):
        return
    print(
        "The wheels folder does not have them all for this machine; trying the network.",
        flush=True,
    )
    if not succeeds(*pip):
        sys.exit(
            "The packages could not be installed. Connect to the internet and try again, or use "
            "the Python version named in README.txt. Meanwhile, python read.py needs nothing."
        )


def main(options: "list[str]") -> None:
    if sys.version_info < (3, 15):
        sys.exit("The notebooks need Python 3.15 or newer. Install one from python.org.")
    stamp = ENVIRONMENT / "installed.txt"
    if not stamp.exists():
        install()
        stamp.touch()
    if not succeeds(PYTHON, "-c", COPY_TOKENIZERS):
        sys.exit("The tokenizers could not be copied into your cache; the cause is above.")
    # Python runs this line at every start, so it holds in VS Code too.
    offline = "--online" not in options
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = Path(subprocess.check_output([PYTHON, "-c", where], text=True).strip())
    (packages / "workshop.pth").write_text(
        "import os; os.environ.setdefault('HF_HUB_OFFLINE', '1')" * offline
    )
    options = [option for option in options if option != "--online"]
    if "--no-lab" not in options:
        with contextlib.suppress(KeyboardInterrupt):
            succeeds(PYTHON, "-m", "jupyterlab", "--ServerApp.root_dir=notebooks", *options)


if __name__ == "__main__":
    main(sys.argv[1:])
