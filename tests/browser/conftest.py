import os
import shutil

import pytest

from nbcore.bundled import NOTEBOOKS
from tools.lab import CHROMIUM


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A scratch copy of the notebooks, for a server to serve."""
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH, or its path in $CHROMIUM")
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("lab") / "notebooks")
