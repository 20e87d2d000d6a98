import os
import shutil

import pytest
from playwright.sync_api import expect

from nbcore.bundled import NOTEBOOKS
from tools.lab import CHROMIUM, chromium, jupyterlab

expect.set_options(timeout=20_000)  # another test file may be keeping the cores busy


@pytest.fixture(scope="session")
def root(tmp_path_factory):
    """A scratch copy of the notebooks, for a server to serve."""
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH, or its path in $CHROMIUM")
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("lab") / "notebooks")


@pytest.fixture(scope="session")
def browser(root):
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, root):
    with jupyterlab(browser, root) as lab:
        yield lab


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
