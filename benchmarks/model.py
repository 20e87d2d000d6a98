"""The model against scikit-learn, against itself at ten times the size, and its start-up."""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from csv import QUOTE_ALL
from functools import partial
from io import BytesIO
from typing import Any

import nbformat
import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from nbcore import NaiveBayes, datasets, leave_one_out, panels, read_table, tune
from nbcore.bundled import NOTEBOOKS

Job = Callable[[], object]
Data = tuple[Any, Any]
MS, PS = np.geomspace(0.1, 100, 10), [0.01, 0.1, 0.25, 0.5]


def categories(rows: int) -> Data:
    """Twenty columns of strings, with two to eight values each, and three classes."""
    random = np.random.default_rng(0)
    y = random.integers(3, size=rows)
    names = np.array([f"value {n}" for n in range(8)], dtype=object)
    codes = {f"x{n}": (random.integers(2 + n % 7, size=rows) + y * (random.random(rows) < 0.3)) % 8 for n in range(20)}
    return pd.DataFrame({name: names[column] for name, column in codes.items()}), pd.Series(names[y])


def messages(rows: int, korean: bool = False, classes: int = 2) -> Data:
    """Thirty words each, drawn by Zipf's law, with capitals and punctuation."""
    random = np.random.default_rng(0)
    letters, lengths = (
        ([*map(chr, range(0xAC00, 0xD7A4, 14))], (2, 5)) if korean else ([*"etaoinshrdlcumwfgy"], (2, 10))
    )
    words = ["".join(random.choice(letters, random.integers(*lengths))) for _ in range(50_000)]
    forms = np.array([[word, word.title(), f"{word},", f"{word}."] for word in words], dtype=object)
    drawn = forms[random.zipf(1.2, (rows, 30)) % len(words), random.choice(4, (rows, 30), p=[0.8, 0.1, 0.05, 0.05])]
    return pd.Series([" ".join(row) for row in drawn]), pd.Series(random.integers(classes, size=rows))


def seconds(*jobs: Job, repeats: int = 5) -> list[float]:
    """The median time of each job, with the jobs taking turns."""

    def once(job: Job) -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return [
        statistics.median(times) for times in zip(*([once(job) for job in jobs] for _ in range(repeats)), strict=True)
    ]


def peak_mb(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _fit_and_predict(model: Any, X: Any, y: Any) -> object:
    return model().fit(X, y).predict_proba(X)


def against_sklearn() -> None:
    print("| Job | nbcore | scikit-learn | Ratio | Peak MB, nbcore / scikit-learn |\n|---|--:|--:|--:|--:|")

    def compare(name: str, ours: Job, theirs: Job, repeats: int, memory: bool = True) -> None:
        fast, slow = seconds(ours, theirs, repeats=repeats)
        peaks = f"{peak_mb(ours):.1f} / {peak_mb(theirs):.1f}" if memory else ""
        print(f"| {name} | {fast * 1e3:,.1f} ms | {slow * 1e3:,.1f} ms | {slow / fast:.1f}x | {peaks} |", flush=True)

    def fit(name: str, data: Data, peer: Callable[[], Any], repeats: int, ours: Any = NaiveBayes) -> None:
        compare(name, partial(_fit_and_predict, ours, *data), partial(_fit_and_predict, peer, *data), repeats)

    for rows, repeats in [(30, 31), (5000, 11), (500_000, 3)]:
        fit(
            f"Categories, {rows:,} rows",
            categories(rows),
            lambda: make_pipeline(OrdinalEncoder(), CategoricalNB()),
            repeats,
        )
    emails = datasets.emails()
    texts = {
        f"{'Korean' if ko else 'English'}-like text, {n:,} messages": messages(n, ko)
        for ko in (False, True)
        for n in (2000, 60_000)
    }
    for name, data in (texts | {"The 6,046 e-mails": (emails["text"], emails["label"])}).items():
        fit(name, data, lambda: make_pipeline(CountVectorizer(binary=True), BernoulliNB()), 5)

    for name in ("English-like text, 60,000 messages", "Korean-like text, 60,000 messages"):
        counts = partial(NaiveBayes, kinds={0: "counts"})
        fit(f"{name}, as counts", texts[name], lambda: make_pipeline(CountVectorizer(), MultinomialNB()), 5, counts)
    for rows in (5000, 200_000):
        numbers = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 20)))
        fit(f"Gaussian columns, {rows:,} rows", (numbers, categories(rows)[1]), GaussianNB, 5)

    def grid_search(peer: Any, settings: int, matrix: Any, y: Any) -> Job:
        search = GridSearchCV(peer, {"alpha": np.geomspace(0.001, 10, settings)}, cv=10, refit=False)
        return partial(search.fit, matrix, pd.factorize(y)[0])

    X, y = categories(5000)
    mails, short = (emails["text"], emails["label"]), messages(5000)
    for name, data, peer, matrix in [
        (
            "5,000 rows of categories",
            (X, y),
            CategoricalNB(min_categories=8),
            OrdinalEncoder(dtype=int).fit_transform(X),
        ),
        ("the e-mails", mails, BernoulliNB(), CountVectorizer(binary=True).fit_transform(mails[0])),
        ("5,000 messages", short, BernoulliNB(), CountVectorizer(binary=True).fit_transform(short[0])),
    ]:
        ours = partial(leave_one_out, *data, MS, PS)
        compare(f"`leave_one_out`, 40 settings on {name}", ours, grid_search(peer, 40, matrix, data[1]), 3, False)
        tried = len(tune(*data).search_)
        theirs = grid_search(peer, tried, matrix, data[1])
        compare(f"`tune`, {tried} settings on {name}", partial(tune, *data), theirs, 3, False)


def _parse(data: bytes) -> object:
    return pd.read_csv(BytesIO(data))


def own_data() -> None:
    """From a CSV file's bytes to notebook 8's panel, against only parsing them."""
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


def growth() -> None:
    def explain(X: Any, y: Any, row: Any) -> Job:
        model = NaiveBayes().fit(X, y)
        return lambda: model.explain(row)._repr_html_()

    def wide(columns: int) -> Job:
        X = np.random.default_rng(0).integers(4, size=(200, columns))
        return explain(X, X[:, 0], X[0])

    def long(rows: int) -> Job:
        X, y = messages(rows)
        return explain(X, y, " ".join(X[: rows // 100]))

    jobs: dict[str, Callable[[int], Job]] = {
        "`leave_one_out`, 5,000 rows of categories": lambda n: partial(leave_one_out, *categories(5000 * n), MS, PS),
        "`leave_one_out`, 5,000 messages": lambda n: partial(leave_one_out, *messages(5000 * n), MS, PS),
        "`leave_one_out`, 5,000 messages in 2 classes, by classes": lambda n: partial(
            leave_one_out, *messages(5000, classes=2 * n), MS, PS
        ),
        "`leave_one_out`, 5,000 messages in 10 classes, by classes": lambda n: partial(
            leave_one_out, *messages(5000, classes=10 * n), MS, PS
        ),
        "`tune`, 5,000 messages": lambda n: partial(tune, *messages(5000 * n)),
        "`explain`, 100 columns": lambda n: wide(100 * n),
        "`explain`, 600 words against 2,000 messages": lambda n: long(2000 * n),
        "`read_table`, 10,000 rows of 20 columns": lambda n: partial(
            read_table, categories(10_000 * n)[0].to_csv(index=False).encode()
        ),
    }
    print("| Job | Time | Time at ten times the size | Peak memory at ten times the size |\n|---|--:|--:|--:|")
    for name, make in jobs.items():
        small, large = make(1), make(10)
        short, longer = seconds(small, large)
        print(
            f"| {name} | {short * 1e3:,.1f} ms | {longer / short:.1f}x | {peak_mb(large) / peak_mb(small):.1f}x |",
            flush=True,
        )


def startup() -> None:
    """Each first cell in a fresh interpreter, against the imports that any such notebook would need."""
    print("| First cell of | Time | Against importing pandas, pyplot and ipywidgets |\n|---|--:|--:|")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        first = next(cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code")
        codes = first, "import pandas, matplotlib.pyplot, ipywidgets"
        ours, theirs = seconds(*(partial(subprocess.run, [sys.executable, "-c", code], check=True) for code in codes))
        print(f"| {path.stem} | {ours:.2f} s | {ours / theirs:.2f}x |", flush=True)
