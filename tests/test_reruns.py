"""A cell that is run again and again, in a real kernel."""

import json

import pytest
from jupyter_client.manager import run_kernel

PANEL = "from nbcore import datasets, panels\npanels.robust(datasets.people())"
CENSUS = """import gc, ipywidgets, sys
gc.collect()
print([sum(issubclass(type(x), ipywidgets.Widget) for x in gc.get_objects()), sys.getallocatedblocks()])"""


def run(kernel, code, cell):
    """As JupyterLab asks, with the cell's id. Returns what was printed."""
    request = kernel.session.msg("execute_request", {"code": code, "silent": False}, metadata={"cellId": cell})
    kernel.shell_channel.send(request)
    printed = ""
    while True:
        message = kernel.get_iopub_msg(timeout=60)
        content = message["content"]
        assert message["msg_type"] != "error", content
        printed += content.get("text", "") if content.get("name") == "stdout" else ""
        if content.get("execution_state") == "idle" and message["parent_header"]["msg_id"] == request["msg_id"]:
            return printed


@pytest.fixture(scope="module")
def counts():
    """The widgets and the objects in memory after ten runs, and after fifty more."""
    found = []
    with run_kernel() as kernel:
        for runs in (10, 50):
            for _ in range(runs):
                run(kernel, PANEL, "panel")
            found.append(json.loads(run(kernel, CENSUS, "census")))
    return found


def test_fifty_runs_leave_the_widgets_of_one(counts):
    (widgets, _objects), (widgets_later, _objects_later) = counts
    assert widgets_later == widgets > 20


def test_fifty_runs_take_no_more_memory(counts):
    (_widgets, objects), (_widgets_later, objects_later) = counts
    assert objects_later < 1.02 * objects
