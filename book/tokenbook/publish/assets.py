"""Everything that the site serves so that Python can run in the reader's browser."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from tokenbook import browser, markup
from tokenbook.live.files import WHOLE_LIBRARY, library_files, table_address
from tokenbook.live.names import names_in
from tokenbook.pretrained import CHAT_FILES, tiktoken_tables
from tokenbook.publish import packages
from tokenbook.publish.pages import ROOT, pages
from tokenlab import corpora
from tokenlab.formats import hub

MODULES = ROOT / "node_modules"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
PINS = ("requirements.txt", "constraints.txt", "package-lock.json")
NOT_FOR_BROWSERS = (
    "tokenlab/data/",
    "tokenbook/publish/",
    "wcwidth/table_grapheme_overrides/_known_",  # the quirks of particular terminals
)
_CDN_MEGABYTES = 6  # for the message, when we have no copy of Pyodide to weigh


def install_npm_packages() -> bool:
    """Make node_modules match the lock file. False if this machine has no npm."""
    lock, stamp = (ROOT / "package-lock.json").read_bytes(), MODULES / "installed.json"
    if not (npm := shutil.which("npm")):
        return False
    if stamp.exists() and stamp.read_bytes() == lock:
        return True
    if subprocess.call([npm, "ci", "--ignore-scripts", "--silent"], cwd=ROOT) != 0:
        raise OSError(
            "npm could not download the site's packages. Check your connection, then build again."
        )
    stamp.write_bytes(lock)
    return True


def package_files(*packages: str) -> Iterator[tuple[str, Path]]:
    """Each source or data file of some packages, with its name inside a zip."""
    for package in packages:
        folder = Path(str(import_module(package).__file__)).parent
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".py", ".json", ".css", ".js", ".mjs", ".txt", ".md"):
                yield path.relative_to(folder.parent).as_posix(), path


def fingerprint() -> str:
    """Changes whenever any of the code that the page's Python is made from does."""
    digest = hashlib.sha256()
    pins = [(name, ROOT / name) for name in (*PINS, "book/_static/live/worker.js")]
    for name, path in [*package_files("tokenlab", "tokenbook"), *pins]:
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def write(static: Path, *, self_hosted: bool) -> dict[str, Any]:
    """Fill the site's _static folder. Returns the settings that the live scripts need."""
    in_cells = _standard_modules_in_cells()
    wheels = [path.name for paths in packages.wheels().values() for path in paths]
    inputs = json.dumps(
        [fingerprint(), self_hosted, in_cells, wheels, [*tiktoken_tables()]]
    )
    version = hashlib.sha256(inputs.encode()).hexdigest()[:16]
    kept = static / "live" / "settings.json"  # compiling takes seconds, so is not repeated
    settings: dict[str, Any] = json.loads(kept.read_bytes()) if kept.exists() else {}
    if settings.get("version") != version:
        kept.unlink(missing_ok=True)
        _write_packages(static / "live", self_hosted)
        _write_data(static / "live")
        (static / "tokenbook.css").write_text(markup.style_sheet(), encoding="utf-8")
        host = _host_everything(static, in_cells) if self_hosted else _use_cdn()
        settings = {"version": version, **host, "sizes": _sizes(static / "live")}
        kept.write_text(json.dumps(settings), encoding="utf-8")
    return settings


def _standard_modules_in_cells() -> list[str]:
    cells = [c for page in pages() for c in page.notebook().cells if c.cell_type == "code"]
    modules = {module for cell in cells for module in names_in(cell.source).modules}
    return sorted(m for m in modules if m.partition(".")[0] in sys.stdlib_module_names)


def _texts() -> list[str]:
    return sorted(path.name for path in corpora.data_file("").iterdir())


def _copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, destination)


def _write_data(live: Path) -> None:
    """The tokenizers, their chat templates and the texts."""
    for name in hub.PINNED:
        for file in ("tokenizer.json", *CHAT_FILES.get(name, ())):
            hub.download(name, file)
    for address, path in library_files(_texts()).items():
        _copy(path, live / address)
    for name, table in tiktoken_tables().items():
        (live / table_address(name)).write_text(
            json.dumps(table, ensure_ascii=False), "utf-8"
        )


def _write_packages(live: Path, self_hosted: bool) -> None:
    """packages.zip, which Python starts with, and those that it fetches when imported."""
    shutil.rmtree(live / "packages", ignore_errors=True)
    (live / "packages").mkdir(parents=True)
    modules = {name: [f"packages/{name}.zip"] for name in packages.PURE}
    for name, (address,) in modules.items():
        _zip(live / address, name).close()
    for name, wheels in packages.wheels().items():
        # Compiled code cannot be imported twice, so nothing may be missing half-way.
        modules[name] = [WHOLE_LIBRARY] if self_hosted else []
        for wheel in wheels:
            _copy(wheel, live / "packages" / wheel.name)
            modules[name].append(f"packages/{wheel.name}")
    with _zip(live / "packages.zip", *packages.AT_START) as archive:
        archive.write(str(import_module("IPython.lib.pretty").__file__), "pretty.py")
        on_demand = json.dumps(
            {"texts": _texts(), "tables": [*tiktoken_tables()], "modules": modules}
        )
        archive.writestr(f"tokenbook/{browser.ON_DEMAND.name}", on_demand)


def _zip(path: Path, *names: str) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED)
    for name, source in package_files(*names):
        if not name.startswith(NOT_FOR_BROWSERS):
            archive.write(source, name)
    return archive


def _use_cdn() -> dict[str, Any]:
    theirs = [packages.pyodide_address() + n for n in (*PYODIDE_FILES, "python_stdlib.zip")]
    return {"atStart": [*theirs, "packages.zip", "worker.js"], "megabytes": _CDN_MEGABYTES}


def _host_everything(static: Path, in_cells: list[str]) -> dict[str, Any]:
    """Add KaTeX's fonts, the editor and Pyodide, and compile the modules that a page imports."""
    live, katex, here = static / "live", MODULES / "katex" / "dist", Path(__file__).parent
    shutil.copytree(katex / "fonts", static / "katex" / "fonts", dirs_exist_ok=True)
    _copy(katex / "katex.min.css", static / "katex" / "katex.min.css")
    pyodide = [f"pyodide/{name}" for name in PYODIDE_FILES]
    for address in [*pyodide, WHOLE_LIBRARY]:
        _copy(MODULES / address, live / address)
    for script in ([here / "bundle.mjs", live], [here / "bytecode.mjs", live, *in_cells]):
        if subprocess.call(["node", *map(str, script)]) != 0:
            raise OSError("The page's code could not be compiled. The cause is above.")
    heavy = [*pyodide, "library.zip", "packages.zip"]
    compressed = sum(len(gzip.compress((live / name).read_bytes(), 1)) for name in heavy)
    return {"atStart": [*heavy, "worker.js"], "megabytes": round(compressed / 1e6)}


def _sizes(live: Path) -> dict[str, int]:
    """The bytes in each file that the page may download, for showing progress."""
    patterns = ("*.zip", "codemirror.js", "*/*")
    files = sorted(path for pattern in patterns for path in live.glob(pattern))
    return {path.relative_to(live).as_posix(): path.stat().st_size for path in files}
