"""Step one: choose each column's kind, and count it by class."""

from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from nbcore.messages import _
from nbcore.model.categories import Categories
from nbcore.model.estimate import by_column
from nbcore.model.feature import Feature
from nbcore.model.gaussian import Gaussian
from nbcore.model.inputs import Column, as_labels, as_table, category, factorize
from nbcore.model.words import Words

KINDS: dict[str, type[Feature]] = {feature.kind: feature for feature in (Categories, Words, Gaussian)}


class Encoded(NamedTuple):
    """One column of some rows, ready to be scored: row t holds values[codes[t]], or nothing for the code -1."""

    codes: np.ndarray
    values: Any


class Counts(NamedTuple):
    classes: np.ndarray
    sizes: np.ndarray
    features: list[Feature]


def count(X: Any, y: Any, kinds: Any) -> tuple[Counts, np.ndarray, list[Encoded]]:
    """The counts, then the training rows themselves: their class numbers and their encoded columns."""
    table = as_table(X)
    if table.empty:
        raise ValueError(_("X has no rows or no columns. Give at least one of each."))
    classes, labels = as_labels(y, X)
    sizes, features, encoded = np.bincount(labels), [], []
    for (name, cells), kind in zip(table.items(), by_column("kinds", kinds, list(table), None), strict=True):
        if kind not in (None, *KINDS):
            raise ValueError(_('kinds must map columns to "category", "words" or "gaussian", not {kind!r}.', kind=kind))
        column = factorize(cells)
        features.append(KINDS[kind or guess_kind(column)](name, sizes))
        encoded.append(Encoded(column.codes, features[-1].count(column, labels)))
    return Counts(classes, sizes, features), labels, encoded


def guess_kind(column: Column) -> str:
    """Numbers with over ten distinct values are Gaussian, free text is words, and the rest are categories."""
    distinct = len(column.values)
    if column.categorical or not distinct:
        return "category"
    if column.values.dtype.kind in "iuf":
        return "gaussian" if distinct > 10 else "category"
    if distinct > 10 and all(isinstance(category(value), Real | None) for value in column.values):
        return "gaussian" if len(set(map(category, column.values)) - {None}) > 10 else "category"
    # Free text has several words to a cell, and seldom repeats itself.
    sample = column.values[:: distinct // 2000 + 1]
    lengths = np.array([len(value.split(maxsplit=8)) if isinstance(value, str) else 1 for value in sample])
    if (lengths > 1).mean() < 0.5:
        return "category"
    fresh = distinct / (column.codes >= 0).sum()
    prose = fresh > (0.5 if distinct > 10 else 0.7) or (distinct > 30 and lengths.mean() >= 4)
    return "words" if prose else "category"
