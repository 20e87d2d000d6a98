"""From a CSV file's bytes to notebook 8's panel, against only parsing them."""

from csv import QUOTE_ALL
from functools import partial
from io import BytesIO

import numpy as np
import pandas as pd

from benchmarks.inputs import categories
from benchmarks.measuring import seconds
from nbcore import datasets, panels


def _parse(data: bytes) -> object:
    return pd.read_csv(BytesIO(data))


def main() -> None:
    print("| File | The panel | `pandas.read_csv` | Ratio |\n|---|--:|--:|--:|")
    X, y = categories(100_000)
    numbers = pd.DataFrame(np.random.default_rng(0).normal(50, 10, (100_000, 9)).round(1)).add_prefix("n")
    tables = {
        "30 columns of categories": X.join(
            X.iloc[:, :9].sample(frac=1, random_state=0, ignore_index=True).add_prefix("y")
        ),
        "21 of categories, 9 of numbers": X.join(numbers),
    }
    panel = panels.own_data(datasets.people())
    files = {name: table.assign(label=y).to_csv(index=False).encode() for name, table in tables.items()}
    files["the same, every cell quoted"] = (
        X.join(numbers).assign(label=y).to_csv(index=False, quoting=QUOTE_ALL).encode()
    )
    for name, data in files.items():
        ours, theirs = seconds(partial(panel.open, data, "big.csv"), partial(_parse, data))
        assert len(panel.analysis.y) == len(y)
        print(f"| 100,000 rows; {name} | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.1f}x |", flush=True)
