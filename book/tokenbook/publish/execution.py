"""Run the pages' cells: side by side, each page in a kernel of its own."""

import json
import os
import re
import sys
import tempfile
import time
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple

import nbformat
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tokenbook import markup
from tokenbook.notebook import why_skipped
from tokenbook.publish.outputs import OutputCache, Outputs
from tokenbook.publish.pages import Cell, need, tags

CELL_SECONDS = 600
KERNEL_BYTES = 1_500_000_000  # with the model loaded
# Whatever still reaches a cell's stderr is a warning, and fails the build.
_KERNEL_VARIABLES = {
    markup.FOR_SITE: "1",
    "OMP_NUM_THREADS": "1",  # the other cores have pages of their own
    "TOKENIZERS_PARALLELISM": "false",
    "TQDM_DISABLE": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_VERBOSITY": "error",
    "TRANSFORMERS_NO_ADVISORY_WARNINGS": "1",
}
# A first and a last cell, which find out what the page used.
_WATCH = """
def _watch():
    import json, sys
    opened = set()
    sys.addaudithook(lambda event, args: event == "open" and opened.add(str(args[0])))
    return lambda: json.dumps({
        "files": [f for f in [*opened, *(str(getattr(m, "__dict__", {}).get("__file__"))
                  for m in list(sys.modules.values()))] if "tokenlab" in f or "tokenbook" in f],
        "modules": list({name.partition(".")[0] for name in list(sys.modules)}),
    })
_used = _watch()
"""
_REPORT = "__import__('sys').stdout.write(_used());"


class Job(NamedTuple):
    """The cells of one page that this machine can run."""

    page: str
    cells: list[Cell]

    @property
    def code(self) -> list[str]:
        """Each cell's source."""
        return [cell.source for cell in self.cells]

    @property
    def length(self) -> tuple[int, int, int]:
        """A guess at how long it takes, which needs no earlier run."""
        needs = [need(cell) for cell in self.cells]
        return needs.count("model"), needs.count("torch"), len(needs)

    def fill(self, outputs: Outputs) -> None:
        """Give each cell its outputs."""
        for cell, its_own in zip(self.cells, outputs, strict=True):
            cell.outputs = nbformat.from_dict(its_own)


def fill_in_outputs(notebooks: dict[str, Any]) -> None:
    """Give every code cell its outputs, running only the pages that have none kept."""
    runnable = {page: list(filter(_is_run, n.cells)) for page, n in notebooks.items()}
    skipped = _unmet({need(cell) for cells in runnable.values() for cell in cells})
    kept, waiting = OutputCache(), []
    for page, cells in runnable.items():
        for cell in cells:
            if reason := skipped.get(need(cell)):
                cell.outputs = [new_output("stream", name="stdout", text=reason)]
        job = Job(page, [cell for cell in cells if need(cell) not in skipped])
        if (outputs := kept.find(page, job.code)) is not None:
            job.fill(outputs)
        elif job.cells:
            waiting.append(job)
    if waiting:
        _run_all(sorted(waiting, key=lambda job: job.length, reverse=True), kept)


def _is_run(cell: Cell) -> bool:
    return cell.cell_type == "code" and not tags(cell) & {"needs-download", "uses-answers"}


def _unmet(needs: set[str | None]) -> dict[str | None, str]:
    """Those that this machine cannot meet, each with what its cells then say."""
    reasons: dict[str | None, str] = {
        needed: reason for needed in needs if needed and (reason := why_skipped(needed))
    }
    for reason in set(reasons.values()):
        print(reason.replace("Skipped: this cell needs", "Skipping the cells that need"))
    return reasons


def _run_all(jobs: list[Job], kept: OutputCache) -> None:
    room = psutil.virtual_memory().available // KERNEL_BYTES
    at_once = max(1, min(len(jobs), os.process_cpu_count() or 1, room))
    print(f"Running the cells of {len(jobs)} page(s), {at_once} at a time.", flush=True)

    def attempt(job: Job) -> tuple[str, float, str | None]:
        start = time.monotonic()
        fault = _run(job, kept)
        return job.page, time.monotonic() - start, fault

    failed = []
    with ThreadPool(at_once) as pool:
        for done, (page, seconds, fault) in enumerate(
            pool.imap_unordered(attempt, jobs), 1
        ):
            print(f"  {done:2}/{len(jobs)}  {page} ({seconds:.0f} s)", flush=True)
            if fault:
                failed.append(page)
                print(f"\n{page} failed. {fault}\n", file=sys.stderr, flush=True)
    if failed:
        raise SystemExit(f"A cell failed in {', '.join(failed)}.")


def _run(job: Job, kept: OutputCache) -> str | None:
    """Run a page and keep its outputs, or return what went wrong."""
    notebook = new_notebook(cells=list(map(new_code_cell, [_WATCH, *job.code, _REPORT])))
    # With no folders to look in, Jupyter can only find the kernel of this very Python.
    manager = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), transport_encryption="auto"
    )
    client = NotebookClient(notebook, manager, timeout=CELL_SECONDS, record_timing=False)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            client.execute(cwd=folder, env=os.environ | _KERNEL_VARIABLES, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            return re.sub(r"\x1b\[[\d;]*m", "", str(error))
    _, *cells, report = notebook.cells
    for cell in cells:
        if warned := "".join(o.text for o in cell.outputs if o.get("name") == "stderr"):
            return f"This cell wrote to stderr:\n\n{cell.source}\n\n{warned}"
    outputs = [_joined(cell.outputs) for cell in cells]
    kept.add(job.page, job.code, outputs, **json.loads(_joined(report.outputs)[0].text))
    job.fill(outputs)
    return None


def _joined(outputs: list[Any]) -> list[Any]:
    """Join what a cell printed in bursts."""
    joined: list[Any] = []
    for output in outputs:
        if joined and joined[-1].output_type == output.output_type == "stream":
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
