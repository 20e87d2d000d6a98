"""Time and peak memory at ten times the rows, the columns, the classes or the values."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from benchmarks.inputs import MS, PS, categories, measurements, messages
from benchmarks.measuring import Job, peak_mb, seconds
from nbcore import NaiveBayes, leave_one_out, read_table, tune

SIZES: dict[str, tuple[Callable[..., Any], dict[str, int]]] = {
    "categories": (categories, {"rows": 3000, "columns": 20, "classes": 3, "values": 20}),
    "measurements": (measurements, {"rows": 3000, "columns": 20, "classes": 3, "values": 100}),
    "texts": (messages, {"rows": 3000, "length": 30, "classes": 3, "values": 5000}),
}


def explain(X: Any, y: Any) -> Job:
    model, row = NaiveBayes().fit(X, y), X.iloc[0]
    return lambda: model.explain(row)._repr_html_()


JOBS: dict[str, Callable[[Any, Any], Job]] = {
    "leave_one_out": lambda X, y: partial(leave_one_out, X, y, MS, PS),
    "tune": lambda X, y: partial(tune, X, y),
    "explain": explain,
    "read_table": lambda X, y: partial(read_table, pd.DataFrame(X).assign(y=y).to_csv(index=False).encode()),
}


def main() -> None:
    print("| Job | Time | Rows | Columns | Classes | Values |\n|---|--:|--:|--:|--:|--:|")
    for job, prepare in JOBS.items():
        for kind, (make, sizes) in SIZES.items():
            small, cells = prepare(*make(**sizes)), []
            for name, size in sizes.items():
                large = prepare(*make(**sizes | {name: 10 * size}))
                short, long = seconds(small, large, repeats=3)
                cells.append(f"{long / short:.1f}x, {peak_mb(large) / peak_mb(small):.1f}x")
            print(f"| `{job}`, {kind} | {short * 1e3:,.1f} ms | {' | '.join(cells)} |", flush=True)
