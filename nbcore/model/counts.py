"""Fitting: give each column its kind, and have it count the rows by class."""

from typing import Any, NamedTuple

import numpy as np

from nbcore.display.messages import _
from nbcore.model.arguments import by_column
from nbcore.model.categories import Categories
from nbcore.model.column import Encoded
from nbcore.model.feature import Feature, Ignored
from nbcore.model.gaussian import Gaussian
from nbcore.model.guessing import guess_kind
from nbcore.model.inputs import as_column, as_labels, as_table, blank_column
from nbcore.model.words import Options, WordCounts, WordPresence

KINDS: dict[str, type[Feature]] = {
    "category": Categories,
    "words": WordPresence,
    "counts": WordCounts,
    "options": Options,
    "gaussian": Gaussian,
    "ignored": Ignored,
}


class Counts(NamedTuple):
    """All that the model learns."""

    classes: np.ndarray
    sizes: np.ndarray  # the rows in each class
    features: list[Feature]


class Training(NamedTuple):
    """The counts, and the rows that they came from, which leave-one-out needs."""

    counts: Counts
    labels: np.ndarray  # the number of each row's class
    columns: list[Encoded]


def count_rows(X: Any, y: Any, kinds: Any, texts_as: str = "words") -> Training:
    """`kinds` may name the kind of any column. The others are guessed, and their texts get the kind `texts_as`."""
    table = as_table(X)
    if table.empty:
        raise ValueError(_("X has no rows or no columns. Give at least one of each."))
    classes, labels = as_labels(y, X)
    features, columns = [], []
    for (name, cells), kind in zip(table.items(), by_column("kinds", kinds, list(table), None), strict=True):
        column = blank_column(len(table)) if kind == "ignored" else as_column(cells)
        if kind is None:
            guessed = guess_kind(column)
            kind = texts_as if guessed == "words" else guessed
        elif kind not in list(KINDS):
            raise ValueError(_("kinds must map columns to one of {kinds}, not {kind!r}.", kinds=list(KINDS), kind=kind))
        feature = KINDS[kind](name)
        encoded = feature.fit(column, labels, len(classes))
        features.append(feature)
        columns.append(Encoded(column.codes, encoded))
    return Training(Counts(classes, np.bincount(labels), features), labels, columns)
