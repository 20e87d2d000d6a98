"""Run the notebooks for a build, so that every output and every recorded frame belongs to the cells as they stand."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from tqdm import tqdm

from nbcore.display.stills import RECORDED
from nbcore.display.texts import shorten

_HOOKS = "__import__('nbcore.course.web.in_kernel', fromlist=['_'])"


def read(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def run_all(notebooks: dict[Path, Any], for_phones: bool) -> dict[Path, Any]:
    cells = sum(cell.cell_type == "code" for notebook in notebooks.values() for cell in notebook.cells)
    slowest_first = sorted(notebooks, key=lambda path: "panels.robust(" not in str(notebooks[path].cells))
    with (
        tqdm(total=cells, desc="Recording", unit="cell") as bar,
        ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool,
    ):
        runs = {path: pool.submit(_run, path, notebooks[path], for_phones, bar.update) for path in slowest_first}
        return {path: runs[path].result() for path in notebooks}


def _run(path: Path, saved: Any, for_phones: bool, progress: Callable[[], object]) -> Any:
    """The notebook with fresh outputs. If they cannot be had on this machine, it keeps those that it was saved with."""
    if not any(cell.cell_type == "code" for cell in saved.cells):
        return saved
    notebook, hooks = deepcopy(saved), nbformat.v4.new_code_cell
    client = NotebookClient(notebook, kernel_name="python3", store_widget_state=False, coalesce_streams=True)
    with client.setup_kernel(cwd=path.parent, stderr=subprocess.DEVNULL):
        assert client.kc
        cells, notebook.cells = notebook.cells, [None]  # the client puts each cell that it has run in there
        client.execute_cell(hooks(f"{_HOOKS}.start({for_phones})"), 0, store_history=False)
        client.allow_errors = True  # they are read from the outputs, where those of a recording appear too
        for number, cell in enumerate(cells, 1):
            if cell.cell_type != "code":
                continue
            stops = cell.metadata.get("nbcore", {}).get("stops", {})
            client.execute_cell(hooks(f"{_HOOKS}.stops = {dict(stops)!r}"), 0, store_history=False)
            meant_to_fail = any(output.output_type == "error" for output in cell.outputs)
            client.execute_cell(cell, 0)
            errors = [output for output in cell.outputs if output.output_type == "error"]
            if errors and not meant_to_fail:
                return _as_saved(path, saved, f"cell {number} raised {errors[0].ename}: {errors[0].evalue}")
            if _shows_another_file(cell, saved.cells[number - 1]):
                return _as_saved(path, saved, f"cell {number} was saved showing other data than it starts with")
            _report_warnings(cell, f"{path}, cell {number}")
            progress()
    notebook.cells = cells
    return notebook


def _report_warnings(cell: Any, where: str) -> None:
    """They are for the lecturer, and hold the paths of her machine, so they leave the page."""
    if warned := [output for output in cell.outputs if output.get("name") == "stderr"]:
        tqdm.write(f"{where} warned: {shorten(warned[0].text.strip(), 400)}", sys.stderr)
        cell.outputs = [output for output in cell.outputs if output not in warned]


def _shows_another_file(cell: Any, saved: Any) -> bool:
    """Whether notebook 8's panel showed something else when it was saved. A new kernel knows nothing of that."""
    for fresh, old in zip(cell.outputs, saved.outputs, strict=False):
        recording = fresh.get("data", {}).get(RECORDED, {})
        if recording.get("needs_python") and "stills" in recording:
            return old.get("data", {}).get("text/plain") != fresh.data["text/plain"]
    return False


def _as_saved(path: Path, saved: Any, reason: str) -> Any:
    if not any(cell.get("outputs") for cell in saved.cells):
        raise ValueError(f"{path}: {reason}")
    tqdm.write(f"{path}: {reason}. Its page shows the saved outputs, with still pictures.", sys.stderr)
    return saved
