import gc
import os

import pytest
from xdist.scheduler import LoadScopeScheduling

from nbcore import set_language

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or else each of many kernels would compile pandas afresh
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the test files run side by side, and fill the cores
gc.set_threshold(100_000)  # by default, a tenth of the time goes on looking for garbage

SHARE_THE_LECTURE = (
    "tests/browser/test_handout.py",
    "tests/browser/test_reading_alone.py",
    "tests/browser/test_slides.py",
    "tests/test_panels.py",
)


class BySharedWork(LoadScopeScheduling):
    """One worker takes the files that share the lecture's panels, one those that share a JupyterLab, one the rest."""

    def _split_scope(self, nodeid):
        if nodeid.startswith(SHARE_THE_LECTURE):
            return "the lecture"
        return "JupyterLab" if nodeid.startswith("tests/browser/") else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return BySharedWork(config, log)


def pytest_collection_modifyitems(items):
    """The earlier manuals read a CP949 file of five syllables. It is still read right, but chardet cannot be sure."""
    for item in items:
        if item.nodeid.startswith("tests/release/") and item.path.name == "api.md":
            item.add_marker(pytest.mark.filterwarnings("ignore:The encoding is ambiguous"))


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    set_language("en")
