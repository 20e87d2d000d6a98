import os

import pytest

from nbcore import set_language

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or else each of many kernels would compile pandas afresh
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the test files run side by side, and fill the cores


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    set_language("en")
