"""What a handout costs to build: the lecture's, and one's own at ten times the size, or as large as a panel takes."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from nbcore.bundled import NOTEBOOKS

START = """import numpy as np, pandas as pd
from nbcore import NaiveBayes, datasets, panels
def table(rows=6, columns=1, classes=2, values=2):
    X = np.random.RandomState(0).randint(values, size=(rows, columns))
    return pd.DataFrame(X).assign(y=np.arange(rows) % classes)
def spam(rows):
    mails = datasets.emails().sample(rows, random_state=0)
    return panels.smoothing(NaiveBayes().fit(mails[["text"]], mails["label"]), mails, mails["text"].iloc[0])"""
NOTEBOOK_CELLS = {
    "A main panel: 6 rows, 1 column of 2 values, 2 classes": ["panels.robust(table())"],
    "60 rows": ["panels.robust(table(60))"],
    "6 columns": ["panels.robust(table(columns=6))"],
    "60 rows, 6 columns of 8 values, 4 classes": ["panels.robust(table(60, 6, 4, 8))"],
    "10 such small panels": ["panels.robust(table())"] * 10,
    "A spam filter on 600 e-mails": ["spam(600)"],
    "6,000 e-mails": ["spam(6000)"],
}


def build(name: str, kind: str, notebooks: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        start = time.monotonic()
        command = [str(Path(sys.executable).with_name("nbcore")), kind, folder, "--notebooks", str(notebooks)]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _pid, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        seconds, size = time.monotonic() - start, sum(path.stat().st_size for path in Path(folder).rglob("*.*"))
    print(f"| {name} | {seconds:.0f} s | {usage.ru_maxrss / 1e3:.0f} MB | {size / 1e6:.1f} MB |", flush=True)


def main() -> None:
    print("| Build | Time | Largest process | Size |\n|---|--:|--:|--:|")
    for kind in ("handout", "slides"):
        build(f"The lecture's {kind}", kind, NOTEBOOKS)
    for name, sources in NOTEBOOK_CELLS.items():
        with tempfile.TemporaryDirectory() as folder:
            cells = [nbformat.v4.new_code_cell(source) for source in [START, *sources]]
            nbformat.write(nbformat.v4.new_notebook(cells=cells), Path(folder, "own.ipynb"))
            build(name, "handout", Path(folder))
