"""What happens in a lecture hall. The server runs without this package's extension, and in the dark theme."""

import json
import re
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError, expect

from tests.browser.test_lecture import choose, go_to, shows, write
from tests.browser.test_survey import LARGE, NOTEBOOK, pick, status, upload
from tests.test_reruns import CENSUS
from tools.lab import (
    WITHOUT_EXTENSION,
    at,
    command,
    drag,
    jupyterlab,
    slider,
    type_in,
    wait_for_kernel,
    wait_until_drawn,
)

CELLS = [
    "from nbcore import datasets, panels\npanels.robust(datasets.people())",
    "import time\nbusy = globals().get('busy', -600) + 600\nend = time.time() + busy\n"
    "while time.time() < end:\n    panels.joint_tables(datasets.people())._repr_mimebundle_()",
    CENSUS,
]


CELL_HAS_ENDED = "jupyterapp.shell.currentWidget.model.cells.get(1).executionState !== 'running'"
WATCH_THE_NOTICE = """() => {
  window.notices = 0;
  const notice = () => document.querySelector('.nbcore-watchdog');
  setInterval(() => notices += !!notice()?.checkVisibility({visibilityProperty: true}), 50);
}"""
# After each new connection, the widgets ask the kernel for their states.
COUNT_THE_RECONNECTIONS = """() => {
  window.reconnections = 0;
  const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  kernel.iopubMessage.connect((_, message) => reconnections += message.content.data?.method === 'update_states');
}"""


def says_stopped(panel):
    expect(notice := panel.locator(".nbcore-watchdog")).to_be_visible()
    words = notice.evaluate("notice => getComputedStyle(notice, '::before').content")
    assert "The kernel has stopped" in words
    return words


@pytest.fixture(scope="module")
def lab(browser, root):
    for name in ("interrupt", "restart", "crash", "reload", "rerun"):
        write(root / f"{name}.ipynb", CELLS)
    with jupyterlab(browser, root, WITHOUT_EXTENSION) as lab:
        yield lab


def run(page, position):
    go_to(page, position)
    command(page, "notebook:run-cell")


def interrupt(page):
    """Python ignores an interrupt that lands in a finaliser, of which matplotlib has many. A person presses again."""
    for _press in range(5):
        command(page, "notebook:interrupt-kernel")
        with suppress(TimeoutError):
            return page.wait_for_function(CELL_HAS_ENDED, timeout=5000)
    pytest.fail("the cell does not stop")


def test_a_fast_drag_while_another_cell_draws_and_is_interrupted(lab):
    with lab.notebook("interrupt.ipynb") as page:
        command(page, "apputils:change-theme", theme="JupyterLab Dark")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        panel = page.locator(".nbcore-panel")
        expect(panel.locator("svg")).to_have_css("background-color", "rgb(255, 255, 255)")
        go_to(page, 1)
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
        drag(slider(panel, "m"), 1, 0, 1, at(4), steps=15)
        interrupt(page)
        expect(page.get_by_text("KeyboardInterrupt").first).to_be_attached()
        shows(panel, "m = 4, p = 0.25: female 0.538")
        drag(slider(panel, "m"), 1.05)
        shows(panel, "m = 1000,")


def test_a_restart_says_so_until_the_cell_runs_again(lab):
    with lab.notebook("restart.ipynb") as page:
        panel = page.locator(".nbcore-panel")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        says_stopped(panel)
        wait_for_kernel(page)
        run(page, 0)
        drag(slider(panel, "m"), at(4))
        shows(panel, "m = 4,")


def test_any_move_after_a_shutdown_says_so_and_the_advice_brings_every_cell_back(lab, root):
    moves = [
        lambda panel: drag(slider(panel, "m"), -0.05),
        lambda panel: type_in(panel, "p", "0.5"),
        lambda panel: panel.get_by_role("button", name="Laplace").click(),
        lambda panel: panel.get_by_label("height").select_option("150"),
        lambda panel: (panel.get_by_label("message").press("Control+a"), panel.page.keyboard.press("Delete")),
    ]
    message = "from nbcore import NaiveBayes\npanels.message(NaiveBayes().fit(['a b', 'c d'], [0, 1]), 'a')"
    write(root / "shutdown.ipynb", [*CELLS[:1] * 4, message, "print('the', 'end')"])
    with lab.notebook("shutdown.ipynb") as page:
        choose(page, "Kernel", "Shut Down Kernel")
        expect(page.get_by_text("No Kernel").first).to_be_visible()
        for panel, move in zip(page.locator(".nbcore-panel").all(), moves, strict=True):
            expect(panel.locator(".nbcore-watchdog")).to_be_hidden()
            move(panel)
            notice = says_stopped(panel)

        menu, item = re.search(r"choose (\w+) → (.*)\.", notice).groups()
        choose(page, menu, item + "…")
        expect(page.locator(".nbcore-watchdog:visible")).to_have_count(0)
        expect(page.get_by_text("the end")).to_have_count(1)
        expect(page.locator(".nbcore-panel")).to_have_count(len(moves))
        wait_until_drawn(page)
        drag(slider(panel := page.locator(".nbcore-panel").first, "m"), at(4))
        shows(panel, "m = 4,")


def test_a_crash_says_so_though_a_new_kernel_is_idle(lab):
    with lab.notebook("crash.ipynb") as page:
        page.evaluate(
            "code => { jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code}) }",
            "import os; os._exit(1)",
        )
        page.locator(".jp-Dialog").get_by_role("button").last.click(timeout=30_000)
        drag(slider(panel := page.locator(".nbcore-panel"), "m"), at(4))
        says_stopped(panel)


def test_the_notice_stays_away_while_the_picture_is_right(lab, root):
    """Not when later cells keep the kernel busy, nor when a cell moves the controls, nor after a held drag."""
    moves = "for m in (3, 4):\n    panel.set(m=m)\n    time.sleep(2)"
    write(
        root / "quiet.ipynb",
        [CELLS[0].replace("panels.robust", "panel = panels.robust") + "\npanel", "import time\ntime.sleep(2)", moves],
    )
    with lab.notebook("quiet.ipynb", run=False) as page:
        page.evaluate(WATCH_THE_NOTICE)
        choose(page, "Run", "Run All Cells")
        shows(panel := page.locator(".nbcore-panel"), "m = 4,")
        wait_for_kernel(page)
        drag(slider(panel, "m"), 1, 0, at(7), steps=20)
        page.mouse.down()
        page.wait_for_timeout(1500)
        page.mouse.up()
        shows(panel, "m = 7,")
        assert page.evaluate("notices") == 0


def test_a_drag_during_a_long_cell_shows_the_new_picture_or_none(lab, root):
    write(root / "busy.ipynb", [CELLS[0], "import time\ntime.sleep(globals().get('wait', 0))\nwait = 60"])
    with lab.notebook("busy.ipynb") as page:
        go_to(page, 1)
        page.keyboard.press("Control+Enter")
        drag(slider(panel := page.locator(".nbcore-panel"), "m"), at(4))
        answered = panel.locator('svg[aria-label*="m = 4,"]')  # JupyterLab can be set to give widgets a thread
        expect(answered.or_(panel.locator(".nbcore-watchdog:visible"))).to_have_count(1)
        command(page, "notebook:interrupt-kernel")
        shows(panel, "m = 4,")
        expect(panel.locator(".nbcore-watchdog")).to_be_hidden()


def test_a_panel_keeps_its_language_and_sweep_takes_any_grid(lab, root):
    cells = [
        "from nbcore import *\nfrom nbcore import datasets, panels\nmails = datasets.toy_mails()\n"
        "panels.smoothing(NaiveBayes().fit(mails[['text']], mails['label']), mails, 'win cash')",
        "set_language('ko')",
        *(
            f"panels.sweep(leave_one_out(mails['text'], mails['label'], [0, 1, 9], {p}))"
            for p in ([0.1], [0.1, 0.2, 0.3])
        ),
    ]
    write(root / "language.ipynb", cells)
    with lab.notebook("language.ipynb") as page:
        drag(slider(panel := page.locator(".nbcore-panel"), "m"), -0.05)
        shows(panel, "m = 0, p = pooled: right")
        expect(page.locator(".jp-OutputArea img")).to_have_count(2)


def test_a_reload_finds_the_panel_as_it_was(lab):
    with lab.notebook("reload.ipynb") as page:
        panel = page.locator(".nbcore-panel")
        drag(slider(panel, "m"), at(4))
        shows(panel, "m = 4,")
        command(page, "docmanager:save")
        page.reload()
        shows(panel, "m = 4,")
        drag(slider(panel, "m"), 1.05)
        shows(panel, "m = 1000,")


def test_a_good_upload_after_three_that_end_the_connection(lab, tmp_path):
    with lab.notebook(NOTEBOOK) as page:
        panel = page.locator(".nbcore-panel")
        page.evaluate(COUNT_THE_RECONNECTIONS)
        for count, name in enumerate(["large.csv", "larger.csv", "larger.csv"], 1):
            upload(panel, tmp_path / name, LARGE)
            status(panel, f"{name} is over the 10 MB")
            page.wait_for_function(f"reconnections === {count}")
            wait_for_kernel(page)
        upload(panel, tmp_path / "small.csv", LARGE[:1013])
        status(panel, "small.csv: 20 rows")
        pick(panel, "encoding", "cp1252")
        status(panel, "(cp1252)")


def test_more_runs_leave_one_panel_and_its_widgets(lab):
    """test_reruns.py goes on to fifty, and watches the memory."""
    with lab.notebook("rerun.ipynb") as page:

        def after(runs):
            go_to(page, 0)
            for _ in range(runs):
                command(page, "notebook:run-cell")
            run(page, 2)
            expect(output := page.locator(".jp-Cell").nth(2).locator(".jp-OutputArea-output")).to_contain_text("]")
            return json.loads(output.text_content())[0]

        assert after(1) == after(4)
        expect(page.locator(".nbcore-panel")).to_have_count(1)
