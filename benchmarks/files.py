"""From a CSV file's bytes to notebook 8's panel, against only parsing them; and its search, on noise."""

from csv import QUOTE_ALL
from functools import partial
from io import BytesIO

import numpy as np
import pandas as pd

from benchmarks.inputs import categories
from benchmarks.measuring import seconds
from nbcore import datasets, panels
from nbcore.own_data.analysis import interval


def _parse(data: bytes) -> object:
    return pd.read_csv(BytesIO(data))


def main() -> None:
    print("| File | The panel | `pandas.read_csv` | Ratio |\n|---|--:|--:|--:|")
    X, y = categories(100_000)
    random = np.random.default_rng(0)
    numbers = pd.DataFrame(random.normal(50, 10, (100_000, 9)).round(1)).add_prefix("n")
    tables = {
        "30 columns of categories": X.join(
            X.iloc[:, :9].sample(frac=1, random_state=0, ignore_index=True).add_prefix("y")
        ),
        "21 of categories, 9 of numbers": X.join(numbers),
        "30 of measurements that never repeat": pd.DataFrame(random.normal(50, 10, (100_000, 30))).add_prefix("n"),
    }
    panel = panels.own_data(datasets.people())
    files = {name: table.assign(label=y).to_csv(index=False).encode() for name, table in tables.items()}
    files["21 and 9, every cell quoted"] = (
        X.join(numbers).assign(label=y).to_csv(index=False, quoting=QUOTE_ALL).encode()
    )
    for name, data in files.items():
        ours, theirs = seconds(partial(panel.open, data, "big.csv"), partial(_parse, data))
        assert len(panel.analysis.y) == len(y)
        print(f"| 100,000 rows; {name} | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.1f}x |", flush=True)
    _searches()


def _searches() -> None:
    found = []
    for seed in range(100, 200):
        random = np.random.default_rng(seed)
        noise = pd.DataFrame(random.choice(list("abcde"[: 2 + seed % 4]), (30, 25))).add_prefix("q")
        panel = panels.own_data(noise.assign(label=random.choice(["x", "y"], 30)))
        [taken] = seconds(panel.find_best, repeats=1)
        low, high = interval(panel.accuracy, 30)
        found.append([taken, panel.accuracy, low <= 0.5 <= high])
        panel.close()
    taken, accuracy, covered = np.mean(found, axis=0)
    print(
        f"\nFind the best on noise: {taken:.2f} s, {accuracy:.1%} right, and {covered:.0%} of the intervals hold 50%."
    )
