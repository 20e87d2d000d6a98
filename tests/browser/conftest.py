import os
import shutil
from copy import deepcopy

import pytest
from playwright.sync_api import expect

from nbcore.bundled import NOTEBOOKS
from nbcore.course.command import main
from nbcore.course.web import publishing, running, sources
from nbcore.display.stills import RECORDED
from tools.lab import CHROMIUM, chromium, jupyterlab

# The shell is the same Chromium without the window around its pages, and takes a fifth less work.
BROWSER = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or CHROMIUM
expect.set_options(timeout=20_000)  # another test file may be keeping the cores busy


@pytest.fixture(scope="session")
def root(tmp_path_factory):
    """A scratch copy of the notebooks, for a server to serve."""
    if not BROWSER:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH, or its path in $CHROMIUM")
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("lab") / "notebooks")


@pytest.fixture(scope="session")
def browser(root):
    with chromium(BROWSER) as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, root):
    with jupyterlab(browser, root) as lab:
        yield lab


@pytest.fixture(scope="session")
def build(browser, tmp_path_factory):
    """Runs `nbcore handout` or `slides` on the lecture. Its notebooks are run and recorded once for the two."""
    recorded = sources.find(NOTEBOOKS, "en")[0]
    running.run_all(recorded, for_phones=True, timeout=300)

    def run_all(notebooks, for_phones, timeout):
        notebooks |= {path: deepcopy(recorded[path]) if for_phones else only_wide(recorded[path]) for path in notebooks}

    def build(kind):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(publishing, "run_all", run_all)
            main([kind, str(folder := tmp_path_factory.mktemp(kind)), "--notebooks", str(NOTEBOOKS)])
        return folder

    return build


def only_wide(notebook):
    notebook = deepcopy(notebook)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        recording = output.get("data", {}).get(RECORDED, {})
        for part in recording.keys() & {"stills", "files"}:
            recording[part] = {name: each for name, each in recording[part].items() if name.startswith("wide")}
    return notebook


@pytest.fixture(scope="session")
def window(browser):
    """A tab opens far sooner than a window."""
    window = browser.new_context(offline=True)
    window.new_page()  # or it would close with its last tab
    return window


@pytest.fixture
def visit(browser, window, site):
    """Opens a page with no network, and fails on any error of its scripts."""
    pages, errors = [], []

    def visit(name, size=None, **options):
        pages.append(page := browser.new_page(offline=True, **options) if options else window.new_page())
        page.set_viewport_size(size or page.viewport_size)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("requestfailed", lambda request: errors.append(request.url))
        page.goto((site / name).as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert errors == []
