"""What "Find the best" finds, and the same search without each fifth of the rows, to judge it honestly."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbcore.model.tuning import tune

FOLDS = 5
MOST_SCORED = 10_000  # rows. The model still counts them all


class Choice(NamedTuple):
    m: float
    p: Any
    kinds: dict[str, str]  # those that differ from where the search began


class Search(NamedTuple):
    found: Choice  # from all the rows
    folds: list[tuple[np.ndarray, Choice]]  # some rows, and what the search found without them


def search(
    X: pd.DataFrame,
    y: pd.Series,
    guessed: Mapping[str, str],
    fixed: Mapping[str, str],
    tell: Callable[[int, int], None],
) -> Search:
    """The `fixed` kinds stay. `tell` hears which search is starting, and of how many."""
    shuffled = np.random.default_rng(0).permutation(len(y))
    dealt = shuffled[np.argsort(pd.factorize(y)[0][shuffled], kind="stable")]  # so each fold has its share of a class
    folds = [dealt[first::FOLDS] for first in range(min(FOLDS, len(y)))]
    folds = folds[: max(MOST_SCORED // len(folds[0]), 1)]
    choices = []
    for number, rows in enumerate([dealt[:0], *folds], 1):  # the first search leaves out no row
        tell(number, len(folds) + 1)
        others = np.delete(np.arange(len(y)), rows)
        choices.append(_best(X.iloc[others], y.iloc[others], guessed, fixed))
    return Search(choices[0], list(zip(folds, choices[1:], strict=True)))


def _best(X: pd.DataFrame, y: pd.Series, guessed: Mapping[str, str], fixed: Mapping[str, str]) -> Choice:
    """The best of `tune`'s settings that is one m and one p, as the sliders are."""
    model = tune(X, y, fixed)
    tried = model.search_.to_dict("records")
    sizes = {column.V for column in model.learnt_.counted.values()} - {0}
    if model.alpha is not None and len(sizes) == 1:  # it is one m, since every column has as many values
        tried[0] |= {"m": model.alpha * sizes.pop(), "p": "uniform"}
    best = next(line for line in tried if isinstance(line["p"], str | float) and pd.notna(line["m"]))
    kinds = {name: kind for name, kind in best["kinds"].items() if name not in fixed and kind != guessed[name]}
    # Some of a category's rows may all be numbers, but the others need not be.
    kinds = {name: kind for name, kind in kinds.items() if kind == "ignored" or guessed[name] != "category"}
    return Choice(best["m"], best["p"], kinds)
