"""Installing, and the saved notebooks."""

import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder

from nbcore.bundled import edition
from nbcore.course.versions import digest
from nbcore.display.stills import WIDGET_VIEW, keep_stills

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted([*edition("en").glob("*.ipynb"), *edition("ko").glob("*.ipynb")])


def test_environment_yml_pins_what_pyproject_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    pins = project["tool"]["uv"]["constraint-dependencies"]
    requirements = project["project"]["dependencies"] + project["dependency-groups"]["dev"]
    needed = [re.match(r"[\w-]+", requirement)[0] for requirement in requirements]
    python, _pip, packages = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    assert packages["pip"] == [*(pin for pin in pins if pin.partition("==")[0] in needed), "-e ."]
    assert {pin.partition("==")[0] for pin in pins} >= set(needed)
    version = (ROOT / ".python-version").read_text().strip()
    assert (python, project["project"]["requires-python"]) == (f"python={version}", f">={version}")


@pytest.mark.parametrize(
    ("code", "unused"),
    [
        ("import nbcore.course.server, nbcore.course.command", {"numpy", "jupyterlab", "nbclient"}),
        ("from nbcore import NaiveBayes; NaiveBayes().fit([[1], [2]], [1, 2]).explain([1])", {"sklearn", "tqdm"}),
        ("from nbcore import panels", {"matplotlib", "sklearn"}),
    ],
)
def test_slow_libraries_load_only_when_they_are_used(code, unused):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert "nbcore" in loaded.split() and not unused & set(loaded.split())


def test_a_wheel_carries_the_data_and_the_notebooks(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    code = "import nbcore.course.command as c, nbcore.datasets as d; c.main(['copy', 'out']); "
    code += "print(d.DATA, len(d.adults()))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True)
    assert f"{tmp_path / 'site/nbcore/data'} 5175" in output
    assert len(list(tmp_path.glob("out/*.ipynb"))) == len(list(tmp_path.glob("site/nbcore/notebooks/ko/*"))) == 11


def test_a_cold_font_cache_prints_nothing(tmp_path):
    """matplotlib speaks up after five seconds, so its timer is made to ring at once."""
    slow = "import threading; threading.Timer.start = lambda timer: timer.function(); "
    draw = "from nbcore import datasets, panels; panels.joint_tables(datasets.people())._repr_mimebundle_()"

    def printed(code, folder):
        environment = os.environ | {"MPLCONFIGDIR": str(tmp_path / folder)}
        return subprocess.run(
            [sys.executable, "-c", slow + code], env=environment, capture_output=True, check=True
        ).stderr

    assert b"font cache" in printed("import matplotlib.figure", "bare")
    assert printed(draw, "ours") == b""


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_saved_notebooks_hold_stills_and_no_widgets_or_warnings(path):
    notebook = nbformat.read(path, as_version=4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    stills = [output for output in outputs if output.get("metadata", {}).get("nbcore")]
    assert stills and all(set(still.data) == {"image/png", "text/plain"} for still in stills)
    assert notebook.metadata.nbcore.issued == digest(notebook), "run tools.refresh"
    assert "widgets" not in notebook.metadata and not [output for output in outputs if output.get("name") == "stderr"]


def test_saving_leaves_other_peoples_widgets_alone():
    ours, theirs = ({"data": {WIDGET_VIEW: {}}, "metadata": metadata} for metadata in ({"nbcore": "panel"}, {}))
    keep_stills({"cells": [{"outputs": [ours, theirs]}, {}]})
    assert (ours["data"], theirs["data"]) == ({}, {WIDGET_VIEW: {}})
