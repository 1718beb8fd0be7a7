"""Build our own wheel, and download the kit's other packages for other people's machines."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from tokenbook.publish.pages import ROOT

_PYPROJECT: Any = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION: str = _PYPROJECT["project"]["version"]
OWN_WHEEL = f"tokenlab_book-{VERSION}-py3-none-any.whl"
NOTEBOOK_PACKAGES = [
    Requirement(line).name
    for line in _PYPROJECT["project"]["optional-dependencies"]["notebooks"]
]
KIT_PACKAGES = [Requirement(line).name for line in _PYPROJECT["dependency-groups"]["kit"]]


def _linux(machine: str) -> tuple[str, list[str]]:
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(5, 32))]
    return f"{machine}-manylinux_2_31", [f"{tag}_{machine}" for tag in tags]


# Each platform as uv names it, and the wheel tags that pip may take for it.
PLATFORMS = {
    "linux": _linux("x86_64"),
    "linux-arm": _linux("aarch64"),
    "windows": ("x86_64-pc-windows-msvc", ["win_amd64"]),
    "macos": ("aarch64-apple-darwin", ["macosx_13_0_arm64"]),
}


def pinned(package: str) -> str:
    """A package's line in constraints.txt."""
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    return next(line for line in lines if line.startswith(f"{package}=="))


def build_own(folder: Path) -> None:
    """Build the wheel that holds tokenlab and tokenbook."""
    folder.mkdir(parents=True, exist_ok=True)
    list(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"]))


def _run(*arguments: object) -> None:
    if subprocess.call([sys.executable, "-m", *map(str, arguments), "--quiet"], cwd=ROOT):
        sys.exit("The kit's packages could not be gathered; the cause is above.")


def download(kit: Path, platform: str, python: str) -> None:
    """Add to the kit's wheels folder all that its requirements need on one platform."""
    target, tags = PLATFORMS[platform]
    wheels, version = kit / "wheels", f"--python-version={python}"
    print(f"Downloading packages for {platform}, Python {python}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        # pip would judge "only on Windows" by this machine, so uv chooses and pip fetches.
        chosen = Path(scratch) / "chosen.txt"
        _run(
            "uv", "pip", "compile", kit / "requirements.txt", f"--python-platform={target}", version,
            f"--directory={kit}", "--only-binary=:all:", "--no-emit-package=tokenlab-book",
            f"--output-file={chosen}",
        )  # fmt: skip
        _run(
            "pip", "download", "--no-deps", "--only-binary=:all:", version, f"--dest={wheels}",
            *(f"--platform={tag}" for tag in tags), "--requirement", chosen,
        )  # fmt: skip
