"""Generated tables and texts of any size."""

from typing import Any

import numpy as np
import pandas as pd

Data = tuple[Any, Any]
MS, PS = np.geomspace(0.1, 100, 10), [0.01, 0.1, 0.25, 0.5]


def categories(rows: int, columns: int = 20, classes: int = 3, values: int = 8) -> Data:
    """Columns of strings, with from two to `values` values each, that say a little of the class."""
    random = np.random.default_rng(0)
    y = random.integers(classes, size=rows)
    names = np.array([f"value {n}" for n in range(max(values, classes))], dtype=object)
    X = {}
    for n in range(columns):
        codes = random.integers(max(2, values * (2 + n % 7) // 8), size=rows) + y * (random.random(rows) < 0.3)
        X[f"x{n}"] = names[codes % values]
    return pd.DataFrame(X), pd.Series(names[y])


def measurements(rows: int, columns: int = 20, classes: int = 3, values: int = 1000) -> Data:
    """Bell curves that say a little of the class, rounded to about `values` values in each column."""
    random = np.random.default_rng(0)
    y = random.integers(classes, size=rows)
    numbers = random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(classes, columns))[y]
    return pd.DataFrame((numbers * values / 8).round()).add_prefix("x"), pd.Series(y).map("class {}".format)


def messages(rows: int, korean: bool = False, classes: int = 2, values: int = 50_000, length: int = 30) -> Data:
    """Of `length` words each, drawn from `values` words by Zipf's law, with capitals and punctuation."""
    random = np.random.default_rng(0)
    letters, lengths = (
        ([*map(chr, range(0xAC00, 0xD7A4, 14))], (2, 5)) if korean else ([*"etaoinshrdlcumwfgy"], (2, 10))
    )
    words = ["".join(random.choice(letters, random.integers(*lengths))) for _ in range(values)]
    forms = np.array([[word, word.title(), f"{word},", f"{word}."] for word in words], dtype=object)
    drawn = forms[
        random.zipf(1.2, (rows, length)) % len(words), random.choice(4, (rows, length), p=[0.8, 0.1, 0.05, 0.05])
    ]
    return pd.Series([" ".join(row) for row in drawn]), pd.Series(random.integers(classes, size=rows))
