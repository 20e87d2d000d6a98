"""What happens in a lecture hall. The server runs without this package's extension, and in the dark theme."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.test_lecture import go_to, shows
from tools.lab import WITHOUT_EXTENSION, command, drag, jupyterlab, slider, wait_for_kernel

CELLS = [
    "from nbcore import datasets, panels\npanels.robust(datasets.people())",
    "import time\nbusy = globals().get('busy', -30) + 30\nend = time.time() + busy\n"
    "while time.time() < end:\n    panels.joint_tables(datasets.people())._repr_mimebundle_()",
    "import gc, ipywidgets, sys\ngc.collect()\n"
    "print([sum(issubclass(type(x), ipywidgets.Widget) for x in gc.get_objects()), sys.getallocatedblocks()])",
]


@pytest.fixture(scope="module")
def lab(root):
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    for name in ("interrupt", "restart", "reload", "rerun"):
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), root / f"{name}.ipynb")
    with jupyterlab(root, WITHOUT_EXTENSION) as lab:
        yield lab


def run(page, position):
    go_to(page, position)
    command(page, "notebook:run-cell")


def test_a_fast_drag_while_another_cell_draws_and_is_interrupted(lab):
    with lab.notebook("interrupt.ipynb") as page:
        command(page, "apputils:change-theme", theme="JupyterLab Dark")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0, timeout=20_000)
        panel = page.locator(".nbcore-panel")
        expect(panel.locator("svg")).to_have_css("background-color", "rgb(255, 255, 255)")
        go_to(page, 1)
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
        drag(slider(panel, "m"), 1, 0, 1, 0.4, steps=15)
        command(page, "notebook:interrupt-kernel")
        expect(page.get_by_text("KeyboardInterrupt").first).to_be_attached(timeout=20_000)
        shows(panel, "m = 4, p = 0.25: female 0.538")
        drag(slider(panel, "m"), 1.05)
        shows(panel, "m = 10,")


def test_a_restart_says_so_until_the_cell_runs_again(lab):
    with lab.notebook("restart.ipynb") as page:
        panel = page.locator(".nbcore-panel")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        page.wait_for_function(
            "getComputedStyle(document.querySelector('.nbcore-panel'), '::before').content.includes('has stopped')"
        )
        wait_for_kernel(page)
        run(page, 0)
        drag(slider(panel, "m"), 0.4)
        shows(panel, "m = 4,")


def test_a_reload_finds_the_panel_as_it_was(lab):
    with lab.notebook("reload.ipynb") as page:
        panel = page.locator(".nbcore-panel")
        drag(slider(panel, "m"), 0.4)
        shows(panel, "m = 4,")
        command(page, "docmanager:save")
        page.reload()
        shows(panel, "m = 4,")
        drag(slider(panel, "m"), 1.05)
        shows(panel, "m = 10,")


def test_fifty_runs_leave_one_panel_and_flat_memory(lab):
    with lab.notebook("rerun.ipynb") as page:

        def after(runs):
            go_to(page, 0)
            for _ in range(runs):
                command(page, "notebook:run-cell")
            run(page, 2)
            expect(output := page.locator(".jp-Cell").nth(2).locator(".jp-OutputArea-output")).to_contain_text("]")
            return json.loads(output.text_content())

        (widgets, blocks), (widgets_later, blocks_later) = after(10), after(50)
        expect(page.locator(".nbcore-panel")).to_have_count(1)
        assert widgets_later == widgets and blocks_later < 1.02 * blocks
