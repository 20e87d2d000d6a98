"""What the commands cost: the lecture's builds, one's own at ten times the size, and a quiz."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from nbcore.bundled import DATA, NOTEBOOKS
from nbcore.exercises.generator import KINDS

QUIZ_TABLES = ["adults.csv", "commute.csv"]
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
    "5,175 rows of two measurements": ["panels.robust(datasets.adults())"],
    "10 such small panels": ["panels.robust(table())"] * 10,
    "A spam filter on 600 e-mails": ["spam(600)"],
    "6,000 e-mails": ["spam(6000)"],
}


def run(name: str, kind: str, *options: object) -> None:
    with tempfile.TemporaryDirectory() as folder:
        start = time.monotonic()
        command = [Path(sys.executable).with_name("nbcore"), kind, folder, *options]
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        seconds, size = time.monotonic() - start, sum(path.stat().st_size for path in Path(folder).rglob("*.*"))
    print(f"| {name} | {seconds:.0f} s | {size / 1e6:.1f} MB |", flush=True)


def main() -> None:
    print("| Build | Time | Size |\n|---|--:|--:|")
    for kind in ("handout", "slides"):
        run(f"The lecture's {kind}", kind, "--notebooks", NOTEBOOKS)
    run("Notebook 10's slides", "slides", "--notebooks", NOTEBOOKS / "10_your_own_lecture.ipynb")
    for name, sources in NOTEBOOK_CELLS.items():
        with tempfile.TemporaryDirectory() as folder:
            cells = [nbformat.v4.new_code_cell(source) for source in [START, *sources]]
            nbformat.write(nbformat.v4.new_notebook(cells=cells), Path(folder, "own.ipynb"))
            run(name, "handout", "--notebooks", folder)
    for name in [*KINDS, *QUIZ_TABLES]:
        source = ["--kind", name] if name in KINDS else ["--table", str(DATA / name)]
        run(f"`quiz`: 500 variants, {name}", "quiz", *source, "--variants", 500, "--seed", 2027)
