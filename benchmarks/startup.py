"""Each first cell in a fresh interpreter, against the imports that any such notebook would need."""

import subprocess
import sys
from functools import partial

import nbformat

from benchmarks.measuring import seconds
from nbcore.bundled import NOTEBOOKS


def main() -> None:
    print("| First cell of | Time | Against importing pandas, pyplot and ipywidgets |\n|---|--:|--:|")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        first = next(cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code")
        codes = first, "import pandas, matplotlib.pyplot, ipywidgets"
        ours, theirs = seconds(*(partial(subprocess.run, [sys.executable, "-c", code], check=True) for code in codes))
        print(f"| {path.stem} | {ours:.2f} s | {ours / theirs:.2f}x |", flush=True)
