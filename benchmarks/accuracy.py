"""Held-out accuracy on real data, against the best of scikit-learn's naive Bayes classifiers on their defaults."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets as bundled
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, ComplementNB, GaussianNB, MultinomialNB
from sklearn.preprocessing import OrdinalEncoder

from nbcore import NaiveBayes, datasets, tune

OUTSIDE = Path(__file__).parents[2] / "shared" / "outside"  # other people's data, used if it is there
SHUFFLES = 3


def data_sets() -> Iterator[tuple[str, pd.DataFrame, pd.Series]]:
    emails = datasets.emails().drop_duplicates("text")  # twins would vouch for each other across folds
    yield "e-mails", emails[["text"]], emails["label"]
    for name, table in [("adults", datasets.adults()), ("adults in bins of 5", datasets.adults(bin_width=5))]:
        yield name, table[["height", "weight"]], table["sex"]
    for name in ("iris", "wine", "breast_cancer", "digits"):
        X, y = getattr(bundled, f"load_{name}")(return_X_y=True, as_frame=True)
        yield name.replace("_", " "), X, y
    diabetes, progress = bundled.load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    yield "diabetes, above the median or not", diabetes, progress > progress.median()
    for name, file, label in [("mushroom", "mushroom.csv", "class"), ("Korean reviews", "nsmc_sample.csv", "label")]:
        if (OUTSIDE / file).exists():
            table = pd.read_csv(OUTSIDE / file, keep_default_na=False)
            yield name, table.drop(columns=label), table[label]


def peers(X: pd.DataFrame, train: np.ndarray) -> dict[str, tuple[Any, Any]]:
    """Each of scikit-learn's classifiers that can take the data, with the data as it takes it."""
    discrete = [BernoulliNB, MultinomialNB, ComplementNB]
    if "text" in X:
        counts = CountVectorizer().fit(X["text"].iloc[train]).transform(X["text"])
        return {peer.__name__: (peer(), counts) for peer in discrete}
    codes = OrdinalEncoder().fit_transform(X)
    found = {"CategoricalNB": (CategoricalNB(min_categories=X.nunique().to_numpy()), codes)}
    if all(map(pd.api.types.is_numeric_dtype, X.dtypes)):
        found |= {peer.__name__: (peer(), X.to_numpy()) for peer in [GaussianNB, *discrete]}
    return found


def accuracies(X: pd.DataFrame, y: pd.Series) -> pd.Series:
    """The mean over the held-out folds. Everything, `tune` included, sees only the other folds."""
    ours: dict[str, Callable[..., NaiveBayes]] = {"defaults": lambda X, y: NaiveBayes().fit(X, y), "tune": tune}
    folds = []
    for seed in range(SHUFFLES):
        for train, test in StratifiedKFold(10, shuffle=True, random_state=seed).split(X, y):
            known, truth = y.iloc[train], y.iloc[test]
            fold = {name: make(X.iloc[train], known).score(X.iloc[test], truth) for name, make in ours.items()}
            for name, (peer, rows) in peers(X, train).items():
                fold[name] = peer.fit(rows[train], known).score(rows[test], truth)
            folds.append(fold)
    return 100 * pd.DataFrame(folds).mean()


def main() -> None:
    print("| Data | Rows | scikit-learn's best | Its % | Defaults | `tune` | `tune`'s lead |")
    print("|---|--:|---|--:|--:|--:|--:|")
    results = []
    for name, X, y in data_sets():
        found = accuracies(X, y)
        best = found.drop(["defaults", "tune"]).idxmax()
        results.append([found[best], found["defaults"], found["tune"]])
        print(f"| {name} | {len(y):,} | {best} | {_figures(*results[-1])} |", flush=True)
    print(f"| Mean | | | {_figures(*np.mean(results, axis=0))} |")


def _figures(peer: float, defaults: float, tuned: float) -> str:
    return f"{peer:.1f} | {defaults:.1f} | {tuned:.1f} | {tuned - peer:+.1f}"
