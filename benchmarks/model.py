"""The model against scikit-learn."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from benchmarks.inputs import MS, PS, Data, categories, measurements, messages
from benchmarks.measuring import Job, peak_mb, seconds
from nbcore import NaiveBayes, datasets, leave_one_out, tune


def _fit_and_predict(model: Any, X: Any, y: Any) -> object:
    return model().fit(X, y).predict_proba(X)


def main() -> None:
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
    cancer, adults = load_breast_cancer(as_frame=True), datasets.adults()
    for name, (X, y) in {
        "breast cancer, 569 × 30": (cancer.data, cancer.target),
        "the adults, 5,175 × 2": (adults[["height", "weight"]], adults["sex"]),
        "5,000 × 20": measurements(5000),
        "200,000 × 20": measurements(200_000),
        "2,000 × 500": measurements(2000, 500),
        "30,000 × 10, in 50 classes": measurements(30_000, 10, 50),
    }.items():
        fit(f"Gaussian, {name}", (X, y), GaussianNB, 11)
        fit("The same as bare arrays", (np.ascontiguousarray(X), pd.factorize(y)[0]), GaussianNB, 11)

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
