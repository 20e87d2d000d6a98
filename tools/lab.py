"""A real JupyterLab in a real browser, for the browser tests, the benchmarks and the screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from nbcore.panels.nb5_robust_estimation import M_STOPS

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
WITHOUT_EXTENSION = "--ServerApp.jpserver_extensions=nbcore.course.server=False"
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_SETTINGS = {
    "docmanager-extension/plugin": {"autosave": False},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
_IDLE = """() => { const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
                  return kernel?.connectionStatus === 'connected' && kernel.status === 'idle'; }"""
_DRAWN = """() => {
  const outputs = jupyterapp.shell.currentWidget.model.toJSON().cells.flatMap(cell => cell.outputs ?? []);
  const live = outputs.filter(output => output.data?.['application/vnd.jupyter.widget-view+json']);
  const drawn = document.querySelectorAll('.jp-OutputArea .widget-vbox:has(svg, img)');
  const before = window.notebookHeight;  // it grows while formulas and editors are laid out
  window.notebookHeight = document.querySelector('.jp-Notebook .jp-WindowedPanel-outer').scrollHeight;
  const running = [...jupyterapp.shell.currentWidget.model.cells].some(cell => cell.executionState === 'running');
  const waiting = jupyterapp.shell.currentWidget.content.widgets.some(cell => cell.isPlaceholder());  // for idle time
  return !running && !waiting && drawn.length >= live.length && notebookHeight === before;
}"""
_CLOSE = """async () => { const notebook = window.jupyterapp?.shell.currentWidget;
                         await notebook?.sessionContext?.shutdown();
                         notebook?.dispose(); }"""


@dataclass
class Lab:
    browser: Browser
    url: str
    token: str
    spare: dict[object, Page] = field(default_factory=dict)  # JupyterLab takes seconds to load, so pages are reused

    @contextmanager
    def notebook(
        self, name: str, scale: float = 1, size: tuple[int, int] = (1280, 720), run: bool = True
    ) -> Iterator[Page]:
        """A page with only this notebook open, on a new kernel, and with all of its cells run if asked."""
        if page := self.spare.pop((scale, size), None):
            command(page, "docmanager:open", path=name)
        else:
            page = self.browser.new_page(viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale)
            page.goto(f"{self.url}/lab/tree/{name}?reset&token={self.token}")
        try:
            wait_for_kernel(page)
            page.evaluate("jupyterapp.shell.collapseLeft()")
            if run:
                command(page, "notebook:run-all-cells")
                wait_until_drawn(page)
            yield page
        except BaseException:
            page.evaluate(_CLOSE)
            page.close()
            raise
        page.evaluate(_CLOSE)
        self.spare[scale, size] = page


@contextmanager
def chromium(path: str | None = CHROMIUM) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


@contextmanager
def jupyterlab(browser: Browser, root: Path, *options: str) -> Iterator[Lab]:
    """Serve `root` on the loopback address, with throw-away settings."""
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        for name, values in _SETTINGS.items():
            path = Path(folder, "JUPYTERLAB_SETTINGS/@jupyterlab", f"{name}.jupyterlab-settings")
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(values))
        probe.bind(("127.0.0.1", 0))
        port, token, log = probe.getsockname()[1], secrets.token_hex(16), Path(folder, "log")
        probe.close()
        homes = ["JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES", "JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME"]
        environment = os.environ | {f"{home}_DIR": f"{folder}/{home}" for home in homes} | {"JUPYTER_TOKEN": token}
        arguments = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
        arguments += [f"--port={port}", f"--ServerApp.root_dir={root}", "--LabApp.expose_app_in_browser=True"]
        arguments += ["--LabApp.extension_manager=readonly", f"--FileCheckpoints.checkpoint_dir={folder}", *options]
        with log.open("w") as output:
            server = subprocess.Popen(
                arguments, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + 60
            while "is running at" not in log.read_text():
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield (lab := Lab(browser, f"http://127.0.0.1:{port}", token))
            for page in lab.spare.values():
                page.close()
        finally:
            server.terminate()
            server.wait(30)


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(_IDLE, polling=50, timeout=60_000)


def wait_until_drawn(page: Page) -> None:
    """Until every cell has run, and the page has stopped moving."""
    page.wait_for_function(_DRAWN, polling=400, timeout=60_000)


def command(page: Page, name: str, **arguments: object) -> None:
    page.evaluate("([name, args]) => jupyterapp.commands.execute(name, args).then(() => 0)", [name, arguments])


def at(m: float) -> float:
    """Where m lies on the main panel's track."""
    return M_STOPS.index(m) / (len(M_STOPS) - 1)


def slider(panel: Locator, label: str) -> Locator:
    return panel.locator(f'.widget-slider:has(> label:text-is("{label}"))')


def type_in(panel: Locator, label: str, text: str, then: str = "Enter") -> None:
    """Click a slider's readout, and type."""
    panel.locator(f'.nbcore-readout:has(> label:text-is("{label}")) input').click()
    panel.page.keyboard.type(text)
    panel.page.keyboard.press(then)


def drag(slider: Locator, *shares: float, steps: int = 10) -> None:
    """Drag the handle through some shares of its track."""
    slider.scroll_into_view_if_needed()
    slider.page.wait_for_timeout(300)  # cells that have just come into view change height, and move the handle
    slider.locator(".noUi-handle").hover()
    track, mouse = slider.locator(".noUi-base").bounding_box(), slider.page.mouse
    assert track
    mouse.down()
    for share in shares:
        mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2, steps=steps)
    mouse.up()


def main_panel(page: Page) -> Locator:
    """In JupyterLab, in the handout or on the slides."""
    return page.locator(".nbcore-panel, figure.panel", has_text="Who wins?").first
