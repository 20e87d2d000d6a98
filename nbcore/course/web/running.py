"""Run the notebooks for a build. A page shows only what has just been run, since a saved output may be anything."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import from_dict
from nbformat.v4 import new_output
from tqdm import tqdm

from nbcore.course.cells import tags
from nbcore.display.stills import RECORDED, WIDGET_VIEW
from nbcore.display.texts import shorten

_HOOKS = "__import__('nbcore.course.web.in_kernel', fromlist=['_'])"


def run_all(notebooks: dict[Path, Any], for_phones: bool, timeout: int) -> None:
    """Gives the cells fresh outputs. The first one that fails stops them all."""
    slowest_first = sorted(notebooks, key=lambda path: -str(notebooks[path].cells).count("panels."))
    runs = [Run(path, notebooks[path], timeout) for path in slowest_first]
    with (
        tqdm(total=sum(len(run.cells) for run in runs), desc="Recording", unit="cell") as bar,
        ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool,
    ):
        try:
            for done in as_completed([pool.submit(run.start, for_phones, bar.update) for run in runs if run.cells]):
                done.result()
        except BaseException:
            for run in runs:
                run.stop()
            raise


class Run:
    def __init__(self, path: Path, notebook: Any, timeout: int) -> None:
        self.path, self.timeout, self.stopped = path, timeout, False
        self.cells = {index: cell for index, cell in enumerate(notebook.cells) if cell.cell_type == "code"}
        for cell in self.cells.values():
            cell.outputs = []
        self.client: Any = NotebookClient(
            notebook,
            kernel_name="python3",
            allow_errors=True,  # they are read from the outputs, where those of a recording or a widget appear too
            timeout=None,  # until the kernel has loaded nbcore, which is no cell's fault
            iopub_timeout=timeout,
            raise_on_iopub_timeout=True,
        )

    def start(self, for_phones: bool, progress: Callable[[], object]) -> None:
        if self.stopped:
            return
        with self.client.setup_kernel(cwd=self.path.parent, stderr=subprocess.DEVNULL):
            self._tell(f"start({for_phones})")
            self.client.timeout = self.timeout
            for index, cell in self.cells.items():
                if self.stopped:
                    return
                self._run(cell, index)
                progress()

    def stop(self) -> None:
        self.stopped = True
        with suppress(AttributeError, TypeError, OSError):  # it has no kernel yet, or none any more
            os.kill(self.client.km.provisioner.pid, signal.SIGTERM)

    def _tell(self, code: str) -> None:
        reply = self.client.wait_for_reply(self.client.kc.execute(f"{_HOOKS}.{code}", silent=True))["content"]
        if reply["status"] != "ok":
            raise ValueError(f"{self.path}: its kernel cannot record panels ({reply.get('evalue')}).")

    def _run(self, cell: Any, index: int) -> None:
        where = f"{self.path}, cell {cell.metadata.number}"

        def failure(cause: str, remedy: str) -> ValueError:
            code = shorten(cell.source, 60)
            return ValueError(f"{where} ({code}) {cause}\nNothing was built. {remedy}, or tag it skip-execution.")

        stops = _stops(cell, where)
        try:
            self._tell(f"stops = {stops!r}")
            self.client.execute_cell(cell, index)
        except TimeoutError:
            self.stop()
            raise failure(f"did not end within {self.timeout} seconds.", "Give it a longer --timeout") from None
        except DeadKernelError:
            raise failure("killed the kernel.", "Mend the cell") from None

        outputs = [*self._without_widgets(output) for output in cell.outputs]
        for output in outputs:
            if output.output_type == "error" and "raises-exception" not in tags(cell):
                remedy = "Mend the cell, tag it raises-exception if it is meant to fail"
                raise failure(f"raised {output.ename}: {output.evalue}", remedy)
        # Warnings are for the lecturer, and hold the paths of her machine.
        if warned := "".join(output.text for output in outputs if output.get("name") == "stderr"):
            tqdm.write(f"{where} warned: {shorten(warned, 400)}", sys.stderr)
        cell.outputs = _joined([output for output in outputs if output.get("name") != "stderr"])

    def _without_widgets(self, output: Any) -> list[Any]:
        """Someone else's widget, such as `interact`, becomes what it has drawn, and a note."""
        if view := output.get("data", {}).get(WIDGET_VIEW):
            note = new_output("display_data", {RECORDED: {"needs_python": True}})
            return [*self._drawn_in(view["model_id"]), note]
        return [output]

    def _drawn_in(self, model: str) -> Iterator[Any]:
        for output in getattr(self.client.comm_objects.get(model), "outputs", ()):
            yield from self._without_widgets(from_dict(output))
        for child in self.client.widget_state.get(model, {}).get("children", ()):
            yield from self._drawn_in(child.removeprefix("IPY_MODEL_"))


def _stops(cell: Any, where: str) -> dict[str, list[Any]]:
    try:
        return {name: [] + values for name, values in cell.metadata.get("nbcore", {}).get("stops", {}).items()}
    except AttributeError, TypeError:
        example = '"nbcore": {"stops": {"m": [0.05, "8/3"]}}'
        raise ValueError(f"{where}: its metadata must give a list for each slider, as in {example}.") from None


def _joined(outputs: list[Any]) -> list[Any]:
    """Printed text arrives in pieces."""
    joined: list[Any] = []
    for output in outputs:
        if joined and output.output_type == joined[-1].output_type == "stream":
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
